// The camera, copied from its uniform block at the start of a kernel. GPU compilers see through the
// copy; llvmpipe would fetch a uniform thread by thread wherever a loop or a branch reads it.
wn_camera_block camera;

// Member by member, or Mesa undoes the copy.
void load_camera() {
    for (int i = 0; i < 6; i++) {
        camera.planes[i] = given_camera.planes[i];
    }
    camera.eye_high = given_camera.eye_high;
    camera.eye_low = given_camera.eye_low;
    camera.forward = given_camera.forward;
    camera.lod_eye_high = given_camera.lod_eye_high;
    camera.lod_eye_low = given_camera.lod_eye_low;
}
