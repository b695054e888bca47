libparrun_la_SOURCES += %D%/histogram.c %D%/histogram.h %D%/histogram_cpu.c
LINEAR_ROUTINES += %D%/counting.c
LINEAR_SHADERS += shaders/linear/histogram.comp

if VULKAN
libparrun_la_SOURCES += %D%/histogram_gpu.c
endif
