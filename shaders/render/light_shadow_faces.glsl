// Where the faces of a light's cube look. Needs Params, and light_shadow_ranks.glsl.

// A spot light whose cone is wider, at 55 degrees, takes five faces in place of one.
const float WIDEST_COSINE = 0.57;
// A point's lift and the filter around it reach no farther.
const float MARGIN_TEXELS = 4.0;

struct Face {
    vec3 ahead, right, up; // of unit length
    float tangent;         // of half its angle, without the border
    bool lit;
};

float spread() {
    return float(params.size) / (float(params.size) - 2.0 * WN_SHADOW_BORDER);
}

// Right-handed. A spot light shines along the first.
mat3 axes_of(vec4 cone) {
    vec3 first = is_spot(cone) ? normalize(cone.xyz) : vec3(1.0, 0.0, 0.0);
    vec3 third = normalize(cross(first, abs(first.y) < 0.9 ? vec3(0.0, 1.0, 0.0) : vec3(1.0, 0.0, 0.0)));
    return mat3(first, cross(third, first), third);
}

Face face_of(vec4 cone, uint number) {
    mat3 axes = axes_of(cone);
    mat3 turned = number < 2u ? axes : number < 4u ? mat3(axes[1], axes[2], axes[0]) : mat3(axes[2], axes[0], axes[1]);
    float cosine = outer_cosine(cone), way = number % 2u == 0u ? 1.0 : -1.0;
    bool narrow = cosine > WIDEST_COSINE;
    // A point at the cone's edge is still in the face when it is lifted off its surface.
    float widened = 1.0 + 3.0 * MARGIN_TEXELS / float(params.size);
    float tangent = max(sqrt(1.0 - cosine * cosine), 1e-3) / max(cosine, WIDEST_COSINE) * widened;
    return Face(way * turned[0], -way * turned[1], turned[2], narrow ? tangent : 1.0,
                narrow ? number == 0u : number != 1u || !is_spot(cone));
}

// Its width, at a distance of 1.
float texel_of(Face face) {
    return 2.0 * face.tangent * spread() / float(params.size);
}

// Depth is reversed, so a near plane this close costs no precision at any range.
float near_distance(float range) {
    return min(range / 512.0, 1.0 / 32.0);
}

// How far along a unit vector the face reaches from its light, with a range of 1. The direction that
// goes farthest meets the face's edge first in the larger of the two coordinates.
float reach_along(Face face, vec3 direction) {
    float edge = face.tangent * spread(), ahead = dot(direction, face.ahead);
    vec2 sides = abs(vec2(dot(direction, face.right), dot(direction, face.up)));
    float larger = max(sides.x, sides.y), smaller = min(sides.x, sides.y);
    float on_edge = larger * edge + ahead, square = 1.0 + edge * edge;
    float other = smaller * square < on_edge * edge ? smaller * square / on_edge : edge;
    return larger <= ahead * edge ? 1.0 : max((on_edge + smaller * other) * inversesqrt(square + other * other), 0.0);
}

// The same with the light's range, and the margin.
float reach_of(Face face, float range, vec3 direction) {
    return range * (reach_along(face, direction) + MARGIN_TEXELS * texel_of(face));
}

bool is_in_view(Face face, vec3 position, float range) {
    bool in_view = face.lit;
    for (int i = 0; i < 6; i++) {
        vec4 plane = params.planes[i];
        in_view = in_view && dot(plane, vec4(position, 1.0)) + reach_of(face, range, plane.xyz) >= 0.0;
    }
    return in_view;
}

// With depth from 1 to 0, and no far plane.
mat4 to_clip_of(Face face, vec3 apex, float range) {
    float zoom = 1.0 / (face.tangent * spread());
    return transpose(mat4(vec4(face.right, -dot(face.right, apex)) * zoom, vec4(face.up, -dot(face.up, apex)) * zoom,
                          vec4(0.0, 0.0, 0.0, near_distance(range)), vec4(face.ahead, -dot(face.ahead, apex))));
}
