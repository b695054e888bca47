/* The maths functions in f32. */
#define WIDTH 32
#include "spirv/functions.h"
