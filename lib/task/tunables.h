/* The task layer's numbers, each with its reason. The first four shape the order in which a
 * reduction combines, so changing one changes the last bits of users' results. */
#ifndef PARRUN_TASK_TUNABLES_H
#define PARRUN_TASK_TUNABLES_H

/* The tiles that the library cuts a loop into: enough to balance 64 threads. */
#define TASK_TILES 1024U

/* A result up to this size, such as a value and its index, has its partial values on the stack. */
#define TASK_SMALL_RESULT 16U
#define TASK_SMALL_PARTIALS 256U

/* Larger results, such as histograms, take memory and time to combine, so they have fewer. */
#define TASK_PARTIALS 64U

/* Most tasks need no more bytes than this for their links and data. The most such tasks whose
 * memory is kept for others come to under a megabyte. */
#define TASK_COMMON_EXTRA 96U
#define TASK_SPARES 2048U

/* The tasks that workers may leave to another to end. They keep their memory until then, and that
 * worker may be held up. */
#define TASK_MOST_RETURNED 16U

/* A pipeline's default items for each thread: one in hand, and one waiting for its turn. */
#define TASK_ITEMS_PER_THREAD 2U

#endif
