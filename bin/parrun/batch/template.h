/* The name given to -o, in which {dir}, {name}, {stem} and {ext} stand for parts of an input's. */
#ifndef BATCH_TEMPLATE_H
#define BATCH_TEMPLATE_H

#include "batch/inputs.h"

/* `*varies` tells whether it has any placeholder. */
bool template_check(const char *template, bool *varies, fault_t *fault);

/* The folder that holds every output. Free it. */
char *template_folder(const char *template);

/* For a template that has been checked. Free the result. */
char *template_expand(const char *template, const entry_t *entry);

#endif
