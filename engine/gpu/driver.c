#include "gpu/driver.h"

#include "base/numbers.h"

#include <stdlib.h>
#include <string.h>

typedef struct loader {
    wn_gl_proc (*get_proc)(const char *name);
} loader;

/* glad lists the extensions with malloc, behind the host's allocator, or failing that with a call
 * that is an error in a core context. So while it loads, it is shown a driver of OpenGL 4.6 that
 * has no extensions. The true version, and the few extensions that we need, are looked up here. */
static const GLubyte *GLAD_API_PTR tell_only_the_version(GLenum name) {
    return name == GL_VERSION ? (const GLubyte *)"4.6" : NULL;
}

static GLADapiproc load_core_function(void *user, const char *name) {
    if (strcmp(name, "glGetString") == 0) {
        return (GLADapiproc)tell_only_the_version;
    }
    return strcmp(name, "glGetStringi") == 0 ? NULL : ((const loader *)user)->get_proc(name);
}

/* The string starts "major.minor", except in OpenGL ES. */
static bool is_at_least(const char *version, unsigned long major, unsigned long minor) {
    char *rest = NULL;
    const unsigned long its_major = strtoul(version, &rest, 10);
    return its_major > major ||
           (its_major == major && *rest == '.' && strtoul(rest + 1, NULL, 10) >= minor);
}

static uint32_t get_number(const GladGLContext *gl, GLenum name) {
    return (uint32_t)wn_gl_integer(gl, name);
}

static bool says(const GladGLContext *gl, GLenum name, const char *word) {
    const char *text = (const char *)gl->GetString(name);
    return text && strstr(text, word);
}

static bool has_extension(const GladGLContext *gl, const char *name) {
    const uint32_t count = get_number(gl, GL_NUM_EXTENSIONS);
    for (uint32_t i = 0; i < count; i++) {
        const char *offered = (const char *)gl->GetStringi(GL_EXTENSIONS, i);
        if (offered && strcmp(offered, name) == 0) {
            return true;
        }
    }
    return false;
}

static bool has_subgroups(const GladGLContext *gl) {
    const uint32_t needed = GL_SUBGROUP_FEATURE_BASIC_BIT_KHR | GL_SUBGROUP_FEATURE_VOTE_BIT_KHR |
                            GL_SUBGROUP_FEATURE_BALLOT_BIT_KHR |
                            GL_SUBGROUP_FEATURE_ARITHMETIC_BIT_KHR;
    return has_extension(gl, "GL_KHR_shader_subgroup") &&
           get_number(gl, GL_SUBGROUP_SIZE_KHR) >= WN_MIN_SUBGROUP_SIZE &&
           (get_number(gl, GL_SUBGROUP_SUPPORTED_STAGES_KHR) & GL_COMPUTE_SHADER_BIT) &&
           (get_number(gl, GL_SUBGROUP_SUPPORTED_FEATURES_KHR) & needed) == needed;
}

static wn_limits query_limits(const GladGLContext *gl) {
    GLint64 binding_size = 0;
    GLint groups_x = 0, groups_y = 0;
    gl->GetInteger64v(GL_MAX_SHADER_STORAGE_BLOCK_SIZE, &binding_size);
    gl->GetIntegeri_v(GL_MAX_COMPUTE_WORK_GROUP_COUNT, 0, &groups_x);
    gl->GetIntegeri_v(GL_MAX_COMPUTE_WORK_GROUP_COUNT, 1, &groups_y);
    const uint32_t storage_alignment = get_number(gl, GL_SHADER_STORAGE_BUFFER_OFFSET_ALIGNMENT);
    const uint32_t uniform_alignment = get_number(gl, GL_UNIFORM_BUFFER_OFFSET_ALIGNMENT);
    const uint32_t alignment = WN_MAX(storage_alignment, uniform_alignment);
    const uint32_t color_samples = get_number(gl, GL_MAX_COLOR_TEXTURE_SAMPLES);
    const uint32_t depth_samples = get_number(gl, GL_MAX_DEPTH_TEXTURE_SAMPLES);
    const bool software = says(gl, GL_RENDERER, "llvmpipe");
    return (wn_limits){
        /* Byte offsets within a shader may be signed 32-bit numbers. */
        .binding_size = (size_t)WN_MIN((uint64_t)binding_size, (uint64_t)INT32_MAX),
        .alignment = WN_MAX(alignment, 16),
        /* A limit past INT_MAX may come back negative. */
        .groups = WN_MIN((uint32_t)groups_x, (uint32_t)groups_y),
        .storage_bindings = get_number(gl, GL_MAX_SHADER_STORAGE_BUFFER_BINDINGS),
        .vertex_storage_blocks = get_number(gl, GL_MAX_VERTEX_SHADER_STORAGE_BLOCKS),
        .texture_side = get_number(gl, GL_MAX_TEXTURE_SIZE),
        .cube_side = get_number(gl, GL_MAX_CUBE_MAP_TEXTURE_SIZE),
        .texture_layers = get_number(gl, GL_MAX_ARRAY_TEXTURE_LAYERS),
        .samples = WN_MIN(color_samples, depth_samples),
        .buffer_texels = get_number(gl, GL_MAX_TEXTURE_BUFFER_SIZE),
        .fragment_textures = get_number(gl, GL_MAX_TEXTURE_IMAGE_UNITS),
        .s3tc = has_extension(gl, "GL_EXT_texture_compression_s3tc"),
        .tells_texture_targets = !says(gl, GL_VENDOR, "Intel") || says(gl, GL_VERSION, "Mesa"),
        .run = software ? WN_LONGEST_RUN : 1,
        .software = software,
        .subgroups = has_subgroups(gl),
        .reports_resets =
            get_number(gl, GL_RESET_NOTIFICATION_STRATEGY) == GL_LOSE_CONTEXT_ON_RESET,
    };
}

static wn_result require_extension(const GladGLContext *gl, const char *name) {
    if (!has_extension(gl, name)) {
        return WN_FAIL(WN_ERROR_UNSUPPORTED, "the driver has OpenGL 4.5 without %s", name);
    }
    return WN_OK;
}

/* The driver would not tell its version. */
static wn_result explain_silence(wn_gl_proc (*get_proc)(const char *name)) {
    const PFNGLGETGRAPHICSRESETSTATUSPROC reset_status =
        (PFNGLGETGRAPHICSRESETSTATUSPROC)get_proc("glGetGraphicsResetStatus");
    const GLenum status = reset_status ? reset_status() : GL_NO_ERROR;
    if (status >= GL_GUILTY_CONTEXT_RESET && status <= GL_UNKNOWN_CONTEXT_RESET) {
        return WN_FAIL(WN_ERROR_DEVICE, "the OpenGL context was lost");
    }
    return WN_FAIL(WN_ERROR_UNSUPPORTED,
                   "no OpenGL context is current, or desc->get_proc finds no glGetString");
}

wn_result wn_driver_load(wn_gl_proc (*get_proc)(const char *name), GladGLContext *gl,
                         wn_limits *limits) {
    loader user = {get_proc};
    gladLoadGLContextUserPtr(gl, load_core_function, &user);
    gl->GetString = (PFNGLGETSTRINGPROC)get_proc("glGetString");
    const char *version = gl->GetString ? (const char *)gl->GetString(GL_VERSION) : NULL;
    if (!version) {
        return explain_silence(get_proc);
    }
    gl->GetStringi = (PFNGLGETSTRINGIPROC)get_proc("glGetStringi");
    gl->VERSION_4_6 = is_at_least(version, 4, 6);
    if (!is_at_least(version, 4, 5) || !gl->GetStringi) {
        return WN_FAIL(WN_ERROR_UNSUPPORTED, "the context has OpenGL %s; 4.5 or later is needed",
                       version);
    }
    if (!gl->VERSION_4_6) {
        WN_TRY(require_extension(gl, "GL_ARB_indirect_parameters"));
        WN_TRY(require_extension(gl, "GL_ARB_shader_draw_parameters"));
        gl->MultiDrawElementsIndirectCount = (PFNGLMULTIDRAWELEMENTSINDIRECTCOUNTPROC)get_proc(
            "glMultiDrawElementsIndirectCountARB");
    }
    *limits = query_limits(gl);
    return WN_OK;
}
