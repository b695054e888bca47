/* The stage `scan`. Pieces are scanned side by side, and then each adds the sum of those before. */
#include "base/memory.h"
#include "stages/fractions.h"
#include "stages/running_sum.h"
#include "stages/values.h"

#include <string.h>

/* The sum so far. A table's integers turn to reals for good at the first piece of another type. */
typedef struct carry {
    parrun_type type;
    uint64_t integer;
    running_sum_t real;
} carry_t;

typedef struct scan_step {
    step_t step;
    const setting_t *setting;
    values_t values;
    field_t field;
    gate_t gate;
    carry_t carry;
    uint64_t skipped;
} scan_step_t;

static parrun_type sum_type(parrun_type type) {
    return is_real_type(type) || type == PARRUN_U64 ? type : PARRUN_I64;
}

/* Makes a table's missing cells count as zero, and says how many there are. */
static uint64_t zero_missing(piece_t *piece, column_t *column, const uint8_t **present) {
    uint64_t missing = 0;
    *column = widened_column(piece, column, piece->rows);
    *present = presence_of(piece, column);
    for (size_t row = 0; *present != NULL && row < piece->rows; row++) {
        if (!(*present)[row]) {
            memset((char *)column->values->data + row * sizeof(double), 0, sizeof(double));
            missing++;
        }
    }
    return missing;
}

/* Adds a piece's last sum to the carry, and gives the carry as it was. */
static carry_t pass_carry(carry_t *carry, const column_t *sums, size_t rows) {
    if (sums->type != carry->type && !is_real_type(carry->type)) {
        running_sum_add(&carry->real, real_of_integer(carry->integer, carry->type));
        carry->type = PARRUN_F64;
    }
    const carry_t before = *carry;
    const void *values = sums->values->data;
    if (rows > 0 && is_real_type(sums->type)) {
        running_sum_add(&carry->real, sums->type == PARRUN_F32
                                          ? ((const float *)values)[rows - 1]
                                          : ((const double *)values)[rows - 1]);
    } else if (rows > 0) {
        const uint64_t last = ((const uint64_t *)values)[rows - 1];
        carry->integer += last;
        running_sum_add(&carry->real,
                        is_real_type(carry->type) ? real_of_integer(last, sums->type) : 0);
    }
    return before;
}

static void add_carry(piece_t *piece, column_t *sums, carry_t carry, const uint8_t *present) {
    const size_t rows = piece->rows;
    const double real = running_sum_value(carry.real);
    if (carry.type == PARRUN_F32) {
        float *values = sums->values->data;
        for (size_t row = 0; row < rows; row++) {
            values[row] = (float)(values[row] + real);
        }
    } else if (carry.type == PARRUN_F64) {
        *sums = sums->type == PARRUN_F64 ? *sums : real_column(piece, sums, rows);
        sums->present = NULL;
        double *values = sums->values->data;
        for (size_t row = 0; row < rows; row++) {
            values[row] = present == NULL || present[row] ? values[row] + real : NAN;
        }
    } else {
        uint64_t *values = sums->values->data;
        for (size_t row = 0; row < rows; row++) {
            values[row] += carry.integer;
        }
    }
}

static bool scan_piece(step_t *self, piece_t *piece) {
    scan_step_t *scan = (scan_step_t *)self;
    const uint8_t *present = NULL;
    column_t input;
    if (!values_get_numbers(&scan->values, piece, &input)) {
        return false;
    }
    const uint64_t missing = self->layout.is_table ? zero_missing(piece, &input, &present) : 0;
    column_t *sums = piece_zeros(piece, 1, sizeof *sums);
    sums->type = sum_type(input.type);
    sums->values = piece_output_block(piece, piece->rows * parrun_type_size(sums->type));
    sums->present = input.present;
    parrun_job *job = piece_job(piece);
    parrun_scan(job, &PARRUN_SCAN(.type = input.type, .output_type = sums->type,
                                  .count = piece->rows, .input = lent(piece, input.values),
                                  .output = lent(piece, sums->values)));
    if (!meter_run(&self->meter, job, &piece->fault) ||
        !piece_fetch(piece, sums->values, PARRUN_READ_WRITE) || !gate_enter(&scan->gate, piece)) {
        return false;
    }
    const carry_t before = pass_carry(&scan->carry, sums, piece->rows);
    scan->skipped += missing;
    gate_leave(&scan->gate, piece);
    fractions_t *fractions = self->layout.is_table ? scan->values.fractions : NULL;
    /* The piece's own sums may have wrapped, which a carry of reals would hide by making reals of
     * them. And small ones may become large with a carry of integers. */
    fractions_watch_sums(fractions, sums, piece->rows);
    add_carry(piece, sums, before, present);
    fractions_watch_sums(fractions, sums, piece->rows);
    piece->columns = sums;
    return true;
}

static bool finish_scan(step_t *self, source_t **result, fault_t *fault) {
    const scan_step_t *scan = (scan_step_t *)self;
    (void)result;
    (void)fault;
    report_skipped(scan->setting, scan->skipped);
    return true;
}

static void close_scan(step_t *self) {
    values_close(&((scan_step_t *)self)->values);
    free(self);
}

bool scan_check(const stage_t *stage, parrun_context *context, fault_t *fault) {
    return values_check(stage, stage->arguments, context, fault);
}

bool scan_open(const stage_t *stage, const setting_t *setting, const layout_t *input, step_t **step,
               fault_t *fault) {
    scan_step_t *scan = allocate(1, sizeof *scan);
    if (!values_open(&scan->values, stage, stage->arguments, setting, input, fault) ||
        !values_are_real(&scan->values, stage, fault)) {
        close_scan(&scan->step);
        return false;
    }
    const char *name = input->is_table ? "x" : NULL;
    const parrun_type type = sum_type(scan->values.field.type);
    scan->setting = setting;
    scan->carry.type = input->is_table && type == PARRUN_F32 ? PARRUN_F64 : type;
    scan->field = (field_t){.name = name, .title = name, .type = scan->carry.type};
    scan->step = (step_t){.layout = {.is_table = input->is_table,
                                     .shape = flat_shape(shape_count(&input->shape)),
                                     .fields = &scan->field,
                                     .field_count = 1},
                          .apply = scan_piece,
                          .finish = finish_scan,
                          .close = close_scan};
    *step = &scan->step;
    return true;
}
