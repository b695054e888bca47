/* The checks that every backend must pass. Each takes a started rig and leaves it as it was. */
#ifndef TESTS_BACKEND_CONFORMANCE_H
#define TESTS_BACKEND_CONFORMANCE_H

#include "rig.h"

/* What commands do to memory. */
void check_commands(test_rig *rig);

/* Tickets, waiting, cancelling, timing and threads. */
void check_batches(test_rig *rig);

#endif
