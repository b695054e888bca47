/* A program's kernels. Each is written when a device first needs it. */
#ifndef PARRUN_QUERY_GPU_CODE_H
#define PARRUN_QUERY_GPU_CODE_H

#include "query/gpu/shader.h"
#include "query/run.h"

typedef struct parrun_pass_kernel parrun_pass_kernel;

typedef struct parrun_pass_code {
    parrun_pass_layout layout;
    parrun_pass_kernel *kernels[PARRUN_SHADER_KINDS];
} parrun_pass_code;

struct parrun_gpu_code {
    parrun_context *context;
    const parrun_program *program;
    uint64_t features; /* that the passes need */
    parrun_pass_code passes[];
};

/* The PARRUN_SHADER_ bits of a pass on a device. */
uint32_t parrun_shader_kind(const parrun_gpu_code *code, uint32_t pass,
                            const parrun_limits *device);

parrun_status parrun_gpu_kernel(parrun_gpu_code *code, uint32_t pass, uint32_t kind,
                                parrun_kernel **kernel);

#endif
