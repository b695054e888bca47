/* Running a pipeline on each input in turn. */
#include "commands/command.h"

#include "base/memory.h"
#include "pipeline.h"
#include "stages/operand.h"

#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct batch {
    const options_t *options;
    pipeline_t pipeline;
    char *const *paths;
    size_t path_count;
    const char *output_path; /* NULL for stdout */
    const format_t *format;
    bool replaces_input;
    lanes_t lanes;
    char *header;
} batch_t;

static bool choose_format(batch_t *batch, fault_t *fault) {
    const char *extension = batch->output_path != NULL ? extension_of(batch->output_path) : NULL;
    batch->format = batch->options->output_format != NULL ? batch->options->output_format
                    : extension != NULL                   ? format_named(extension)
                                                          : text_format();
    if (batch->format == NULL) {
        return FAIL(fault,
                    "there is no format for '.%s' files: name one with --to ('parrun help' "
                    "lists them)",
                    extension);
    }
    return !batch->format->is_binary || batch->output_path != NULL || !isatty(STDOUT_FILENO) ||
           FAIL(fault, "%s is not for a terminal: give -o FILE, or a pipe", batch->format->name);
}

static bool find_file(const char *path, int descriptor, struct stat *file) {
    return (path != NULL ? stat(path, file) : fstat(descriptor, file)) == 0 &&
           S_ISREG(file->st_mode);
}

/* Whether a stage reads the file. */
static bool is_operand(const pipeline_t *pipeline, const struct stat *file) {
    bool is_read = false;
    for (size_t i = 0; i < pipeline->count && !is_read; i++) {
        char *path = operand_path(&pipeline->stages[i]);
        struct stat operand;
        is_read = pipeline->stages[i].kind->reads_file && stat(path, &operand) == 0 &&
                  operand.st_dev == file->st_dev && operand.st_ino == file->st_ino;
        free(path);
    }
    return is_read;
}

/* The input that is the same file as the output, under any name; NULL if there is none. */
static const char *find_overwritten(const batch_t *batch) {
    struct stat output;
    struct stat input;
    if (!find_file(batch->output_path, STDOUT_FILENO, &output)) {
        return NULL;
    }
    for (size_t i = 0; i < batch->path_count; i++) {
        const char *path = batch->paths[i];
        if (find_file(strcmp(path, "-") != 0 ? path : NULL, STDIN_FILENO, &input) &&
            input.st_dev == output.st_dev && input.st_ino == output.st_ino) {
            return input_name(path);
        }
    }
    return is_operand(&batch->pipeline, &output) ? batch->output_path : NULL;
}

static bool check_output(batch_t *batch, fault_t *fault) {
    const char *path = batch->output_path;
    const char *overwritten = find_overwritten(batch);
    struct stat file;
    batch->replaces_input = overwritten != NULL;
    if (path == NULL) {
        return (overwritten == NULL || FAIL(fault, "stdout is the input '%s'", overwritten)) &&
               (!batch->options->is_in_place || FAIL(fault, "--in-place needs -o FILE"));
    }
    if (path[strlen(path) - 1] == '/' || (stat(path, &file) == 0 && S_ISDIR(file.st_mode))) {
        return FAIL(fault, "the output '%s' is a folder; name a file", path);
    }
    if (batch->path_count > 1) {
        return FAIL(fault, "'%s' and '%s' would both be written to '%s'",
                    input_name(batch->paths[0]), input_name(batch->paths[1]), path);
    }
    return overwritten == NULL || batch->options->is_in_place ||
           FAIL(fault, "the output '%s' is also an input: give --in-place to overwrite it", path);
}

static bool plan(batch_t *batch, parrun_context *context, fault_t *fault) {
    const options_t *options = batch->options;
    const bool has_file = options->output != NULL && strcmp(options->output, "-") != 0;
    batch->output_path = has_file ? options->output : NULL;
    batch->paths = options->operands + 1;
    batch->path_count = options->operand_count - 1;
    return pipeline_parse(&batch->pipeline, options->operands[0], context, fault) &&
           choose_inputs(&batch->paths, &batch->path_count, fault) && check_output(batch, fault) &&
           choose_format(batch, fault);
}

static bool run_source(batch_t *batch, source_t *source, const char *name, fault_t *fault) {
    output_t output;
    const route_t route = {.setting = {.context = batch->lanes.context,
                                       .subject = name,
                                       .reading = &batch->options->reading,
                                       .is_quiet = batch->options->reading.is_quiet},
                           .lanes = &batch->lanes,
                           .source = source,
                           .format = batch->format,
                           .writing = {.output = &output,
                                       .label = batch->path_count > 1 ? name : NULL,
                                       .header = &batch->header},
                           .explains = batch->options->explains};
    if (route.explains) {
        report(name, "read as %s", source->description);
    }
    bool is_done = output_open(&output, batch->output_path, fault) &&
                   pipeline_run(&batch->pipeline, &route, fault) &&
                   output_commit(&output, batch->replaces_input, fault);
    output_close(&output);
    return is_done;
}

static bool run_path(batch_t *batch, const char *path, fault_t *fault) {
    input_t input;
    if (!input_open(&input, path, fault)) {
        return false;
    }
    source_t *source;
    bool is_done = format_read(&input, &batch->options->reading, &source, fault);
    if (is_done) {
        is_done = run_source(batch, source, input.name, fault);
        source->close(source);
    }
    input_close(&input);
    return is_done;
}

static exit_status_t run_batch(batch_t *batch, parrun_context *context) {
    exit_status_t status = EXIT_DONE;
    lanes_open(&batch->lanes, context, chosen_backend(batch->options));
    for (size_t i = 0; i < batch->path_count; i++) {
        fault_t fault;
        if (!run_path(batch, batch->paths[i], &fault)) {
            report_fault(input_name(batch->paths[i]), &fault);
            status = EXIT_FAILED;
        }
    }
    lanes_close(&batch->lanes);
    free(batch->header);
    return status;
}

exit_status_t run_command(const options_t *options) {
    parrun_context *context;
    exit_status_t status = open_context(options, &context);
    if (status != EXIT_DONE) {
        return status;
    }
    batch_t batch = {.options = options};
    fault_t fault;
    status = plan(&batch, context, &fault) ? run_batch(&batch, context) : refuse_usage(&fault);
    pipeline_free(&batch.pipeline);
    parrun_close(context);
    return status;
}
