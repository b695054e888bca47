/* The choice of memory types and the division of memory, for kinds of device that no test has. */
#include "../../backends/vulkan/budget.h"
#include "../../backends/vulkan/tuning.h"
#include "support/suite.h"

#define LOCAL VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT
#define VISIBLE VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT
#define COHERENT (VISIBLE | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT)
#define CACHED (VISIBLE | VK_MEMORY_PROPERTY_HOST_CACHED_BIT)
#define GIB (UINT64_C(1) << 30)

/* Its own memory, the host's, and a small window on its own that the host can map. */
static const VkPhysicalDeviceMemoryProperties card = {
    .memoryTypeCount = 5,
    .memoryTypes = {{0, 1},
                    {LOCAL | COHERENT, 2},
                    {LOCAL, 0},
                    {COHERENT, 1},
                    {CACHED | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT, 1}},
    .memoryHeapCount = 3,
    .memoryHeaps = {{.size = 8 * GIB}, {.size = 32 * GIB}, {.size = GIB / 4}}};

static const VkPhysicalDeviceMemoryProperties board = {
    .memoryTypeCount = 3,
    .memoryTypes = {{LOCAL | VK_MEMORY_PROPERTY_LAZILY_ALLOCATED_BIT, 0},
                    {LOCAL | COHERENT, 0},
                    {LOCAL | CACHED, 0}},
    .memoryHeapCount = 1,
    .memoryHeaps = {{.size = GIB}}};

START_TEST(the_best_allowed_type_is_chosen) {
    ck_assert_uint_eq(parrun_vk_memory_type(&card, 0x1f, PARRUN_VK_FOR_BUFFERS), 2);
    ck_assert_uint_eq(parrun_vk_memory_type(&card, 0x1f, PARRUN_VK_FOR_STAGING), 4);
    ck_assert_uint_eq(parrun_vk_memory_type(&card, 0x0f, PARRUN_VK_FOR_STAGING), 3);
    ck_assert_uint_eq(parrun_vk_memory_type(&card, 0x05, PARRUN_VK_FOR_STAGING), PARRUN_VK_NO_TYPE);
    ck_assert_uint_eq(parrun_vk_memory_type(&board, 0x07, PARRUN_VK_FOR_BUFFERS), 1);
    ck_assert_uint_eq(parrun_vk_memory_type(&board, 0x07, PARRUN_VK_FOR_STAGING), 2);
}
END_TEST

START_TEST(every_cap_is_kept_and_leaves_most_for_buffers) {
    ck_assert_uint_eq(
        parrun_vk_divide_memory(&card, PARRUN_DEVICE_DISCRETE, PARRUN_VK_LEAST_MEMORY - 1, GIB)
            .total,
        0);
    ck_assert_uint_eq(parrun_vk_divide_memory(&card, PARRUN_DEVICE_DISCRETE, 0, GIB).total,
                      15 * GIB / 2);
    for (uint64_t cap = PARRUN_VK_LEAST_MEMORY; cap < 64 * GIB; cap += cap / 7) {
        const parrun_vk_budget budget =
            parrun_vk_divide_memory(&card, PARRUN_DEVICE_DISCRETE, cap, GIB);
        ck_assert_uint_eq(budget.total, parrun_min(cap, 15 * GIB / 2));
        ck_assert(budget.stage != 0 && budget.stage % 4096 == 0);
        ck_assert_uint_le(budget.buffers + budget.block + PARRUN_VK_FRAMES * budget.stage,
                          budget.total);
        ck_assert_uint_ge(budget.buffers, budget.total / 2);
    }
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("budget");
    TCase *budget = add_case(suite, "budget");
    tcase_add_test(budget, the_best_allowed_type_is_chosen);
    tcase_add_test(budget, every_cap_is_kept_and_leaves_most_for_buffers);
    return suite;
}
