/* parcc: compiles a compute shader to a parrun kernel. passes.h lists the back end's passes. */
#include "front.h"
#include "output.h"
#include "workspace.h"

static const char *escaped_for_make(const char *path) {
    return replace_all(replace_all(replace_all(path, "$", "$$"), "#", "\\#"), " ", "\\ ");
}

/* Each included file is a target too, so that make goes on when one has been removed. */
static void write_dependencies(const options *chosen, strings sources) {
    FILE *out = create_file(draft_path(chosen->depfile));
    fputs(escaped_for_make(chosen->output), out);
    if (chosen->header != NULL) {
        fprintf(out, " %s", escaped_for_make(chosen->header));
    }
    fputc(':', out);
    for (uint32_t i = 0; i < sources.count; i++) {
        fprintf(out, " %s", escaped_for_make(sources.items[i]));
    }
    fputc('\n', out);
    for (uint32_t i = 1; i < sources.count; i++) {
        fprintf(out, "%s:\n", escaped_for_make(sources.items[i]));
    }
    close_file(out, chosen->depfile);
}

int main(int count, char **arguments) {
    const options chosen = parse_options(count, arguments);
    strings sources = {0};
    const interface *shader = read_interface(read_shader(&chosen, &sources));
    const char *source = chosen.shared ? temporary_path("kernel.c") : draft_path(chosen.output);
    FILE *out = create_file(source);
    write_source(out, &chosen, shader);
    close_file(out, chosen.output);
    if (chosen.shared) {
        build_shared(source, draft_path(chosen.output));
    } else {
        out = create_file(draft_path(chosen.header));
        write_header(out, &chosen, shader);
        close_file(out, chosen.header);
    }
    if (chosen.depfile != NULL) {
        write_dependencies(&chosen, sources);
    }
    publish_outputs();
    return 0;
}
