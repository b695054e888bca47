/* The command with eight threads against itself with one, both confined to one processor.
 *
 * usage: one_core PARRUN FILE, where FILE is made and filled with f32 values. */
#include "bench/bench.h"

#include <sched.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#define NAME "one-core"
#define BLOCK 65536
#define BLOCKS 1024

typedef struct command {
    char *words[8];
    double answer;
} command;

static void run_command(void *user) {
    command *self = user;
    int ends[2];
    int status = 0;
    char printed[64] = {0};
    pid_t child = 0;
    posix_spawn_file_actions_t actions;
    bench_require(pipe(ends) == 0 && posix_spawn_file_actions_init(&actions) == 0 &&
                      posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO) == 0 &&
                      posix_spawn(&child, self->words[0], &actions, NULL, self->words, environ) ==
                          0,
                  self->words[0], "does not start");
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);
    bench_require(waitpid(child, &status, 0) == child && status == 0 &&
                      read(ends[0], printed, sizeof printed - 1) > 0,
                  self->words[0], "failed");
    close(ends[0]);
    self->answer = strtod(printed, NULL);
}

/* Returns the sum of the values' exponentials. */
static double make_input(const char *path) {
    static float values[BLOCK];
    double sum = 0;
    for (int i = 0; i < BLOCK; i++) {
        values[i] = (float)i / BLOCK;
        sum += exp((double)values[i]);
    }
    FILE *file = fopen(path, "wb");
    for (int i = 0; i < BLOCKS; i++) {
        bench_require(file != NULL && fwrite(values, sizeof values, 1, file) == 1, path,
                      "cannot be written");
    }
    bench_require(fclose(file) == 0, path, "cannot be written");
    return sum * BLOCKS;
}

int main(int argc, char **argv) {
    bench_require(argc == 3, "usage", "one_core PARRUN FILE");
    const double expected = make_input(argv[2]);
    cpu_set_t one;
    CPU_ZERO(&one);
    CPU_SET((size_t)sched_getcpu(), &one);
    bench_require(sched_setaffinity(0, sizeof one, &one) == 0, NAME,
                  "cannot keep to one processor");
    command eight = {.words = {argv[1], "-j", "8", "--type", "f32", "map exp(x) | sum", argv[2]}};
    command single = eight;
    single.words[2] = "1";
    const bench_side sides[] = {{"pthread", run_command, &eight},
                                {"parrun -j 1", run_command, &single}};
    bench_compare(NAME, sides, 2, (bench_method){9, 0, 0});
    bench_require_same(NAME, eight.answer, expected, 1e-5);
    bench_require_same(NAME, single.answer, expected, 1e-5);
    return 0;
}
