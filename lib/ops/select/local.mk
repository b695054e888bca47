libparrun_la_SOURCES += %D%/select.c %D%/select.h %D%/select_cpu.c %D%/select_lanes.h
LINEAR_ROUTINES += %D%/select32.c %D%/select64.c
LINEAR_SHADERS += shaders/linear/select.comp shaders/linear/select_single.comp

if VULKAN
libparrun_la_SOURCES += %D%/select_gpu.c
endif
