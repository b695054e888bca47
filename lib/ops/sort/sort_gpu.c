/* A sort on a GPU: a pass for each byte of the key, least first. In a pass each group counts the
 * digits of its span, the counts become places, and each group moves its span a tile at a time.
 * No group ever waits for another.
 *
 * More than a binding holds is sorted in runs. Each new run is merged with the one before, which
 * takes the lower half of the two and is merged in turn, so no binding depends on the data. */
#include "ops/common/binder.h"
#include "ops/common/special.h"
#include "ops/sort/merge.h"

/* A group is this many warps of up to 32 invocations. */
#define FAST_WARPS 8U
#define FLOOR_WARPS 4U

/* An invocation's words of key in a tile. Larger tiles write longer stretches, but take more
 * registers, shared memory and time to compile, which on a software device is seconds. */
#define MOST_WORDS 24U
#define USUAL_WORDS 16U
#define SOFTWARE_WORDS 2U

/* A lone tile takes as long however few its keys, so there is a small one. */
#define FEW_ITEMS 4U

/* Fewer keys than this would make too few of the largest tiles to fill a device. */
#define LARGE_COUNT (UINT64_C(1) << 22)

/* Enough groups to fill a large GPU several times over, so that none is left idle for long. */
#define ENOUGH_GROUPS 4096U
#define MOST_GROUPS 16384U

/* lavapipe silently ends an invocation's loops after 65,535 iterations in all. */
#define MOST_SPAN_TILES 32U

/* Keeps every index of a word in a shader within 32 bits. */
#define MOST_RUN_ROWS (UINT64_C(1) << 29)

/* The merges grow with the square of the runs. The host takes over past this many, and when the
 * device cannot hold them all. */
#define MOST_KEPT_RUNS 32U

#define DIGITS 256U
#define ROW_WORK 48U
#define LIGHT_ROW_WORK 4U
#define RESIZE_GROUP_WORDS 1024U

/* The state: a `count_in`, each digit's total, and each digit's count in each group. */
#define STATE_BYTES(groups) (16 + sizeof(uint32_t) * DIGITS * ((groups) + 1))

/* As in shaders/sort/state.glsl. Every shader's constants start with `first_group`. */
typedef struct pass_constants {
    uint32_t first_group;
    uint32_t rows, first_low, first_high, has_count_in;
    uint32_t groups, span_tiles, values_at;
    uint32_t shift, flip_low, flip_high;
    uint32_t first_place;
} pass_constants;

typedef struct resize_constants {
    uint32_t first_group, from_at, to_at, from_bytes, to_bytes, words, first_low, first_high;
} resize_constants;

enum {
    GROUP,
    WARP,
    ITEMS,
    KEY_WORDS,
    IS_FLOAT,
    VALUE_WORDS,
    ALL_PASSES,
    SPECIALS
};

static const uint32_t count_spirv[] = {
#include "shaders/sort/count.packed.inc"
};
static const uint32_t places_spirv[] = {
#include "shaders/sort/places.packed.inc"
};
static const uint32_t move_spirv[] = {
#include "shaders/sort/move.packed.inc"
};
static const uint32_t ballot_spirv[] = {
#include "shaders/sort/move_ballot.packed.inc"
};
static const uint32_t merge_spirv[] = {
#include "shaders/sort/merge.packed.inc"
};
static const uint32_t resize_spirv[] = {
#include "shaders/sort/resize.packed.inc"
};

static const parrun_binding bindings[] = {{.access = PARRUN_READ_WRITE, .number = 0},
                                          {.access = PARRUN_READ, .number = 1},
                                          {.access = PARRUN_WRITE, .number = 2},
                                          {.access = PARRUN_READ, .number = 3}};

#define KERNEL(words, binding_total, constants)                                                    \
    {                                                                                              \
        .size = sizeof(parrun_kernel_desc), .version = PARRUN_KERNEL_VERSION, .name = "sort",      \
        .binding_count = (binding_total), .bindings = bindings,                                    \
        .constant_bytes = sizeof(constants), .spirv = (words),                                     \
        .spirv_words = PARRUN_COUNT_OF(words)                                                      \
    }

static const parrun_kernel_desc count_kernel = KERNEL(count_spirv, 2, pass_constants);
static const parrun_kernel_desc places_kernel = KERNEL(places_spirv, 1, pass_constants);
static const parrun_kernel_desc move_kernel = KERNEL(move_spirv, 3, pass_constants);
static const parrun_kernel_desc ballot_kernel = KERNEL(ballot_spirv, 3, pass_constants);
static const parrun_kernel_desc merge_kernel = KERNEL(merge_spirv, 4, pass_constants);
static const parrun_kernel_desc resize_kernel = KERNEL(resize_spirv, 2, resize_constants);

typedef struct sorter {
    parrun_binder binder;
    const parrun_sort_args *args;
    parrun_order order;
    const parrun_kernel_desc *move;
    uint32_t specials[SPECIALS];
    uint32_t tile_rows, most_groups;
    size_t run_rows, run_count;
    /* A side holds a run's keys and then its values, each in whole words. */
    parrun_range state, sides[2];
    size_t values_at;
    /* The run that is being planned. */
    uint64_t first;
    uint32_t rows;
} sorter;

static uint32_t shared_bytes(uint32_t words) {
    return (uint32_t)sizeof(uint32_t) * (FAST_WARPS * (DIGITS + 32 * words) + 3 * DIGITS);
}

static uint32_t words_each(const sorter *self, const parrun_device_info *device) {
    if (device->kind == PARRUN_DEVICE_SOFTWARE) {
        return SOFTWARE_WORDS;
    }
    const bool has_room = device->kind == PARRUN_DEVICE_DISCRETE && self->args->value_bytes == 0 &&
                          device->limits.shared_bytes >= shared_bytes(MOST_WORDS);
    return has_room && self->args->count >= LARGE_COUNT ? MOST_WORDS : USUAL_WORDS;
}

static void choose_tile(sorter *self, const parrun_device_info *device) {
    const uint32_t width = (uint32_t)parrun_min(device->subgroup_size, 32);
    const bool has_ballot = (device->limits.features & PARRUN_FEATURE_SUBGROUP_BALLOT) != 0 &&
                            width >= 4 && device->limits.group_size[0] >= FAST_WARPS * width &&
                            device->limits.group_invocations >= FAST_WARPS * width &&
                            device->limits.shared_bytes >= shared_bytes(USUAL_WORDS);
    const uint32_t key_words = self->order.bytes == 8 ? 2 : 1;
    self->move = has_ballot ? &ballot_kernel : &move_kernel;
    self->specials[WARP] = has_ballot ? width : 32;
    self->specials[GROUP] = self->specials[WARP] * (has_ballot ? FAST_WARPS : FLOOR_WARPS);
    self->specials[ITEMS] = words_each(self, device) / key_words;
    if (self->args->count <= (uint64_t)self->specials[GROUP] * FEW_ITEMS) {
        self->specials[ITEMS] = (uint32_t)parrun_min(self->specials[ITEMS], FEW_ITEMS);
    }
    self->specials[KEY_WORDS] = key_words;
    self->specials[IS_FLOAT] = self->order.is_float;
    self->specials[VALUE_WORDS] = (self->args->value_bytes + 3) / 4;
    self->tile_rows = self->specials[GROUP] * self->specials[ITEMS];
}

static void choose_runs(sorter *self, parrun_plan *plan) {
    const uint64_t max_range = parrun_plan_max_range(plan);
    const size_t row_bytes =
        sizeof(uint32_t) * (self->specials[KEY_WORDS] + self->specials[VALUE_WORDS]);
    const uint64_t groups = parrun_min(MOST_GROUPS, max_range / (sizeof(uint32_t) * DIGITS) - 2);
    const uint64_t most_rows = parrun_min(parrun_min(max_range / row_bytes, MOST_RUN_ROWS),
                                          groups * MOST_SPAN_TILES * self->tile_rows);
    self->run_count = (size_t)parrun_divide_up(self->args->count, most_rows / 16 * 16);
    self->run_rows =
        (size_t)parrun_round_up(parrun_divide_up(self->args->count, self->run_count), 16);
    const uint64_t tiles = parrun_divide_up(self->run_rows, self->tile_rows);
    self->most_groups =
        (uint32_t)parrun_min(parrun_min(groups, tiles),
                             parrun_max(ENOUGH_GROUPS, parrun_divide_up(tiles, MOST_SPAN_TILES)));
    self->values_at = self->run_rows * sizeof(uint32_t) * self->specials[KEY_WORDS];
    self->state.size = STATE_BYTES(self->most_groups);
    self->state.buffer = parrun_plan_scratch(plan, self->state.size);
    for (size_t side = 0; side < 2; side++) {
        self->sides[side].size = self->run_rows * row_bytes;
        self->sides[side].buffer = parrun_plan_scratch(plan, self->sides[side].size);
    }
}

/* The groups that one dispatch may have. */
static uint64_t groups_at_once(const sorter *self, uint64_t group_work) {
    const parrun_device_info *device = parrun_plan_device(self->binder.plan);
    const uint64_t most_work = device->submission_work != 0 ? device->submission_work : UINT64_MAX;
    return parrun_min(device->limits.group_count[0],
                      parrun_max(most_work / parrun_max(group_work, 1), 1));
}

/* `first_group` is the start of the constants. */
static void dispatch(sorter *self, const parrun_kernel_desc *desc, const parrun_range *ranges,
                     uint32_t *first_group, uint64_t groups, uint64_t group_work) {
    parrun_plan *plan = self->binder.plan;
    const bool is_special = desc != &places_kernel && desc != &resize_kernel;
    parrun_dispatch some = {
        .kernel = is_special ? parrun_plan_special(plan, desc, self->specials, SPECIALS)
                             : parrun_plan_shader(plan, desc),
        .ranges = ranges,
        .constants = first_group,
        .groups = {0, 1, 1}};
    for (*first_group = 0; *first_group < groups; *first_group += some.groups.x) {
        some.groups.x =
            (uint32_t)parrun_min(groups - *first_group, groups_at_once(self, group_work));
        some.work = some.groups.x * group_work;
        parrun_binder_dispatch(&self->binder, &some);
    }
}

static pass_constants constants_of(const sorter *self, uint64_t first, uint64_t rows) {
    return (pass_constants){.rows = (uint32_t)rows,
                            .first_low = (uint32_t)first,
                            .first_high = (uint32_t)(first >> 32),
                            .has_count_in = self->args->count_in.buffer != NULL,
                            .values_at = (uint32_t)(self->values_at / 4),
                            .flip_low = (uint32_t)self->order.flip,
                            .flip_high = (uint32_t)(self->order.flip >> 32)};
}

static void plan_pass(sorter *self, uint32_t byte, parrun_range from, parrun_range to) {
    const uint64_t tiles = parrun_divide_up(self->rows, self->tile_rows);
    const parrun_range ranges[] = {self->state, from, to};
    pass_constants pass = constants_of(self, self->first, self->rows);
    pass.span_tiles = (uint32_t)parrun_divide_up(tiles, self->most_groups);
    pass.groups = (uint32_t)parrun_divide_up(tiles, pass.span_tiles);
    pass.shift = 8 * byte;
    const uint64_t span_rows = (uint64_t)pass.span_tiles * self->tile_rows;
    /* A lone tile's own counts are the totals. */
    if (tiles > 1) {
        dispatch(self, &count_kernel, ranges, &pass.first_group, pass.groups,
                 span_rows * LIGHT_ROW_WORK);
        dispatch(self, &places_kernel, ranges, &pass.first_group,
                 parrun_min(DIGITS, groups_at_once(self, pass.groups)), pass.groups);
    }
    dispatch(self, self->move, ranges, &pass.first_group, pass.groups, span_rows * ROW_WORK);
}

/* The run's keys or values in a side, with elements of `bytes`. */
static parrun_range part_of(const sorter *self, size_t side, size_t at, size_t bytes) {
    return (parrun_range){self->sides[side].buffer, at, self->rows * bytes};
}

/* From the other side into `side`. Elements of no bytes are their indices. */
static void resize(sorter *self, size_t side, size_t at, uint32_t from_bytes, uint32_t to_bytes) {
    resize_constants constants = {
        .from_at = (uint32_t)(at / 4),
        .to_at = (uint32_t)(at / 4),
        .from_bytes = from_bytes,
        .to_bytes = to_bytes,
        .words = (uint32_t)parrun_divide_up((uint64_t)self->rows * to_bytes, 4),
        .first_low = (uint32_t)self->first,
        .first_high = (uint32_t)(self->first >> 32)};
    dispatch(self, &resize_kernel, (parrun_range[]){self->sides[side], self->sides[1 - side]},
             &constants.first_group, parrun_divide_up(constants.words, RESIZE_GROUP_WORDS),
             (uint64_t)RESIZE_GROUP_WORDS * LIGHT_ROW_WORK);
}

static void load(sorter *self, parrun_range input, size_t at, uint32_t bytes) {
    if (input.buffer == NULL) {
        resize(self, 0, at, 0, bytes);
        return;
    }
    parrun_plan_copy(self->binder.plan, parrun_slice(input, bytes, self->first, self->rows),
                     part_of(self, bytes < 4, at, bytes));
    if (bytes < 4) {
        resize(self, 0, at, bytes, 4);
    }
}

/* Into the host's memory if there is some, and otherwise into the output. */
static void unload(sorter *self, size_t side, size_t at, uint32_t bytes, parrun_range output,
                   unsigned char *host) {
    if (bytes < 4) {
        side = 1 - side;
        resize(self, side, at, 4, bytes);
    }
    if (host != NULL) {
        parrun_plan_download(self->binder.plan, part_of(self, side, at, bytes),
                             host + self->first * bytes);
    } else if (output.buffer != NULL) {
        parrun_plan_copy(self->binder.plan, part_of(self, side, at, bytes),
                         parrun_slice(output, bytes, self->first, self->rows));
    }
}

static void unload_run(sorter *self, size_t side, parrun_rows host) {
    const parrun_sort_args *args = self->args;
    unload(self, side, 0, self->order.bytes, args->keys_out, host.keys);
    if (args->value_bytes != 0) {
        unload(self, side, self->values_at, args->value_bytes, args->values_out, host.values);
    }
}

static void select_run(sorter *self, size_t run) {
    self->first = (uint64_t)run * self->run_rows;
    self->rows = (uint32_t)parrun_min(self->args->count - self->first, self->run_rows);
}

/* Sorts a run, and returns the side that has it. */
static size_t plan_run(sorter *self, size_t run) {
    select_run(self, run);
    load(self, self->args->keys, 0, self->order.bytes);
    if (self->args->value_bytes != 0) {
        load(self, self->args->values, self->values_at, self->args->value_bytes);
    }
    for (uint32_t byte = 0; byte < self->order.bytes; byte++) {
        plan_pass(self, byte, self->sides[byte % 2], self->sides[1 - byte % 2]);
    }
    return self->order.bytes % 2;
}

/* Whether the first pass can read the keys and the last write the output. The floor has too few
 * bindings for values in buffers of their own, and a range that cannot be bound would be copied for
 * each dispatch of a pass. */
static bool can_sort_directly(const sorter *self) {
    const uint64_t span_rows = parrun_divide_up(self->run_rows, self->most_groups);
    return self->run_count == 1 && self->order.bytes >= 4 && self->args->value_bytes == 0 &&
           groups_at_once(self, parrun_round_up(span_rows, self->tile_rows) * ROW_WORK) >=
               self->most_groups;
}

static void plan_directly(sorter *self) {
    select_run(self, 0);
    self->specials[ALL_PASSES] = self->rows <= self->tile_rows;
    if (self->specials[ALL_PASSES]) {
        plan_pass(self, 0, self->args->keys, self->args->keys_out);
        return;
    }
    for (uint32_t byte = 0; byte < self->order.bytes; byte++) {
        plan_pass(self, byte, byte == 0 ? self->args->keys : self->sides[byte % 2],
                  byte == self->order.bytes - 1 ? self->args->keys_out : self->sides[1 - byte % 2]);
    }
}

static void exchange(parrun_range *a, parrun_range *b) {
    const parrun_range kept = *a;
    *a = *b;
    *b = kept;
}

/* Leaves the lower rows of this run and the next in this one, and the rest in the next. */
static void merge_neighbours(sorter *self, parrun_range *runs, size_t run) {
    const uint64_t first = (uint64_t)run * self->run_rows;
    pass_constants pass =
        constants_of(self, first, parrun_min(self->args->count - first, 2 * self->run_rows));
    for (size_t half = 0; half < 2; half++, pass.first_place += (uint32_t)self->run_rows) {
        dispatch(self, &merge_kernel,
                 (parrun_range[]){self->state, runs[run], self->sides[half], runs[run + 1]},
                 &pass.first_group, parrun_divide_up(self->run_rows, self->tile_rows),
                 (uint64_t)self->tile_rows * ROW_WORK);
    }
    exchange(&runs[run], &self->sides[0]);
    exchange(&runs[run + 1], &self->sides[1]);
}

/* The input, the output and the runs each take about the same memory. */
static bool can_keep_runs(const sorter *self) {
    return self->run_count <= MOST_KEPT_RUNS &&
           (3 * self->run_count + 2) * (uint64_t)self->sides[0].size <=
               parrun_plan_device(self->binder.plan)->memory_bytes;
}

static void plan_kept_runs(sorter *self) {
    const size_t size = self->sides[0].size;
    parrun_range runs[MOST_KEPT_RUNS];
    for (size_t run = 0; run < self->run_count; run++) {
        runs[run] = (parrun_range){parrun_plan_scratch(self->binder.plan, size), 0, size};
        if (runs[run].buffer == NULL) {
            return;
        }
        exchange(&runs[run], &self->sides[plan_run(self, run)]);
        for (size_t later = run; later > 0; later--) {
            merge_neighbours(self, runs, later - 1);
        }
    }
    for (size_t run = 0; run < self->run_count; run++) {
        select_run(self, run);
        self->sides[0] = runs[run];
        unload_run(self, 0, (parrun_rows){NULL, NULL});
    }
}

static void plan_streamed_runs(sorter *self, parrun_range count) {
    parrun_plan *plan = self->binder.plan;
    parrun_merge *merge = parrun_merge_begin(plan, self->args);
    if (merge == NULL) {
        return;
    }
    for (size_t run = 0; run < self->run_count; run++) {
        unload_run(self, plan_run(self, run), merge->sides[0]);
    }
    parrun_plan_download(plan, count, &merge->count);
    parrun_merge_end(plan, merge, self->args, self->run_rows);
}

void parrun_sort_on_gpu(parrun_plan *plan, const parrun_sort_args *args) {
    sorter self = {.binder = {.plan = plan},
                   .args = args,
                   .order = parrun_order_of(args->key_type, args->is_descending)};
    choose_tile(&self, parrun_plan_device(plan));
    choose_runs(&self, plan);
    if (self.sides[1].buffer == NULL) {
        return;
    }
    const parrun_range count = {self.state.buffer, 0, args->count_in.size};
    if (count.size != 0) {
        parrun_plan_copy(plan, args->count_in, count);
    }
    if (can_sort_directly(&self)) {
        plan_directly(&self);
    } else if (self.run_count == 1) {
        unload_run(&self, plan_run(&self, 0), (parrun_rows){NULL, NULL});
    } else if (can_keep_runs(&self)) {
        plan_kept_runs(&self);
    } else {
        plan_streamed_runs(&self, count);
    }
}
