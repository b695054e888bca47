#define WIDTH 64

#include "ops/select/select_lanes.h"
