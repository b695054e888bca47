/* Measures the maths functions of a backend against libm in a higher precision. */
#ifndef TESTS_SIMD_SURVEY_H
#define TESTS_SIMD_SURVEY_H

#include <parrun.h>
#include <stdbool.h>

/* In the order of parrun_maths_function. */
typedef enum survey_name {
    FLOOR,
    CEIL,
    ROUND,
    SQRT,
    EXP,
    LOG,
    LOG2,
    LOG10,
    SIN,
    COS,
    TAN,
    TANH,
    DIVIDE,
    MIN,
    MAX,
    FMOD,
    POW,
    ATAN2,
    SURVEY_FUNCTIONS
} survey_name;

typedef struct survey_function {
    const char *expression; /* of the columns a and b */
    long double (*unary)(long double);
    long double (*binary)(long double, long double);
    double tolerance; /* in units of the last place, as docs/numbers.md promises */
} survey_function;

extern const survey_function survey_functions[SURVEY_FUNCTIONS];

/* Where the functions run. */
typedef struct survey_target {
    parrun_context *context;
    parrun_type type; /* PARRUN_F32 or PARRUN_F64 */
    bool on_gpu;
} survey_target;

typedef struct survey_sample {
    double a, b, result;
} survey_sample;

/* Fills in the results. The operands are first rounded to the target's type. */
parrun_status survey_evaluate(survey_target target, survey_name name, survey_sample *samples,
                              size_t count);

/* Every pair of special values, and then random operands that favour the hard cases. */
void survey_choose(survey_sample *samples, size_t count, parrun_type type, uint64_t seed);

/* In units of the last place; infinite for a wrong NaN, infinity or sign of zero. */
double survey_error(survey_target target, survey_name name, survey_sample sample);

/* The largest error among `count` chosen samples, and the sample that has it. */
parrun_status survey_worst(survey_target target, survey_name name, size_t count, double *error,
                           survey_sample *worst);

/* Whether the context's Vulkan device computes in f64. */
bool survey_gpu_has_f64(parrun_context *context);

#endif
