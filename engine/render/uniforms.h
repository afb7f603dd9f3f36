/* A frame's uniform blocks lie in one buffer, and go there in one copy. */
#ifndef WN_RENDER_UNIFORMS_H
#define WN_RENDER_UNIFORMS_H

#include "gpu/context.h"
#include "render/shadow_faces.h"

/* The viewer, the camera and the shadows' faces. */
enum { WN_MAX_VIEWPOINTS = 2 + WN_MAX_SHADOW_FACES };

wn_result wn_uniforms_create(wn_context *context, wn_storage *uniforms);
/* Binds the frame's block, and tells each viewpoint where its own is. */
wn_result wn_uniforms_upload(wn_context *context, wn_storage uniforms, const wn_frame_block *block,
                             const wn_frame_settings *settings, wn_viewpoint *const *viewpoints,
                             size_t count);

#endif
