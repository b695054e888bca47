/* The places where a query can run: each instruction set, and Vulkan on each imitated board. */
#ifndef TESTS_QUERY_ENGINE_H
#define TESTS_QUERY_ENGINE_H

#include "support/suite.h"

#include <stdbool.h>

extern parrun_context *context;

/* Those of this machine, the instruction sets first. Call it in test_suite(). */
int engine_count(void);
int cpu_engine_count(void);

/* A test case that closes `context` after each test. */
TCase *add_query_case(Suite *suite, const char *name);

void engine_open(int engine);
void context_open(parrun_config config);
void context_close(void);
const char *engine_name(int engine);
bool engine_is_at_floor(int engine);

parrun_buffer *wrap(const void *data, size_t size);

/* Brings a buffer's bytes back to the memory that it wraps, and gives the buffer up. */
void unwrap(parrun_buffer *buffer);

/* These fail the test on any error. */
parrun_query *compile(const char *text, const parrun_column *columns, size_t count, uint32_t flags);
void run(parrun_query *query, const parrun_query_args *args);

/* Runs a query over one array. `output`, unless NULL, has room for `rows` of what it writes. */
parrun_result run_on_array(const char *text, parrun_type type, const void *input, size_t rows,
                           void *output);

parrun_number statistic(const parrun_result *result, parrun_statistic which);

#endif
