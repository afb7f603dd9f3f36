/* The texture units of the passes that read identities, for C and GLSL alike. A pass over the
 * screen reads no textures of surfaces. */
#ifndef WN_RENDER_IDENTITY_UNITS_H
#define WN_RENDER_IDENTITY_UNITS_H

#define WN_UNIT_IDENTITIES WN_UNIT_MATERIALS
#define WN_UNIT_DISTANCES WN_UNIT_PALETTE

#endif
