# run.sh builds each program, so that a missing peer loses only its own cases.
EXTRA_DIST += %D%/run.sh

.PHONY: bench-ops
bench-ops: $(BUILT_SOURCES)
	$(MAKE) $(AM_MAKEFLAGS) libparrun.la

EXTRA_PROGRAMS += %D%/algebra_cpu
EXTRA_DIST += %D%/algebra_gpu.c %D%/algebra_cuda.cu
%C%_algebra_cpu_SOURCES = %D%/algebra_cpu.c %D%/algebra_work.c %D%/algebra.h
%C%_algebra_cpu_CPPFLAGS = $(BENCH_CPPFLAGS)
%C%_algebra_cpu_LDADD = libparrun.la -lopenblas -lfftw3f_threads -lfftw3f -lfftw3_threads -lfftw3

EXTRA_PROGRAMS += %D%/sort_cpu
EXTRA_DIST += %D%/sort_gpu.cu
%C%_sort_cpu_SOURCES = %D%/sort_cpu.cc %D%/sort.h
%C%_sort_cpu_CPPFLAGS = $(BENCH_CPPFLAGS)
%C%_sort_cpu_LDADD = libparrun.la -lhwy_contrib -lhwy -ltbb

EXTRA_PROGRAMS += %D%/linear_cpu
EXTRA_DIST += %D%/linear_gpu.c %D%/linear_cub.cu
%C%_linear_cpu_SOURCES = %D%/linear_cpu.cc %D%/linear_work.c %D%/linear.h
%C%_linear_cpu_CPPFLAGS = $(BENCH_CPPFLAGS)
%C%_linear_cpu_CXXFLAGS = -std=c++17 -Wall -Wextra -fopenmp -ftree-vectorize
%C%_linear_cpu_LDFLAGS = -static -fopenmp
%C%_linear_cpu_LDADD = libparrun.la -ltbb
