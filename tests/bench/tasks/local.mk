EXTRA_PROGRAMS += %D%/tasks
EXTRA_DIST += %D%/run.sh
%C%_tasks_SOURCES = %D%/contest.h %D%/main.cc %D%/ours.c %D%/work.c %D%/work.h
%C%_tasks_CPPFLAGS = $(BENCH_CPPFLAGS)
%C%_tasks_CXXFLAGS = -std=c++17 -Wall -Wextra -fopenmp
%C%_tasks_LDFLAGS = -static -fopenmp
%C%_tasks_LDADD = libparrun.la -ltbb -lpthreadpool

.PHONY: bench-tasks
bench-tasks: %D%/tasks$(EXEEXT) $(bin_PROGRAMS)
