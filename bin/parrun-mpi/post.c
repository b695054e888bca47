#include "post.h"

#include "base/clock.h"
#include "base/memory.h"

#include <mpi.h>
#include <pthread.h>

/* The analyser does not know that MPI_Test ends a request.
 * NOLINTBEGIN(clang-analyzer-optin.mpi.MPI-Checker) */

enum {
    /* MPI counts in ints, so a bundle of any size travels in frames. */
    FRAME_BYTES = 1 << 20,
    FIRST_NAP_NS = 100000,
    LONGEST_ALERT_NAP_NS = 1000000,
    LONGEST_NAP_NS = 8000000,
    NAP_WITHIN_BUNDLE_NS = 10000
};

enum {
    TAG_FRAME,
    TAG_LAST_FRAME
};

/* All the letters for one rank that left together, each after its sender. */
typedef struct bundle {
    struct bundle *next;
    parcel_t letters;
    int frame_count;
    MPI_Request frames[];
} bundle_t;

static struct {
    unsigned own_rank, rank_count;

    pthread_mutex_t lock;
    pthread_cond_t urged;
    parcel_t *outboxes;   /* for each rank */
    unsigned *addressees; /* the ranks whose outboxes are not empty */
    unsigned addressee_count;
    unsigned alerts; /* atomic */

    /* The main thread's. */
    bundle_t *leaving;
    parcel_t inbox;
    span_t unread;
} post = {.lock = PTHREAD_MUTEX_INITIALIZER};

bool post_open(void) {
    int thread_level, rank, count;
    MPI_Init_thread(NULL, NULL, MPI_THREAD_FUNNELED, &thread_level);
    /* No call's result is looked at, and since MPI 4 a launcher may choose another handler. */
    MPI_Comm_set_errhandler(MPI_COMM_WORLD, MPI_ERRORS_ARE_FATAL);
    MPI_Comm_set_errhandler(MPI_COMM_SELF, MPI_ERRORS_ARE_FATAL);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &count);
    post.own_rank = (unsigned)rank;
    post.rank_count = (unsigned)count;
    post.outboxes = allocate(post.rank_count, sizeof *post.outboxes);
    post.addressees = allocate(post.rank_count, sizeof *post.addressees);

    pthread_condattr_t on_our_clock;
    pthread_condattr_init(&on_our_clock);
    pthread_condattr_setclock(&on_our_clock, CLOCK_MONOTONIC);
    pthread_cond_init(&post.urged, &on_our_clock);
    pthread_condattr_destroy(&on_our_clock);

    /* A rank that left alone would keep the others waiting. */
    int own = thread_level >= MPI_THREAD_FUNNELED, all;
    MPI_Allreduce(&own, &all, 1, MPI_INT, MPI_LAND, MPI_COMM_WORLD);
    return all;
}

unsigned post_own_rank(void) {
    return post.own_rank;
}

unsigned post_rank_count(void) {
    return post.rank_count;
}

void post_send(unsigned rank, span_t letter, bool is_urgent) {
    pthread_mutex_lock(&post.lock);
    parcel_t *outbox = &post.outboxes[rank];
    if (outbox->size == 0) {
        post.addressees[post.addressee_count++] = rank;
    }
    parcel_put_number(outbox, post.own_rank);
    parcel_put_span(outbox, letter);
    pthread_mutex_unlock(&post.lock);
    if (is_urgent) {
        pthread_cond_signal(&post.urged);
    }
}

void post_start_alert(void) {
    __atomic_add_fetch(&post.alerts, 1, __ATOMIC_RELAXED);
}

void post_end_alert(void) {
    __atomic_sub_fetch(&post.alerts, 1, __ATOMIC_RELAXED);
}

static void dispatch(unsigned rank, parcel_t letters) {
    const size_t count = (letters.size + FRAME_BYTES - 1) / FRAME_BYTES;
    bundle_t *bundle = allocate(1, sizeof *bundle + count * sizeof(MPI_Request));
    bundle->next = post.leaving;
    bundle->letters = letters;
    bundle->frame_count = (int)count;
    post.leaving = bundle;
    for (size_t i = 0; i < count; i++) {
        const bool is_last = i + 1 == count;
        const size_t start = i * FRAME_BYTES;
        MPI_Isend(letters.data + start, is_last ? (int)(letters.size - start) : FRAME_BYTES,
                  MPI_BYTE, (int)rank, is_last ? TAG_LAST_FRAME : TAG_FRAME, MPI_COMM_WORLD,
                  &bundle->frames[i]);
    }
}

/* Whether anything went to another rank. */
static bool empty_outboxes(void) {
    pthread_mutex_lock(&post.lock);
    bool has_sent = false;
    for (unsigned i = 0; i < post.addressee_count; i++) {
        const unsigned rank = post.addressees[i];
        if (rank == post.own_rank) {
            parcel_free(&post.inbox);
            post.inbox = post.outboxes[rank];
        } else {
            dispatch(rank, post.outboxes[rank]);
            has_sent = true;
        }
        post.outboxes[rank] = (parcel_t){.data = NULL};
    }
    post.addressee_count = 0;
    pthread_mutex_unlock(&post.lock);
    return has_sent;
}

static void free_arrived_bundles(void) {
    for (bundle_t **link = &post.leaving; *link != NULL;) {
        bundle_t *bundle = *link;
        int has_arrived = true;
        for (int i = 0; has_arrived && i < bundle->frame_count; i++) {
            MPI_Test(&bundle->frames[i], &has_arrived, MPI_STATUS_IGNORE);
        }
        if (has_arrived) {
            *link = bundle->next;
            parcel_free(&bundle->letters);
            free(bundle);
        } else {
            link = &bundle->next;
        }
    }
}

static void nap_briefly(void) {
    nanosleep(&(struct timespec){.tv_nsec = NAP_WITHIN_BUNDLE_NS}, NULL);
}

/* One look may only make MPI fetch what a second will find. */
static bool find_frame(int sender, MPI_Status *frame) {
    int is_found = false;
    for (int looks = 0; looks < 2 && !is_found; looks++) {
        MPI_Iprobe(sender, MPI_ANY_TAG, MPI_COMM_WORLD, &is_found, frame);
    }
    return is_found;
}

static void receive_frame(const MPI_Status *frame) {
    int size, has_arrived;
    MPI_Request request;
    MPI_Get_count(frame, MPI_BYTE, &size);
    MPI_Irecv(parcel_extend(&post.inbox, (size_t)size), size, MPI_BYTE, frame->MPI_SOURCE,
              frame->MPI_TAG, MPI_COMM_WORLD, &request);
    while (MPI_Test(&request, &has_arrived, MPI_STATUS_IGNORE), !has_arrived) {
        nap_briefly();
    }
}

static void receive_any_bundle(void) {
    MPI_Status frame;
    if (!find_frame(MPI_ANY_SOURCE, &frame)) {
        return;
    }
    const int sender = frame.MPI_SOURCE;
    receive_frame(&frame);
    while (frame.MPI_TAG != TAG_LAST_FRAME) {
        while (!find_frame(sender, &frame)) {
            nap_briefly();
        }
        receive_frame(&frame);
    }
}

static void nap_until_urged(uint64_t nap_ns) {
    const uint64_t end_ns = now_ns() + nap_ns;
    const struct timespec end = {(time_t)(end_ns / 1000000000), (long)(end_ns % 1000000000)};
    pthread_mutex_lock(&post.lock);
    if (post.addressee_count == 0) {
        pthread_cond_timedwait(&post.urged, &post.lock, &end);
    }
    pthread_mutex_unlock(&post.lock);
}

/* A reply tends to come soon or late, so after a send the naps start short and grow. A large bundle
 * that is leaving may need its sender's help. */
static uint64_t next_nap(uint64_t nap_ns) {
    const bool is_alert =
        post.leaving != NULL || __atomic_load_n(&post.alerts, __ATOMIC_RELAXED) > 0;
    const uint64_t longest_ns = is_alert ? LONGEST_ALERT_NAP_NS : LONGEST_NAP_NS;
    return 2 * nap_ns < longest_ns ? 2 * nap_ns : longest_ns;
}

static void fill_inbox(void) {
    post.inbox.size = 0;
    for (uint64_t nap_ns = next_nap(LONGEST_NAP_NS);; nap_ns = next_nap(nap_ns)) {
        nap_ns = empty_outboxes() ? FIRST_NAP_NS : nap_ns;
        free_arrived_bundles();
        receive_any_bundle();
        if (post.inbox.size > 0) {
            break;
        }
        nap_until_urged(nap_ns);
    }
    post.unread = parcel_contents(&post.inbox);
}

unsigned post_receive(span_t *letter) {
    if (post.unread.length == 0) {
        fill_inbox();
    }
    const unsigned sender = (unsigned)parcel_take_number(&post.unread);
    *letter = parcel_take_span(&post.unread);
    return sender;
}

void post_close(void) {
    empty_outboxes();
    while (free_arrived_bundles(), post.leaving != NULL) {
        nap_briefly();
    }
    MPI_Finalize();
    pthread_cond_destroy(&post.urged);
    parcel_free(&post.inbox);
    free(post.addressees);
    free(post.outboxes);
}

/* NOLINTEND(clang-analyzer-optin.mpi.MPI-Checker) */
