libparrun_la_SOURCES += %D%/by_key.c %D%/by_key.h %D%/runs_cpu.c %D%/table_cpu.c
LINEAR_SHADERS += shaders/linear/runs.comp shaders/linear/table_add.comp \
  shaders/linear/table_read.comp
LINEAR_DOUBLE_SHADERS += shaders/linear/runs.comp

if VULKAN
libparrun_la_SOURCES += %D%/by_key_gpu.c
endif
