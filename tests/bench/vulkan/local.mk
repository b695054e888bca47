EXTRA_DIST += tests/bench/vulkan/run.sh tests/bench/vulkan/increment.comp

if VULKAN
EXTRA_PROGRAMS += tests/bench/vulkan/transfers
tests_bench_vulkan_transfers_SOURCES = tests/bench/vulkan/transfers.c tests/bench/vulkan/raw.c \
  tests/bench/vulkan/raw.h
tests_bench_vulkan_transfers_CPPFLAGS = $(BENCH_CPPFLAGS) -I$(builddir)
tests_bench_vulkan_transfers_LDADD = libparrun.la -lvulkan
BUILT_SOURCES += tests/bench/vulkan/increment.spv.inc
CLEANFILES += tests/bench/vulkan/increment.spv.inc tests/bench/vulkan/transfers
$(tests_bench_vulkan_transfers_OBJECTS): tests/bench/vulkan/increment.spv.inc
VULKAN_BENCHMARKS = tests/bench/vulkan/transfers
endif

.PHONY: bench-vulkan
bench-vulkan: $(VULKAN_BENCHMARKS)
