/* A set's life, and the calls that change it from the CPU. Each checks all, makes room, and only
 * then changes anything. */
#include "lights/set.h"

#include "base/frustum.h"

#include <math.h>
#include <string.h>

_Static_assert(WN_LIGHT_NO_SHADOW == WN_LIGHT_RECORD_NO_SHADOW, "a record has a source's flags");

wn_context *wn_lights_context(const wn_lights *set) {
    return set->context;
}

uint64_t wn_lights_serial(const wn_lights *set) {
    return set->serial;
}

wn_range wn_lights_records(const wn_lights *set) {
    const size_t size = wn_lights_extent(set) * sizeof(wn_light_record);
    return size > 0 ? wn_part(set->records, 0, size) : (wn_range){0};
}

uint32_t wn_lights_extent(const wn_lights *set) {
    return set->indices.pool.count;
}

/* For indices below `end`. */
static wn_result make_room(wn_lights *set, size_t end) {
    wn_context *context = set->context;
    const size_t most =
        WN_MIN((size_t)WN_MAX_LIGHTS, context->limits.binding_size / sizeof(wn_light_record));
    if (end > most) {
        return WN_FAIL(WN_ERROR_LIMIT, "the set would have %zu lights, and holds at most %zu", end,
                       most);
    }
    if (end == 0) {
        return WN_OK;
    }
    WN_TRY(WN_POOL_RESERVE(&context->heap, set->indices, end));
    const size_t size = wn_with_headroom(context, set->records, end * sizeof(wn_light_record));
    return wn_storage_grow(context, &set->records, size, "winnow lights");
}

static void destroy_set(wn_owned *owned) {
    wn_lights *set = (wn_lights *)owned;
    wn_context *context = set->context;
    wn_storage_destroy(context, &set->records);
    WN_ARRAY_FREE(&context->heap, set->edits);
    wn_pool_destroy(&context->heap, &set->indices.pool);
    wn_disown(owned);
    wn_free(&context->heap, set, sizeof *set);
}

typedef struct set_counter {
    wn_owned owned;
    wn_heap *heap;
    uint64_t sets;
} set_counter;

static void destroy_counter(wn_owned *owned) {
    set_counter *counter = (set_counter *)owned;
    wn_disown(owned);
    wn_free(counter->heap, counter, sizeof *counter);
}

static wn_result start(wn_lights *set, size_t expected) {
    wn_context *context = set->context;
    set_counter *counter = wn_context_module_state(context, sizeof *counter, destroy_counter);
    if (!counter) {
        return WN_ERROR_MEMORY;
    }
    counter->heap = &context->heap;
    set->serial = ++counter->sets;
    WN_TRY(make_room(set, expected));
    WN_TRY(wn_light_edits_compile(context));
    return wn_light_updates_compile(context);
}

static wn_result create_set(wn_context *context, const wn_lights_desc *desc, wn_lights **set) {
    WN_CHECK_GIVEN(set);
    wn_lights_desc checked;
    WN_TRY(WN_READ_DESC(desc, &checked));
    wn_lights *created = wn_allocate(&context->heap, sizeof *created);
    if (!created) {
        return WN_ERROR_MEMORY;
    }
    wn_own(&context->owned, &created->owned, destroy_set);
    created->context = context;
    const wn_result result = start(created, checked.expected_lights);
    if (result != WN_OK) {
        destroy_set(&created->owned);
        return result;
    }
    *set = created;
    return WN_OK;
}

wn_result wn_lights_create(wn_context *context, const wn_lights_desc *desc, wn_lights **set) {
    WN_REQUIRE(context);
    return WN_CALL(context, create_set(context, desc, set));
}

void wn_lights_destroy(wn_lights *set) {
    if (set) {
        destroy_set(&set->owned);
    }
}

/* Each of these says what is wrong with a value, or gives NULL. */

static const char *fault_of_position(const double position[3]) {
    for (int i = 0; i < 3; i++) {
        if (!(fabs(position[i]) <= FLT_MAX)) {
            return "the position must be finite, and within a float's range";
        }
    }
    return NULL;
}

static const char *fault_of_direction(const float direction[3]) {
    const float largest =
        fmaxf(fabsf(direction[0]), fmaxf(fabsf(direction[1]), fabsf(direction[2])));
    return wn_all_finite(direction, 3) && largest >= FLT_MIN
               ? NULL
               : "the direction must be finite, and not zero";
}

static const char *fault_of_color(const float color[3]) {
    return wn_all_finite(color, 3) && color[0] >= 0 && color[1] >= 0 && color[2] >= 0
               ? NULL
               : "the color must be finite, and not negative";
}

static const char *fault_of_source(const wn_light_source *source) {
    const float right_angle = 1.570797f; /* however the host rounded it */
    if (!(source->range >= 0 && source->range <= FLT_MAX)) {
        return "the range must be finite, and not negative";
    }
    if (!(source->inner_cone >= 0 && source->inner_cone <= source->outer_cone &&
          source->outer_cone <= right_angle)) {
        return "the cones must have 0 <= inner_cone <= outer_cone <= pi / 2, in radians";
    }
    if (source->flags & ~(uint32_t)WN_LIGHT_NO_SHADOW) {
        return "flags has unknown bits";
    }
    if (source->reserved[0] || source->reserved[1]) {
        return "reserved must be zero";
    }
    const char *fault = fault_of_position(source->position);
    fault = fault ? fault : fault_of_color(source->color);
    return fault || source->outer_cone == 0 ? fault : fault_of_direction(source->direction);
}

static wn_result check_sources(size_t count, const wn_light_source *sources) {
    WN_CHECK(sources || count == 0, "sources is NULL");
    for (size_t i = 0; i < count; i++) {
        const char *fault = fault_of_source(&sources[i]);
        WN_CHECK(!fault, "sources[%zu]: %s", i, fault);
        const float *color = sources[i].color;
        WN_CHECK(sources[i].range > 0 || color[0] + color[1] + color[2] == 0,
                 "sources[%zu]: the range must be above 0, unless the color is black", i);
    }
    return WN_OK;
}

/* WN_LIGHT_ADDED for an index that is not taken. */
static uint32_t state_of(const wn_lights *set, uint32_t index) {
    const wn_pool *pool = &set->indices.pool;
    const bool taken = index < pool->count && !wn_pool_is_free(pool, index);
    return taken ? set->indices.items[index].entry.state : WN_LIGHT_ADDED;
}

static wn_result check_handles(const wn_lights *set, size_t count, const wn_light *lights) {
    WN_CHECK(lights || count == 0, "lights is NULL");
    const wn_pool *pool = &set->indices.pool;
    for (size_t i = 0; i < count; i++) {
        const wn_light light = lights[i];
        if (!wn_pool_is_live(pool, light.index, light.generation) ||
            set->indices.items[light.index].entry.state != WN_LIGHT_ADDED) {
            const bool issued = wn_pool_was_issued(pool, light.index, light.generation);
            WN_CHECK(issued || state_of(set, light.index) < WN_LIGHT_RESERVED,
                     "lights[%zu] is reserved: only wn_lights_update_gpu changes it", i);
            return WN_FAIL(WN_ERROR_STALE_HANDLE, "lights[%zu] was %s", i,
                           issued ? "removed" : "never added to this set");
        }
    }
    return WN_OK;
}

static void write_source(wn_lights *set, uint32_t index, uint32_t generation,
                         const wn_light_source *source) {
    wn_light_record *record = wn_light_edit_of(set, index, WN_LIGHT_WHOLE);
    *record = (wn_light_record){.position[3] = source->range,
                                .inner_cone = source->inner_cone,
                                .outer_cone = source->outer_cone,
                                .flags = source->flags,
                                .generation = generation};
    wn_split_position(source->position, record->position, record->remainder);
    memcpy(record->color, source->color, sizeof source->color);
    memcpy(record->direction, source->direction, sizeof source->direction);
}

static void free_index(wn_lights *set, uint32_t index) {
    *wn_light_edit_of(set, index, WN_LIGHT_WHOLE) = (wn_light_record){0};
    wn_pool_release(&set->indices.pool, index);
}

static wn_result add(wn_lights *set, size_t count, const wn_light_source *sources,
                     wn_light *lights) {
    wn_pool *pool = &set->indices.pool;
    if (count > WN_MAX_LIGHTS) {
        return WN_FAIL(WN_ERROR_LIMIT, "count (%zu) is above %d", count, WN_MAX_LIGHTS);
    }
    WN_TRY(check_sources(count, sources));
    WN_TRY(make_room(set, wn_pool_taken_count(pool) + count));
    WN_TRY(wn_light_edits_make_room(set, count));
    for (size_t i = 0; i < count; i++) {
        const uint32_t index = wn_pool_take(pool);
        const wn_light light = {index, set->indices.items[index].entry.generation};
        write_source(set, index, light.generation, &sources[i]);
        if (lights) {
            lights[i] = light;
        }
    }
    return WN_OK;
}

wn_result wn_lights_add(wn_lights *set, size_t count, const wn_light_source *sources,
                        wn_light *lights) {
    WN_REQUIRE(set);
    return WN_CALL(set->context, add(set, count, sources, lights));
}

static wn_result update(wn_lights *set, size_t count, const wn_light *lights,
                        const wn_light_source *sources) {
    WN_TRY(check_handles(set, count, lights));
    WN_TRY(check_sources(count, sources));
    WN_TRY(wn_light_edits_make_room(set, count));
    for (size_t i = 0; i < count; i++) {
        write_source(set, lights[i].index, lights[i].generation, &sources[i]);
    }
    return WN_OK;
}

wn_result wn_lights_update(wn_lights *set, size_t count, const wn_light *lights,
                           const wn_light_source *sources) {
    WN_REQUIRE(set);
    return WN_NAMED(update(set, count, lights, sources));
}

/* One field of many lights, in the host's memory, where it need not be aligned. */
typedef struct field_array {
    const char *name;
    uint32_t field;
    const void *items;
    size_t item_size, stride;
} field_array;

typedef union field_value {
    double position[3];
    float floats[3];
} field_value;

static field_value value_at(field_array array, size_t i) {
    field_value value = {0};
    const size_t stride = array.stride ? array.stride : array.item_size;
    memcpy(&value, (const char *)array.items + i * stride, array.item_size);
    if (array.field == WN_LIGHT_POSITION && array.item_size == sizeof value.floats) {
        return (field_value){.position = {value.floats[0], value.floats[1], value.floats[2]}};
    }
    return value;
}

static wn_result check_field(field_array array, size_t count) {
    WN_CHECK(array.items || count == 0, "%s is NULL", array.name);
    WN_CHECK(array.stride == 0 || array.stride >= array.item_size,
             "stride (%zu) is below an item's %zu bytes", array.stride, array.item_size);
    for (size_t i = 0; i < count; i++) {
        const field_value value = value_at(array, i);
        const char *fault = array.field == WN_LIGHT_POSITION ? fault_of_position(value.position)
                            : array.field == WN_LIGHT_COLOR  ? fault_of_color(value.floats)
                                                             : fault_of_direction(value.floats);
        WN_CHECK(!fault, "%s[%zu]: %s", array.name, i, fault);
    }
    return WN_OK;
}

static wn_result set_field(wn_lights *set, size_t count, const wn_light *lights,
                           field_array array) {
    WN_TRY(check_handles(set, count, lights));
    WN_TRY(check_field(array, count));
    WN_TRY(wn_light_edits_make_room(set, count));
    for (size_t i = 0; i < count; i++) {
        const field_value value = value_at(array, i);
        wn_light_record *record = wn_light_edit_of(set, lights[i].index, array.field);
        if (array.field == WN_LIGHT_POSITION) {
            wn_split_position(value.position, record->position, record->remainder);
        } else {
            memcpy(array.field == WN_LIGHT_COLOR ? record->color : record->direction, value.floats,
                   sizeof value.floats);
        }
    }
    return WN_OK;
}

wn_result wn_lights_move(wn_lights *set, size_t count, const wn_light *lights,
                         const float *positions, size_t stride) {
    WN_REQUIRE(set);
    const field_array array = {"positions", WN_LIGHT_POSITION, positions, sizeof(float[3]), stride};
    return WN_NAMED(set_field(set, count, lights, array));
}

wn_result wn_lights_move_double(wn_lights *set, size_t count, const wn_light *lights,
                                const double *positions, size_t stride) {
    WN_REQUIRE(set);
    const field_array array = {"positions", WN_LIGHT_POSITION, positions, sizeof(double[3]),
                               stride};
    return WN_NAMED(set_field(set, count, lights, array));
}

wn_result wn_lights_aim(wn_lights *set, size_t count, const wn_light *lights,
                        const float *directions, size_t stride) {
    WN_REQUIRE(set);
    const field_array array = {"directions", WN_LIGHT_DIRECTION, directions, sizeof(float[3]),
                               stride};
    return WN_NAMED(set_field(set, count, lights, array));
}

wn_result wn_lights_set_colors(wn_lights *set, size_t count, const wn_light *lights,
                               const float *colors, size_t stride) {
    WN_REQUIRE(set);
    const field_array array = {"colors", WN_LIGHT_COLOR, colors, sizeof(float[3]), stride};
    return WN_NAMED(set_field(set, count, lights, array));
}

static wn_result check_distinct(wn_lights *set, size_t count, const wn_light *lights) {
    wn_light_entry *items = set->indices.items;
    size_t marked = 0;
    for (; marked < count && items[lights[marked].index].entry.state == WN_LIGHT_ADDED; marked++) {
        items[lights[marked].index].entry.state = WN_LIGHT_LEAVING;
    }
    for (size_t i = 0; i < marked; i++) {
        items[lights[i].index].entry.state = WN_LIGHT_ADDED;
    }
    WN_CHECK(marked == count, "lights[%zu] comes twice", marked);
    return WN_OK;
}

static wn_result remove_lights(wn_lights *set, size_t count, const wn_light *lights) {
    WN_TRY(check_handles(set, count, lights));
    WN_TRY(check_distinct(set, count, lights));
    WN_TRY(wn_light_edits_make_room(set, count));
    for (size_t i = 0; i < count; i++) {
        free_index(set, lights[i].index);
    }
    return WN_OK;
}

wn_result wn_lights_remove(wn_lights *set, size_t count, const wn_light *lights) {
    WN_REQUIRE(set);
    return WN_NAMED(remove_lights(set, count, lights));
}

static wn_result reserve(wn_lights *set, uint32_t count, const wn_light_source *source,
                         uint32_t *first_index) {
    WN_CHECK_GIVEN(first_index);
    WN_CHECK(count > 0, "count is 0");
    const wn_light_source initial = source ? *source : (wn_light_source){0};
    const char *fault = fault_of_source(&initial);
    WN_CHECK(!fault, "source: %s", fault);
    wn_pool *pool = &set->indices.pool;
    const uint32_t first = count > WN_MAX_LIGHTS ? 0 : wn_pool_find_range(pool, count);
    WN_TRY(make_room(set, (size_t)first + count));
    WN_TRY(wn_light_edits_make_room(set, count));

    /* These have no handles. Their generation only tells them from the lights that came before. */
    const uint32_t generation = 0x80000000u | set->reservations++;
    wn_pool_take_range(pool, first, count);
    for (uint32_t index = first; index < first + count; index++) {
        set->indices.items[index].entry.state = WN_LIGHT_RESERVED + (index == first ? count : 0);
        write_source(set, index, generation, &initial);
    }
    *first_index = first;
    return WN_OK;
}

wn_result wn_lights_reserve(wn_lights *set, uint32_t count, const wn_light_source *source,
                            uint32_t *first_index) {
    WN_REQUIRE(set);
    return WN_CALL(set->context, reserve(set, count, source, first_index));
}

static wn_result release(wn_lights *set, uint32_t first) {
    const uint32_t state = state_of(set, first);
    WN_CHECK(state > WN_LIGHT_RESERVED, "no reservation starts at first_index (%u)", first);
    const uint32_t count = state - WN_LIGHT_RESERVED;
    WN_TRY(wn_light_edits_make_room(set, count));
    for (uint32_t i = count; i > 0; i--) {
        free_index(set, first + i - 1);
    }
    return WN_OK;
}

wn_result wn_lights_release(wn_lights *set, uint32_t first_index) {
    WN_REQUIRE(set);
    return WN_NAMED(release(set, first_index));
}
