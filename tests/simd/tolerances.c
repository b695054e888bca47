/* Prints each maths function's largest error, for the table in docs/numbers.md. */
#include "simd/survey.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool print_errors(survey_target target, size_t samples) {
    for (survey_name name = 0; name < SURVEY_FUNCTIONS; name++) {
        double error = 0;
        survey_sample worst;
        const parrun_status status = survey_worst(target, name, samples, &error, &worst);
        if (status != PARRUN_OK) {
            fprintf(stderr, "tolerances: %s\n", parrun_status_text(status));
            return false;
        }
        printf("%s\t%s\t%.2f\ta=%a b=%a gave %a\n", survey_functions[name].expression,
               parrun_type_name(target.type), error, worst.a, worst.b, worst.result);
    }
    return true;
}

int main(int argc, char **argv) {
    const size_t samples = argc == 3 ? strtoul(argv[2], NULL, 10) : 0;
    parrun_context *context = NULL;
    if (samples == 0 || parrun_open(&PARRUN_CONFIG(.backend = argv[1]), &context) != PARRUN_OK) {
        fprintf(stderr, "usage: [PARRUN_ISA=NAME] tolerances pthread|vulkan SAMPLES\n");
        return 2;
    }
    const bool on_gpu = strcmp(argv[1], "pthread") != 0;
    bool done = print_errors((survey_target){context, PARRUN_F32, on_gpu}, samples);
    if (done && (!on_gpu || survey_gpu_has_f64(context))) {
        done = print_errors((survey_target){context, PARRUN_F64, on_gpu}, samples);
    }
    parrun_close(context);
    return done ? 0 : 1;
}
