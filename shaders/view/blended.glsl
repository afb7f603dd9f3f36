// An object's blended meshes. The pass is sorted near to far, cut at its room, and then turned round.
#include "view/fades.glsl"

struct BlendedMesh {
    uint object, share, mesh;
};

// All zero for a second instance that the object does not have.
wn_level_record level_of_instance(wn_blended_object object, bool second) {
    Fade fade = unpack_fade(object.fade);
    if (second && !has_second(fade)) {
        return wn_level_record(0u, 0u, 0u, 0u);
    }
    return levels[object.model * WN_MAX_LEVELS + (second ? fade.from : first_level(fade))];
}

uint blended_count(wn_blended_object object) {
    return level_of_instance(object, false).blended_count + level_of_instance(object, true).blended_count;
}

bool has_opaque_meshes(wn_blended_object object) {
    return level_of_instance(object, false).opaque_count + level_of_instance(object, true).opaque_count > 0u;
}

// Counted from the one that is drawn last.
BlendedMesh nth_blended_mesh(wn_blended_object object, uint nth) {
    uint in_first = level_of_instance(object, false).blended_count;
    bool second = nth >= in_first;
    wn_level_record level = level_of_instance(object, second);
    uint mesh = level.first_mesh + level.opaque_count + level.blended_count - 1u - (second ? nth - in_first : nth);
    return BlendedMesh(object.index, floatBitsToUint(share_of(unpack_fade(object.fade), second)), mesh);
}
