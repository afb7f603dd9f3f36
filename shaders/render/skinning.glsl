// Poses a vertex by its joints.

// From the vertex as it is stored to the model's space.
mat4x3 skin_matrix() {
    return mat4x3(1.0);
}
