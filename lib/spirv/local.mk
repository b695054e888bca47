if VULKAN
libparrun_la_SOURCES += %D%/builder.c %D%/builder.h %D%/flow.c %D%/maths.c %D%/maths.h \
  %D%/maths32.c %D%/maths64.c %D%/functions.h %D%/scalar.h
endif
