#include "render/skinning.h"

wn_result wn_skinning_set_time(wn_skinning *skinning, double seconds) {
    (void)skinning;
    (void)seconds;
    return WN_OK;
}

wn_result wn_skinning_place_attached(wn_skinning *skinning) {
    (void)skinning;
    return WN_OK;
}

void wn_skinning_bind(wn_context *context, const wn_skinning *skinning) {
    (void)context;
    (void)skinning;
}

wn_result wn_skinning_trim(wn_skinning *skinning) {
    (void)skinning;
    return WN_OK;
}

void wn_skinning_destroy(wn_skinning *skinning) {
    (void)skinning;
}
