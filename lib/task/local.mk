libparrun_la_SOURCES += \
  %D%/fork.c \
  %D%/loop.c
