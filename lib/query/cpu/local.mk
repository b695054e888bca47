libparrun_la_SOURCES += %D%/compile.c %D%/execute.c %D%/variant.c %D%/script.h %D%/machine.h \
  %D%/loops.h %D%/lanes.h %D%/reduce.h %D%/float_sums.h

# The routines are compiled once for each instruction set.
ROUTINE_FILES = %D%/routines.c %D%/narrow.c %D%/wide.c

noinst_LTLIBRARIES += %D%/libplain.la
libparrun_la_LIBADD += %D%/libplain.la
%C%_libplain_la_SOURCES = $(ROUTINE_FILES)
%C%_libplain_la_CFLAGS = $(VECTOR_CFLAGS)

if X86_64
noinst_LTLIBRARIES += %D%/libsse2.la
libparrun_la_LIBADD += %D%/libsse2.la
%C%_libsse2_la_SOURCES = $(ROUTINE_FILES)
%C%_libsse2_la_CFLAGS = $(SSE2_CFLAGS)

noinst_LTLIBRARIES += %D%/libavx2.la
libparrun_la_LIBADD += %D%/libavx2.la
%C%_libavx2_la_SOURCES = $(ROUTINE_FILES)
%C%_libavx2_la_CFLAGS = $(AVX2_CFLAGS)

noinst_LTLIBRARIES += %D%/libavx512.la
libparrun_la_LIBADD += %D%/libavx512.la
%C%_libavx512_la_SOURCES = $(ROUTINE_FILES)
%C%_libavx512_la_CFLAGS = $(AVX512_CFLAGS)
endif

if AARCH64
noinst_LTLIBRARIES += %D%/libneon.la
libparrun_la_LIBADD += %D%/libneon.la
%C%_libneon_la_SOURCES = $(ROUTINE_FILES)
%C%_libneon_la_CFLAGS = $(NEON_CFLAGS)
endif
