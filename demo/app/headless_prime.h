/* The variables with which Linux users send a program to another GPU. The drivers obey them for
 * windows, and not for EGL's devices. */
#ifndef WINNOW_DEMO_HEADLESS_PRIME_H
#define WINNOW_DEMO_HEADLESS_PRIME_H

#include <stdbool.h>
#include <stddef.h>

/* What is not known is empty. Two drivers may each list the same GPU. */
typedef struct prime_gpu {
    char tag[64]; /* pci-0000_01_00_0 */
    char ids[10]; /* 10de:2684 */
    bool drives_display;
    bool nvidia_driver;
} prime_gpu;

/* Asks the kernel about the GPU behind a file of /dev/dri, which may be NULL. */
prime_gpu prime_identify(const char *node);
bool prime_is_same(const prime_gpu *a, const prime_gpu *b);

/* LIBGL_ALWAYS_SOFTWARE. */
bool prime_wants_software(void);
/* Returns the name of the variable that asks for a GPU, or NULL. `*index` is then that GPU's first
 * place in the list, or `count` if it is not there. */
const char *prime_choose(const prime_gpu *gpus, size_t count, size_t *index);

#endif
