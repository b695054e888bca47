#define WIDTH 32

#include "ops/select/select_lanes.h"
