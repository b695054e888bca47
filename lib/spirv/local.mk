if VULKAN
libparrun_la_SOURCES += %D%/builder.c %D%/builder.h %D%/flow.c %D%/maths.h
endif
