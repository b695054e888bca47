/* The routines that belong to no one lane width, compiled for each instruction set. */
#include "query/cpu/loops.h"

/* ---- Bools ---- */

#define BOOL_ROUTINE(name, result)                                                                 \
    ROUTINE(name) {                                                                                \
        parrun_stream out = BOOLS_OF(out), first = BOOLS_OF(a), second = BOOLS_OF(b);              \
        parrun_stream third = BOOLS_OF(c);                                                         \
        EACH_CHUNK {                                                                               \
            const uint64_t a = parrun_next_bools(&first), b = parrun_next_bools(&second);          \
            const uint64_t c = parrun_next_bools(&third);                                          \
            (void)b, (void)c;                                                                      \
            *(uint64_t *)parrun_next_chunk(&out) = (result);                                       \
        }                                                                                          \
    }

BOOL_ROUTINE(and_bools, (a & b))
BOOL_ROUTINE(or_bools, a | b)
BOOL_ROUTINE(xor_bools, a ^ b)
BOOL_ROUTINE(not_bools, ~a)
BOOL_ROUTINE(select_bools, (a & b) | (~a & c))

ROUTINE(keep_rows) {
    parrun_stream test = BOOLS_OF(a);
    const uint64_t real_rows = machine->real_rows;
    size_t kept = 0;
    EACH_CHUNK {
        const uint64_t mask = parrun_next_bools(&test) & real_rows;
        machine->mask[chunk] = mask;
        kept += (size_t)__builtin_popcountll(mask);
    }
    machine->kept = kept;
}

/* ---- Conversions ---- */

#define CAST(name, from, to) ROW_ROUTINE(name, from, to, a)

/* C leaves a float undefined that does not fit, so it becomes 0. */
#define CAST_FLOAT(name, from, to, least, end)                                                     \
    ROW_ROUTINE(name, from, to, (((a >= (from)(least)) & (a < (from)(end))) ? a : 0))

CAST(u8_to_32, uint8_t, uint32_t)
CAST(u16_to_32, uint16_t, uint32_t)
CAST(i16_to_32, int16_t, int32_t)
ROW_ROUTINE(i8_to_32, uint8_t, int32_t, (a ^ 0x80) - 0x80)
CAST(cut_32_to_8, uint32_t, uint8_t)
CAST(cut_32_to_16, uint32_t, uint16_t)
CAST(cut_64_to_8, uint64_t, uint8_t)
CAST(cut_64_to_16, uint64_t, uint16_t)
CAST(cut_64_to_32, uint64_t, uint32_t)
CAST(u32_to_64, uint32_t, uint64_t)
CAST(i32_to_64, int32_t, int64_t)
CAST(u32_to_f32, uint32_t, float)
CAST(i32_to_f32, int32_t, float)
CAST(u64_to_f32, uint64_t, float)
CAST(i64_to_f32, int64_t, float)
CAST(f64_to_f32, double, float)
CAST(u32_to_f64, uint32_t, double)
CAST(i32_to_f64, int32_t, double)
CAST(u64_to_f64, uint64_t, double)
CAST(i64_to_f64, int64_t, double)
CAST(f32_to_f64, float, double)
CAST_FLOAT(f32_to_u32, float, uint32_t, 0, 0x1p32)
CAST_FLOAT(f32_to_i32, float, int32_t, -0x1p31, 0x1p31)
CAST_FLOAT(f32_to_u64, float, uint64_t, 0, 0x1p64)
CAST_FLOAT(f32_to_i64, float, int64_t, -0x1p63, 0x1p63)
CAST_FLOAT(f64_to_u32, double, uint32_t, 0, 0x1p32)
CAST_FLOAT(f64_to_i32, double, int32_t, -0x1p31, 0x1p31)
CAST_FLOAT(f64_to_u64, double, uint64_t, 0, 0x1p64)
CAST_FLOAT(f64_to_i64, double, int64_t, -0x1p63, 0x1p63)

#define TO_8(routine) [PARRUN_U8] = (routine), [PARRUN_I8] = (routine)
#define TO_16(routine) [PARRUN_U16] = (routine), [PARRUN_I16] = (routine)
#define TO_32(routine) [PARRUN_U32] = (routine), [PARRUN_I32] = (routine)
#define TO_64(routine) [PARRUN_U64] = (routine), [PARRUN_I64] = (routine)
#define TO_FLOATS(from) [PARRUN_F32] = from##_to_f32, [PARRUN_F64] = from##_to_f64
#define TO_INTEGERS(from)                                                                          \
    [PARRUN_U32] = from##_to_u32, [PARRUN_I32] = from##_to_i32, [PARRUN_U64] = from##_to_u64,      \
    [PARRUN_I64] = from##_to_i64
#define CUT(width) TO_8(cut_##width##_to_8), TO_16(cut_##width##_to_16)

/* ---- Elements of any size ---- */

ROUTINE(copy_rows) {
    const size_t bytes = CHUNK_ROWS * (size_t)instruction->detail;
    parrun_stream out = parrun_stream_of(machine, instruction->out, bytes);
    parrun_stream values = parrun_stream_of(machine, instruction->a, bytes);
    EACH_CHUNK {
        memcpy(parrun_next_chunk(&out), parrun_next_chunk(&values), bytes);
    }
}

ALWAYS_INLINE void pack_sized(const parrun_instruction *instruction, parrun_machine *machine,
                              size_t size) {
    unsigned char *out = machine->slots[instruction->out].data;
    parrun_stream values = parrun_stream_of(machine, instruction->a, CHUNK_ROWS * size);
    EACH_CHUNK {
        const unsigned char *from = parrun_next_chunk(&values);
        for (uint64_t mask = machine->mask[chunk]; mask != 0; mask &= mask - 1, out += size) {
            memcpy(out, from + (size_t)__builtin_ctzll(mask) * size, size);
        }
    }
}

ROUTINE(pack_rows) {
    switch (instruction->detail) {
    case 1:
        pack_sized(instruction, machine, 1);
        break;
    case 2:
        pack_sized(instruction, machine, 2);
        break;
    case 4:
        pack_sized(instruction, machine, 4);
        break;
    case 8:
        pack_sized(instruction, machine, 8);
        break;
    default:
        pack_sized(instruction, machine, 16);
    }
}

/* Packing writes past its last row, where in the output another thread's rows may be. */
ROUTINE(append_rows) {
    const size_t bytes = machine->kept * instruction->detail;
    memcpy(machine->cursor, machine->slots[instruction->a].data, bytes);
    machine->cursor += bytes;
}

const parrun_routines FOR_ISA(parrun_routines) = {
    .narrow = &FOR_ISA(parrun_narrow_routines),
    .wide = &FOR_ISA(parrun_wide_routines),
    .of_bools =
        {
            [PARRUN_OP_AND] = and_bools,
            [PARRUN_OP_OR] = or_bools,
            [PARRUN_OP_XOR] = xor_bools,
            [PARRUN_OP_NOT] = not_bools,
            [PARRUN_OP_SELECT] = select_bools,
        },
    .convert =
        {
            [PARRUN_U8] = {TO_32(u8_to_32)},
            [PARRUN_I8] = {TO_32(i8_to_32)},
            [PARRUN_U16] = {TO_32(u16_to_32)},
            [PARRUN_I16] = {TO_32(i16_to_32)},
            [PARRUN_U32] = {CUT(32), TO_64(u32_to_64), TO_FLOATS(u32)},
            [PARRUN_I32] = {CUT(32), TO_64(i32_to_64), TO_FLOATS(i32)},
            [PARRUN_U64] = {CUT(64), TO_32(cut_64_to_32), TO_FLOATS(u64)},
            [PARRUN_I64] = {CUT(64), TO_32(cut_64_to_32), TO_FLOATS(i64)},
            [PARRUN_F32] = {TO_INTEGERS(f32), [PARRUN_F64] = f32_to_f64},
            [PARRUN_F64] = {TO_INTEGERS(f64), [PARRUN_F32] = f64_to_f32},
        },
    .keep = keep_rows,
    .copy = copy_rows,
    .pack = pack_rows,
    .append = append_rows,
};
