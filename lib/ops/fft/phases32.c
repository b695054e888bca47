#define WIDTH 32

#include "ops/fft/phases.h"
