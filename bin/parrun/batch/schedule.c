#include "batch/schedule.h"

#include "base/budget.h"
#include "base/machine.h"
#include "base/memory.h"
#include "commands/command.h"

#include <parrun/pipeline.h>

enum {
    LARGE_INPUT_BYTES = 4 << 20,
    /* Past this, what one thread must do first for an input is too little to matter. */
    HUGE_INPUT_BYTES = 64 << 20,
    /* The inputs under way for each thread. Those that are done wait behind a slow one. */
    ITEMS_PER_THREAD = 4,
    /* About the most that an input under way takes for its pieces and its reader. */
    ITEM_BYTES = 4 << 20
};

typedef struct run {
    schedule_t *schedule;
    size_t prepared, delivered; /* the places of the next tasks for each */
    bool is_stopped;
    bool is_crowded; /* the next task lacked memory beside others, and is to run alone */
} run_t;

static bool is_large(const batch_t *batch, const entry_t *entry) {
    const format_t *format = batch->options->reading.format != NULL
                                 ? batch->options->reading.format
                                 : format_named(extension_of(entry->path));
    return entry->size >= LARGE_INPUT_BYTES && (format == NULL || !format->is_decoded_serially);
}

/* Such rows are best printed as they come, and not held back. */
static bool prints_rows(const batch_t *batch) {
    bool prints = batch->template == NULL && !batch->options->merges;
    for (size_t i = 0; i < batch->pipeline.part_count; i++) {
        const stage_kind_t *kind = batch->pipeline.parts[i].kind;
        prints &= kind->open != group_open && kind->open != histogram_open &&
                  kind->open != quantile_open && (kind->open != query_open || kind->fuses);
    }
    return prints;
}

/* Whether the next inputs would keep half of the other threads busy while one has this input. */
static bool has_company(const inputs_t *inputs, size_t index, uint64_t threads) {
    const uint64_t wanted = inputs->entries[index].size * (threads - 1) / 2;
    uint64_t found = 0;
    for (size_t i = index + 1;
         i < inputs->count && i - index < ITEMS_PER_THREAD * threads && found < wanted; i++) {
        found += inputs->entries[i].size < HUGE_INPUT_BYTES ? inputs->entries[i].size : 0;
    }
    return threads > 1 && found >= wanted;
}

task_t task_of_input(const batch_t *batch, size_t index, uint64_t threads) {
    const entry_t *entry = &batch->inputs.entries[index];
    if (entry->is_stream || !is_large(batch, entry)) {
        return (task_t){index, entry->is_stream};
    }
    const uint64_t own_threads = parrun_context_threads(batch->context);
    const bool can_share = entry->size < HUGE_INPUT_BYTES && !prints_rows(batch) &&
                           entry->size * MOST_GROWTH_OF_INPUT * own_threads <= budget_limit();
    return (task_t){index, !can_share || !has_company(&batch->inputs, index, threads)};
}

task_t task_of_result(const batch_t *batch, size_t index, uint64_t threads) {
    const bool prints_binary =
        batch->template == NULL && batch_output_format(batch, NULL)->is_binary;
    return batch->result_count == 1 || prints_binary ? (task_t){index, true}
                                                     : task_of_input(batch, index, threads);
}

/* Keeps the pieces within half of the memory. */
static size_t affordable(size_t count) {
    const uint64_t most = budget_limit() / 2 / ITEM_BYTES;
    return count <= most ? count : most > 0 ? (size_t)most : 1;
}

static void prepare(run_t *run, item_t *item, const task_t *task) {
    run->prepared++;
    item->index = task->index;
    run->schedule->prepare(run->schedule, item);
}

static void compute(schedule_t *schedule, item_t *item, bool is_alone) {
    if (item->outcome == OUTCOME_DONE && !schedule->compute(schedule, item, is_alone)) {
        item->outcome = OUTCOME_FAILED;
    }
}

static void deliver(run_t *run, item_t *item) {
    run->delivered++;
    run->is_stopped = !run->schedule->deliver(run->schedule, item);
    item_clear(item);
}

static parrun_status prepare_stage(void *user, const parrun_item *slot) {
    run_t *run = user;
    task_t task;
    if (!run->schedule->find(run->schedule, run->prepared, false, &task) || task.runs_alone) {
        return PARRUN_END;
    }
    prepare(run, slot->data, &task);
    return PARRUN_OK;
}

static parrun_status compute_stage(void *user, const parrun_item *slot) {
    schedule_t *schedule = ((const run_t *)user)->schedule;
    item_t *item = slot->data;
    if (item->lanes.pieces == NULL) {
        lanes_open(&item->lanes, schedule->batch->context,
                   chosen_backend(schedule->batch->options));
        item->lanes.count = 1;
        item->lanes.has_company = true;
    }
    compute(schedule, item, false);
    return PARRUN_OK;
}

static parrun_status deliver_stage(void *user, const parrun_item *slot) {
    run_t *run = user;
    item_t *item = slot->data;
    if (item->outcome == OUTCOME_FAILED && item->fault.is_for_room) {
        run->is_crowded = true;
        return PARRUN_END;
    }
    deliver(run, item);
    return run->is_stopped ? PARRUN_END : PARRUN_OK;
}

static void destroy_slot(void *user, void *data) {
    (void)user;
    item_destroy(data);
}

/* Runs tasks up to the next that must run alone. */
static void run_together(run_t *run, const lanes_t *lanes) {
    static const parrun_stage stages[] = {{prepare_stage, PARRUN_STAGE_SERIAL},
                                          {compute_stage, PARRUN_STAGE_PARALLEL},
                                          {deliver_stage, PARRUN_STAGE_SERIAL}};
    /* The trace is a hidden file too. */
    const size_t most = MOST_HIDDEN_FILES - 1 - run->schedule->kept_outputs;
    const size_t wanted = machine_openable(ITEMS_PER_THREAD * lanes->count);
    const size_t limit = affordable(wanted < most ? wanted : most);
    parrun_task *task;
    if (parrun_pipeline_start(lanes->context,
                              &PARRUN_PIPELINE(.limit = (uint32_t)limit, .stages = stages,
                                               .stage_count = COUNT_OF(stages),
                                               .item_size = sizeof(item_t), .user = run,
                                               .clean_up = destroy_slot),
                              &task) != PARRUN_OK ||
        parrun_task_wait(task, PARRUN_FOREVER) != PARRUN_OK) {
        out_of_memory();
    }
    parrun_task_destroy(task);
    run->prepared = run->delivered;
}

void schedule_run(schedule_t *schedule) {
    const batch_t *batch = schedule->batch;
    const bool has_one_thread = parrun_context_threads(batch->context) == 1;
    run_t run = {.schedule = schedule};
    item_t item = {.index = 0};
    lanes_open(&item.lanes, batch->context, chosen_backend(batch->options));
    item.lanes.count = affordable(item.lanes.count);
    item.lanes.watch = schedule->progress != NULL ? progress_watch : NULL;
    item.lanes.watcher = schedule->progress;
    for (task_t task; !run.is_stopped && schedule->find(schedule, run.prepared, true, &task);) {
        const bool is_alone = task.runs_alone || run.is_crowded;
        if (!is_alone && !has_one_thread) {
            run_together(&run, &item.lanes);
            continue;
        }
        prepare(&run, &item, &task);
        compute(schedule, &item, is_alone);
        run.is_crowded = false;
        deliver(&run, &item);
    }
    item_destroy(&item);
}
