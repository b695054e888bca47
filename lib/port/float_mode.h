/* A thread's rounding and flush-to-zero modes in one word. fegetenv would cost more than a fork. */
#ifndef PARRUN_PORT_FLOAT_MODE_H
#define PARRUN_PORT_FLOAT_MODE_H

#include <stdint.h>

#if defined(__SSE2__)

/* MXCSR without its exception flags, under the x87 control word. */
static inline uint32_t parrun_float_mode(void) {
    uint16_t x87;
    __asm__ volatile("fnstcw %0" : "=m"(x87));
    return (uint32_t)x87 << 16 | (__builtin_ia32_stmxcsr() & 0xffc0U);
}

static inline void parrun_set_float_mode(uint32_t mode) {
    const uint16_t x87 = (uint16_t)(mode >> 16);
    __asm__ volatile("fldcw %0" : : "m"(x87));
    __builtin_ia32_ldmxcsr(mode & 0xffffU);
}

#elif defined(__aarch64__)

static inline uint32_t parrun_float_mode(void) {
    uint64_t control;
    __asm__ volatile("mrs %0, fpcr" : "=r"(control));
    return (uint32_t)control;
}

static inline void parrun_set_float_mode(uint32_t mode) {
    __asm__ volatile("msr fpcr, %0" : : "r"((uint64_t)mode));
}

#elif defined(__arm__) && defined(__ARM_FP)

/* FPSCR without its condition and exception flags. */
static inline uint32_t parrun_float_mode(void) {
    uint32_t control;
    __asm__ volatile("vmrs %0, fpscr" : "=r"(control));
    return control & 0x07ffff00U;
}

static inline void parrun_set_float_mode(uint32_t mode) {
    __asm__ volatile("vmsr fpscr, %0" : : "r"(mode));
}

#else

#include <fenv.h>

static inline uint32_t parrun_float_mode(void) {
    return (uint32_t)fegetround();
}

static inline void parrun_set_float_mode(uint32_t mode) {
    fesetround((int)mode);
}

#endif

/* Returns the mode that it replaces. */
static inline uint32_t parrun_swap_float_mode(uint32_t mode) {
    const uint32_t previous = parrun_float_mode();
    if (mode != previous) {
        parrun_set_float_mode(mode);
    }
    return previous;
}

#endif
