/* What stands for the backend in a build without Vulkan. */
#include <parrun/backend.h>
#include <stdio.h>

static parrun_status refuse(const parrun_services *services, void **state, char *message) {
    (void)services;
    *state = NULL;
    snprintf(message, PARRUN_MESSAGE_SIZE, "this build of parrun has no Vulkan support");
    return PARRUN_UNSUPPORTED;
}

const parrun_backend *parrun_backend_vulkan(void) {
    static const parrun_backend table = {.size = sizeof table,
                                         .version = PARRUN_BACKEND_VERSION,
                                         .code_form = PARRUN_FEATURE_SPIRV,
                                         .name = "vulkan",
                                         .open = refuse};
    return &table;
}
