#define WIDTH 32

#include "ops/scan/scan_lanes.h"
