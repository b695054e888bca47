libparrun_la_SOURCES += %D%/move.c %D%/move.h %D%/move_cpu.c
LINEAR_SHADERS += shaders/linear/move.comp

if VULKAN
libparrun_la_SOURCES += %D%/move_gpu.c
endif
