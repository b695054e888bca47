#define WIDTH 32

#include "ops/transpose/turn_lanes.h"
