/* The command on a cached .npy file against NumPy, each from its start to its exit.
 *
 * usage: whole_process PARRUN PYTHON PEER.py FILE.npy */
#include "bench/bench.h"

#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#define NAME "filter-sqrt-sum, 1 GB .npy, whole process"

typedef struct command {
    char *words[6];
    double answer;
    long resident_kib; /* the most in any run */
} command;

static void run_command(void *user) {
    command *self = user;
    int ends[2];
    pid_t child = 0;
    posix_spawn_file_actions_t actions;
    bench_require(pipe(ends) == 0 && posix_spawn_file_actions_init(&actions) == 0 &&
                      posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO) == 0 &&
                      posix_spawnp(&child, self->words[0], &actions, NULL, self->words, environ) ==
                          0,
                  self->words[0], "does not start");
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);

    int status = 0;
    struct rusage usage = {0};
    char printed[64] = {0};
    bench_require(wait4(child, &status, 0, &usage) == child && status == 0 &&
                      read(ends[0], printed, sizeof printed - 1) > 0,
                  self->words[0], "failed");
    close(ends[0]);
    self->answer = strtod(printed, NULL);
    self->resident_kib =
        usage.ru_maxrss > self->resident_kib ? usage.ru_maxrss : self->resident_kib;
}

int main(int argc, char **argv) {
    bench_require(argc == 5, "usage", "whole_process PARRUN PYTHON PEER.py FILE.npy");
    command ours = {.words = {argv[1], "filter x > 0.5 | map sqrt(x) | sum", argv[4]}};
    command peer = {.words = {argv[2], argv[3], "sum", argv[4]}};
    run_command(&ours);
    run_command(&peer);
    bench_require_same(NAME, ours.answer, peer.answer, 1e-6);
    const bench_side sides[] = {{"pthread", run_command, &ours}, {"NumPy", run_command, &peer}};
    bench_compare(NAME, sides, 2, (bench_method){5, 0, 0});
    fprintf(stderr, "%s: at most %.1f MiB resident\n", NAME, (double)ours.resident_kib / 1024);
    return 0;
}
