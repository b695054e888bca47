/* The maths functions in f64. */
#define WIDTH 64
#include "spirv/functions.h"
