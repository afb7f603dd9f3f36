#include "common/parallel.h"

#include "common/system.h"

enum { SHARES = 4 };

typedef struct share {
    void (*work)(void *job, int row);
    void *job;
    int first, rows;
} share;

static void work_through(void *argument) {
    const share *mine = argument;
    for (int row = mine->first; row < mine->rows; row += SHARES)
        mine->work(mine->job, row);
}

/* A share that gets no thread of its own is done on the caller's. */
void demo_for_each_row(int rows, void (*work)(void *job, int row), void *job) {
    share shares[SHARES];
    demo_thread *threads[SHARES];
    for (int i = 0; i < SHARES; i++) {
        shares[i] = (share){work, job, i, rows};
        threads[i] = demo_thread_start(work_through, &shares[i]);
    }
    for (int i = 0; i < SHARES; i++) {
        if (threads[i])
            demo_thread_join(threads[i]);
        else
            work_through(&shares[i]);
    }
}
