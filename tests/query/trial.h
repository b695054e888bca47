/* Running a pipeline through the library and through the reference, and comparing them. */
#ifndef TESTS_QUERY_TRIAL_H
#define TESTS_QUERY_TRIAL_H

#include "query/engine.h"
#include "query/model.h"

typedef struct trial {
    const pipeline *pipeline;
    parrun_query *query;
    parrun_query_info info;
    char text[2048];
    char label[2400];
} trial;

/* Compiles the pipeline for that table's types. */
void trial_start(trial *self, const pipeline *stages, const table *data, int engine);

/* Streams the table through it, `piece_rows` at a time. False if the engine lacks a type. */
bool trial_run(trial *self, const table *data, size_t piece_rows);

void trial_end(trial *self);

#endif
