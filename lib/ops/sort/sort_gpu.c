/* A sort on a GPU: a pass for each byte of the key, least first. In a pass each group counts the
 * digits of its span, the counts become places, and each group moves its span a tile at a time.
 * No group ever waits for another. */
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

/* Fewer keys than this would make too few of the largest tiles to fill a device. */
#define LARGE_COUNT (UINT64_C(1) << 22)

/* Enough groups to fill a large GPU several times over, so that none is left idle for long. */
#define ENOUGH_GROUPS 4096U
#define MOST_GROUPS 16384U

/* lavapipe silently ends an invocation's loops after 65,535 iterations in all. */
#define MOST_SPAN_TILES 32U

/* Keeps every index of a word in a shader within 32 bits. */
#define MOST_RUN_ROWS (UINT64_C(1) << 29)

#define DIGITS 256U
#define ROW_WORK 48U
#define RESIZE_GROUP 128U

/* The state: a `count_in`, each digit's total, and each digit's count in each group. */
#define STATE_BYTES(groups) (16 + sizeof(uint32_t) * DIGITS * ((groups) + 1))

/* As in shaders/sort/pass.glsl. */
typedef struct pass_constants {
    uint32_t rows, first_low, first_high, has_count_in;
    uint32_t groups, span_tiles, values_at;
    uint32_t shift, flip_low, flip_high;
} pass_constants;

typedef struct resize_constants {
    uint32_t from_at, to_at, from_bytes, to_bytes, words, first_low, first_high;
} resize_constants;

enum {
    GROUP,
    WIDTH,
    ITEMS,
    KEY_WORDS,
    IS_FLOAT,
    VALUE_WORDS,
    SPECIALS
};

static const uint32_t count_spirv[] = {
#include "shaders/sort/count.spv.inc"
};
static const uint32_t places_spirv[] = {
#include "shaders/sort/places.spv.inc"
};
static const uint32_t move_spirv[] = {
#include "shaders/sort/move.spv.inc"
};
static const uint32_t ballot_spirv[] = {
#include "shaders/sort/move_ballot.spv.inc"
};
static const uint32_t resize_spirv[] = {
#include "shaders/sort/resize.spv.inc"
};

static const parrun_binding bindings[] = {{.access = PARRUN_READ_WRITE, .number = 0},
                                          {.access = PARRUN_READ, .number = 1},
                                          {.access = PARRUN_WRITE, .number = 2}};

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
static const parrun_kernel_desc resize_kernel = KERNEL(resize_spirv, 2, resize_constants);

typedef struct sorter {
    parrun_binder binder;
    const parrun_sort_args *args;
    parrun_order order;
    const parrun_kernel_desc *move;
    uint32_t specials[SPECIALS];
    uint32_t tile_rows, most_groups;
    size_t run_rows;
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
    self->specials[WIDTH] = has_ballot ? width : 32;
    self->specials[GROUP] = self->specials[WIDTH] * (has_ballot ? FAST_WARPS : FLOOR_WARPS);
    self->specials[ITEMS] = words_each(self, device) / key_words;
    self->specials[KEY_WORDS] = key_words;
    self->specials[IS_FLOAT] = self->order.is_float;
    self->specials[VALUE_WORDS] = (self->args->value_bytes + 3) / 4;
    self->tile_rows = self->specials[GROUP] * self->specials[ITEMS];
}

static void choose_runs(sorter *self, parrun_plan *plan) {
    const parrun_device_info *device = parrun_plan_device(plan);
    const uint64_t max_range = parrun_plan_max_range(plan);
    const size_t row_bytes =
        sizeof(uint32_t) * (self->specials[KEY_WORDS] + self->specials[VALUE_WORDS]);
    const uint64_t groups = parrun_min(parrun_min(device->limits.group_count[0], MOST_GROUPS),
                                       max_range / (sizeof(uint32_t) * DIGITS) - 2);
    uint64_t rows = parrun_min(parrun_min(max_range / row_bytes, MOST_RUN_ROWS),
                               groups * MOST_SPAN_TILES * self->tile_rows);
    if (device->submission_work != 0) {
        rows = parrun_min(rows, device->submission_work / ROW_WORK);
    }
    self->run_rows = (size_t)parrun_min(rows / 16 * 16, parrun_round_up(self->args->count, 16));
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

static void dispatch(sorter *self, const parrun_kernel_desc *desc, const parrun_range *ranges,
                     const void *constants, uint64_t groups) {
    parrun_plan *plan = self->binder.plan;
    const bool is_special = desc != &places_kernel && desc != &resize_kernel;
    parrun_binder_dispatch(
        &self->binder,
        &(parrun_dispatch){.kernel = is_special
                                         ? parrun_plan_special(plan, desc, self->specials, SPECIALS)
                                         : parrun_plan_kernel(plan, desc),
                           .ranges = ranges,
                           .constants = constants,
                           .groups = {(uint32_t)parrun_min(
                                          groups, parrun_plan_device(plan)->limits.group_count[0]),
                                      1, 1},
                           .work = (uint64_t)self->rows * (desc == self->move ? ROW_WORK : 4)});
}

static void plan_pass(sorter *self, uint32_t byte, parrun_range from, parrun_range to) {
    const uint64_t tiles = parrun_divide_up(self->rows, self->tile_rows);
    const uint64_t span_tiles = parrun_divide_up(tiles, self->most_groups);
    const pass_constants constants = {.rows = self->rows,
                                      .first_low = (uint32_t)self->first,
                                      .first_high = (uint32_t)(self->first >> 32),
                                      .has_count_in = self->args->count_in.buffer != NULL,
                                      .groups = (uint32_t)parrun_divide_up(tiles, span_tiles),
                                      .span_tiles = (uint32_t)span_tiles,
                                      .values_at = (uint32_t)(self->values_at / 4),
                                      .shift = 8 * byte,
                                      .flip_low = (uint32_t)self->order.flip,
                                      .flip_high = (uint32_t)(self->order.flip >> 32)};
    const parrun_range ranges[] = {self->state, from, to};
    /* A lone tile's own counts are the totals. */
    if (tiles > 1) {
        dispatch(self, &count_kernel, ranges, &constants, constants.groups);
        dispatch(self, &places_kernel, ranges, &constants, DIGITS);
    }
    dispatch(self, self->move, ranges, &constants, constants.groups);
}

/* The run's keys or values in a side, with elements of `bytes`. */
static parrun_range part_of(const sorter *self, size_t side, size_t at, size_t bytes) {
    return (parrun_range){self->sides[side].buffer, at, self->rows * bytes};
}

/* From the other side into `side`. Elements of no bytes are their indices. */
static void resize(sorter *self, size_t side, size_t at, uint32_t from_bytes, uint32_t to_bytes) {
    const resize_constants constants = {
        .from_at = (uint32_t)(at / 4),
        .to_at = (uint32_t)(at / 4),
        .from_bytes = from_bytes,
        .to_bytes = to_bytes,
        .words = (uint32_t)parrun_divide_up((uint64_t)self->rows * to_bytes, 4),
        .first_low = (uint32_t)self->first,
        .first_high = (uint32_t)(self->first >> 32)};
    dispatch(self, &resize_kernel, (parrun_range[]){self->sides[side], self->sides[1 - side]},
             &constants, parrun_divide_up(constants.words, 4 * RESIZE_GROUP));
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
        parrun_plan_copy(self->binder.plan, part_of(self, side, at, bytes), output);
    }
}

static void plan_run(sorter *self, parrun_rows host) {
    const parrun_sort_args *args = self->args;
    const uint32_t key_bytes = self->order.bytes;
    /* The floor has too few bindings for values in buffers of their own. */
    const bool is_direct = key_bytes >= 4 && args->value_bytes == 0 && host.keys == NULL;
    if (!is_direct) {
        load(self, args->keys, 0, key_bytes);
    }
    if (args->value_bytes != 0) {
        load(self, args->values, self->values_at, args->value_bytes);
    }
    for (uint32_t byte = 0; byte < key_bytes; byte++) {
        plan_pass(self, byte, is_direct && byte == 0 ? args->keys : self->sides[byte % 2],
                  is_direct && byte == key_bytes - 1 ? args->keys_out : self->sides[1 - byte % 2]);
    }
    if (!is_direct) {
        unload(self, key_bytes % 2, 0, key_bytes, args->keys_out, host.keys);
    }
    if (args->value_bytes != 0) {
        unload(self, key_bytes % 2, self->values_at, args->value_bytes, args->values_out,
               host.values);
    }
}

void parrun_sort_on_gpu(parrun_plan *plan, const parrun_sort_args *args) {
    sorter self = {.binder = {.plan = plan},
                   .args = args,
                   .order = parrun_order_of(args->key_type, args->is_descending)};
    choose_tile(&self, parrun_plan_device(plan));
    choose_runs(&self, plan);
    const bool is_split = args->count > self.run_rows;
    parrun_merge *merge = is_split ? parrun_merge_begin(plan, args) : NULL;
    if (self.sides[1].buffer == NULL || (is_split && merge == NULL)) {
        return;
    }
    const parrun_range count = {self.state.buffer, 0, args->count_in.size};
    if (count.size != 0) {
        parrun_plan_copy(plan, args->count_in, count);
    }
    for (; self.first < args->count; self.first += self.rows) {
        self.rows = (uint32_t)parrun_min(args->count - self.first, self.run_rows);
        plan_run(&self, merge != NULL ? merge->sides[0] : (parrun_rows){NULL, NULL});
    }
    if (merge != NULL) {
        parrun_plan_download(plan, count, &merge->count);
        parrun_merge_end(plan, merge, args, self.run_rows);
    }
}
