#include "stages/group_keys.h"

#include "base/memory.h"

#include <math.h>
#include <string.h>

enum {
    FIRST_SLOTS = 256,
    STORE_BYTES = 1 << 16,
    AHEAD = 8
};

#define MOST_KEYS (UINT32_C(1) << 31)

/* Copies of texts, which never move. */
typedef struct text_store {
    struct text_store *earlier;
    size_t room;
    char bytes[];
} text_store_t;

static uint64_t mixed(uint64_t hash, uint64_t bits) {
    hash = (hash ^ bits) * UINT64_C(0x9e3779b97f4a7c15);
    return hash ^ hash >> 32;
}

/* Words may overlap, so that no byte past the text is read. */
static inline group_key_t key_of_text(span_t text) {
    const unsigned char *bytes = (const unsigned char *)text.text;
    const size_t length = text.length;
    uint64_t hash = length;
    uint64_t last = 0;
    if (length >= 8) {
        for (size_t at = 0; at + 8 < length; at += 8) {
            memcpy(&last, bytes + at, 8);
            hash = mixed(hash, last);
        }
        memcpy(&last, bytes + length - 8, 8);
    } else if (length >= 4) {
        memcpy(&last, bytes, 4);
        uint32_t tail;
        memcpy(&tail, bytes + length - 4, 4);
        hash = mixed(hash, tail);
    } else {
        last = (uint64_t)bytes[0] << 24 | (uint64_t)bytes[length / 2] << 16 |
               (uint64_t)bytes[length - 1] << 8;
    }
    return (group_key_t){
        {.text = text.text}, (uint32_t)mixed(mixed(hash, last), 0), KEY_TEXT + (uint32_t)length};
}

static inline group_key_t key_of_number(const column_t *wide, size_t row) {
    uint64_t bits;
    memcpy(&bits, (const char *)wide->values->data + row * sizeof bits, sizeof bits);
    key_kind_t kind = wide->type == PARRUN_I64 && (int64_t)bits < 0 ? KEY_NEGATIVE : KEY_NATURAL;
    if (wide->type == PARRUN_F64) {
        const double real = ((const double *)wide->values->data)[row];
        if (real >= 0 && real < 0x1p64 && (double)(uint64_t)real == real) {
            bits = (uint64_t)real;
        } else if (real < 0 && real >= -0x1p63 && (double)(int64_t)real == real) {
            bits = (uint64_t)(int64_t)real;
            kind = KEY_NEGATIVE;
        } else {
            kind = KEY_REAL;
        }
    }
    return (group_key_t){{bits}, (uint32_t)mixed(mixed(0, bits), 0), kind};
}

static span_t text_of(const group_key_t *key) {
    return (span_t){key->is.text, key->form - KEY_TEXT};
}

/* The slot that has the key, or the empty one that is to. */
static inline uint64_t *slot_for(const key_set_t *set, const group_key_t *key) {
    for (size_t probe = key->hash;; probe++) {
        uint64_t *slot = &set->slots[probe & set->slot_mask];
        if (*slot == 0) {
            return slot;
        }
        const group_key_t *known = &set->keys[(uint32_t)*slot - 1];
        if (*slot >> 32 == key->hash && known->form == key->form &&
            (key->form < KEY_TEXT
                 ? known->is.bits == key->is.bits
                 : memcmp(known->is.text, key->is.text, key->form - KEY_TEXT) == 0)) {
            return slot;
        }
    }
}

static uint32_t insert(key_set_t *set, uint64_t *slot, group_key_t key) {
    set->keys[set->count] = key;
    *slot = (uint64_t)key.hash << 32 | ++set->count;
    return set->count - 1;
}

/* Moves the set to `count` slots, which are zeroed. */
static void spread(key_set_t *set, uint64_t *slots, size_t count) {
    for (size_t i = 0; set->slots != NULL && i <= set->slot_mask; i++) {
        size_t probe = (size_t)(set->slots[i] >> 32);
        while (set->slots[i] != 0 && slots[probe & (count - 1)] != 0) {
            probe++;
        }
        slots[probe & (count - 1)] |= set->slots[i];
    }
    set->slots = slots;
    set->slot_mask = count - 1;
}

/* Most pieces have few keys, so the table starts small, and then makes room for every row. */
static inline uint32_t code_in_piece(key_set_t *set, piece_t *piece, group_key_t key) {
    uint64_t *slot = slot_for(set, &key);
    if (*slot != 0) {
        return (uint32_t)*slot - 1;
    }
    const uint32_t code = insert(set, slot, key);
    if (set->slot_mask < FIRST_SLOTS && set->count > FIRST_SLOTS / 8) {
        size_t count = 2 * FIRST_SLOTS;
        while (count < 2 * piece->rows) {
            count *= 2;
        }
        spread(set, piece_zeros(piece, count, sizeof *slot), count);
    }
    return code;
}

static void code_cells(const field_t *field, piece_t *piece, const span_t *cells, key_set_t *set,
                       uint32_t *codes) {
    const size_t rows = piece->rows;
    for (size_t row = 0; row < rows; row++) {
        cell_value_t unused;
        const bool is_missing = cells[row].length == 0 ||
                                (field->type != PARRUN_TEXT &&
                                 parse_cell(cells[row], field->mark, &unused) == CELL_MISSING);
        codes[row] = is_missing ? NO_GROUP : code_in_piece(set, piece, key_of_text(cells[row]));
    }
}

bool keys_of_piece(const values_t *values, piece_t *piece, key_set_t *set, uint32_t *codes) {
    const size_t rows = piece->rows;
    const bool are_texts = has_text_keys(&values->field);
    column_t column;
    if (!(are_texts ? values_get : values_get_numbers)(values, piece, &column)) {
        return false;
    }
    *set = (key_set_t){.keys = piece_scratch(piece, rows * sizeof(group_key_t))};
    spread(set, piece_zeros(piece, FIRST_SLOTS, sizeof *set->slots), FIRST_SLOTS);
    if (are_texts) {
        code_cells(&values->field, piece, column.cells, set, codes);
        return true;
    }
    const column_t wide = widened_column(piece, &column, rows);
    const uint8_t *present = presence_of(piece, &wide);
    for (size_t row = 0; row < rows; row++) {
        codes[row] = present != NULL && !present[row]
                         ? NO_GROUP
                         : code_in_piece(set, piece, key_of_number(&wide, row));
    }
    return true;
}

static const char *store_text(key_set_t *set, span_t text) {
    if (set->texts == NULL || set->texts->room < text.length) {
        text_store_t *store = reallocate(NULL, sizeof *store + STORE_BYTES + text.length);
        store->earlier = set->texts;
        store->room = STORE_BYTES + text.length;
        set->texts = store;
    }
    set->texts->room -= text.length;
    return memcpy(set->texts->bytes + set->texts->room, text.text, text.length);
}

/* The key that a search for the piece's key would meet first, or NULL. */
static const group_key_t *likely_match(const key_set_t *set, const key_set_t *piece_keys,
                                       size_t index) {
    const uint32_t hash = index < piece_keys->count ? piece_keys->keys[index].hash : 0;
    for (size_t probe = hash; set->slots[probe & set->slot_mask] != 0; probe++) {
        const uint64_t slot = set->slots[probe & set->slot_mask];
        if (slot >> 32 == hash) {
            return &set->keys[(uint32_t)slot - 1];
        }
    }
    return NULL;
}

/* Among millions of keys a slot, its key and its text each miss the caches, so each is asked for
 * when the one before has come. */
static void prefetch_ahead(const key_set_t *set, const key_set_t *piece_keys, size_t index) {
    if (index + 3 * AHEAD < piece_keys->count) {
        __builtin_prefetch(&set->slots[piece_keys->keys[index + 3 * AHEAD].hash & set->slot_mask]);
    }
    __builtin_prefetch(likely_match(set, piece_keys, index + 2 * AHEAD));
    const group_key_t *near = likely_match(set, piece_keys, index + AHEAD);
    if (near != NULL && near->form >= KEY_TEXT) {
        __builtin_prefetch(near->is.text);
    }
}

bool keys_merge(key_set_t *set, const key_set_t *piece_keys, uint32_t *codes) {
    const uint64_t most = (uint64_t)set->count + piece_keys->count;
    if (most > MOST_KEYS || most > SIZE_MAX / 1024) {
        return false;
    }
    if (2 * most >= set->slot_mask) {
        uint64_t *earlier = set->slots;
        size_t count = FIRST_SLOTS;
        while (count < 2 * most + 2) {
            count *= 2;
        }
        spread(set, allocate(count, sizeof *earlier), count);
        free(earlier);
        set->keys = reallocate(set->keys, count / 2 * sizeof *set->keys);
    }
    for (uint32_t i = 0; i < piece_keys->count; i++) {
        group_key_t key = piece_keys->keys[i];
        prefetch_ahead(set, piece_keys, i);
        uint64_t *slot = slot_for(set, &key);
        if (*slot == 0 && key.form >= KEY_TEXT) {
            key.is.text = store_text(set, text_of(&key));
        }
        codes[i] = *slot != 0 ? (uint32_t)*slot - 1 : insert(set, slot, key);
    }
    return true;
}

void keys_free(key_set_t *set) {
    while (set->texts != NULL) {
        text_store_t *store = set->texts;
        set->texts = store->earlier;
        free(store);
    }
    free(set->keys);
    free(set->slots);
}

/* Keys are ordered by their ranks, and only where those are equal by their texts. */
typedef struct ranked_key {
    bool is_word;
    uint64_t rank, second_rank;
    const group_key_t *key;
} ranked_key_t;

static double real_of(const group_key_t *key) {
    double real;
    memcpy(&real, &key->is.bits, sizeof real);
    return key->form == KEY_REAL      ? real
           : key->form == KEY_NATURAL ? (double)key->is.bits
                                      : (double)(int64_t)key->is.bits;
}

static uint64_t rank_of_real(double real) {
    uint64_t bits;
    memcpy(&bits, &real, sizeof bits);
    return bits >> 63 ? ~bits : bits | UINT64_C(1) << 63;
}

static uint64_t rank_of_bytes(span_t text, size_t first) {
    uint64_t rank = 0;
    for (size_t i = first; i < first + sizeof rank; i++) {
        rank = rank << 8 | (i < text.length ? (unsigned char)text.text[i] : 0U);
    }
    return rank;
}

/* Where cells may be numbers, those come first, by value. */
static ranked_key_t rank_key(const group_key_t *key, const field_t *field) {
    if (key->form < KEY_TEXT) {
        return (ranked_key_t){false, rank_of_real(real_of(key)), key->is.bits, key};
    }
    const span_t text = text_of(key);
    cell_value_t value;
    const cell_kind_t kind = field->is_doubtful ? parse_cell(text, field->mark, &value) : CELL_TEXT;
    if (!is_number(kind)) {
        return (ranked_key_t){true, rank_of_bytes(text, 0), rank_of_bytes(text, 8), key};
    }
    const double real = kind == CELL_REAL      ? value.real
                        : kind == CELL_INTEGER ? (double)value.integer
                                               : (double)value.large_integer;
    return (ranked_key_t){false, rank_of_real(real), rank_of_bytes(text, 0), key};
}

static int compare_keys(const void *first, const void *second) {
    const ranked_key_t *a = first;
    const ranked_key_t *b = second;
    if (a->is_word != b->is_word) {
        return a->is_word ? 1 : -1;
    }
    if (a->rank != b->rank) {
        return a->rank < b->rank ? -1 : 1;
    }
    if (a->second_rank != b->second_rank || a->key->form < KEY_TEXT) {
        return (a->second_rank > b->second_rank) - (a->second_rank < b->second_rank);
    }
    const uint32_t shorter = a->key->form < b->key->form ? a->key->form : b->key->form;
    const int order = memcmp(a->key->is.text, b->key->is.text, shorter - KEY_TEXT);
    return order != 0 ? order : (a->key->form > shorter) - (b->key->form > shorter);
}

static parrun_type type_of_numbers(const key_set_t *set, parrun_type given) {
    bool has_negative = false;
    bool has_large = false;
    bool has_real = is_real_type(given);
    for (uint32_t i = 0; i < set->count; i++) {
        has_negative |= set->keys[i].form == KEY_NEGATIVE;
        has_large |= set->keys[i].form == KEY_NATURAL && set->keys[i].is.bits > INT64_MAX;
        has_real |= set->keys[i].form == KEY_REAL;
    }
    if (has_real || (has_negative && has_large)) {
        return given == PARRUN_F32 ? PARRUN_F32 : PARRUN_F64;
    }
    return has_large ? PARRUN_U64 : PARRUN_I64;
}

held_column_t keys_in_order(const key_set_t *set, const field_t *field, uint32_t *codes) {
    const bool are_texts = has_text_keys(field);
    ranked_key_t *ranked = allocate(set->count, sizeof *ranked);
    for (uint32_t i = 0; i < set->count; i++) {
        ranked[i] = rank_key(&set->keys[i], field);
    }
    qsort(ranked, set->count, sizeof *ranked, compare_keys);
    const held_column_t column = {
        are_texts ? *field
                  : (field_t){.name = field->name,
                              .title = field->title,
                              .type = type_of_numbers(set, field->type)},
        allocate(set->count, are_texts ? sizeof(span_t) : sizeof(double))};
    for (uint32_t row = 0; row < set->count; row++) {
        const group_key_t *key = ranked[row].key;
        codes[row] = (uint32_t)(key - set->keys);
        if (are_texts) {
            ((span_t *)column.data)[row] = text_of(key);
        } else if (column.field.type == PARRUN_F32) {
            ((float *)column.data)[row] = (float)real_of(key);
        } else if (column.field.type == PARRUN_F64) {
            ((double *)column.data)[row] = real_of(key);
        } else {
            ((uint64_t *)column.data)[row] = key->is.bits;
        }
    }
    free(ranked);
    return column;
}
