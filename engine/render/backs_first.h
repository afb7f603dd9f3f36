/* The blended pass when a material is double-sided. Each command is drawn as two instances, one of
 * its back faces and one of its front faces, so a glass's far wall lies behind its near one and
 * objects still come far to near. */
#ifndef WN_RENDER_BACKS_FIRST_H
#define WN_RENDER_BACKS_FIRST_H

#include "render/encoder.h"

wn_result wn_backs_first_compile(wn_context *context);
/* Before the view's prepare: makes room for the copies of its commands. */
wn_result wn_backs_first_reserve(wn_context *context, wn_storage *copies, const wn_view *view);
/* The programs have the switch BACKS_FIRST. */
wn_result wn_backs_first_draw(wn_encoder *encoder, wn_storage copies, const wn_view *view,
                              const wn_surface_programs *programs);

#endif
