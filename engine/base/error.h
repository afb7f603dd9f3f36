/* Errors are values; their cause is a sentence kept for the calling thread. */
#ifndef WN_BASE_ERROR_H
#define WN_BASE_ERROR_H

#include <winnow/base.h>

/* Exported for Winnow's optional libraries alone, which ship in step with the core. */
#define WN_INTERNAL WN_API

#if defined(__MINGW32__)
#define WN_PRINTF(string, first) __attribute__((format(gnu_printf, string, first)))
#elif defined(__GNUC__)
#define WN_PRINTF(string, first) __attribute__((format(printf, string, first)))
#else
#define WN_PRINTF(string, first)
#endif

enum { WN_MESSAGE_SIZE = 1024 };

WN_INTERNAL void wn_error_set(const char *format, ...) WN_PRINTF(1, 2);
WN_INTERNAL void wn_error_prefix(const char *call);

/* `return WN_FAIL(WN_ERROR_LIMIT, "count (%u) is above %u", count, limit);` */
#define WN_FAIL(result, ...) (wn_error_set(__VA_ARGS__), (result))

#define WN_TRY(expression)                                                                         \
    do {                                                                                           \
        const wn_result wn_tried = (expression);                                                   \
        if (wn_tried != WN_OK) {                                                                   \
            return wn_tried;                                                                       \
        }                                                                                          \
    } while (0)

/* Refuses a bad argument: `WN_CHECK(radius >= 0, "radius (%g) is negative", radius);` */
#define WN_CHECK(condition, ...)                                                                   \
    do {                                                                                           \
        if (!(condition)) {                                                                        \
            return WN_FAIL(WN_ERROR_ARGUMENT, __VA_ARGS__);                                        \
        }                                                                                          \
    } while (0)

#define WN_CHECK_GIVEN(pointer) WN_CHECK((pointer) != NULL, "%s is NULL", #pointer)

/* Messages are written without the public call's name, which is put in front on the way out. */
static inline wn_result wn_named(const char *call, wn_result result) {
    if (result != WN_OK && result != WN_NOT_READY) {
        wn_error_prefix(call);
    }
    return result;
}

/* `return WN_NAMED(create_grid(desc, grid));` in a public function. */
#define WN_NAMED(result) wn_named(__func__, (result))

/* For a public function's first argument, without which it cannot begin. */
#define WN_REQUIRE(pointer) WN_CHECK((pointer) != NULL, "%s: %s is NULL", __func__, #pointer)

#endif
