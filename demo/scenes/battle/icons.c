#include "scenes/battle/icons.h"

#include <stddef.h>

#include <winnow/queries.h>

#include "app/canvas.h"
#include "app/program.h"
#include "embedded/demo/icon.frag.h"
#include "embedded/demo/icon.vert.h"

enum { CAPACITY = 2048, ICONS_DOWN_THE_PICTURE = 26 };

static bool create(battle_icons *icons, demo_error *error) {
    glCreateBuffers(1, &icons->placed);
    glCreateBuffers(1, &icons->command);
    glNamedBufferStorage(icons->placed, CAPACITY * sizeof(wn_icon), NULL, 0);
    glNamedBufferStorage(icons->command, 4 * sizeof(GLuint), NULL, 0);

    glCreateVertexArrays(1, &icons->vertex_array);
    GLuint array = icons->vertex_array;
    glVertexArrayVertexBuffer(array, 0, icons->placed, 0, sizeof(wn_icon));
    glVertexArrayBindingDivisor(array, 0, 1);
    glVertexArrayAttribFormat(array, 0, 2, GL_FLOAT, GL_FALSE, offsetof(wn_icon, x));
    glVertexArrayAttribFormat(array, 1, 2, GL_FLOAT, GL_FALSE, offsetof(wn_icon, pixels));
    glVertexArrayAttribIFormat(array, 2, 1, GL_UNSIGNED_INT, offsetof(wn_icon, index));
    for (GLuint attribute = 0; attribute < 3; attribute++) {
        glVertexArrayAttribBinding(array, attribute, 0);
        glEnableVertexArrayAttrib(array, attribute);
    }
    return demo_link_program(NULL, demo_icon_vert, demo_icon_frag, &icons->program, error);
}

bool icons_compile(battle_icons *icons, demo_app *app) {
    return (icons->program || create(icons, &app->error)) &&
           demo_check(&app->error, wn_icons_compile(app->context));
}

void icons_destroy(battle_icons *icons) {
    glDeleteProgram(icons->program);
    glDeleteVertexArrays(1, &icons->vertex_array);
    glDeleteBuffers(1, &icons->placed);
    glDeleteBuffers(1, &icons->command);
}

bool icons_draw(battle_icons *icons, demo_app *app, const battle_army *army,
                const demo_draw_args *args, float alpha) {
    const wn_camera *camera = &args->matrices.camera;
    if (!icons->program && !create(icons, &app->error))
        return false;
    wn_icons_desc desc = {.struct_size = sizeof desc,
                          .icons = army_standards(army),
                          .placed = {.name = icons->placed},
                          .command = {.name = icons->command},
                          .count = army->regiment_count,
                          .capacity = CAPACITY,
                          .pixels = glm_max((float)camera->height / ICONS_DOWN_THE_PICTURE, 8)};
    DEMO_TRY(&app->error, wn_icons_place(app->context, camera, &desc));

    demo_begin_blending(args->frame.framebuffer, args->frame.x, args->frame.y, camera->width,
                        camera->height);
    glUseProgram(icons->program);
    glUniform3f(0, (float)camera->width, (float)camera->height, alpha);
    glBindVertexArray(icons->vertex_array);
    glBindBuffer(GL_DRAW_INDIRECT_BUFFER, icons->command);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    glDrawArraysIndirect(GL_TRIANGLE_STRIP, NULL);
    return true;
}
