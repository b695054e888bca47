libparrun_la_SOURCES += %D%/reduce.c %D%/reduce.h %D%/reduce_cpu.c

if VULKAN
libparrun_la_SOURCES += %D%/reduce_gpu.c
endif
