// The scene's objects, for a kernel whose parameters have `opened` and `page_objects`. Their records
// take the three bindings from WN_RECORDS_BINDING.
#define WN_RECORDS_ACCESS readonly
#ifdef PAGED
#define WN_PAGE_OBJECTS params.page_objects
#endif
#include "scene/layout.h"
#include "scene/records.glsl"

// All zero for an index of no object.
uvec4 live_link_of(uint object) {
    uvec4 link = object < params.opened ? wn_link_of(object) : uvec4(0u);
    return (link.y & WN_LINK_LIVE) != 0u ? link : uvec4(0u);
}
