bin_PROGRAMS += parrun
dist_man_MANS += man/parrun.1

parrun_CPPFLAGS = $(PUBLIC_CPPFLAGS) -I$(srcdir)/bin/parrun
# With the static library the command is one file, and starts sooner.
parrun_LDFLAGS = -static -Wl,--gc-sections
parrun_LDADD = libparrun.la
parrun_SOURCES = \
  bin/parrun/base/fault.c \
  bin/parrun/base/fault.h \
  bin/parrun/base/memory.c \
  bin/parrun/base/memory.h \
  bin/parrun/base/temporary.c \
  bin/parrun/base/temporary.h \
  bin/parrun/base/text.c \
  bin/parrun/base/text.h \
  bin/parrun/commands/command.c \
  bin/parrun/commands/command.h \
  bin/parrun/commands/devices.c \
  bin/parrun/commands/help.c \
  bin/parrun/commands/info.c \
  bin/parrun/commands/run.c \
  bin/parrun/formats/element.c \
  bin/parrun/formats/element.h \
  bin/parrun/formats/format.h \
  bin/parrun/formats/formats.c \
  bin/parrun/formats/fortran.c \
  bin/parrun/formats/fortran.h \
  bin/parrun/formats/npy.c \
  bin/parrun/formats/npy_header.c \
  bin/parrun/formats/npy_header.h \
  bin/parrun/formats/packed.h \
  bin/parrun/formats/packed_read.c \
  bin/parrun/formats/packed_write.c \
  bin/parrun/formats/raw.c \
  bin/parrun/formats/text_read.c \
  bin/parrun/formats/text_write.c \
  bin/parrun/main.c \
  bin/parrun/numbers/parse.c \
  bin/parrun/numbers/parse.h \
  bin/parrun/numbers/powers.c \
  bin/parrun/numbers/powers.h \
  bin/parrun/numbers/print.c \
  bin/parrun/numbers/print.h \
  bin/parrun/options.c \
  bin/parrun/options.h \
  bin/parrun/pipeline.h \
  bin/parrun/pipeline_parse.c \
  bin/parrun/pipeline_run.c \
  bin/parrun/stages/copy.c \
  bin/parrun/stages/query.c \
  bin/parrun/stages/query_columns.c \
  bin/parrun/stages/query_columns.h \
  bin/parrun/stages/query_forms.c \
  bin/parrun/stages/query_forms.h \
  bin/parrun/stages/stage.h \
  bin/parrun/stages/stages.c \
  bin/parrun/stages/whole.c \
  bin/parrun/stages/whole.h \
  bin/parrun/stream/flow.c \
  bin/parrun/stream/flow.h \
  bin/parrun/stream/held.c \
  bin/parrun/stream/held.h \
  bin/parrun/stream/input.c \
  bin/parrun/stream/input.h \
  bin/parrun/stream/layout.c \
  bin/parrun/stream/layout.h \
  bin/parrun/stream/mapping.c \
  bin/parrun/stream/mapping.h \
  bin/parrun/stream/meter.c \
  bin/parrun/stream/meter.h \
  bin/parrun/stream/output.c \
  bin/parrun/stream/output.h \
  bin/parrun/stream/piece.c \
  bin/parrun/stream/piece.h \
  bin/parrun/table/cells.c \
  bin/parrun/table/cells.h \
  bin/parrun/table/dialect.c \
  bin/parrun/table/dialect.h \
  bin/parrun/table/feed.c \
  bin/parrun/table/feed.h \
  bin/parrun/table/header.c \
  bin/parrun/table/matrix.c \
  bin/parrun/table/matrix.h \
  bin/parrun/table/print.c \
  bin/parrun/table/print.h \
  bin/parrun/table/sample.c \
  bin/parrun/table/sample.h \
  bin/parrun/table/separator.c \
  bin/parrun/table/split.c \
  bin/parrun/table/split.h \
  bin/parrun/table/types.c
