libparrun_la_SOURCES += %D%/record.c %D%/task.c %D%/task.h %D%/cpu.c %D%/cpu.h %D%/cpu_create.c \
  %D%/roots.c %D%/roots.h %D%/phase.h %D%/phases.h %D%/points.h %D%/lanes.h %D%/core.h \
  %D%/pointwise.h
ALGEBRA_VECTOR_FILES += %D%/phases32.c %D%/phases64.c
EXTRA_DIST += shaders/fft.comp shaders/fft_roots.glsl shaders/fft_butterfly.glsl

if VULKAN
FFT_SHADERS = shaders/fft.spv.inc shaders/fft_wide.spv.inc
$(FFT_SHADERS): shaders/algebra.glsl shaders/fft_roots.glsl shaders/fft_butterfly.glsl
BUILT_SOURCES += $(FFT_SHADERS)
CLEANFILES += $(FFT_SHADERS)
libparrun_la_SOURCES += %D%/gpu.c %D%/gpu_pass.c %D%/gpu_pass.h
endif
