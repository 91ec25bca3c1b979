#include "renderer.h"

#include "base/error.h"
#include "base/memory.h"
#include "math/pose.h"
#include "math/wide.h"
#include "scene/output_file.h"
#include "shaders.h"

#define GL_GLEXT_PROTOTYPES
#include <SDL_opengl.h>
#include <png.h>

#include <stdlib.h>
#include <string.h>

#define SHADOW_SIZE 2048
#define SHADOW_TEXEL (2 * 26.0 / SHADOW_SIZE) // By the shaders' SUN_REACH.

struct upload {
    const struct scene_mesh *mesh;
    GLuint array, buffer;
};

struct renderer {
    GLuint sky, shadow, prop, section; // Programs.
    GLuint shadow_map, shadow_frame, empty_array;
    struct upload *uploads;
    uint32_t upload_count, upload_capacity;
};

static GLuint make_program(const char *vertex, const char *fragment, amble_error *error) {
    GLuint program = glCreateProgram();
    char log[200] = "";
    for (int i = 0; i < 2; i++) {
        GLuint shader = glCreateShader(i == 0 ? GL_VERTEX_SHADER : GL_FRAGMENT_SHADER);
        glShaderSource(shader, 2, (const char *const[]){shader_common, i == 0 ? vertex : fragment}, NULL);
        glCompileShader(shader);
        if (log[0] == '\0') {
            glGetShaderInfoLog(shader, sizeof log, NULL, log);
        }
        glAttachShader(program, shader);
        glDeleteShader(shader);
    }
    GLint linked = 0;
    glLinkProgram(program);
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    if (!linked) {
        amb_fail(error, AMBLE_UNSUPPORTED, "OpenGL refuses a shader: %s", log);
    }
    return linked ? program : 0;
}

struct renderer *renderer_create(amble_error *error) {
    struct renderer made = {0};
    made.sky = make_program(sky_vertex, sky_fragment, error);
    made.shadow = make_program(prop_vertex, shadow_fragment, error);
    made.prop = make_program(prop_vertex, prop_fragment, error);
    made.section = make_program(prop_vertex, section_fragment, error);
    if (made.sky == 0 || made.shadow == 0 || made.prop == 0 || made.section == 0) {
        return NULL;
    }
    glGenVertexArrays(1, &made.empty_array);
    glGenTextures(1, &made.shadow_map);
    glBindTexture(GL_TEXTURE_2D, made.shadow_map);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT24, SHADOW_SIZE, SHADOW_SIZE, 0, GL_DEPTH_COMPONENT, GL_FLOAT,
                 NULL);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glGenFramebuffers(1, &made.shadow_frame);
    glBindFramebuffer(GL_FRAMEBUFFER, made.shadow_frame);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, made.shadow_map, 0);
    glDrawBuffer(GL_NONE);
    struct renderer *renderer = malloc(sizeof made);
    if (renderer == NULL) {
        amb_fail(error, AMBLE_NO_MEMORY, "out of memory");
        return NULL;
    }
    *renderer = made;
    return renderer;
}

void renderer_forget_meshes(struct renderer *renderer) {
    while (renderer->upload_count > 0) {
        const struct upload *upload = &renderer->uploads[--renderer->upload_count];
        glDeleteVertexArrays(1, &upload->array);
        glDeleteBuffers(1, &upload->buffer);
    }
}

// The rest goes with the context.
void renderer_destroy(struct renderer *renderer) {
    if (renderer != NULL) {
        free(renderer->uploads);
        free(renderer);
    }
}

// A built-in mesh is centred, which gives the normals of its round sides. Every other face is flat.
static vec3 corner_normal(const struct scene_mesh *mesh, vec3 corner, vec3 face) {
    const vec3 choices[2] = {v3_unit(corner), v3_unit(v3(corner.x, 0, corner.z))};
    for (int i = 0; i < 2 && mesh->built_in; i++) {
        if (v3_dot(choices[i], face) > 0.98f) {
            return choices[i];
        }
    }
    return face;
}

static bool upload_mesh(const struct scene_mesh *mesh, struct upload *upload) {
    size_t count = 3 * (size_t)mesh->triangle_count;
    vec3(*corners)[2] = calloc(count + 1, sizeof *corners);
    if (corners == NULL) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        const uint32_t *index = &mesh->indices[i - i % 3];
        vec3 first = mesh->vertices[index[0]];
        vec3 face = v3_unit(v3_cross(v3_sub(mesh->vertices[index[1]], first), v3_sub(mesh->vertices[index[2]], first)));
        corners[i][0] = mesh->vertices[mesh->indices[i]];
        corners[i][1] = corner_normal(mesh, corners[i][0], face);
    }
    upload->mesh = mesh;
    glGenVertexArrays(1, &upload->array);
    glBindVertexArray(upload->array);
    glGenBuffers(1, &upload->buffer);
    glBindBuffer(GL_ARRAY_BUFFER, upload->buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(count * sizeof *corners), corners, GL_STATIC_DRAW);
    for (GLuint i = 0; i < 2; i++) {
        glEnableVertexAttribArray(i);
        // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes an offset as a pointer.
        glVertexAttribPointer(i, 3, GL_FLOAT, GL_FALSE, sizeof *corners, (const void *)(i * sizeof(vec3)));
    }
    free(corners);
    return true;
}

// The uploads are in the order of their meshes' addresses, since a map may have thousands.
static bool bind_mesh(struct renderer *renderer, const struct scene_mesh *mesh) {
    uint32_t place = 0;
    for (uint32_t end = renderer->upload_count; place < end;) {
        uint32_t middle = place + (end - place) / 2;
        bool before = (uintptr_t)renderer->uploads[middle].mesh < (uintptr_t)mesh;
        place = before ? middle + 1 : place;
        end = before ? end : middle;
    }
    if (place < renderer->upload_count && renderer->uploads[place].mesh == mesh) {
        glBindVertexArray(renderer->uploads[place].array);
        return true;
    }
    struct upload upload;
    struct upload *uploads = amb_grow(&(amble_allocator){0}, renderer->uploads, &renderer->upload_capacity,
                                      renderer->upload_count + 1, sizeof *uploads);
    renderer->uploads = uploads != NULL ? uploads : renderer->uploads;
    if (uploads == NULL || !upload_mesh(mesh, &upload)) {
        return false;
    }
    memmove(&uploads[place + 1], &uploads[place], (renderer->upload_count++ - place) * sizeof upload);
    uploads[place] = upload;
    return true;
}

static void set_vector(GLuint program, const char *name, vec3 v) {
    glUniform3f(glGetUniformLocation(program, name), v.x, v.y, v.z);
}

static void set_axes(GLuint program, const char *name, vec3 x, vec3 y, vec3 z) {
    const float columns[9] = {x.x, x.y, x.z, y.x, y.y, y.z, z.x, z.y, z.z};
    glUniformMatrix3fv(glGetUniformLocation(program, name), 1, GL_FALSE, columns);
}

static void set_rotation(GLuint program, const char *name, amble_quat q) {
    set_axes(program, name, quat_rotate(q, v3(1, 0, 0)), quat_rotate(q, v3(0, 1, 0)), quat_rotate(q, v3(0, 0, 1)));
}

static void use_program(GLuint program, const struct picture *picture) {
    vec3 sun = v3_unit(picture->z_up ? v3(-0.45f, -0.5f, 0.8f) : v3(-0.45f, 0.8f, 0.5f));
    vec3 axes[2] = {v3_unit(v3(sun.z, 0, -sun.x))};
    axes[1] = v3_cross(sun, axes[0]);
    // The shadow map moves by whole texels, so that edges do not crawl.
    amble_point origin = picture->focus;
    for (int i = 0; i < 2; i++) {
        origin = w3_along(origin, w3_of(axes[i]), -fmod(w3_dot(picture->focus, w3_of(axes[i])), SHADOW_TEXEL));
    }
    float scale = picture->lens.flat > 0 ? 1 / picture->lens.flat : LENS_FOCUS;
    glUseProgram(program);
    set_vector(program, "zenith", picture->z_up ? v3(0, 0, 1) : v3(0, 1, 0));
    set_axes(program, "sun_axes", axes[0], axes[1], sun);
    set_vector(program, "sun_origin", point_sub(origin, picture->lens.position));
    set_axes(program, "lens", picture->lens.right, picture->lens.up, picture->lens.forward);
    set_vector(program, "projection", v3(scale / picture->aspect, scale, LENS_NEAR));
    glUniform1f(glGetUniformLocation(program, "plane"), picture->lens.flat > 0 ? LENS_FLAT_BACK : 0);
    glUniform4f(glGetUniformLocation(program, "floors"), picture->up.x, picture->up.y, picture->up.z,
                picture->least_floor);
    glUniform1f(glGetUniformLocation(program, "ruling"), picture->metre_grid ? 0.16f : 0);
    glUniform1f(glGetUniformLocation(program, "seconds"), picture->seconds);
}

static void draw_props(struct renderer *renderer, GLuint program, const struct picture *picture, bool clear) {
    glUniform1i(glGetUniformLocation(program, "for_shadow"), program == renderer->shadow);
    for (uint32_t i = 0; i < picture->count; i++) {
        const struct prop *prop = &picture->props[i];
        if ((prop->finish >= FINISH_WATER) != clear || !bind_mesh(renderer, prop->mesh)) {
            continue;
        }
        amble_point at = prop->pose.position;
        bool own_grid = prop->finish == FINISH_MOVING;
        set_rotation(program, "turn", prop->pose.rotation);
        set_vector(program, "offset", point_sub(at, picture->lens.position));
        set_vector(program, "scale", prop->scale);
        set_rotation(program, "grid_turn", own_grid ? quat_identity() : prop->pose.rotation);
        set_vector(program, "grid_offset",
                   own_grid ? v3_zero() : w3_round((wide3){fmod(at.x, 10), fmod(at.y, 10), fmod(at.z, 10)}));
        float colour[4];
        for (int k = 0; k < 4; k++) {
            colour[k] = (float)(prop->colour >> (24 - 8 * k) & 255) / 255;
        }
        glUniform4fv(glGetUniformLocation(program, "colour"), 1, colour);
        glUniform1i(glGetUniformLocation(program, "finish"), (GLint)prop->finish);
        glUniform1f(glGetUniformLocation(program, "lift"), prop->finish == FINISH_INK ? picture->ink_lift : 0);
        glPolygonMode(GL_FRONT_AND_BACK, prop->finish == FINISH_WIRE ? GL_LINE : GL_FILL);
        glDrawArrays(GL_TRIANGLES, 0, (GLsizei)(3 * prop->mesh->triangle_count));
        glPolygonMode(GL_FRONT_AND_BACK, GL_FILL);
    }
}

void renderer_draw(struct renderer *renderer, const struct picture *picture, int width, int height) {
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_LEQUAL);
    bool flat = picture->lens.flat > 0;
    GLuint program = flat ? renderer->section : renderer->prop;
    if (!flat) {
        glBindFramebuffer(GL_FRAMEBUFFER, renderer->shadow_frame);
        glViewport(0, 0, SHADOW_SIZE, SHADOW_SIZE);
        glClear(GL_DEPTH_BUFFER_BIT);
        use_program(renderer->shadow, picture);
        draw_props(renderer, renderer->shadow, picture, false);
    }

    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glViewport(0, 0, width, height);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glBindTexture(GL_TEXTURE_2D, renderer->shadow_map);
    use_program(program, picture);
    draw_props(renderer, program, picture, false);
    use_program(renderer->sky, picture);
    glBindVertexArray(renderer->empty_array);
    glDrawArrays(GL_TRIANGLES, 0, 3);

    glUseProgram(program);
    glEnable(GL_BLEND);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    glDepthMask(GL_FALSE);
    glDepthFunc(GL_LESS);
    draw_props(renderer, program, picture, true);
    glDepthMask(GL_TRUE);
    glDisable(GL_BLEND);
}

amble_status renderer_save(const char *path, int width, int height, amble_error *error) {
    uint8_t *pixels = calloc((size_t)width * (size_t)height, 3);
    if (pixels == NULL) {
        return amb_fail(error, AMBLE_NO_MEMORY, "out of memory");
    }
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    glReadPixels(0, 0, width, height, GL_RGB, GL_UNSIGNED_BYTE, pixels);
    png_image image = {
        .version = PNG_IMAGE_VERSION, .width = (uint32_t)width, .height = (uint32_t)height, .format = PNG_FORMAT_RGB};
    struct output_file file = {0};
    amble_status status = amb_output_open(&file, path, error);
    if (status == AMBLE_OK) {
        status = png_image_write_to_stdio(&image, file.stream, 0, pixels, -3 * width, NULL)
                     ? amb_output_commit(&file, error)
                     : amb_fail(error, AMBLE_IO, "%s: %s", path, image.message);
    }
    amb_output_discard(&file);
    free(pixels);
    return status;
}
