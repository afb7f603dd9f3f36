#version 450
// Applies the changes that a host's kernel wrote, reading its arrays where they lie if bindings allow.
#include "gpu/dispatch.glsl"
#include "scene/wide_params.glsl"

layout(local_size_x = 64) in;

layout(std140, binding = 0) uniform Params { wn_update_params params; };
// The permits, a bit for each object that a thread has claimed, and any arrays that were gathered.
layout(std430, binding = 0) buffer Scratch { uint scratch[]; };
layout(std430, binding = 1) buffer Clusters {
    wn_ordering ordering;
    wn_cluster clusters[];
};
layout(std430, binding = 2) buffer Tags { wn_wide_uvec2 tags[]; };
layout(std430, binding = 3) readonly buffer Models { wn_model_record models[]; };
layout(std430, binding = 4) buffer Identities { wn_identity identities[]; };
#define WN_RECORDS_BINDING 5
#ifdef PAGED
#define transforms scratch
#define fields scratch
#else
layout(std430, binding = 6) readonly buffer Transforms { uint transforms[]; };
layout(std430, binding = 7) readonly buffer Fields { uint fields[]; };
#endif

#include "scene/tag_of.glsl"
#include "scene/settle.glsl"

#define GIVEN(source) (params.sources[source].y != 0u)
#define WORD(source, item) (params.sources[source].x + (item) * params.sources[source].y)
#define FIELD(source, item) fields[WORD(source, item)]
#define FOUR(array, at) uvec4(array[at], array[(at) + 1u], array[(at) + 2u], array[(at) + 3u])

const uint FORMAT_MAT4 = 0u, FORMAT_COMPACT = 2u, FORMAT_ROWS_OFFSET = 3u;

vec4 floats_at(uint at) {
    return uintBitsToFloat(FOUR(transforms, at));
}

vec3 rotated(vec3 v, vec4 q) {
    return v + 2.0 * cross(q.xyz, cross(q.xyz, v) + q.w * v);
}

mat3x4 read_rows(uint at) {
    vec4 a = floats_at(at), b = floats_at(at + 4u);
    if (params.format == FORMAT_COMPACT) {
        mat3 scale = mat3(a.w);
        return transpose(
            mat4x3(rotated(scale[0], b), rotated(scale[1], b), rotated(scale[2], b), a.xyz));
    }
    vec4 c = floats_at(at + 8u);
    if (params.format == FORMAT_MAT4) {
        return transpose(mat4x3(a.xyz, b.xyz, c.xyz, floats_at(at + 12u).xyz));
    }
    return mat3x4(a, b, c);
}

#ifdef DOUBLE_PRECISION
// Adds any offset to the position, and returns what rounding took from the sum (Knuth's two-sum).
vec3 add_offset(inout mat3x4 rows, uint at) {
    if (params.format != FORMAT_ROWS_OFFSET) {
        return vec3(0.0);
    }
    vec3 position = transpose(rows)[3], offset = floats_at(at + 12u).xyz;
    precise vec3 sum = position + offset;
    precise vec3 offset_taken = sum - position;
    precise vec3 remainder = (position - (sum - offset_taken)) + (offset - offset_taken);
    rows = mat3x4(rows[0].xyz, sum.x, rows[1].xyz, sum.y, rows[2].xyz, sum.z);
    return remainder;
}
#endif

bool is_mirrored(mat3x4 rows) {
    float largest;
    return determinant(wn_scaled_down(rows, largest)) < 0.0;
}

// True for one of the threads that name an object. Two that changed it at once could leave it in two
// slots, or with a sphere and no model, and send a view's kernels out of bounds.
bool claim(uint object) {
    uint bit = 1u << object % 32u;
    return (atomicOr(scratch[params.claims_at + object / 32u], bit) & bit) == 0u;
}

// WN_NONE if item i is to be skipped.
uint object_of_item(uint i) {
    uint count = GIVEN(WN_SOURCE_COUNT) ? FIELD(WN_SOURCE_COUNT, 0u) : ~0u;
    if (i >= params.count || params.begin + i >= count) {
        return WN_NONE;
    }
    bool listed = GIVEN(WN_SOURCE_INDICES);
    uint object = listed ? FIELD(WN_SOURCE_INDICES, i) : params.first_index + params.begin + i;
    return object < params.store.opened && (!listed || claim(object)) ? object : WN_NONE;
}

bool is_permitted(uint object, uint model) {
    uint low = 0u, high = params.permit_count;
    while (low < high) {
        uint middle = (low + high) / 2u, at = 3u * middle;
        wn_permit permit = wn_permit(scratch[at], scratch[at + 1u], scratch[at + 2u]);
        bool covers = permit.first <= object && object < permit.end;
        if (covers && permit.model == model) {
            return true;
        }
        bool before = covers ? permit.model < model : permit.end <= object;
        low = before ? middle + 1u : low;
        high = before ? high : middle;
    }
    return false;
}

// `model` if the object may use it, or else none. A kernel mostly repeats what it gave before.
uint usable_model(uint object, uint link_bits, uint model) {
    if (model == (link_bits & WN_LINK_MODEL)) {
        return model;
    }
    bool usable = (link_bits & WN_LINK_RESTRICTED) != 0u
                      ? is_permitted(object, model)
                      : model < params.model_count && models[model].level_count != WN_NONE;
    return usable ? model : WN_LINK_MODEL;
}

// Only reserved objects take a model and a generation from a kernel.
Link updated_link(uint i, uint object, Link link) {
    bool reserved = (link.bits & WN_LINK_RESERVED) != 0u;
    if (GIVEN(WN_SOURCE_MODELS) && reserved) {
        uint model = usable_model(object, link.bits, FIELD(WN_SOURCE_MODELS, i));
        link.bits = with_bits(link.bits, WN_LINK_MODEL, model);
    }
    if (GIVEN(WN_SOURCE_GENERATIONS) && reserved) {
        uint generation = FIELD(WN_SOURCE_GENERATIONS, i);
        link.generation = generation != 0u ? generation : link.generation;
    }
    if (GIVEN(WN_SOURCE_LAYERS)) {
        give_layers(link, FIELD(WN_SOURCE_LAYERS, i));
    }
    return link;
}

void main() {
    uint i = thread_index(), object = object_of_item(i);
    if (object == WN_NONE) {
        return;
    }
    Link old = link_of(object);
    if ((old.bits & WN_LINK_LIVE) == 0u) {
        return;
    }
    if (GIVEN(WN_SOURCE_DATA)) {
        STORE(object, data, = FOUR(fields, WORD(WN_SOURCE_DATA, i)))
    }

    Link link = updated_link(i, object, old);
    mat3x4 rows;
    if (GIVEN(WN_SOURCE_TRANSFORMS)) {
        rows = read_rows(WORD(WN_SOURCE_TRANSFORMS, i));
#ifdef DOUBLE_PRECISION
        WN_REMAINDER(object) = vec4(add_offset(rows, WORD(WN_SOURCE_TRANSFORMS, i)), 0.0);
#endif
        STORE(object, records, .rows = rows)
        link.bits = with_bits(link.bits, WN_LINK_MIRRORED, is_mirrored(rows) ? ~0u : 0u);
    } else if (link != old) {
        rows = wn_rows_of(object);
    } else {
        return;
    }

    uint changed_bits = link.bits ^ old.bits;
    if ((changed_bits & WN_LINK_MODEL) != 0u || link.generation != old.generation) {
        identities[object] = wn_identity(params.serial, link.generation);
    }
    if (link != old) {
        set_link(object, link);
        set_tag(link.slot, tag_of(object, link));
    }
    settle(object, link, world_sphere(rows, link.bits), (changed_bits & WN_LINK_MODEL) == 0u);
}
