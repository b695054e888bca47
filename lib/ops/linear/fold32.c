#define WIDTH 32

#include "ops/linear/fold_lanes.h"
