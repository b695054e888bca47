/* Loads kernels: one that `parcc --shared` built, or a shader, which is compiled and cached. */
#ifndef STAGES_KERNEL_LOAD_H
#define STAGES_KERNEL_LOAD_H

#include "base/fault.h"

#include <parrun/loadable.h>

/* The kernel stays loaded until the command ends. Only the first call for a path does any work, and
 * no other may run beside that one. */
bool kernel_load(const char *path, const parrun_loadable **kernel, fault_t *fault);

#endif
