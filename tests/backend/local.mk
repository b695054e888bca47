check_LTLIBRARIES += tests/backend/librig.la
tests_backend_librig_la_CPPFLAGS = $(TEST_CPPFLAGS)
tests_backend_librig_la_SOURCES = tests/backend/kernels.c tests/backend/kernels.h \
  tests/backend/rig.c tests/backend/rig.h tests/backend/serial.c tests/backend/serial.h \
  tests/backend/work.c tests/backend/work.h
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

check_PROGRAMS += tests/backend/choice_test
TESTS += tests/backend/choice_test
tests_backend_choice_test_CPPFLAGS = $(TEST_CPPFLAGS)
tests_backend_choice_test_LDADD = $(RIG_LIBS)
tests_backend_choice_test_LDFLAGS = $(TEST_LINK)

# It runs one kernel and says where, for absence.sh.
check_PROGRAMS += tests/backend/where
tests_backend_where_SOURCES = tests/backend/where.c
tests_backend_where_CPPFLAGS = $(TEST_CPPFLAGS)
tests_backend_where_LDADD = tests/backend/librig.la libparrun.la
tests_backend_where_LDFLAGS = $(TEST_LINK)
EXTRA_DIST += tests/backend/absence.sh

if VULKAN
TESTS += tests/backend/absence.sh
if STATIC_PROGRAMS
check_PROGRAMS += tests/backend/where_static
tests_backend_where_static_SOURCES = $(tests_backend_where_SOURCES)
tests_backend_where_static_CPPFLAGS = $(TEST_CPPFLAGS)
tests_backend_where_static_LDADD = $(tests_backend_where_LDADD)
tests_backend_where_static_LDFLAGS = -all-static
endif

check_PROGRAMS += tests/backend/gpu_jobs_test
TESTS += tests/backend/gpu_jobs_test
tests_backend_gpu_jobs_test_CPPFLAGS = $(TEST_CPPFLAGS)
tests_backend_gpu_jobs_test_LDADD = $(RIG_LIBS)
tests_backend_gpu_jobs_test_LDFLAGS = $(TEST_LINK)

check_PROGRAMS += tests/backend/gpu_memory_test
TESTS += tests/backend/gpu_memory_test
tests_backend_gpu_memory_test_CPPFLAGS = $(TEST_CPPFLAGS)
tests_backend_gpu_memory_test_LDADD = $(RIG_LIBS)
tests_backend_gpu_memory_test_LDFLAGS = $(TEST_LINK)

BUILT_SOURCES += $(RIG_SHADERS:.comp=.spv.inc)
CLEANFILES += $(RIG_SHADERS:.comp=.spv.inc)
$(tests_backend_librig_la_OBJECTS): $(RIG_SHADERS:.comp=.spv.inc)
endif
