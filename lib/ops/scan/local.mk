libparrun_la_SOURCES += %D%/scan.c %D%/scan.h %D%/scan_cpu.c %D%/scan_lanes.h
LINEAR_ROUTINES += %D%/scan32.c %D%/scan64.c
LINEAR_SHADERS += shaders/linear/scan.comp shaders/linear/scan_single.comp
LINEAR_DOUBLE_SHADERS += shaders/linear/scan.comp

if VULKAN
libparrun_la_SOURCES += %D%/scan_gpu.c
endif
