EXTRA_PROGRAMS += %D%/in_memory %D%/whole_process
EXTRA_DIST += %D%/run.sh %D%/numpy_peer.py %D%/on_gpu.cu

%C%_in_memory_CPPFLAGS = $(BENCH_CPPFLAGS)
%C%_in_memory_CFLAGS = $(AM_CFLAGS) -fopenmp
%C%_in_memory_LDADD = libparrun.la
%C%_whole_process_CPPFLAGS = $(BENCH_CPPFLAGS)

.PHONY: bench-queries
bench-queries: %D%/in_memory$(EXEEXT) %D%/whole_process$(EXEEXT) $(bin_PROGRAMS)
