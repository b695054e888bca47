/* What the machine allows this process. */
#ifndef BASE_MACHINE_H
#define BASE_MACHINE_H

#include <stddef.h>
#include <stdint.h>

/* Its memory in bytes, or less under the control group of a container, a service or a batch job. */
uint64_t machine_memory(void);

/* How many of so many inputs can be under way at once within its limit on open files; at least 1.
 */
size_t machine_openable(size_t inputs);

#endif
