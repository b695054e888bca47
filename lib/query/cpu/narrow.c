/* The routines for 32-bit lanes, compiled for each instruction set. */
#define WIDTH 32
#include "query/cpu/lanes.h"
