/* The parrun-mpi command: parrun, with its inputs shared out among the ranks of an MPI job. */
#include "base/process.h"
#include "base/terminal.h"
#include "commands/command.h"
#include "follow.h"
#include "lead.h"
#include "letters.h"
#include "post.h"

#include <stdlib.h>

static host_share_t share;

static exit_status_t run_on_all_ranks(const options_t *options) {
    return lead_run(options, &share);
}

static exit_status_t lead(int count, char **arguments) {
    const exit_status_t status = command_line_run(count, arguments, run_on_all_ranks);
    for (unsigned rank = 1; rank < post_rank_count(); rank++) {
        letter_send_bare(rank, LETTER_DISMISSAL);
    }
    return status;
}

static exit_status_t take_part(int count, char **arguments) {
    share = host_share_find();
    letters_note_identity(count, arguments);
    if (post_own_rank() == COORDINATOR) {
        return lead(count, arguments);
    }
    follow(count, arguments, &share);
    return EXIT_DONE;
}

/* Only rank 0 has a status, so a launcher gives that however it combines them. */
int main(int count, char **arguments) {
    exit_status_t status = EXIT_DONE;
    process_prepare();
    /* Open MPI gives every rank a pseudo-terminal, wherever its output goes in the end. */
    if (getenv("OMPI_COMM_WORLD_RANK") != NULL) {
        terminal_distrust_stdout();
    }
    if (post_open()) {
        status = take_part(count, arguments);
    } else if (post_own_rank() == COORDINATOR) {
        report(NULL, "the MPI of one or more ranks was built without support for threads");
        status = EXIT_FAILED;
    }
    post_close();
    return (int)status;
}
