check_LTLIBRARIES += tests/ops/liblinear.la
tests_ops_liblinear_la_CPPFLAGS = $(TEST_CPPFLAGS)
tests_ops_liblinear_la_SOURCES = tests/ops/linear_rig.c tests/ops/linear_rig.h

check_PROGRAMS += tests/ops/reduce_test
TESTS += tests/ops/reduce_test
tests_ops_reduce_test_CPPFLAGS = $(TEST_CPPFLAGS)
tests_ops_reduce_test_LDADD = tests/ops/liblinear.la $(TEST_LIBS)
tests_ops_reduce_test_LDFLAGS = $(TEST_LINK)

check_PROGRAMS += tests/ops/select_test
TESTS += tests/ops/select_test
tests_ops_select_test_CPPFLAGS = $(TEST_CPPFLAGS)
tests_ops_select_test_LDADD = tests/ops/liblinear.la $(TEST_LIBS)
tests_ops_select_test_LDFLAGS = $(TEST_LINK)

check_PROGRAMS += tests/ops/by_key_test
TESTS += tests/ops/by_key_test
tests_ops_by_key_test_CPPFLAGS = $(TEST_CPPFLAGS)
tests_ops_by_key_test_LDADD = tests/ops/liblinear.la $(TEST_LIBS)
tests_ops_by_key_test_LDFLAGS = $(TEST_LINK)

check_PROGRAMS += tests/ops/chains_test
TESTS += tests/ops/chains_test
tests_ops_chains_test_CPPFLAGS = $(TEST_CPPFLAGS)
tests_ops_chains_test_LDADD = tests/ops/liblinear.la $(TEST_LIBS)
tests_ops_chains_test_LDFLAGS = $(TEST_LINK)
