/* One result of a batch, from its input to an output that is ready to commit. */
#ifndef BATCH_ITEM_H
#define BATCH_ITEM_H

#include "batch/progress.h"
#include "stages/fractions.h"

enum {
    /* A stage that needs a whole array has its input, its output and some scratch. */
    WHOLE_COPIES = 4,
    /* A cell of two bytes becomes a number of eight. */
    TABLE_GROWTH = 4,
    MOST_GROWTH_OF_INPUT = WHOLE_COPIES * TABLE_GROWTH
};

/* It starts zeroed, and serves one result after another. */
typedef struct item {
    size_t index;
    char *output_path; /* NULL for stdout */
    uint64_t origin;   /* for the record */
    outcome_t outcome;
    fault_t fault;

    lanes_t lanes;
    fractions_t fractions;
    bool has_output;
    output_t output;
    char *header; /* of a table whose rows are held back */

    /* For a result that goes to another process. */
    bool diverts_stdout; /* what would be printed as it comes goes to a temporary file */
    parcel_t partial;    /* the input's part of a merge */
} item_t;

/* The input's name; NULL for merged inputs. */
const char *item_name(const batch_t *batch, const item_t *item);

/* The route of its input, but for the source and the writing. */
route_t item_route(const batch_t *batch, item_t *item);

/* Computes the result, on any thread. With `shared_header` it is the only one under way, and may
 * print as it goes. */
bool item_compute(const batch_t *batch, item_t *item, char **shared_header);

/* Whether its inputs are files, and not pipes. */
bool item_can_reread(const batch_t *batch, const item_t *item);

/* Drops what an attempt at the result has written, for another attempt. */
void item_drop_output(item_t *item);

/* Drops whatever has not been committed, and readies the item for the next result. */
void item_clear(item_t *item);

void item_destroy(item_t *item);

#endif
