/* The routines for 64-bit lanes, compiled for each instruction set. */
#define WIDTH 64
#include "query/cpu/lanes.h"
