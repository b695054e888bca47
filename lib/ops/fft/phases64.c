#define WIDTH 64

#include "ops/fft/phases.h"
