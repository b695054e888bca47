/* A worker that had to ask for each input would stand idle until the reply came, so it gets a
 * stock. But an input in stock may wait behind a slow one while other workers have nothing, so
 * stocks hold little work, and dwindle to nothing towards the end. */
#include "dealer.h"

#include "base/memory.h"

enum {
    /* A stock of small inputs must outlast a reply, for which two main threads each wait for a
     * busy processor. Both are for each unit of width. */
    STOCK_INPUTS = 64,
    STOCK_BYTES = 16 << 20,
    /* No more than this part of what is left lies in stock. */
    STOCK_DIVISOR = 4
};

/* What a rank has been dealt and has not yet computed. */
typedef struct hand {
    uint64_t width; /* the small inputs that it has under way at once */
    uint64_t load;  /* in small inputs; one that runs alone counts as the whole width */
    uint64_t bytes;
    bool is_in_line;
} hand_t;

static void line_up(dealer_t *dealer, unsigned rank) {
    hand_t *hand = &dealer->hands[rank];
    if (!hand->is_in_line && hand->width > 0) {
        hand->is_in_line = true;
        dealer->line[(dealer->line_start + dealer->line_length++) % dealer->rank_count] = rank;
    }
}

static unsigned first_in_line(dealer_t *dealer) {
    const unsigned rank = dealer->line[dealer->line_start];
    dealer->line_start = (dealer->line_start + 1) % dealer->rank_count;
    dealer->line_length--;
    dealer->hands[rank].is_in_line = false;
    return rank;
}

void dealer_open(dealer_t *dealer, const batch_t *batch, size_t first, const uint32_t *threads,
                 unsigned rank_count) {
    *dealer = (dealer_t){.batch = batch,
                         .next = first,
                         .hands = allocate(rank_count, sizeof(hand_t)),
                         .rank_count = rank_count,
                         .line = allocate(rank_count, sizeof(unsigned))};
    for (unsigned rank = 0; rank < rank_count; rank++) {
        dealer->hands[rank].width = threads[rank] == 1 ? 1 : 2 * (uint64_t)threads[rank];
        dealer->total_width += dealer->hands[rank].width;
        line_up(dealer, rank);
    }
}

void dealer_close(dealer_t *dealer) {
    free(dealer->hands);
    free(dealer->line);
}

static task_t task_at(const dealer_t *dealer, size_t index) {
    const batch_t *batch = dealer->batch;
    return batch->options->merges ? task_of_input(batch, index, dealer->total_width)
                                  : task_of_result(batch, index, dealer->total_width);
}

static uint64_t load_of(const hand_t *hand, const task_t *task) {
    return task->runs_alone ? hand->width : 1;
}

static bool has_room(const dealer_t *dealer, const hand_t *hand) {
    const uint64_t left = dealer->batch->inputs.count - dealer->next;
    const uint64_t affordable = left / STOCK_DIVISOR / dealer->total_width;
    const uint64_t wanted = hand->bytes < STOCK_BYTES * hand->width ? STOCK_INPUTS : 1;
    return hand->load < hand->width * (1 + (affordable < wanted ? affordable : wanted));
}

static bool find_taker(dealer_t *dealer, unsigned *rank) {
    while (dealer->line_length > 0) {
        *rank = first_in_line(dealer);
        if (has_room(dealer, &dealer->hands[*rank])) {
            line_up(dealer, *rank);
            return true;
        }
    }
    return false;
}

bool dealer_deal(dealer_t *dealer, size_t delivered, unsigned *rank, task_t *task) {
    const inputs_t *inputs = &dealer->batch->inputs;
    if (dealer->next == inputs->count) {
        return false;
    }
    const entry_t *entry = &inputs->entries[dealer->next];
    /* A pipe after a bad input must stay unread: it may never end. */
    if (entry->is_stream && dealer->batch->options->fails_fast && delivered < dealer->next) {
        return false;
    }
    /* Stdin reaches rank 0 alone, and a pipe or a device is another on every host. */
    if (entry->is_stream) {
        *rank = COORDINATOR;
    } else if (!find_taker(dealer, rank)) {
        return false;
    }
    hand_t *hand = &dealer->hands[*rank];
    *task = task_at(dealer, dealer->next++);
    hand->load += load_of(hand, task);
    hand->bytes += entry->size;
    return true;
}

void dealer_settle(dealer_t *dealer, unsigned rank, size_t index) {
    hand_t *hand = &dealer->hands[rank];
    const task_t task = task_at(dealer, index);
    hand->load -= load_of(hand, &task);
    hand->bytes -= dealer->batch->inputs.entries[index].size;
    line_up(dealer, rank);
}
