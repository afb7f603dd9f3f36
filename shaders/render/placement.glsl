// Where the object that is drawn lies.

// From model space to the world, less the frame's anchor.
mat4x3 transform_from_anchor() {
#ifdef DOUBLE_PRECISION
    return wn_transform_from(frame.anchor_high.xyz, frame.anchor_low.xyz);
#else
    return wn_transform();
#endif
}
