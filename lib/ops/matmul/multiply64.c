#define WIDTH 64

#include "ops/matmul/multiply.h"
