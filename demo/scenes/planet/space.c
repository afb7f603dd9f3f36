#include "scenes/planet/space.h"

#include <glad/gl.h>

#include "app/canvas.h"
#include "app/program.h"
#include "embedded/demo/space.frag.h"
#include "embedded/demo/space.vert.h"
#include "scenes/planet/flight.h"

bool planet_space_create(planet_space *space, demo_error *error) {
    glCreateVertexArrays(1, &space->vertex_array);
    return demo_link_program(NULL, demo_space_vert, demo_space_frag, &space->program, error);
}

void planet_space_destroy(const planet_space *space) {
    glDeleteProgram(space->program);
    glDeleteVertexArrays(1, &space->vertex_array);
}

void planet_space_draw(const planet_space *space, const demo_draw_args *args) {
    demo_matrices matrices = args->observer;
    mat4 to_world;
    glm_mat4_inv(matrices.view, to_world);
    const float amount = demo_planet_space(to_world[3]);
    if (args->frame.show & WN_SHOW_OVERDRAW) {
        return;
    }
    mat3 rays;
    vec3 eye;
    glm_vec3_divs(to_world[0], matrices.projection[0][0], rays[0]);
    glm_vec3_divs(to_world[1], matrices.projection[1][1], rays[1]);
    glm_vec3_negate_to(to_world[2], rays[2]);
    glm_vec3_divs(to_world[3], PLANET_SEA, eye);

    demo_begin_blending(args->frame.framebuffer, args->frame.x, args->frame.y,
                        matrices.camera.width, matrices.camera.height);
    glUseProgram(space->program);
    glUniform3fv(0, 1, eye);
    glUniform3fv(1, 1, args->sun.direction);
    const float pixel = 2 / (matrices.projection[1][1] * (float)matrices.camera.height);
    glUniformMatrix3fv(3, 1, GL_FALSE, rays[0]);
    glBindVertexArray(space->vertex_array);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    if (amount < 1) {
        glEnable(GL_DEPTH_TEST);
        glDepthFunc(GL_EQUAL);
        glUniform3f(2, 1 - amount, pixel, 1);
        glDrawArrays(GL_TRIANGLES, 0, 3);
        glDisable(GL_DEPTH_TEST);
    }
    if (amount > 0) {
        glUniform3f(2, amount, pixel, 0);
        glDrawArrays(GL_TRIANGLES, 0, 3);
    }
}
