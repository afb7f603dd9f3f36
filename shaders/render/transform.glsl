// What wn_normal() and wn_mirrored() give, from a transform that is already at hand: compilers do
// not merge their fetches with those of wn_transform().

struct Orientation {
    mat3 to_normal; // of no particular scale
    bool mirrored;
};

Orientation orientation_of(mat4x3 transform) {
    float scale;
    mat3 axes = transpose(wn_scaled_down(transpose(transform), scale));
    mat3 cofactors =
        mat3(cross(axes[1], axes[2]), cross(axes[2], axes[0]), cross(axes[0], axes[1]));
    return Orientation(cofactors, dot(axes[0], cofactors[0]) < 0.0);
}

vec3 turn_normal(Orientation orientation, vec3 normal) {
    vec3 turned = orientation.to_normal * normal * (orientation.mirrored ? -1.0 : 1.0);
    return normalize(dot(turned, turned) > 1e-36 ? turned : normal);
}
