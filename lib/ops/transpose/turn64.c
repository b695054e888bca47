#define WIDTH 64

#include "ops/transpose/turn_lanes.h"
