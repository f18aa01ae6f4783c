// A triangle drawn with OpenGL, in the world's metres and below the engine's own images. Link it with epoxy.
#include <epoxy/gl.h>
#include <pinion/pinion.h>

static const char vertex_shader[] =
    "#version 330 core\n"
    "uniform mat4 view;\n"
    "const vec2 corners[3] = vec2[](vec2(0, -1.5), vec2(-1.7, 1.4), vec2(1.7, 1.4));\n"
    "out vec3 color;\n"
    "void main() {\n"
    "    color = mat3(1)[gl_VertexID];\n"
    "    gl_Position = view * vec4(corners[gl_VertexID], 0, 1);\n"
    "}\n";

static const char fragment_shader[] = "#version 330 core\n"
                                      "in vec3 color;\n"
                                      "out vec4 result;\n"
                                      "void main() { result = vec4(color, 1); }\n";

static void attach(GLuint program, GLenum kind, const char* source)
{
    GLuint shader = glCreateShader(kind);
    glShaderSource(shader, 1, &source, NULL);
    glCompileShader(shader);
    glAttachShader(program, shader);
}

static void draw_triangle(pn_world* world, const pn_render_view* view, void* context)
{
    static GLuint program, vertex_array;
    if (!program) {
        program = glCreateProgram();
        attach(program, GL_VERTEX_SHADER, vertex_shader);
        attach(program, GL_FRAGMENT_SHADER, fragment_shader);
        glLinkProgram(program);
        glGenVertexArrays(1, &vertex_array);
    }
    glUseProgram(program);
    glUniformMatrix4fv(glGetUniformLocation(program, "view"), 1, GL_FALSE, view->matrix);
    glBindVertexArray(vertex_array);
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

static void setup(pn_world* world)
{
    pn_render_hook_add(world, PN_PASS_BACKGROUND, draw_triangle, NULL);
}

static void update(pn_world* world, float seconds)
{
    pn_draw_rectangle(world, (pn_vec2){0, 0.4f}, (pn_vec2){0.5f, 0.5f}, (pn_color){240, 180, 0, 255});
}

int main(void)
{
    pn_game_def def = pn_game_defaults();
    def.setup = setup;
    def.update = update;
    return pn_run(&def);
}
