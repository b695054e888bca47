check_PROGRAMS += tests/ops/sort_test
TESTS += tests/ops/sort_test
tests_ops_sort_test_CPPFLAGS = $(TEST_CPPFLAGS)
tests_ops_sort_test_LDADD = tests/ops/liblinear.la $(TEST_LIBS)
tests_ops_sort_test_LDFLAGS = $(TEST_LINK)
