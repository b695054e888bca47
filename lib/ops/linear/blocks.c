#include "ops/linear/blocks.h"

#include "ops/linear/tuning.h"

#include <string.h>

static const void *converted(parrun_convert_fn *convert, const void *elements, size_t count,
                             parrun_block *block) {
    if (convert == NULL) {
        return elements;
    }
    convert(elements, block, count);
    return block;
}

const unsigned char *parrun_as_lanes(parrun_isa isa, uint32_t type, size_t lane_size,
                                     const unsigned char *elements, size_t count,
                                     parrun_block *block) {
    const parrun_conversions *all = PARRUN_ISA_TABLE(parrun_conversions, isa);
    return converted(lane_size == 4 ? all->to_32[type] : all->to_64[type], elements, count, block);
}

const double *parrun_as_reals(parrun_isa isa, uint32_t type, const unsigned char *elements,
                              size_t count, parrun_block *block) {
    const parrun_conversions *all = PARRUN_ISA_TABLE(parrun_conversions, isa);
    return converted(all->to_real[type], elements, count, block);
}

const uint64_t *parrun_as_words(const parrun_linear *op, const unsigned char *elements,
                                size_t count, parrun_block *block) {
    if (op->type == PARRUN_NO_TYPE) {
        for (size_t i = 0; i < count; i++) {
            block->words[i] = 1;
        }
        return block->words;
    }
    const parrun_conversions *all = PARRUN_ISA_TABLE(parrun_conversions, op->isa);
    const uint64_t *bits = converted(all->to_64[op->type], elements, count, block);
    if (op->operation == PARRUN_OPERATION_SUM) {
        return bits;
    }
    const parrun_coding coding = parrun_coding_for(op->type, op->operation);
    all->to_keys(bits, block->words, count, &coding);
    return block->words;
}

void parrun_writer_begin(parrun_writer *writer, const parrun_linear *op, unsigned char *to,
                         size_t size) {
    writer->conversions = PARRUN_ISA_TABLE(parrun_conversions, op->isa);
    writer->to = to;
    writer->size = size;
    writer->held = 0;
    writer->streams = op->output.size >= PARRUN_STREAMED_OUTPUT;
}

static void write_plainly(parrun_writer *writer, const unsigned char *from, size_t bytes) {
    if (bytes != 0) {
        memcpy(writer->to, from, bytes);
        writer->to += bytes;
    }
}

/* The bytes that are held lie just before the room. */
void parrun_writer_add(parrun_writer *writer, size_t count) {
    unsigned char *room = parrun_writer_room(writer);
    if (writer->size < 4) {
        (writer->size == 1 ? writer->conversions->to_8 : writer->conversions->to_16)(room, room,
                                                                                     count);
    }
    const unsigned char *from = room - writer->held;
    const size_t bytes = writer->held + count * writer->size;
    const size_t to_line = (0 - (uintptr_t)writer->to) % PARRUN_CACHE_LINE;
    const size_t plain = writer->streams ? (size_t)parrun_min(bytes, to_line) : bytes;
    write_plainly(writer, from, plain);
    writer->held = (bytes - plain) % PARRUN_CACHE_LINE;
    const size_t lines = bytes - plain - writer->held;
    writer->conversions->stream(writer->to, from + plain, lines);
    writer->to += lines;
    if (writer->held != 0) {
        memmove(room - PARRUN_CACHE_LINE, from + bytes - PARRUN_CACHE_LINE, PARRUN_CACHE_LINE);
    }
}

void parrun_writer_end(parrun_writer *writer) {
    write_plainly(writer, parrun_writer_room(writer) - writer->held, writer->held);
    if (writer->streams) {
        writer->conversions->end_stream();
    }
}
