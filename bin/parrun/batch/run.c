/* A batch in one process. */
#include "batch/batch.h"

#include "base/budget.h"
#include "batch/account.h"
#include "batch/commit.h"
#include "batch/json.h"
#include "batch/redo.h"
#include "batch/schedule.h"

typedef struct run {
    schedule_t schedule;
    record_t record;
    account_t account;
} run_t;

static bool find_task(schedule_t *self, size_t place, bool may_wait, task_t *task) {
    (void)may_wait;
    if (place == self->batch->result_count) {
        return false;
    }
    *task = task_of_result(self->batch, place, parrun_context_threads(self->batch->context));
    return true;
}

static void prepare(schedule_t *self, item_t *item) {
    item_prepare(self->batch, &((run_t *)self)->record, item);
}

static bool compute(schedule_t *self, item_t *item, bool is_alone) {
    return item_compute_or_redo(self->batch, item,
                                is_alone ? &((run_t *)self)->account.header : NULL);
}

static bool commit(account_t *account, item_t *item) {
    if (item->output_path != NULL) {
        return item_commit_file(account->batch, item);
    }
    return (item->header == NULL || share_header(&account->header, item->header, &item->fault)) &&
           output_commit(&item->output, false, &item->fault);
}

static bool deliver(schedule_t *self, item_t *item) {
    account_t *account = &((run_t *)self)->account;
    if (item->outcome == OUTCOME_DONE && !commit(account, item)) {
        item->outcome = OUTCOME_FAILED;
    }
    return account_enter(account, item);
}

static bool list_input(const batch_t *batch, const entry_t *entry, const char *output) {
    fault_t fault;
    if (batch->options->prints_json) {
        return json_print_outcome(input_name(entry->path), output != NULL ? "output" : NULL, output,
                                  &fault);
    }
    put_harmless(span_of(input_name(entry->path)), stdout);
    if (output != NULL) {
        putchar('\t');
        put_harmless(span_of(output), stdout);
    }
    return putchar('\n') != EOF;
}

/* Lists the work that a real run would do. */
static void run_dry(run_t *run) {
    const batch_t *batch = run->schedule.batch;
    const size_t inputs_each = batch->options->merges ? batch->inputs.count : 1;
    for (size_t index = 0; index < batch->result_count; index++) {
        item_t item = {.index = index};
        item_prepare(batch, &run->record, &item);
        for (size_t i = 0; item.outcome != OUTCOME_CURRENT && i < inputs_each; i++) {
            if (!list_input(batch, &batch->inputs.entries[index + i], item.output_path)) {
                item.outcome = OUTCOME_FAILED;
            }
        }
        progress_count(&run->account.progress, index, item.outcome);
        item_clear(&item);
    }
}

exit_status_t batch_run(const batch_t *batch) {
    run_t run = {.schedule = {.batch = batch,
                              .progress = &run.account.progress,
                              .find = find_task,
                              .prepare = prepare,
                              .compute = compute,
                              .deliver = deliver}};
    budget_set(batch->options->max_memory);
    account_open(&run.account, batch);
    if (batch->options->is_dry_run) {
        run_dry(&run);
    } else {
        schedule_run(&run.schedule);
    }
    record_free(&run.record);
    return account_close(&run.account);
}
