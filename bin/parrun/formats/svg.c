/* A histogram, which is a table `lo,hi,count`, as a plot. */
#include "formats/format.h"

#include "base/memory.h"
#include "media/samples.h"
#include "table/matrix.h"

#include <math.h>
#include <string.h>

enum {
    WIDTH = 800,
    HEIGHT = 450,
    LEFT = 90,
    RIGHT = WIDTH - 40,
    TOP = 45,
    BOTTOM = HEIGHT - 55,
    MOST_TICKS = 8,
    MOST_BINS = 100000,
    COLUMNS = 3
};

typedef struct bin {
    double low, high, count;
} bin_t;

typedef struct plotter {
    step_t step;
    const layout_t *layout;
    const writing_t *writing;
    gate_t gate;
    bin_t *bins;
    size_t count;
} plotter_t;

/* The values that lie between two places in the picture. */
typedef struct axis {
    double low, high;
    int from, to;
} axis_t;

static bool gather_bins(step_t *self, piece_t *piece) {
    plotter_t *plotter = (plotter_t *)self;
    parrun_type type = matrix_type(plotter->layout);
    void *elements;
    if (!matrix_of_piece(piece, plotter->layout, &type, &elements) ||
        !gate_enter(&plotter->gate, piece)) {
        return false;
    }
    if (piece->rows > MOST_BINS - plotter->count) {
        return FAIL(&piece->fault, "a plot has at most %d bins", MOST_BINS);
    }
    plotter->bins = reallocate(plotter->bins, (plotter->count + piece->rows + 1) * sizeof(bin_t));
    samples_convert((samples_t){plotter->bins + plotter->count, PARRUN_F64, 1},
                    (samples_t){elements, type, 1}, piece->rows * COLUMNS, 1);
    plotter->count += piece->rows;
    gate_leave(&plotter->gate, piece);
    return true;
}

static double place(const axis_t *axis, double value) {
    return axis->from + (value - axis->low) / (axis->high - axis->low) * (axis->to - axis->from);
}

/* 1, 2 or 5 times a power of ten. */
static double tick_step(const axis_t *axis) {
    const double least = (axis->high - axis->low) / MOST_TICKS;
    const double power = pow(10, floor(log10(least)));
    return power * (least <= power ? 1 : least <= 2 * power ? 2 : least <= 5 * power ? 5 : 10);
}

static void put_ticks(const axis_t *axis, bool is_upright, FILE *stream) {
    const double step = tick_step(axis), first = ceil(axis->low / step);
    const double largest = fmax(fabs(axis->low), fabs(axis->high));
    const int digits = (int)fmin(fmax(log10(largest / step) + 2, 7), 17);
    for (int i = 0; i <= MOST_TICKS && (first + i) * step <= axis->high + step / 1000; i++) {
        const double value = (first + i) * step, at = place(axis, value);
        if (is_upright) {
            fprintf(stream,
                    "<path d=\"M%d %.1fH%d\" stroke=\"#ddd\"/>"
                    "<text x=\"%d\" y=\"%.1f\" text-anchor=\"end\">%.*g</text>\n",
                    LEFT, at, RIGHT, LEFT - 8, at + 4, digits, value);
        } else {
            fprintf(
                stream,
                "<path d=\"M%.1f %dv5\" stroke=\"#000\"/><text x=\"%.1f\" y=\"%d\">%.*g</text>\n",
                at, BOTTOM, at, BOTTOM + 20, digits, value);
        }
    }
}

static void put_escaped(const char *text, FILE *stream) {
    while (*text != '\0') {
        const size_t length = strcspn(text, "<>&");
        put_harmless((span_t){text, length}, stream);
        text += length;
        if (*text != '\0') {
            fprintf(stream, "&#%d;", *text++);
        }
    }
}

static void put_plot(const plotter_t *plotter, const axis_t *across, const axis_t *up,
                     FILE *stream) {
    fprintf(stream,
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" "
            "viewBox=\"0 0 %d %d\" font-family=\"sans-serif\" font-size=\"13\" "
            "text-anchor=\"middle\">\n<rect width=\"100%%\" height=\"100%%\" fill=\"#fff\"/>\n"
            "<text x=\"%d\" y=\"%d\" font-size=\"15\">",
            WIDTH, HEIGHT, WIDTH, HEIGHT, (LEFT + RIGHT) / 2, TOP - 20);
    put_escaped(plotter->writing->title, stream);
    fputs("</text>\n", stream);
    put_ticks(up, true, stream);
    put_ticks(across, false, stream);
    fputs("<path fill=\"#3b6ea5\" d=\"", stream);
    for (const bin_t *bin = plotter->bins; bin < plotter->bins + plotter->count; bin++) {
        fprintf(stream, "M%.2f %dV%.2fH%.2fV%dZ\n", place(across, bin->low), BOTTOM,
                place(up, bin->count), place(across, bin->high), BOTTOM);
    }
    fprintf(stream,
            "\"/>\n<path d=\"M%d %dV%dH%d\" fill=\"none\" stroke=\"#000\"/>\n"
            "<text x=\"%d\" y=\"%d\">value</text>\n"
            "<text transform=\"translate(20 %d) rotate(-90)\">count</text>\n</svg>\n",
            LEFT, TOP, BOTTOM, RIGHT, (LEFT + RIGHT) / 2, HEIGHT - 12, (TOP + BOTTOM) / 2);
}

static bool finish_plot(step_t *self, source_t **result, fault_t *fault) {
    const plotter_t *plotter = (plotter_t *)self;
    axis_t across = {INFINITY, -INFINITY, LEFT, RIGHT};
    /* With a range of this much, the ticks are whole counts. */
    axis_t up = {0, MOST_TICKS / 2.0 + 1, BOTTOM, TOP};
    bool is_drawable = true;
    (void)result;
    for (const bin_t *bin = plotter->bins; bin < plotter->bins + plotter->count; bin++) {
        is_drawable &= bin->low <= bin->high && bin->count >= 0;
        across.low = fmin(across.low, bin->low);
        across.high = fmax(across.high, bin->high);
        up.high = fmax(up.high, bin->count);
    }
    if (!is_drawable || !isnormal(across.high - across.low) || !isfinite(up.high)) {
        return FAIL(fault, "a plot needs bins with finite, rising edges, and no negative count");
    }
    char *text;
    size_t length;
    FILE *stream = text_stream_open(&text, &length);
    put_plot(plotter, &across, &up, stream);
    text_stream_close(stream);
    const bool is_written = output_write(plotter->writing->output, text, length, fault);
    free(text);
    return is_written;
}

static void close_plotter(step_t *self) {
    free(((plotter_t *)self)->bins);
    free(self);
}

static bool is_histogram(const layout_t *layout) {
    static const char *const names[COLUMNS] = {"lo", "hi", "count"};
    bool is_so = layout->is_table && layout->field_count == COLUMNS;
    for (size_t i = 0; is_so && i < COLUMNS; i++) {
        is_so = strcmp(layout->fields[i].name, names[i]) == 0;
    }
    return is_so;
}

bool svg_write(const layout_t *layout, const writing_t *writing, step_t **step, fault_t *fault) {
    if (!is_histogram(layout)) {
        return FAIL(fault, "the result cannot be plotted: SVG takes a histogram, which is a table "
                           "of lo, hi and count");
    }
    plotter_t *plotter = allocate(1, sizeof *plotter);
    *plotter = (plotter_t){.step = {.collects = true,
                                    .apply = gather_bins,
                                    .finish = finish_plot,
                                    .close = close_plotter},
                           .layout = layout,
                           .writing = writing};
    *step = &plotter->step;
    return true;
}
