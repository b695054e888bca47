/* Letters between ranks. Those from one rank to another, or to itself, arrive in order.
 *
 * Only the main thread calls MPI, so MPI_THREAD_FUNNELED is enough; and it naps between looks,
 * since MPI's own waits spin on a core that another thread needs. An error in MPI ends all ranks.
 */
#ifndef POST_H
#define POST_H

#include "base/parcel.h"

/* Starts MPI, on the main thread. False on all ranks if any one's cannot stand threads. Close it
 * even then. */
bool post_open(void);

/* Waits for the letters that are on their way out, and ends MPI. */
void post_close(void);

unsigned post_own_rank(void);
unsigned post_rank_count(void);

/* On any thread. The letter is copied, and leaves when the main thread next has nothing to read. If
 * it is urgent, that thread is woken. */
void post_send(unsigned rank, span_t letter, bool is_urgent);

/* On the main thread: waits for a letter, which lasts until the next call, and gives its sender. */
unsigned post_receive(span_t *letter);

/* On any thread: adds or takes away a reason to notice letters soon, which costs more naps. */
void post_start_alert(void);
void post_end_alert(void);

#endif
