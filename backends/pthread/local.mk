libparrun_la_SOURCES += \
  %D%/backend.c \
  %D%/batch.c \
  %D%/command.c \
  %D%/deque.h \
  %D%/fork.c \
  %D%/history.h \
  %D%/member.c \
  %D%/pool.h \
  %D%/post.c \
  %D%/processors.c \
  %D%/processors.h \
  %D%/rest.h \
  %D%/search.c \
  %D%/sweep.c \
  %D%/threads.c \
  %D%/tunables.h \
  %D%/wait.c \
  %D%/worker.c
