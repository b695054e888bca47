libparrun_la_SOURCES += %D%/quantile.c %D%/quantile.h %D%/quantile_cpu.c

if VULKAN
libparrun_la_SOURCES += %D%/quantile_gpu.c
endif
