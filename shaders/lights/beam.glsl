// The depths at which a light can reach a tile. The tile's part of the frustum is taken as a beam:
// the ray through its middle, and a radius about that.
#include "lights/shapes.glsl"

struct Beam {
    vec3 origin, step; // the ray is at origin + depth * step
    vec2 radius;       // at depth 0, and its growth
};

const vec2 NO_DEPTHS = vec2(1.0, -1.0);

// Moves an end of an interval inwards while the ray is farther than `margin` outside the cone. That
// distance is convex along the ray, so a step of Newton's method never passes the crossing.
float towards_cone(Cone cone, vec3 start, vec3 step, float margin, float t, float inwards) {
    for (int i = 0; i < 3; i++) {
        vec3 point = start + t * step;
        float along = dot(point, cone.axis);
        vec3 aside = point - along * cone.axis;
        float away = length(aside), outside = away * cone.cosine - along * cone.sine - margin;
        float slope = dot(aside, step) / max(away, 1e-20) * cone.cosine -
                      dot(cone.axis, step) * cone.sine;
        // A ray that does not approach the cone goes on to past the other end.
        t += inwards * min(max(outside, 0.0) / max(-inwards * slope, 1e-6), 1e15);
    }
    return t;
}

// The least and the greatest depth. If the light does not touch the beam, the first is the greater.
vec2 depths_in_beam(Beam beam, vec4 to_depth, float least_depth, vec4 position, vec4 cone) {
    float depth = height_over(to_depth, position.xyz), range = range_of(position);
    // From here on, the light is at the origin, and t is a depth less the light's.
    vec3 start = beam.origin + depth * beam.step - position.xyz;
    float margin = beam.radius.x + beam.radius.y * max(depth + range, 0.0);
    float pace = dot(beam.step, beam.step), closest = -dot(start, beam.step) / pace;
    vec3 miss = start + closest * beam.step;
    float square = (range + margin) * (range + margin) - dot(miss, miss);
    if (square < 0.0) {
        return NO_DEPTHS;
    }
    float half_chord = sqrt(square / pace);
    vec2 t = vec2(max(closest - half_chord, max(-range, least_depth - depth)),
                  min(closest + half_chord, range));
    if (is_spot(cone)) {
        Cone shape = cone_of(cone);
        margin += 4e-6 * (abs(depth) + range) * sqrt(pace);
        t = vec2(towards_cone(shape, start, beam.step, margin, t.x, 1.0),
                 towards_cone(shape, start, beam.step, margin, t.y, -1.0));
    }
    return t.x <= t.y ? depth + t : NO_DEPTHS;
}
