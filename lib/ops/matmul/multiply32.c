#define WIDTH 32

#include "ops/matmul/multiply.h"
