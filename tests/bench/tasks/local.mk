EXTRA_PROGRAMS += %D%/one_core %D%/tasks
EXTRA_DIST += %D%/run.sh
%C%_tasks_SOURCES = %D%/contest.h %D%/main.cc %D%/ours.c %D%/work.c %D%/work.h
%C%_tasks_CPPFLAGS = $(BENCH_CPPFLAGS)
%C%_tasks_CXXFLAGS = -std=c++17 -Wall -Wextra -fopenmp
%C%_tasks_LDFLAGS = -static -fopenmp
%C%_tasks_LDADD = libparrun.la -ltbb -lpthreadpool
%C%_one_core_CPPFLAGS = $(BENCH_CPPFLAGS)

.PHONY: bench-tasks
bench-tasks: %D%/one_core$(EXEEXT) %D%/tasks$(EXEEXT) $(bin_PROGRAMS)
