/* Compiling a query: one reading checks its syntax and sizes it, and another builds each form. */
#include "query/compile/compiler.h"

/* Beside the numberings and the outputs' stores: two reductions or the kept rows and their count,
 * and the count of skipped rows. */
#define OTHER_PASSES 3U

typedef struct survey {
    uint32_t stages, texts, depth, deepest;
} survey;

static void survey_term(void *user, const parrun_term *term) {
    survey *found = user;
    const bool gives_value =
        term->kind == PARRUN_TERM_OPERAND || term->kind == PARRUN_TERM_OPERATOR;
    found->stages += !gives_value;
    found->texts += term->token.kind == PARRUN_TOKEN_TEXT;
    found->depth = found->depth - term->operands + gives_value;
    found->deepest = (uint32_t)parrun_max(found->deepest, found->depth);
}

static void compile_term(void *user, const parrun_term *term) {
    parrun_compiler *compiler = user;
    compiler->graph.phrase = term->phrase;
    parrun_value *operands = compiler->stack_top -= term->operands;
    if (term->kind == PARRUN_TERM_OPERAND) {
        *compiler->stack_top++ = parrun_compile_operand(compiler, &term->token);
    } else if (term->kind == PARRUN_TERM_OPERATOR) {
        *compiler->stack_top++ = parrun_operator_apply(&compiler->graph, term->operation, operands);
    } else {
        parrun_compile_stage(compiler, term, term->operands > 0 ? operands : NULL);
    }
}

static void *allocate(parrun_context *context, parrun_verdict *verdict, size_t count, size_t size) {
    void *block =
        verdict->status == PARRUN_OK ? parrun_allocate(context, (count + 1) * size) : NULL;
    if (block == NULL) {
        parrun_blame_memory(verdict);
    }
    return block;
}

static uint32_t node_work(const parrun_node *node) {
    const uint32_t words = parrun_lane_is_wide((parrun_lane)node->lane) ? 2 : 1;
    switch (node->opcode) {
    case PARRUN_OP_CONSTANT:
        return 0;
    case PARRUN_OP_DIVIDE:
    case PARRUN_OP_SQRT:
    case PARRUN_OP_RANK:
        return 4 * words;
    case PARRUN_OP_REMAINDER:
    case PARRUN_OP_POW:
        return 48 * words * words;
    default:
        return node->opcode >= PARRUN_OP_EXP && node->opcode <= PARRUN_OP_ATAN2 ? 20 * words * words
                                                                                : words;
    }
}

static void weigh_passes(parrun_graph *graph) {
    const parrun_program *program = graph->program;
    uint8_t *needed = allocate(graph->context, graph->verdict, program->node_count, 1);
    for (uint32_t i = 0; i < program->pass_count && needed != NULL; i++) {
        parrun_pass *pass = &program->passes[i];
        parrun_pass_mark(program, pass, needed);
        pass->work = 1;
        for (uint32_t id = 1; id < program->node_count; id++) {
            pass->work += needed[id] ? node_work(&program->nodes[id]) : 0;
        }
    }
    parrun_free(graph->context, needed);
}

/* Both forms describe the query alike, so the second may write over what the first said. */
static void forget_description(parrun_query *query) {
    query->output_count = query->literal_count = 0;
    query->aggregated = PARRUN_I64;
    query->row_limit = UINT64_MAX;
    for (size_t i = 0; i < PARRUN_MAX_NUMBERINGS; i++) {
        query->rank_limits[i] = UINT64_MAX;
    }
}

/* Returns whether the program uses row numbers. */
static bool compile_form(parrun_compiler compiler, const survey *found, parrun_query_form *form,
                         parrun_lane row_lane) {
    parrun_graph *graph = &compiler.graph;
    parrun_value *stack = allocate(graph->context, graph->verdict, found->deepest, sizeof *stack);
    compiler.set = allocate(graph->context, graph->verdict, found->stages, sizeof *compiler.set);
    form->program.passes = allocate(graph->context, graph->verdict,
                                    (size_t)parrun_min(found->stages, PARRUN_MAX_NUMBERINGS) +
                                        2 * (size_t)found->stages + OTHER_PASSES,
                                    sizeof(parrun_pass));
    graph->program = &form->program;
    compiler.stack_top = stack;
    compiler.row_lane = row_lane;
    forget_description(compiler.query);
    if (graph->verdict->status == PARRUN_OK && parrun_graph_start(graph)) {
        parrun_parse(graph->verdict, compile_term, &compiler);
    }
    if (graph->verdict->status == PARRUN_OK) {
        parrun_compile_end(&compiler);
        weigh_passes(graph);
    }
    parrun_free(graph->context, compiler.set);
    parrun_free(graph->context, stack);
    return compiler.uses_row_numbers;
}

void parrun_query_compile(parrun_query *query, const parrun_column *columns,
                          parrun_verdict *verdict) {
    parrun_context *context = query->object.context;
    const char *lone_name = NULL;
    if (query->column_count == 1) {
        lone_name = columns->name != NULL ? columns->name : "x";
    }
    survey found = {0};
    parrun_parse(verdict, survey_term, &found);
    query->reads = allocate(context, verdict, query->column_count, 1);
    query->outputs = allocate(context, verdict, found.stages, sizeof *query->outputs);
    query->literals = allocate(context, verdict, found.texts, sizeof *query->literals);
    /* Each string is shorter than the part of the text that brings it, but for the lone name. */
    query->strings =
        allocate(context, verdict,
                 strlen(verdict->text) + 1 + (lone_name != NULL ? strlen(lone_name) : 0), 1);
    const parrun_compiler compiler = {
        .graph = {.context = context,
                  .is_table = (query->flags & PARRUN_QUERY_TABLE) != 0,
                  .verdict = verdict},
        .query = query,
        .strings_end = query->strings,
        .inputs = columns,
        .input_count = query->column_count,
        .lone_name = lone_name};
    if (compile_form(compiler, &found, &query->narrow, PARRUN_LANE_I32)) {
        compile_form(compiler, &found, &query->wide, PARRUN_LANE_I64);
    }
}

parrun_status parrun_query_check(parrun_context *context, const char *text,
                                 parrun_mistake *mistake) {
    parrun_verdict verdict = {.text = text, .status = parrun_context_check(context)};
    if (verdict.status != PARRUN_OK || text == NULL) {
        return text == NULL ? PARRUN_INVALID : verdict.status;
    }
    parrun_parse(&verdict, survey_term, &(survey){0});
    return parrun_verdict_report(&verdict, mistake);
}
