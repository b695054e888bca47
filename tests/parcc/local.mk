parcc_scripts = %D%/command.sh %D%/corners.sh %D%/limits.sh %D%/native.sh %D%/random.sh \
	%D%/shaders.sh %D%/stage.sh
EXTRA_DIST += $(parcc_scripts) %D%/common.sh %D%/shaders

# Without this, make would try to build the folder from shaders.sh whenever that is the newer.
%D%/shaders: ;

if PARCC_RUNS
TESTS += $(parcc_scripts)
endif

if VULKAN
check_PROGRAMS += %D%/compare %D%/generate
%C%_compare_CPPFLAGS = $(PUBLIC_CPPFLAGS)
%C%_compare_LDADD = libparrun.la
%C%_compare_LDFLAGS = $(TEST_LINK)
endif
