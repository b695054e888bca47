#include "options.h"

#include "identifier.h"

#include <getopt.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static const char help[] =
    "usage: parcc [OPTION...] SHADER [-o OUTPUT]\n"
    "Compiles a compute shader, in GLSL or SPIR-V, to a parrun kernel for the CPU and the GPU.\n"
    "\n"
    "  -o, --output FILE       the C file; its header goes beside it (default: NAME.c)\n"
    "      --shared            build a loadable kernel with $CC instead (default: NAME.so)\n"
    "      --name NAME         the prefix of the C names (default: from the shader's file name)\n"
    "  -D NAME[=VALUE]         define a macro\n"
    "  -U NAME                 undefine a macro\n"
    "  -I FOLDER               look there for included files\n"
    "  -c, --constant NAME=VALUE\n"
    "                          set a specialisation constant, by its name or its number\n"
    "      --cpu-only          leave out the SPIR-V\n"
    "      --gpu-only          leave out the C form of the kernel\n"
    "  -MD                     write the dependencies, for make, to OUTPUT with the suffix .d\n"
    "  -MF, --depfile FILE     write them to FILE\n"
    "  -h, --help              show this\n"
    "      --version           show the version\n";

enum {
    OPTION_SHARED = 256,
    OPTION_NAME,
    OPTION_CPU_ONLY,
    OPTION_GPU_ONLY,
    OPTION_DEPFILE,
    OPTION_VERSION
};

static const struct option long_options[] = {{"output", required_argument, NULL, 'o'},
                                             {"constant", required_argument, NULL, 'c'},
                                             {"shared", no_argument, NULL, OPTION_SHARED},
                                             {"name", required_argument, NULL, OPTION_NAME},
                                             {"cpu-only", no_argument, NULL, OPTION_CPU_ONLY},
                                             {"gpu-only", no_argument, NULL, OPTION_GPU_ONLY},
                                             {"depfile", required_argument, NULL, OPTION_DEPFILE},
                                             {"help", no_argument, NULL, 'h'},
                                             {"version", no_argument, NULL, OPTION_VERSION},
                                             {NULL, 0, NULL, 0}};

static NORETURN void misuse(const char *problem) {
    if (problem != NULL) {
        fprintf(stderr, "parcc: %s\n", problem);
    }
    fputs("Try 'parcc --help'.\n", stderr);
    exit(2);
}

/* The C compilers' spellings. An empty name stands for the default. Phony targets, which -MP asks
 * for, are always written. */
static void take_dependency_option(options *chosen, int count, char **arguments) {
    if (optarg[0] == 'F' && (optarg[1] != '\0' || optind < count)) {
        chosen->depfile = optarg[1] != '\0' ? optarg + 1 : arguments[optind++];
    } else if (strcmp(optarg, "D") == 0 || strcmp(optarg, "MD") == 0) {
        chosen->depfile = chosen->depfile != NULL ? chosen->depfile : "";
    } else if (strcmp(optarg, "P") != 0) {
        misuse(format("-M%s is neither -MD nor -MF FILE", optarg));
    }
}

static void take_option(options *chosen, int option) {
    switch (option) {
    case 'o':
        chosen->output = optarg;
        break;
    case 'D':
    case 'U':
    case 'I':
        APPEND(chosen->preprocessor, format("-%c%s", option, optarg));
        break;
    case 'c':
        if (strchr(optarg, '=') == NULL) {
            misuse(format("--constant takes NAME=VALUE, not '%s'", optarg));
        }
        APPEND(chosen->constants, optarg);
        break;
    case OPTION_SHARED:
        chosen->shared = true;
        break;
    case OPTION_NAME:
        chosen->name = optarg;
        break;
    case OPTION_CPU_ONLY:
        chosen->gpu = false;
        break;
    case OPTION_GPU_ONLY:
        chosen->cpu = false;
        break;
    case OPTION_DEPFILE:
        chosen->depfile = optarg;
        break;
    case 'h':
        fputs(help, stdout);
        exit(0);
    case OPTION_VERSION:
        puts("parcc " PACKAGE_VERSION);
        exit(0);
    default:
        misuse(NULL);
    }
}

static bool same_file(const char *a, const char *b) {
    struct stat first;
    struct stat second;
    if (a == NULL || b == NULL) {
        return false;
    }
    return strcmp(a, b) == 0 || (stat(a, &first) == 0 && stat(b, &second) == 0 &&
                                 first.st_dev == second.st_dev && first.st_ino == second.st_ino);
}

static void name_files(options *chosen) {
    const char *stem = without_extension(base_name(chosen->input));
    stem = ends_with(stem, ".comp") ? without_extension(stem) : stem;
    if (chosen->name == NULL) {
        chosen->name = identifier_from(stem);
    } else if (strcmp(chosen->name, identifier_from(chosen->name)) != 0) {
        misuse(format("--name takes a C identifier, not '%s'", chosen->name));
    }
    if (chosen->output == NULL) {
        chosen->output = format("%s.%s", stem, chosen->shared ? "so" : "c");
    }
    if (!chosen->shared) {
        chosen->header = format("%s.h", without_extension(chosen->output));
        if (strpbrk(base_name(chosen->header), "\"\\\n") != NULL) {
            misuse("C cannot include a header whose name has a quote, a backslash or a new line");
        }
    }
    if (chosen->depfile != NULL && *chosen->depfile == '\0') {
        chosen->depfile = format("%s.d", without_extension(chosen->output));
    }
    const char *files[] = {chosen->input, chosen->output, chosen->header, chosen->depfile};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        for (size_t j = 0; j < i; j++) {
            if (same_file(files[i], files[j])) {
                misuse(format("%s would be overwritten: choose another output", files[j]));
            }
        }
    }
}

options parse_options(int count, char **arguments) {
    options chosen = {.cpu = true, .gpu = true};
    int option = 0;
    while ((option = getopt_long(count, arguments, "o:D:U:I:c:M:h", long_options, NULL)) != -1) {
        if (option == 'M') {
            take_dependency_option(&chosen, count, arguments);
        } else {
            take_option(&chosen, option);
        }
    }
    if (count - optind != 1) {
        misuse(optind == count ? "no shader was named" : "name one shader at a time");
    }
    if (!chosen.cpu && !chosen.gpu) {
        misuse("--cpu-only and --gpu-only exclude each other");
    }
    chosen.input = arguments[optind];
    name_files(&chosen);
    return chosen;
}
