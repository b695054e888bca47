/* The function for one instruction set: its memory, and its loops over groups and regions. */
#include "emit.h"

#include <inttypes.h>

#define CACHE_LINE 64
/* A larger buffer takes its atomics directly: a copy would leave the first-level cache. */
#define TALLY_BYTES 16384U
#define MOST_SCRATCH_BYTES (1U << 30)
/* A larger region is written once: a second form would cost more to compile than it saves. */
#define MOST_GUARDED_NODES 3000
/* A longer line is taken in parts, so that a position in it fits 32 bits. */
#define MOST_LINE_INVOCATIONS (1U << 31)

static uint64_t scratch_share(const program *kernel, const memory *space) {
    const uint64_t copies =
        kernel->regions.count > 1 ? round_up(kernel->invocations, kernel->lanes) : kernel->lanes;
    return round_up(space->kind == MEMORY_SHARED    ? space->bytes
                    : space->kind == MEMORY_PRIVATE ? space->bytes * copies
                    : space->tallied                ? TALLY_BYTES
                                                    : 0,
                    CACHE_LINE);
}

uint32_t scratch_bytes(const program *kernel) {
    uint64_t total = 0;
    for (uint32_t i = 0; i < kernel->memories.count; i++) {
        total += scratch_share(kernel, kernel->memories.items[i]);
    }
    if (total > MOST_SCRATCH_BYTES) {
        fail_at(kernel->first_line, "a group's variables take more than %u MiB",
                MOST_SCRATCH_BYTES >> 20);
    }
    return (uint32_t)total;
}

static void emit_table(emitter *writer, const memory *space) {
    put(writer, "static const uint32_t table%u[] = {", space->id);
    for (uint64_t word = 0; word < space->bytes / 4; word++) {
        const node *entry = space->table[word];
        const bool wide = entry != NULL && is_wide(entry->type);
        put(writer, wide ? "PK_WORDS(0x%" PRIx64 "ULL)," : "0x%" PRIx64 ",",
            entry != NULL ? entry->bits : 0);
        word += wide;
    }
    put(writer, "0};");
    put(writer, "unsigned char *const b%u = (unsigned char *)table%u;", space->id, space->id);
}

static void emit_tally(emitter *writer, const memory *space, uint64_t offset) {
    put(writer,
        "const pk_tally b%u_tally = pk_begin_tally(call, %u, %u, %" PRIu64
        ", %u, (end - begin) * %u, %s);",
        space->id, space->binding, writer->kernel->binding_count, offset, TALLY_BYTES,
        writer->kernel->invocations, atomic_name(space->tally));
    put(writer, "unsigned char *const b%u = b%u_tally.at;", space->id, space->id);
    put(writer, "const size_t b%u_size = b%u_tally.buffer.size;", space->id, space->id);
}

static void end_tallies(emitter *writer) {
    for (uint32_t id = 0; id < writer->kernel->memories.count; id++) {
        const memory *space = writer->kernel->memories.items[id];
        if (space->tallied) {
            put(writer, "pk_end_tally(b%u_tally, %s);", id, atomic_name(space->tally));
        }
    }
}

/* What the call points to is copied, since the C compiler must assume that any store changes it. */
static void emit_memories(emitter *writer) {
    uint64_t scratch_used = 0;
    put(writer, "const uint32_t groups[3] = {call->groups[0], call->groups[1], call->groups[2]};");
    for (uint32_t id = 0; id < writer->kernel->memories.count; id++) {
        const memory *space = writer->kernel->memories.items[id];
        if (space->tallied) {
            emit_tally(writer, space, scratch_used);
        } else if (space->kind == MEMORY_STORAGE || space->kind == MEMORY_UNIFORM) {
            put(writer, "unsigned char *const b%u = call->bindings[%u].data;", id, space->binding);
            put(writer, "const size_t b%u_size = call->bindings[%u].size;", id, space->binding);
        } else if (space->kind == MEMORY_CONSTANTS) {
            put(writer, "unsigned char b%u[%" PRIu64 "];", id, space->bytes);
            put(writer, "__builtin_memcpy(b%u, call->constants, sizeof b%u);", id, id);
        } else if (space->kind == MEMORY_TABLE) {
            emit_table(writer, space);
        } else {
            put(writer, "unsigned char *const b%u = (unsigned char *)call->scratch + %" PRIu64 ";",
                id, scratch_used);
        }
        scratch_used += scratch_share(writer->kernel, space);
    }
}

static void emit_zeroing(emitter *writer) {
    for (uint32_t id = 0; id < writer->kernel->memories.count; id++) {
        const memory *space = writer->kernel->memories.items[id];
        if (space->zeroed) {
            put(writer, "__builtin_memset(b%u, 0, %" PRIu64 ");", id, space->bytes);
        }
    }
}

static void emit_floating_scalars(emitter *writer) {
    const nodes floating = writer->kernel->floating;
    for (uint32_t i = 0; i < floating.count; i++) {
        node *value = floating.items[i];
        if (value->marked && value->shape != VARYING && value->op != OP_CONSTANT) {
            emit_value(writer, value);
        }
    }
}

static void emit_body(emitter *writer, const region *part, const char *mask) {
    const source_line line = writer->line;
    forget_writings(writer->kernel);
    emit_list(writer, part->body, mask);
    writer->line = line;
}

static void emit_guarded_form(emitter *writer, const region *part, const char *condition) {
    const uint32_t lanes = writer->kernel->lanes;
    writer->guarded = true;
    put(writer, "if (%s) {", condition);
    emit_floating_scalars(writer);
    put(writer, "uint32_t run = pk_longest_run(left);");
    emit_guards(writer, part);
    put(writer, "run -= run %% %u;", lanes);
    put(writer, "for (size_t i = 0; i < run; i += %u) {", lanes);
    emit_body(writer, part, NULL);
    put(writer, "}");
    put(writer, "x += run; left -= run;");
    put(writer, "if (run != 0) { continue; } }");
}

/* The lanes that run a vector of the general form, or NULL for all. */
static const char *entry_mask(const emitter *writer, uint32_t number, bool ragged) {
    const memory *waiting = writer->kernel->waiting;
    const char *present = ragged ? format("%sfirst_lanes(left)", writer->prefix) : NULL;
    if (waiting == NULL || number == 0) {
        return present;
    }
    return format("(%su32)(%sload32(b%u + (before + x) * 4, 4) == %uU)%s%s", writer->prefix,
                  writer->prefix, waiting->id, number, ragged ? " & " : "", ragged ? present : "");
}

static void emit_general_form(emitter *writer, const region *part, const char *mask) {
    const uint32_t lanes = writer->kernel->lanes;
    writer->guarded = false;
    classify(writer->kernel, part, ANY_VECTOR);
    if (mask != NULL) {
        put(writer, "const %su32 running = %s;", writer->prefix, mask);
        put(writer, "if (%sbits(running) != 0)", writer->prefix);
    }
    put(writer, "{ const size_t i = 0;");
    emit_floating_scalars(writer);
    emit_body(writer, part, mask != NULL ? "running" : NULL);
    put(writer, "}");
    put(writer, "x += %u; left -= left < %u ? left : %u;", lanes, lanes, lanes);
}

/* Where groups mean nothing, a row of them is a band of the grid, and the call takes its share of
 * the band line by line: a few long runs are faster than many that are a group or two wide. */
static void open_band(emitter *writer) {
    const uint32_t *size = writer->kernel->group_size;
    const uint32_t lines = size[1] * size[2];
    put(writer, "const uint32_t band[3] = {groups[0], %u, %u};", size[1], size[2]);
    put(writer, "const uint64_t last = ((uint64_t)row.id[0] + row.count) * %u;", lines);
    put(writer, "for (uint64_t next = (uint64_t)row.id[0] * %u; next < last;) {", lines);
    put(writer, "const uint64_t stop = next + %uU;", MOST_LINE_INVOCATIONS / size[0]);
    put(writer, "const pk_row line = pk_take_row(band, &next, stop < last ? stop : last);");
    put(writer, "const uint32_t group = line.id[0];");
    put(writer, "const uint32_t y = row.id[1] * %u + line.id[1], z = row.id[2] * %u + line.id[2];",
        size[1], size[2]);
    put(writer, "uint32_t x = group * %u; uint64_t left = (uint64_t)line.count * %u;", size[0],
        size[0]);
}

/* Opens the loops over the rows, and returns whether a row may end in part of a vector. */
static bool open_rows(emitter *writer) {
    const program *kernel = writer->kernel;
    const uint32_t *size = kernel->group_size;
    const bool flat = kernel->traversal == BY_INDEX;
    const uint32_t width = flat ? kernel->invocations : size[0];
    if (kernel->traversal == ACROSS_GROUPS) {
        open_band(writer);
    } else {
        put(writer, "for (uint32_t z = 0; z < %u; z++)", flat ? 1 : size[2]);
        put(writer, "for (uint32_t y = 0; y < %u; y++) {", flat ? 1 : size[1]);
        put(writer, "const size_t before = (z * %u + y) * %u;", size[1], width);
        put(writer, "uint32_t x = 0, left = %u;", width);
    }
    return width % kernel->lanes != 0;
}

static void count_node(node *at, void *count) {
    (void)at;
    ++*(uint32_t *)count;
}

static void emit_region(emitter *writer, uint32_t number) {
    program *kernel = writer->kernel;
    const region *part = &kernel->regions.items[number];
    uint32_t size = 0;
    prune(kernel, part);
    walk(part->body, count_node, &size);
    classify(kernel, part, GUARDED_RUN);
    writer->line = part->body->items[0]->line;
    const uint32_t guards = emit_guards(&(emitter){.kernel = kernel}, part);
    const char *mask = entry_mask(writer, number, open_rows(writer));
    put(writer, "while (left != 0) {");
    if (size <= MOST_GUARDED_NODES) {
        emit_guarded_form(writer, part, kernel->waiting != NULL ? "together" : "1");
    }
    if (size > MOST_GUARDED_NODES || guards != 0 || mask != NULL) {
        emit_general_form(writer, part, mask);
    }
    put(writer, "} }");
}

/* Region 0 is the start, and nothing leads back to it, so as the next region it means the end. */
static void emit_regions(emitter *writer) {
    const program *kernel = writer->kernel;
    put(writer, "uint32_t next_region = 0; int together = 1;");
    for (uint32_t slot = 0; slot < kernel->saved.count; slot++) {
        put(writer, "%s s%u_next = 0;", scalar_type(kernel->saved.items[slot]->type), slot);
    }
    put(writer, "do { const uint32_t region = next_region; next_region = 0;");
    for (uint32_t slot = 0; slot < kernel->saved.count; slot++) {
        put(writer, "const %s s%u = s%u_next;", scalar_type(kernel->saved.items[slot]->type), slot,
            slot);
    }
    put(writer, "switch (region) {");
    for (uint32_t number = 0; number < kernel->regions.count; number++) {
        put(writer, "case %u:", number);
        emit_region(writer, number);
        put(writer, "break;");
    }
    put(writer, "}");
    if (kernel->waiting != NULL) {
        put(writer, "next_region = %snext_region(b%u, %u, &together);", writer->prefix,
            kernel->waiting->id, kernel->invocations);
    }
    put(writer, "} while (next_region != 0);");
}

void emit_kernel(FILE *out, program *kernel, const target *isa, const char *folder) {
    emitter writer = {.out = out,
                      .kernel = kernel,
                      .prefix = isa->prefix,
                      .folder = folder,
                      .line = kernel->first_line};
    fprintf(out,
            "#undef PK\n#define PK(name) %s##name\n#define PK_ISA %s\n#define PK_LANES %u\n"
            "#include <parrun/parcc1/lanes.h>",
            isa->prefix, isa->level, kernel->lanes);
    put(&writer,
        "static PK_TARGET void %srun(const parrun_native_call *call, uint64_t begin, uint64_t end) "
        "{",
        isa->prefix);
    emit_memories(&writer);
    put(&writer, "while (begin < end) { const pk_row row = pk_take_row(groups, &begin, end);");
    if (kernel->traversal != ACROSS_GROUPS) {
        put(&writer, "for (uint32_t group = row.id[0]; group - row.id[0] < row.count; group++)");
    }
    put(&writer, "{");
    emit_zeroing(&writer);
    if (kernel->regions.count > 1) {
        emit_regions(&writer);
    } else {
        emit_region(&writer, 0);
    }
    put(&writer, "} }");
    end_tallies(&writer);
    put(&writer, "}\n");
}
