libparrun_la_SOURCES += %D%/record.c %D%/transpose.h %D%/cpu.c %D%/shuffle.h %D%/turn.h \
  %D%/turn_lanes.h %D%/turn_small.c
ALGEBRA_VECTOR_FILES += %D%/turn32.c %D%/turn64.c
EXTRA_DIST += shaders/transpose.comp shaders/transpose_bytes.comp

if VULKAN
TRANSPOSE_SHADERS = shaders/transpose.spv.inc shaders/transpose_bytes.spv.inc
$(TRANSPOSE_SHADERS): shaders/algebra.glsl
BUILT_SOURCES += $(TRANSPOSE_SHADERS)
CLEANFILES += $(TRANSPOSE_SHADERS)
libparrun_la_SOURCES += %D%/gpu.c
endif
