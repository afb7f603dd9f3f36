#include "app/program.h"

#include <string.h>

#include <glad/gl.h>

static bool attach(GLuint program, GLenum kind, const char *preamble, const char *source,
                   demo_error *error) {
    GLint first_line = (GLint)strcspn(source, "\n") + 1;
    const char *parts[] = {source, preamble ? preamble : "", "\n#line 2\n", source + first_line};
    GLuint shader = glCreateShader(kind);
    glShaderSource(shader, 4, parts, (GLint[]){first_line, -1, -1, -1});
    glCompileShader(shader);
    glAttachShader(program, shader);
    glDeleteShader(shader);

    GLint compiled;
    char log[512];
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    glGetShaderInfoLog(shader, sizeof log, NULL, log);
    return compiled || demo_fail(error, "a shader did not compile: %s", log);
}

static bool link_attached(GLuint program, demo_error *error) {
    GLint linked;
    char log[512];
    glLinkProgram(program);
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    glGetProgramInfoLog(program, sizeof log, NULL, log);
    return linked || demo_fail(error, "a program did not link: %s", log);
}

bool demo_link_program(const char *preamble, const char *vertex, const char *fragment,
                       uint32_t *program, demo_error *error) {
    *program = glCreateProgram();
    return attach(*program, GL_VERTEX_SHADER, preamble, vertex, error) &&
           attach(*program, GL_FRAGMENT_SHADER, NULL, fragment, error) &&
           link_attached(*program, error);
}

bool demo_link_kernel(const char *preamble, const char *source, uint32_t *program,
                      demo_error *error) {
    *program = glCreateProgram();
    return attach(*program, GL_COMPUTE_SHADER, preamble, source, error) &&
           link_attached(*program, error);
}
