/* parrun info: what each input is taken for. */
#include "commands/command.h"

#include "table/matrix.h"

#include <inttypes.h>
#include <string.h>

typedef struct counter {
    step_t step;
    gate_t gate;
    uint64_t rows;
} counter_t;

static bool count_piece(step_t *self, piece_t *piece) {
    counter_t *counter = (counter_t *)self;
    if (!gate_enter(&counter->gate, piece)) {
        return false;
    }
    counter->rows += piece->rows;
    gate_leave(&counter->gate, piece);
    return true;
}

static void describe_array(const layout_t *layout, uint64_t count) {
    const shape_t shape = matrix_shape(layout, count);
    printf("  array of %s, shape ", parrun_type_name(layout->fields[0].type));
    for (size_t axis = 0; axis < shape.axes; axis++) {
        printf("%s%" PRIu64, axis > 0 ? "x" : "", shape.length[axis]);
    }
    printf("%s, %" PRIu64 " element%s\n", shape.axes == 0 ? "()" : "", shape_count(&shape),
           plural(shape_count(&shape)));
}

static void describe_table(const layout_t *layout, uint64_t rows) {
    printf("  table of %" PRIu64 " row%s and %zu column%s\n", rows, plural(rows),
           layout->field_count, plural(layout->field_count));
    for (size_t i = 0; i < layout->field_count; i++) {
        const field_t *field = &layout->fields[i];
        const bool is_text = field->type == PARRUN_TEXT;
        printf("  %-4s  ", is_text ? "text" : parrun_type_name(field->type));
        put_harmless(span_of(field->name), stdout);
        puts(!is_text && field->mark == MARK_COMMA ? " (decimal comma)" : "");
    }
}

/* A table, or a pipe, is read to its end. */
static bool describe(lanes_t *lanes, const input_t *input, source_t *source, fault_t *fault) {
    counter_t counter = {.step = {.collects = true, .apply = count_piece}};
    step_t *const steps[] = {&counter.step};
    const layout_t *layout = &source->layout;
    if ((layout->is_table || !input->is_file) && !flow_run(lanes, source, steps, 1, fault)) {
        return false;
    }
    put_harmless(span_of(input->name), stdout);
    printf(": %s\n", source->description);
    (layout->is_table ? describe_table : describe_array)(layout, counter.rows);
    return true;
}

static bool describe_path(lanes_t *lanes, const reading_t *reading, const char *path,
                          fault_t *fault) {
    input_t input;
    if (!input_open(&input, path, fault)) {
        return false;
    }
    source_t *source;
    bool is_done = format_read(&input, reading, &source, fault);
    if (is_done) {
        is_done = describe(lanes, &input, source, fault);
        source->close(source);
    }
    input_close(&input);
    return is_done;
}

exit_status_t info_command(const options_t *options) {
    char *const *paths = options->operands;
    size_t count = options->operand_count;
    fault_t fault;
    if (!choose_inputs(&paths, &count, &fault)) {
        return refuse_usage(&fault);
    }
    parrun_context *context;
    exit_status_t status = open_context(options, &context);
    if (status != EXIT_DONE) {
        return status;
    }
    lanes_t lanes;
    lanes_open(&lanes, context, "auto");
    for (size_t i = 0; i < count; i++) {
        if (!describe_path(&lanes, &options->reading, paths[i], &fault)) {
            report_fault(input_name(paths[i]), &fault);
            status = EXIT_FAILED;
        }
        fflush(stdout);
    }
    lanes_close(&lanes);
    parrun_close(context);
    return status;
}
