#define WIDTH 64

#include "ops/scan/scan_lanes.h"
