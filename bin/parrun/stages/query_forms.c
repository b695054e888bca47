#include "stages/query_forms.h"

#include "base/memory.h"

#include <string.h>

static span_t culprit_of(const stage_t *stage, const parrun_mistake *mistake) {
    size_t offset = mistake->offset < stage->text.length ? mistake->offset : stage->text.length;
    size_t left = stage->text.length - offset;
    return (span_t){stage->text.text + offset, mistake->length < left ? mistake->length : left};
}

static bool refuse(const stage_t *stage, parrun_status status, const parrun_mistake *mistake,
                   fault_t *fault) {
    if (status != PARRUN_BAD_QUERY) {
        return FAIL(fault, "cannot compile the query: %s", parrun_status_text(status));
    }
    return FAIL_AT(fault, stage->pipeline, culprit_of(stage, mistake), "%s", mistake->message);
}

bool query_check(const stage_t *stage, parrun_context *context, fault_t *fault) {
    parrun_mistake mistake = {.size = sizeof mistake};
    char *text = copy_text(stage->text);
    parrun_status status = parrun_query_check(context, text, &mistake);
    free(text);
    return status == PARRUN_OK || refuse(stage, status, &mistake, fault);
}

static parrun_status compile(const query_forms_t *forms, query_form_t *form,
                             parrun_mistake *mistake) {
    const parrun_query_desc desc =
        PARRUN_QUERY(.flags = forms->input->is_table ? PARRUN_QUERY_TABLE : 0, .text = forms->text,
                     .columns = form->columns, .column_count = forms->input->field_count);
    *mistake = (parrun_mistake){.size = sizeof *mistake};
    form->info = (parrun_query_info){.size = sizeof form->info};
    parrun_status status = parrun_query_create(forms->context, &desc, &form->query, mistake);
    return status == PARRUN_OK ? parrun_get_query(form->query, &form->info) : status;
}

static parrun_column column_of(const char *name, parrun_type type) {
    return (parrun_column){
        .name = name, .type = type, .flags = type == PARRUN_TEXT ? PARRUN_COLUMN_OPTIONAL : 0};
}

/* Whether the text may name the column. */
static bool may_name(const query_forms_t *forms, const field_t *field) {
    return forms->input->field_count == 1 || strstr(forms->text, field->name) != NULL;
}

/* Where the types do not suit the query, tries each doubtful column the other way, as text or as
 * numbers, and keeps the changes that get the compiler further. */
static parrun_status compile_leniently(query_forms_t *forms, query_form_t *form,
                                       parrun_mistake *mistake) {
    parrun_status status = compile(forms, form, mistake);
    for (size_t i = 0; i < forms->input->field_count && status == PARRUN_BAD_QUERY &&
                       mistake->kind == PARRUN_MISTAKE_TYPE;) {
        const field_t *field = &forms->input->fields[i];
        parrun_column *column = &form->columns[i++];
        if (!field->is_doubtful || column->type != field->type || !may_name(forms, field)) {
            continue;
        }
        *column = column_of(field->name, field->type == PARRUN_TEXT ? PARRUN_I64 : PARRUN_TEXT);
        parrun_mistake next;
        status = compile(forms, form, &next);
        if (status == PARRUN_BAD_QUERY && next.offset <= mistake->offset) {
            *column = column_of(field->name, field->type);
        } else {
            *mistake = next;
            i = 0;
        }
    }
    return status;
}

/* A title that several columns share names none of them. */
static void explain_shared_title(const layout_t *input, fault_t *fault) {
    span_t name = fault->culprit;
    if (name.length > 2 && name.text[0] == '`') {
        name = (span_t){name.text + 1, name.length - 2};
    }
    for (size_t i = 0; input->is_table && name.length > 0 && i < input->field_count; i++) {
        const field_t *field = &input->fields[i];
        if (span_equals(name, span_of(field->title)) && strcmp(field->title, field->name) != 0) {
            snprintf(fault->message, sizeof fault->message,
                     "several columns are called '%.*s': name one by its position, such as %s",
                     quoted_length(name), name.text, field->name);
            return;
        }
    }
}

bool query_forms_open(query_forms_t *forms, const stage_t *stage, parrun_context *context,
                      const layout_t *input, fault_t *fault) {
    *forms = (query_forms_t){.stage = stage,
                             .context = context,
                             .input = input,
                             .text = copy_text(stage->text),
                             .lock = PTHREAD_MUTEX_INITIALIZER,
                             .count = 1};
    query_form_t *first = &forms->kept[0];
    first->is_kept = true;
    first->columns = allocate(input->field_count, sizeof(parrun_column));
    for (size_t i = 0; i < input->field_count; i++) {
        first->columns[i] = column_of(input->fields[i].name, input->fields[i].type);
    }
    parrun_mistake mistake;
    parrun_status status = compile_leniently(forms, first, &mistake);
    if (status != PARRUN_OK) {
        refuse(stage, status, &mistake, fault);
    }
    if (status == PARRUN_BAD_QUERY && mistake.kind == PARRUN_MISTAKE_COLUMN) {
        explain_shared_title(input, fault);
    }
    return status == PARRUN_OK;
}

static void destroy_form(const query_form_t *form) {
    parrun_query_destroy(form->query);
    free(form->columns);
}

void query_forms_close(query_forms_t *forms) {
    for (size_t i = 0; i < forms->count; i++) {
        destroy_form(&forms->kept[i]);
    }
    pthread_mutex_destroy(&forms->lock);
    free(forms->text);
}

static bool have_same_types(const parrun_column *a, const parrun_column *b, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (a[i].type != b[i].type || a[i].flags != b[i].flags) {
            return false;
        }
    }
    return true;
}

static bool find_or_compile(query_forms_t *forms, const parrun_column *columns, query_form_t *form,
                            fault_t *fault) {
    const size_t count = forms->input->field_count;
    for (size_t i = 0; i < forms->count; i++) {
        if (have_same_types(forms->kept[i].columns, columns, count)) {
            *form = forms->kept[i];
            return true;
        }
    }
    *form = (query_form_t){.columns = allocate(count, sizeof *columns),
                           .is_kept = forms->count < KEPT_FORMS};
    memcpy(form->columns, columns, count * sizeof *columns);
    parrun_mistake mistake;
    parrun_status status = compile(forms, form, &mistake);
    if (status != PARRUN_OK) {
        destroy_form(form);
        return refuse(forms->stage, status, &mistake, fault);
    }
    if (form->is_kept) {
        forms->kept[forms->count++] = *form;
    }
    return true;
}

bool query_forms_get(query_forms_t *forms, const parrun_column *columns, query_form_t *form,
                     fault_t *fault) {
    pthread_mutex_lock(&forms->lock);
    bool is_found = find_or_compile(forms, columns, form, fault);
    pthread_mutex_unlock(&forms->lock);
    return is_found;
}

void query_form_release(const query_form_t *form) {
    if (!form->is_kept) {
        destroy_form(form);
    }
}
