#include "base/machine.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

enum {
    /* The standard streams, records, and what libraries and drivers open. */
    OTHER_FILES = 32,
    /* The input, its output, and a file that a stage names. */
    FILES_OF_AN_INPUT = 3
};

/* Lowers `*bytes` to the number in a file, which may be missing or say "max". */
static void lower_to_file(const char *path, uint64_t *bytes) {
    FILE *file = fopen(path, "re");
    if (file == NULL) {
        return;
    }
    char text[32];
    const uint64_t stated = fgets(text, sizeof text, file) != NULL ? strtoull(text, NULL, 10) : 0;
    if (stated != 0 && stated < *bytes) {
        *bytes = stated;
    }
    fclose(file);
}

/* A group's ancestors bind it too, and a container sees its own group at the mount point. */
static void lower_to_lineage(const char *mount, char *group, const char *name, uint64_t *bytes) {
    for (char *end = group + strlen(group); end != NULL; end = strrchr(group, '/')) {
        char path[PATH_MAX];
        *end = '\0';
        if (snprintf(path, sizeof path, "%s%s/%s", mount, group, name) < (int)sizeof path) {
            lower_to_file(path, bytes);
        }
    }
}

uint64_t machine_memory(void) {
    uint64_t bytes = (uint64_t)sysconf(_SC_PHYS_PAGES) * (uint64_t)sysconf(_SC_PAGESIZE);
    FILE *groups = fopen("/proc/self/cgroup", "re");
    if (groups == NULL) {
        return bytes;
    }
    /* Each line is ID:CONTROLLERS:PATH, with no controllers for version 2. */
    for (char line[PATH_MAX]; fgets(line, sizeof line, groups) != NULL;) {
        char *rest = line;
        strsep(&rest, ":");
        const char *controllers = strsep(&rest, ":");
        char *group = strsep(&rest, "\n");
        if (group != NULL && controllers[0] == '\0') {
            lower_to_lineage("/sys/fs/cgroup", group, "memory.max", &bytes);
        } else if (group != NULL && strcmp(controllers, "memory") == 0) {
            lower_to_lineage("/sys/fs/cgroup/memory", group, "memory.limit_in_bytes", &bytes);
        }
    }
    fclose(groups);
    return bytes;
}

size_t machine_openable(size_t inputs) {
    struct rlimit files;
    if (getrlimit(RLIMIT_NOFILE, &files) != 0) {
        return inputs;
    }
    const uint64_t spare = files.rlim_cur > OTHER_FILES ? files.rlim_cur - OTHER_FILES : 0;
    const uint64_t most = spare / FILES_OF_AN_INPUT;
    return inputs <= most ? inputs : most > 0 ? (size_t)most : 1;
}
