ALGEBRA_TEST_FILES = tests/ops/algebra.c tests/ops/algebra.h

check_PROGRAMS += tests/ops/matmul_test
TESTS += tests/ops/matmul_test
tests_ops_matmul_test_SOURCES = tests/ops/matmul_test.c $(ALGEBRA_TEST_FILES)
tests_ops_matmul_test_CPPFLAGS = $(TEST_CPPFLAGS)
tests_ops_matmul_test_LDADD = $(TEST_LIBS)
tests_ops_matmul_test_LDFLAGS = $(TEST_LINK)

check_PROGRAMS += tests/ops/transpose_test
TESTS += tests/ops/transpose_test
tests_ops_transpose_test_SOURCES = tests/ops/transpose_test.c $(ALGEBRA_TEST_FILES)
tests_ops_transpose_test_CPPFLAGS = $(TEST_CPPFLAGS)
tests_ops_transpose_test_LDADD = $(TEST_LIBS)
tests_ops_transpose_test_LDFLAGS = $(TEST_LINK)

check_PROGRAMS += tests/ops/fft_test
TESTS += tests/ops/fft_test
tests_ops_fft_test_SOURCES = tests/ops/fft_test.c $(ALGEBRA_TEST_FILES)
tests_ops_fft_test_CPPFLAGS = $(TEST_CPPFLAGS)
tests_ops_fft_test_LDADD = $(TEST_LIBS)
tests_ops_fft_test_LDFLAGS = $(TEST_LINK)
