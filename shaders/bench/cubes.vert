#version 450
// Both sides of the scene-graph case draw with this. Only the transform's source differs.

uniform mat4 view, projection;

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
flat out vec3 color;

void main() {
#ifdef SCENE_GRAPH
    mat4 to_eye = gl_ModelViewMatrix;
#else
    mat4 to_eye = view * mat4(wn_transform());
#endif
    gl_Position = projection * (to_eye * vec4(position, 1.0));
    vec3 eye_normal = normalize(mat3(to_eye) * normal);
    float light = max(dot(eye_normal, vec3(0.48, 0.8, 0.36)), 0.0);
    color = vec3(0.15, 0.2, 0.3) + light * vec3(0.85, 0.6, 0.3);
}
