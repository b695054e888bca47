bin_PROGRAMS = denoise
denoise_SOURCES = main.c
nodist_denoise_SOURCES = denoise.c denoise.h
denoise_CPPFLAGS = $(PARRUN_CFLAGS)
denoise_LDADD = $(PARRUN_LIBS)

EXTRA_DIST = denoise.comp
BUILT_SOURCES = denoise.h
CLEANFILES = denoise.c denoise.h denoise.d

# A pattern rule makes both files with one run. denoise.d lists what the shader includes.
%.c %.h: %.comp
	$(PARCC) -MD $< -o $*.c
-include denoise.d
