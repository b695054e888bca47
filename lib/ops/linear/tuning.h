/* The tunables of the ops over one-dimensional arrays, each with its reason. */
#ifndef PARRUN_OPS_LINEAR_TUNING_H
#define PARRUN_OPS_LINEAR_TUNING_H

/* ---- The CPU ---- */

/* Elements in a tile. Two tiles of 8-byte elements fit in a second-level cache. Sums of floats
 * round differently if this changes. */
#define PARRUN_TILE 16384U

/* Looks at a late tile, which take about as long as totalling it would. */
#define PARRUN_CPU_PATIENCE 256U

/* An output of this many bytes will have left the caches before anybody reads it. */
#define PARRUN_STREAMED_OUTPUT (16U << 20)

/* ---- GPUs. A group, and its shared memory, shrink to what the device has. ---- */

/* Invocations in a group of the passes. Their prefix through shared memory takes a step for each
 * doubling. */
#define PARRUN_PASS_GROUP 256U

/* Groups in a pass: enough to fill a large GPU, and few enough for one group to total. */
#define PARRUN_PASS_GROUPS 2048U

/* A reduction's group, its groups, and the vectors that an invocation has in flight. */
#define PARRUN_FOLD_GROUP 256U
#define PARRUN_FOLD_GROUPS 512U
#define PARRUN_FOLD_DEPTH 4U
#define PARRUN_FOLD_F32_DEPTH 8U /* a sum of f32 does little with each */

/* A single pass's group, and an invocation's vectors. Looking back takes about as long for any
 * tile, so large ones hide it best. */
#define PARRUN_CHAIN_GROUP 1024U
#define PARRUN_CHAIN_DEPTH 8U

/* Up to this many elements those tiles would be too few to fill a large GPU. */
#define PARRUN_MIDDLING_CHAIN 2000000U
#define PARRUN_MIDDLING_DEPTH 2U

/* Up to this many, a lone group has one vector for each invocation. */
#define PARRUN_SHALLOW_CHAIN 1024U

/* Counting: with a copy of the table for each bank of shared memory, no atomics collide. */
#define PARRUN_TABLE_GROUP 512U
#define PARRUN_TABLE_GROUPS 256U
#define PARRUN_TABLE_COPIES 32U

#endif
