/* The stages `fft` and `ifft`, along an array's last axis. */
#include "base/memory.h"
#include "stages/algebra.h"

/* Completes each row of a real signal's spectrum with the conjugates of its first half. */
static void mirror_rows(array_t *spectra, size_t length) {
    const size_t count = 2 * (size_t)shape_count(&spectra->shape);
    float *narrow = spectra->data;
    double *wide = spectra->data;
    for (size_t row = 0; row < count; row += 2 * length) {
        for (size_t from = row + 2, to = row + 2 * length - 2; from < to; from += 2, to -= 2) {
            if (spectra->type == PARRUN_C64) {
                narrow[to] = narrow[from];
                narrow[to + 1] = 0 - narrow[from + 1];
            } else {
                wide[to] = wide[from];
                wide[to + 1] = 0 - wide[from + 1];
            }
        }
    }
}

/* `signal` has a type that the library takes. */
static bool transform(parrun_context *context, const array_t *signal, uint32_t flags,
                      array_t *output, meter_t *meter, fault_t *fault) {
    const uint64_t length = signal->shape.length[signal->shape.axes - 1];
    array_job_t run = {.context = context};
    const parrun_range from = array_job_use(&run, signal);
    const parrun_range to = signal->data == output->data ? from : array_job_use(&run, output);
    parrun_fft(run.job, &PARRUN_FFT(.type = signal->type, .flags = flags, .length = length,
                                    .batch = shape_count(&signal->shape) / length,
                                    .output_batch_stride = length, .input = from, .output = to));
    if (!array_job_finish(&run, meter, fault)) {
        return false;
    }
    if (!is_complex_type(signal->type)) {
        mirror_rows(output, (size_t)length);
    }
    return true;
}

static bool run_either(parrun_context *context, const array_t *input, uint32_t flags,
                       array_t *output, meter_t *meter, fault_t *fault) {
    const bool is_wide = needs_f64(input->type);
    if (input->shape.axes == 0) {
        return FAIL(fault, "is one number, and a transform needs an axis to run along");
    }
    *output = (array_t){is_wide ? PARRUN_C128 : PARRUN_C64, input->shape, NULL};
    if (!array_allocate(output, fault) || shape_count(&input->shape) == 0) {
        return output->data != NULL;
    }
    if (input->type == output->type || (is_real_type(input->type) && flags == 0)) {
        return transform(context, input, flags, output, meter, fault);
    }
    if (flags != 0) {
        convert_elements(input, output->type, output->data);
        return transform(context, output, flags, output, meter, fault);
    }
    array_t signal = {is_wide ? PARRUN_F64 : PARRUN_F32, input->shape, NULL};
    signal.data = allocate_aligned(array_bytes(&signal));
    convert_elements(input, signal.type, signal.data);
    const bool has_run = transform(context, &signal, flags, output, meter, fault);
    free(signal.data);
    return has_run;
}

static bool run_forward(void *context, const array_t *input, array_t *output, meter_t *meter,
                        fault_t *fault) {
    return run_either(context, input, 0, output, meter, fault);
}

static bool run_inverse(void *context, const array_t *input, array_t *output, meter_t *meter,
                        fault_t *fault) {
    return run_either(context, input, PARRUN_FFT_INVERSE, output, meter, fault);
}

/* Time is the first axis of a sound with several channels. */
static bool run_along_time(parrun_context *context, const array_t *input, uint32_t flags,
                           array_t *output, meter_t *meter, fault_t *fault) {
    array_t channels = {.data = NULL}, spectra = {.data = NULL};
    bool has_run = run_transpose(context, input, &channels, meter, fault) &&
                   run_either(context, &channels, flags, &spectra, meter, fault);
    free(channels.data);
    has_run = has_run && run_transpose(context, &spectra, output, meter, fault);
    free(spectra.data);
    return has_run;
}

static bool run_forward_on_sound(void *context, const array_t *input, array_t *output,
                                 meter_t *meter, fault_t *fault) {
    return run_along_time(context, input, 0, output, meter, fault);
}

static bool run_inverse_on_sound(void *context, const array_t *input, array_t *output,
                                 meter_t *meter, fault_t *fault) {
    return run_along_time(context, input, PARRUN_FFT_INVERSE, output, meter, fault);
}

bool fft_open(const stage_t *stage, const setting_t *setting, const layout_t *input, step_t **step,
              fault_t *fault) {
    (void)fault;
    const bool is_inverse = span_equals(span_of(stage->kind->name), span_of("ifft"));
    whole_work_t work = {.run = is_inverse ? run_inverse : run_forward, .state = setting->context};
    if (setting->media->sample_rate != 0 && input->shape.axes == 2) {
        work.run = is_inverse ? run_inverse_on_sound : run_forward_on_sound;
    }
    *step = whole_open(input, &work);
    return true;
}
