#include "query/program.h"

void parrun_pass_mark(const parrun_program *program, const parrun_pass *pass, uint8_t *needed) {
    memset(needed, 0, program->node_count);
    needed[pass->mask] = needed[pass->value] = needed[pass->imaginary] = 1;
    for (uint32_t id = program->node_count - 1; id > 0; id--) {
        if (needed[id]) {
            const parrun_node *node = &program->nodes[id];
            needed[node->a] = needed[node->b] = needed[node->c] = 1;
        }
    }
    needed[0] = 0;
}
