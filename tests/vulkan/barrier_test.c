/* The barriers between commands. Validation misses some hazards and lavapipe forgives them all, so
 * they are checked here against Vulkan's rules, with no device. */
#include "../../backends/vulkan/barrier.h"
#include "support/suite.h"

#include <stdbool.h>

#define SHADER VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT
#define TRANSFER VK_PIPELINE_STAGE_TRANSFER_BIT

/* A way for a command to use a region, and what that is to Vulkan. */
typedef struct use {
    parrun_command_kind kind;
    uint32_t region_count, index;
    uint32_t declared; /* only a dispatch's regions say how they are used */
    VkPipelineStageFlags stage;
    VkAccessFlags reads, writes;
} use;

static const use uses[] = {
    {PARRUN_COMMAND_DISPATCH, 1, 0, PARRUN_READ, SHADER, VK_ACCESS_SHADER_READ_BIT, 0},
    {PARRUN_COMMAND_DISPATCH, 2, 1, PARRUN_READ, SHADER, VK_ACCESS_UNIFORM_READ_BIT, 0},
    {PARRUN_COMMAND_DISPATCH, 2, 1, PARRUN_WRITE, SHADER, 0, VK_ACCESS_SHADER_WRITE_BIT},
    {PARRUN_COMMAND_DISPATCH, 2, 0, PARRUN_READ_WRITE, SHADER, VK_ACCESS_SHADER_READ_BIT,
     VK_ACCESS_SHADER_WRITE_BIT},
    {PARRUN_COMMAND_COPY, 2, 0, 0, TRANSFER, VK_ACCESS_TRANSFER_READ_BIT, 0},
    {PARRUN_COMMAND_COPY, 2, 1, 0, TRANSFER, 0, VK_ACCESS_TRANSFER_WRITE_BIT},
    {PARRUN_COMMAND_CLEAR, 1, 0, 0, TRANSFER, 0, VK_ACCESS_TRANSFER_WRITE_BIT},
    {PARRUN_COMMAND_UPLOAD, 1, 0, 0, TRANSFER, 0, VK_ACCESS_TRANSFER_WRITE_BIT},
    {PARRUN_COMMAND_DOWNLOAD, 1, 0, 0, TRANSFER, VK_ACCESS_TRANSFER_READ_BIT, 0}};

#define USE_COUNT PARRUN_COUNT_OF(uses)

static char memories[3];

static parrun_region region(size_t memory, uint64_t offset, uint64_t size) {
    return (parrun_region){
        .memory = (parrun_memory *)&memories[memory], .offset = offset, .size = size};
}

/* Returns the barrier before the command, and records both. Any other region that the command has
 * is shared with none. */
static parrun_vk_barrier record(parrun_vk_history *history, const use *how, parrun_region what) {
    static uint64_t unused;
    parrun_region regions[2];
    regions[1 - how->index] = region(2, unused++, 1);
    regions[1 - how->index].access = PARRUN_READ;
    regions[how->index] = what;
    regions[how->index].access = how->declared;
    const parrun_command command = {
        .kind = how->kind, .region_count = how->region_count, .regions = regions};
    const parrun_vk_barrier barrier = parrun_vk_barrier_before(history, &command);
    if (barrier.from_stages != 0) {
        parrun_vk_history_clear(history);
    }
    parrun_vk_history_add(history, &command);
    return barrier;
}

static bool is_hazard(const use *first, const use *second) {
    return first->writes != 0 || second->writes != 0;
}

static bool has_all(uint32_t bits, uint32_t wanted) {
    return (bits & wanted) == wanted;
}

/* A write must be made available and visible. A read need only end first. */
static bool protects(parrun_vk_barrier barrier, const use *first, const use *second) {
    return has_all(barrier.from_stages, first->stage) &&
           has_all(barrier.to_stages, second->stage) &&
           (first->writes == 0 || (has_all(barrier.from_accesses, first->writes) &&
                                   has_all(barrier.to_accesses, second->reads | second->writes)));
}

START_TEST(every_pair_gets_a_barrier_if_and_only_if_it_is_a_hazard) {
    const uint64_t base = UINT64_C(1) << 32;
    const struct {
        parrun_region second;
        bool overlaps;
    } places[] = {{region(0, base, 100), true},      {region(0, base + 99, 50), true},
                  {region(0, base - 49, 50), true},  {region(0, base + 10, 1), true},
                  {region(0, 0, 2 * base), true},    {region(0, base + 100, 50), false},
                  {region(0, base - 50, 50), false}, {region(0, 0, 100), false},
                  {region(1, base, 100), false}};
    for (const use *first = uses; first < uses + USE_COUNT; first++) {
        for (const use *second = uses; second < uses + USE_COUNT; second++) {
            for (size_t place = 0; place < PARRUN_COUNT_OF(places); place++) {
                parrun_vk_history history = {0};
                ck_assert_uint_eq(record(&history, first, region(0, base, 100)).from_stages, 0);
                const parrun_vk_barrier barrier = record(&history, second, places[place].second);
                const bool needed = places[place].overlaps && is_hazard(first, second);
                ck_assert_msg(needed ? protects(barrier, first, second) : barrier.from_stages == 0,
                              "use %td, then use %td at place %zu", first - uses, second - uses,
                              place);
            }
        }
    }
}
END_TEST

#define SEQUENCE 200

/* The wide sequences overflow the history. */
START_TEST(every_hazard_in_a_long_sequence_has_a_barrier_within_it) {
    uint64_t seed = (uint64_t)_i;
    const uint64_t width = UINT64_C(8) << 4 * _i;
    const use *hows[SEQUENCE];
    uint64_t offsets[SEQUENCE];
    parrun_vk_barrier barriers[SEQUENCE];
    parrun_vk_history history = {0};
    for (size_t later = 0; later < SEQUENCE; later++) {
        hows[later] = &uses[next_random(&seed) % USE_COUNT];
        offsets[later] = next_random(&seed) % width;
        barriers[later] = record(&history, hows[later], region(0, offsets[later], 1));
        ck_assert_uint_le(history.count, PARRUN_VK_TRACKED_ACCESSES);
        for (size_t earlier = 0; earlier < later; earlier++) {
            bool safe =
                offsets[earlier] != offsets[later] || !is_hazard(hows[earlier], hows[later]);
            for (size_t between = earlier + 1; between <= later && !safe; between++) {
                safe = protects(barriers[between], hows[earlier], hows[later]);
            }
            if (!safe) {
                ck_abort_msg("commands %zu and %zu race", earlier, later);
            }
        }
    }
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("barriers");
    TCase *barriers = add_case(suite, "barriers");
    tcase_add_test(barriers, every_pair_gets_a_barrier_if_and_only_if_it_is_a_hazard);
    tcase_add_loop_test(barriers, every_hazard_in_a_long_sequence_has_a_barrier_within_it, 0, 4);
    return suite;
}
