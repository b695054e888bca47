#include "ops/linear/key.h"

#include "ops/linear/linear.h"

#include <string.h>

parrun_coding parrun_coding_for(uint32_t type, uint32_t operation) {
    const uint64_t mask =
        UINT64_MAX >> (64 - 8 * parrun_min(parrun_max(parrun_size_of(type), 1), 8));
    parrun_coding coding = {.mask = mask};
    uint64_t highest = parrun_is_signed(type) ? mask / 2 : mask;
    if (parrun_is_float(type)) {
        coding.mirror = mask / 2;
        highest = type == PARRUN_F32 ? UINT64_C(0x7f800000) : UINT64_C(0x7ff) << 52;
    }
    const uint64_t lowest = highest == mask ? 0 : ~highest;
    coding.flip = operation == PARRUN_OPERATION_MIN ? UINT64_MAX : 0;
    coding.bias = operation == PARRUN_OPERATION_MIN ? ~highest : lowest;
    coding.greatest = highest - lowest;
    return coding;
}

parrun_key_window parrun_keys_like(const parrun_coding *coding, uint64_t key) {
    const uint64_t lower_zero = coding->greatest / 2;
    if (key > coding->greatest) {
        return (parrun_key_window){coding->greatest + 1, coding->mask - coding->greatest - 1};
    }
    if (coding->mirror != 0 && key - lower_zero <= 1) {
        return (parrun_key_window){lower_zero, 1};
    }
    return (parrun_key_window){key, 0};
}

typedef union any_bits {
    uint8_t u8;
    uint16_t u16;
    uint32_t u32;
    uint64_t u64;
} any_bits;

uint64_t parrun_load_bits(const void *element, uint32_t type) {
    const size_t size = parrun_size_of(type);
    any_bits any = {.u64 = 0};
    memcpy(&any, element, size);
    const uint64_t bits = size == 1 ? any.u8 : size == 2 ? any.u16 : size == 4 ? any.u32 : any.u64;
    const uint64_t sign =
        parrun_is_signed(type) || parrun_is_float(type) ? UINT64_C(1) << (8 * size - 1) : 0;
    return (bits ^ sign) - sign;
}

void parrun_store_bits(void *element, size_t size, uint64_t bits) {
    if (size == 8) {
        memcpy(element, &bits, 8);
    } else if (size == 4) {
        memcpy(element, &(uint32_t){(uint32_t)bits}, 4);
    } else if (size == 2) {
        memcpy(element, &(uint16_t){(uint16_t)bits}, 2);
    } else {
        *(uint8_t *)element = (uint8_t)bits;
    }
}
