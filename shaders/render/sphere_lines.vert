#version 450 core
// The outline of each listed object's sphere, as the viewer sees it.
#include "render/frame.glsl"
#include "render/placement.glsl"

flat out vec4 v_color;

// As view.h defines it.
vec4 placed_sphere() {
    mat4x3 transform = transform_from_anchor();
    mat3 gram = transpose(mat3(transform)) * mat3(transform);
    vec3 sums = abs(gram[0]) + abs(gram[1]) + abs(gram[2]);
    vec4 sphere = wn_bounds();
    return vec4(transform * vec4(sphere.xyz, 1.0),
                sphere.w * sqrt(max(max(sums.x, sums.y), sums.z)));
}

void main() {
    vec4 sphere = placed_sphere();
    vec3 centre = sphere.xyz - viewpoint.origin.xyz;
    v_color = vec4(1.0, 1.0, 0.0, 1.0);
    float shrink = 1.0;
    if (frame.orthographic == 0.0) {
        // The outline is a smaller circle, nearer than the centre. From inside there is none.
        if (dot(centre, centre) <= sphere.w * sphere.w) {
            gl_Position = CLIPPED;
            return;
        }
        shrink = max(1.0 - sphere.w * sphere.w / dot(centre, centre), 0.0);
    }
    vec3 ray = ray_to(centre);
    vec3 right =
        normalize(cross(ray, abs(ray.y) < 0.9 ? vec3(0.0, 1.0, 0.0) : vec3(1.0, 0.0, 0.0)));
    float angle = 6.2831853 * float(gl_VertexID) / float(WN_CIRCLE_SEGMENTS);
    vec3 spoke = cos(angle) * right + sin(angle) * cross(ray, right);
    gl_Position = to_clip(centre * shrink + spoke * (sphere.w * sqrt(shrink)));
}
