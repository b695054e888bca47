check_LTLIBRARIES += %D%/libsurvey.la
%C%_libsurvey_la_SOURCES = %D%/survey.c %D%/survey.h %D%/evaluate.c
%C%_libsurvey_la_CPPFLAGS = $(TEST_CPPFLAGS)

check_PROGRAMS += %D%/maths_test %D%/sums_test %D%/tolerances
TESTS += %D%/maths_test %D%/sums_test

%C%_maths_test_CPPFLAGS = $(TEST_CPPFLAGS)
%C%_maths_test_LDADD = %D%/libsurvey.la $(TEST_LIBS)
%C%_maths_test_LDFLAGS = $(TEST_LINK)

%C%_sums_test_CPPFLAGS = $(TEST_CPPFLAGS)
%C%_sums_test_LDADD = $(TEST_LIBS)
%C%_sums_test_LDFLAGS = $(TEST_LINK)

%C%_tolerances_CPPFLAGS = $(TEST_CPPFLAGS)
%C%_tolerances_LDADD = %D%/libsurvey.la libparrun.la
%C%_tolerances_LDFLAGS = $(TEST_LINK)
