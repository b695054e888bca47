check_LTLIBRARIES += tests/backend/librig.la
tests_backend_librig_la_CPPFLAGS = $(TEST_CPPFLAGS)
tests_backend_librig_la_SOURCES = tests/backend/kernels.c tests/backend/kernels.h \
  tests/backend/rig.c tests/backend/rig.h tests/backend/serial.c tests/backend/serial.h
RIG_LIBS = tests/backend/librig.la $(TEST_LIBS)

RIG_SHADERS = tests/backend/shaders/affine.comp tests/backend/shaders/doubles.comp \
  tests/backend/shaders/sets.comp tests/backend/shaders/stray.comp
EXTRA_DIST += $(RIG_SHADERS)

check_PROGRAMS += tests/backend/conformance_test
TESTS += tests/backend/conformance_test
tests_backend_conformance_test_SOURCES = tests/backend/conformance_test.c \
  tests/backend/conformance.h tests/backend/conformance_batches.c \
  tests/backend/conformance_commands.c
tests_backend_conformance_test_CPPFLAGS = $(TEST_CPPFLAGS)
tests_backend_conformance_test_LDADD = $(RIG_LIBS)
tests_backend_conformance_test_LDFLAGS = $(TEST_LINK)

if VULKAN
BUILT_SOURCES += $(RIG_SHADERS:.comp=.spv.inc)
CLEANFILES += $(RIG_SHADERS:.comp=.spv.inc)
$(tests_backend_librig_la_OBJECTS): $(RIG_SHADERS:.comp=.spv.inc)
endif
