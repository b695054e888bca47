check_LTLIBRARIES += %D%/libreference.la
%C%_libreference_la_CPPFLAGS = $(TEST_CPPFLAGS)
%C%_libreference_la_SOURCES = %D%/engine.c %D%/engine.h %D%/evaluate.c %D%/model.c %D%/model.h \
  %D%/trial.c %D%/trial.h

QUERY_SUITES = %D%/language_test %D%/numbers_test %D%/reference_test
if VULKAN
QUERY_SUITES += %D%/boards_test
endif
check_PROGRAMS += $(QUERY_SUITES)
TESTS += $(QUERY_SUITES)

%C%_boards_test_CPPFLAGS = $(TEST_CPPFLAGS)
%C%_boards_test_LDADD = %D%/libreference.la $(TEST_LIBS)
%C%_boards_test_LDFLAGS = $(TEST_LINK)

%C%_language_test_CPPFLAGS = $(TEST_CPPFLAGS)
%C%_language_test_LDADD = %D%/libreference.la $(TEST_LIBS)
%C%_language_test_LDFLAGS = $(TEST_LINK)

%C%_numbers_test_CPPFLAGS = $(TEST_CPPFLAGS)
%C%_numbers_test_LDADD = %D%/libreference.la $(TEST_LIBS)
%C%_numbers_test_LDFLAGS = $(TEST_LINK)

%C%_reference_test_CPPFLAGS = $(TEST_CPPFLAGS)
%C%_reference_test_LDADD = %D%/libreference.la $(TEST_LIBS)
%C%_reference_test_LDFLAGS = $(TEST_LINK)
