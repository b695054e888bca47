/* Starting the library's own threads. */
#ifndef PARRUN_PORT_THREAD_H
#define PARRUN_PORT_THREAD_H

#include <pthread.h>
#include <signal.h>

/* musl's default of 128 KiB is too little for recursion and for GPU drivers. Only the pages that
 * a thread touches cost memory. */
#define PARRUN_DEFAULT_STACK_SIZE (2U << 20)

/* As pthread_create, but the thread inherits a full signal mask, so that it never takes a signal
 * that the application waits for. Faults stay deliverable: blocking them is undefined. */
static inline int parrun_thread_create(pthread_t *thread, const pthread_attr_t *attributes,
                                       void *(*run)(void *), void *argument) {
    sigset_t blocked;
    sigset_t previous;
    sigfillset(&blocked);
    sigdelset(&blocked, SIGSEGV);
    sigdelset(&blocked, SIGBUS);
    sigdelset(&blocked, SIGFPE);
    sigdelset(&blocked, SIGILL);
    pthread_sigmask(SIG_SETMASK, &blocked, &previous);
    const int error = pthread_create(thread, attributes, run, argument);
    pthread_sigmask(SIG_SETMASK, &previous, NULL);
    return error;
}

#endif
