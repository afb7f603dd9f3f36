/* Links programs, and prints what the driver's compiler says that each stage costs.
 *
 * A line of input names a variant, then the files of one program. A line of output holds that
 * variant and a stage's file, then its registers, bytes of shared memory, bytes of scratch memory,
 * spilled registers, and the waves that can be resident, of how many. */
#include "app/headless.h"
#include "common/files.h"

#include <glad/gl.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LINE_SIZE = 4096, MAX_SOURCE_SIZE = 1 << 20 };

enum { VERTEX, FRAGMENT, COMPUTE, STAGE_COUNT };

static const struct {
    const char *extension;
    GLenum type;
    const char *radeonsi_tag, *nouveau_tag;
} stages[STAGE_COUNT] = {
    [VERTEX] = {".vert", GL_VERTEX_SHADER, "(VS,", "type: 0,"},
    [FRAGMENT] = {".frag", GL_FRAGMENT_SHADER, "(PS,", "type: 4,"},
    [COMPUTE] = {".comp", GL_COMPUTE_SHADER, "(CS,", "type: 5,"},
};

typedef struct program {
    GLuint name;
    const char *variant;
    const char *files[STAGE_COUNT];
    char reports[STAGE_COUNT][LINE_SIZE];
} program;

typedef struct costs {
    long registers, shared, scratch, spills, waves, most_waves;
} costs;

static void GLAD_API_PTR keep_report(GLenum source, GLenum type, GLuint id, GLenum severity,
                                     GLsizei length, const char *text, const void *user) {
    (void)source, (void)type, (void)id, (void)severity, (void)length;
    program *p = (program *)user;
    for (int i = 0; i < STAGE_COUNT; i++) {
        if (strstr(text, stages[i].radeonsi_tag) || strstr(text, stages[i].nouveau_tag))
            (void)snprintf(p->reports[i], LINE_SIZE, "%s", text);
    }
}

/* A report in another form must not pass for one of a shader that costs nothing. */
static long field(const char *report, const char *name) {
    const char *found = strstr(report, name);
    if (!found) {
        (void)fprintf(stderr, "error: the driver's report has no \"%s\": %s\n", name, report);
        exit(EXIT_FAILURE);
    }
    return strtol(found + strlen(name), NULL, 10);
}

static long least(long a, long b) {
    return a < b ? a : b;
}

static long round_up(long value, long unit) {
    return (value + unit - 1) / unit * unit;
}

/* RDNA 2 has 16 waves on a SIMD, and hands out shared memory in blocks of 512 bytes. */
static costs radeonsi_costs(const char *report) {
    return (costs){.registers = field(report, " VGPRS:"),
                   .shared = 512 * field(report, " LDS:"),
                   .scratch = field(report, " Scratch:"),
                   .spills = field(report, "Spilled SGPRs:") + field(report, "Spilled VGPRs:"),
                   .waves = field(report, "Max Waves:"),
                   .most_waves = 16};
}

/* nouveau spills to scratch memory, and reports no occupancy. A multiprocessor of Turing holds 32
 * warps in 16 groups, 65,536 registers and 64 KiB of shared memory. */
static costs nouveau_costs(const char *report, long threads) {
    costs c = {.registers = field(report, " gpr:"),
               .shared = field(report, " shared:"),
               .scratch = field(report, " local:"),
               .most_waves = 32};
    c.waves = least(c.most_waves, 65536 / (32 * round_up(c.registers + 1, 8)));
    if (threads > 0) {
        const long warps = round_up(threads, 32) / 32;
        const long groups = c.shared > 0 ? least(16, 65536 / round_up(c.shared, 256)) : 16;
        c.waves = warps * least(groups, c.waves / warps);
    }
    return c;
}

static void print_costs(const program *p, int stage) {
    GLint size[3] = {0};
    if (stage == COMPUTE)
        glGetProgramiv(p->name, GL_COMPUTE_WORK_GROUP_SIZE, size);
    const char *report = p->reports[stage];
    const costs c = strstr(report, stages[stage].radeonsi_tag)
                        ? radeonsi_costs(report)
                        : nouveau_costs(report, (long)size[0] * size[1] * size[2]);
    printf("%s %s %ld %ld %ld %ld %ld %ld\n", p->variant, p->files[stage], c.registers, c.shared,
           c.scratch, c.spills, c.waves, c.most_waves);
}

static bool attach(program *p, const char *file, demo_error *error) {
    int stage = 0;
    while (stage < STAGE_COUNT && !demo_has_extension(file, stages[stage].extension))
        stage++;
    if (stage == STAGE_COUNT)
        return demo_fail(error, "%s is not a .vert, .frag or .comp file", file);
    char *text;
    size_t size;
    if (!demo_read_file(file, MAX_SOURCE_SIZE, &text, &size, error))
        return false;
    p->files[stage] = file;
    const GLuint shader = glCreateShader(stages[stage].type);
    glShaderSource(shader, 1, (const char *const *)&text, NULL);
    free(text);
    glCompileShader(shader);

    GLint compiled = GL_FALSE;
    char log[LINE_SIZE] = "";
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    glGetShaderInfoLog(shader, sizeof log, NULL, log);
    glAttachShader(p->name, shader);
    glDeleteShader(shader);
    return compiled || demo_fail(error, "%s did not compile: %s", file, log);
}

static bool measure(program *p, char *line, demo_error *error) {
    p->variant = strtok(line, " \n");
    const char *last = "";
    for (const char *file; (file = strtok(NULL, " \n")); last = file) {
        if (!attach(p, file, error))
            return false;
    }
    glLinkProgram(p->name);
    GLint linked = GL_FALSE;
    char log[LINE_SIZE] = "";
    glGetProgramiv(p->name, GL_LINK_STATUS, &linked);
    glGetProgramInfoLog(p->name, sizeof log, NULL, log);
    if (!linked)
        return demo_fail(error, "%s did not link: %s", last, log);
    for (int stage = 0; stage < STAGE_COUNT; stage++) {
        if (p->files[stage] && !p->reports[stage][0])
            return demo_fail(error, "the driver's compiler made no report on %s", p->files[stage]);
        if (p->files[stage])
            print_costs(p, stage);
    }
    return true;
}

int main(void) {
    headless gl;
    const char *failure = headless_open(&gl, true);
    if (failure) {
        (void)fprintf(stderr, "error: %s\n", failure);
        return EXIT_FAILURE;
    }
    program p;
    glEnable(GL_DEBUG_OUTPUT_SYNCHRONOUS);
    glDebugMessageControl(GL_DONT_CARE, GL_DONT_CARE, GL_DONT_CARE, 0, NULL, GL_TRUE);
    glDebugMessageCallback(keep_report, &p);

    int status = EXIT_SUCCESS;
    for (char line[LINE_SIZE]; fgets(line, sizeof line, stdin);) {
        if (strstr(line, "WN_SUBGROUPS") && !GLAD_GL_KHR_shader_subgroup)
            continue;
        demo_error error;
        p = (program){.name = glCreateProgram()};
        if (!measure(&p, line, &error)) {
            (void)fprintf(stderr, "error: with {%s}: %s\n", p.variant, error.text);
            status = EXIT_FAILURE;
        }
        glDeleteProgram(p.name);
    }
    headless_close(&gl);
    return status;
}
