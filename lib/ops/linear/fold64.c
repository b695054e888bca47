#define WIDTH 64

#include "ops/linear/fold_lanes.h"
