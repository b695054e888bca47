/* A query's compiled forms. One piece of a table may have fractions or missing cells in a column
 * where the others have none, and then needs a form of its own. */
#ifndef STAGES_QUERY_FORMS_H
#define STAGES_QUERY_FORMS_H

#include "stages/stage.h"

#include <pthread.h>

enum {
    KEPT_FORMS = 64
};

typedef struct query_form {
    parrun_column *columns;
    parrun_query *query;
    parrun_query_info info;
    bool is_kept;
} query_form_t;

typedef struct query_forms {
    const stage_t *stage;
    parrun_context *context;
    const layout_t *input;
    char *text;
    char **aliases;       /* for each column, NULL or its name in the letter case of the text */
    bool *may_be_numbers; /* for each column: it is read as text only to see what is missing */
    pthread_mutex_t lock;
    query_form_t kept[KEPT_FORMS]; /* the first is for the types in the layout */
    size_t count;
} query_forms_t;

/* Compiles the first form. Close the forms even if this fails. */
bool query_forms_open(query_forms_t *forms, const stage_t *stage, parrun_context *context,
                      const layout_t *input, fault_t *fault);
void query_forms_close(query_forms_t *forms);

/* Finds or compiles the form for these columns, on any thread. Release it after use. */
bool query_forms_get(query_forms_t *forms, const parrun_column *columns, query_form_t *form,
                     fault_t *fault);
void query_form_release(const query_form_t *form);

#endif
