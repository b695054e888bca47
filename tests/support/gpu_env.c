/* What gpu.sh runs. With no argument it exits with 0 if there is a Vulkan device, and with 1 if
 * not. With a board it prints the environment that gpu_use sets up, a variable to a line. */
#include "support/gpu.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

int main(int argc, char **argv) {
    if (argc < 2) {
        return gpu_available() ? EXIT_SUCCESS : EXIT_FAILURE;
    }
    static char *only_build[2];
    for (char **variable = environ; *variable != NULL; variable++) {
        if (strncmp(*variable, "PARRUN_BUILD=", strlen("PARRUN_BUILD=")) == 0) {
            only_build[0] = *variable;
        }
    }
    environ = only_build;
    gpu_use(argv[1]);
    for (char **variable = environ; *variable != NULL; variable++) {
        puts(*variable);
    }
    return EXIT_SUCCESS;
}
