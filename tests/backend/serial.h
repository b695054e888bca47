/* An application's own backend, made from the public header alone. It runs native code on one
 * thread, and is called "serial". */
#ifndef TESTS_BACKEND_SERIAL_H
#define TESTS_BACKEND_SERIAL_H

#include <parrun/backend.h>

extern const parrun_backend serial_backend;

#endif
