/* A transform that one thread can run by itself, for the FFT and for ops that contain one. */
#ifndef PARRUN_OPS_FFT_CPU_H
#define PARRUN_OPS_FFT_CPU_H

#include "ops/fft/task.h"

typedef struct parrun_cpu_fft parrun_cpu_fft;

/* Makes the tables, which live as long as the plan's commands; or returns NULL with the plan
 * failed. `signals` is about how many will be transformed: short ones are best taken together. */
parrun_cpu_fft *parrun_cpu_fft_create(parrun_plan *plan, parrun_fft_kind kind, uint64_t signals);

/* The bytes of scratch that a run needs. */
size_t parrun_cpu_fft_scratch(const parrun_cpu_fft *fft);

/* A run is fastest for a multiple of this many signals. */
size_t parrun_cpu_fft_together(const parrun_cpu_fft *fft);

/* Signals, or their spectra, that start `stride` bytes apart. */
typedef struct parrun_fft_lines {
    void *data;
    size_t stride;
} parrun_fft_lines;

/* Transforms `count` signals. `from` is only read, unless it is also `to`, as a complex signal may
 * be. Threads may run one transform at once, each with its own scratch, aligned to 64 bytes. */
void parrun_cpu_fft_run(const parrun_cpu_fft *fft, parrun_fft_lines from, parrun_fft_lines to,
                        size_t count, void *scratch);

#endif
