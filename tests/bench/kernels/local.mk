bench_kernels = axpb histogram lookup mandelbrot matmul nbody reduction stencil
EXTRA_DIST += %D%/run.sh %D%/count_up.comp $(patsubst %,%D%/%.comp,$(bench_kernels))

if VULKAN
KERNEL_BENCHMARKS = %D%/contest %D%/launch
EXTRA_PROGRAMS += $(KERNEL_BENCHMARKS)
CLEANFILES += $(KERNEL_BENCHMARKS) %D%/*.gen.* %D%/plain.o

%D%/%.gen.c %D%/%.gen.h: %D%/%.comp parcc$(EXEEXT)
	$(AM_V_GEN)$(MKDIR_P) $(@D) && ./parcc $< -o %D%/$*.gen.c

# Kernels are built with the user's flags, and the peer with the best for this processor.
%D%/%.gen.o: %D%/%.gen.c $(parcc1_HEADERS)
	$(AM_V_CC)$(CC) -std=c99 $(PUBLIC_CPPFLAGS) $(CFLAGS) -c $< -o $@
%D%/plain.o: %D%/plain.c %D%/plain.h
	$(AM_V_CC)$(MKDIR_P) $(@D) && $(CC) -O3 -march=native -fno-math-errno -fopenmp -c $< -o $@
EXTRA_DIST += %D%/plain.c
.SECONDARY: $(patsubst %,%D%/%.gen.c,$(bench_kernels) count_up)

bench_kernel_objects = $(patsubst %,%D%/%.gen.o,$(bench_kernels))
%C%_contest_SOURCES = %D%/contest.c %D%/plain.h
%C%_contest_CPPFLAGS = $(BENCH_CPPFLAGS) -I$(builddir)
%C%_contest_LDFLAGS = -static -fopenmp
%C%_contest_LDADD = $(bench_kernel_objects) %D%/plain.o libparrun.la
%C%_contest_DEPENDENCIES = $(%C%_contest_LDADD)
$(%C%_contest_OBJECTS): $(bench_kernel_objects)

%C%_launch_SOURCES = %D%/launch.c tests/bench/vulkan/raw.c
%C%_launch_CPPFLAGS = $(BENCH_CPPFLAGS) -I$(builddir)
%C%_launch_LDFLAGS = -static
%C%_launch_LDADD = %D%/count_up.gen.o libparrun.la -lvulkan
%C%_launch_DEPENDENCIES = %D%/count_up.gen.o libparrun.la
$(%C%_launch_OBJECTS): %D%/count_up.gen.o
endif

.PHONY: bench-kernels
bench-kernels: $(BUILT_SOURCES)
	$(if $(KERNEL_BENCHMARKS),$(MAKE) $(AM_MAKEFLAGS) $(KERNEL_BENCHMARKS))
