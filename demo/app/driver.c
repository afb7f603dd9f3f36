#include "app/driver.h"

#include <stdio.h>
#include <string.h>

#include <glad/gl.h>

typedef struct named_enum {
    GLenum value;
    const char *name;
} named_enum;

#define NAMED(value)                                                                               \
    { value, #value }

static const named_enum strings[] = {NAMED(GL_VENDOR), NAMED(GL_RENDERER), NAMED(GL_VERSION),
                                     NAMED(GL_SHADING_LANGUAGE_VERSION)};

static const named_enum limits[] = {
    NAMED(GL_MAX_3D_TEXTURE_SIZE),
    NAMED(GL_MAX_ARRAY_TEXTURE_LAYERS),
    NAMED(GL_MAX_COMBINED_SHADER_STORAGE_BLOCKS),
    NAMED(GL_MAX_COMBINED_TEXTURE_IMAGE_UNITS),
    NAMED(GL_MAX_COMPUTE_IMAGE_UNIFORMS),
    NAMED(GL_MAX_COMPUTE_SHADER_STORAGE_BLOCKS),
    NAMED(GL_MAX_COMPUTE_SHARED_MEMORY_SIZE),
    NAMED(GL_MAX_COMPUTE_WORK_GROUP_INVOCATIONS),
    NAMED(GL_MAX_CUBE_MAP_TEXTURE_SIZE),
    NAMED(GL_MAX_DRAW_BUFFERS),
    NAMED(GL_MAX_FRAGMENT_SHADER_STORAGE_BLOCKS),
    NAMED(GL_MAX_RENDERBUFFER_SIZE),
    NAMED(GL_MAX_SAMPLES),
    NAMED(GL_MAX_SHADER_STORAGE_BLOCK_SIZE),
    NAMED(GL_MAX_SHADER_STORAGE_BUFFER_BINDINGS),
    NAMED(GL_MAX_TEXTURE_BUFFER_SIZE),
    NAMED(GL_MAX_TEXTURE_IMAGE_UNITS),
    NAMED(GL_MAX_TEXTURE_SIZE),
    NAMED(GL_MAX_UNIFORM_BLOCK_SIZE),
    NAMED(GL_MAX_UNIFORM_BUFFER_BINDINGS),
    NAMED(GL_MAX_VERTEX_ATTRIBS),
    NAMED(GL_MAX_VERTEX_OUTPUT_COMPONENTS),
    NAMED(GL_MAX_VERTEX_SHADER_STORAGE_BLOCKS),
    NAMED(GL_MIN_MAP_BUFFER_ALIGNMENT),
    NAMED(GL_NUM_PROGRAM_BINARY_FORMATS),
    NAMED(GL_SHADER_STORAGE_BUFFER_OFFSET_ALIGNMENT),
    NAMED(GL_SUBPIXEL_BITS),
    NAMED(GL_UNIFORM_BUFFER_OFFSET_ALIGNMENT),
};

static const named_enum limits_by_axis[] = {NAMED(GL_MAX_COMPUTE_WORK_GROUP_COUNT),
                                            NAMED(GL_MAX_COMPUTE_WORK_GROUP_SIZE)};

static const named_enum subgroup_limits[] = {NAMED(GL_SUBGROUP_SIZE_KHR),
                                             NAMED(GL_SUBGROUP_SUPPORTED_STAGES_KHR),
                                             NAMED(GL_SUBGROUP_SUPPORTED_FEATURES_KHR)};

static const char *text_of(const GLubyte *string) {
    return string ? (const char *)string : "";
}

const char *driver_name(void) {
    return text_of(glGetString(GL_RENDERER));
}

bool driver_is_software(void) {
    static const char *const names[] = {"llvmpipe", "softpipe", "SwiftShader", "Basic Render"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        if (strstr(driver_name(), names[i]))
            return true;
    }
    return false;
}

static void print_limits(const named_enum *list, size_t count) {
    for (size_t i = 0; i < count; i++) {
        GLint64 value = 0;
        glGetInteger64v(list[i].value, &value);
        printf("%s: %lld\n", list[i].name, (long long)value);
    }
}

void driver_print_details(void) {
    for (size_t i = 0; i < sizeof strings / sizeof *strings; i++)
        printf("%s: %s\n", strings[i].name, text_of(glGetString(strings[i].value)));

    printf("\n");
    print_limits(limits, sizeof limits / sizeof *limits);
    for (size_t i = 0; i < sizeof limits_by_axis / sizeof *limits_by_axis; i++) {
        GLint value[3] = {0};
        for (GLuint axis = 0; axis < 3; axis++)
            glGetIntegeri_v(limits_by_axis[i].value, axis, &value[axis]);
        printf("%s: %d %d %d\n", limits_by_axis[i].name, value[0], value[1], value[2]);
    }
    if (GLAD_GL_KHR_shader_subgroup)
        print_limits(subgroup_limits, sizeof subgroup_limits / sizeof *subgroup_limits);
    GLint bits = 0;
    glGetQueryiv(GL_TIMESTAMP, GL_QUERY_COUNTER_BITS, &bits);
    printf("GL_QUERY_COUNTER_BITS of GL_TIMESTAMP: %d\n\n", bits);

    GLint count = 0;
    glGetIntegerv(GL_NUM_EXTENSIONS, &count);
    for (GLint i = 0; i < count; i++)
        printf("%s\n", text_of(glGetStringi(GL_EXTENSIONS, (GLuint)i)));
}
