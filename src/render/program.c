#include "render/program.h"

#include "base/embedded.h"
#include "base/log.h"
#include "base/numbers.h"

#include <ctype.h>
#include <epoxy/gl.h>

enum {
    LOG_SIZE = 600
};

/// The vertex shader, then the fragment shader.
extern const pni_embedded pni_quad_shaders[];

typedef struct uniform_type {
    GLenum type;
    int numbers;
    enum {
        FLOATS,
        INTEGERS,
        MATRIX,
    } kind;
} uniform_type;

static const uniform_type uniform_types[] = {
    {GL_FLOAT, 1, FLOATS},        {GL_FLOAT_VEC2, 2, FLOATS}, {GL_FLOAT_VEC3, 3, FLOATS},
    {GL_FLOAT_VEC4, 4, FLOATS},   {GL_INT, 1, INTEGERS},      {GL_INT_VEC2, 2, INTEGERS},
    {GL_INT_VEC3, 3, INTEGERS},   {GL_INT_VEC4, 4, INTEGERS}, {GL_BOOL, 1, FLOATS},
    {GL_BOOL_VEC2, 2, FLOATS},    {GL_BOOL_VEC3, 3, FLOATS},  {GL_BOOL_VEC4, 4, FLOATS},
    {GL_FLOAT_MAT2, 4, MATRIX},   {GL_FLOAT_MAT3, 9, MATRIX}, {GL_FLOAT_MAT4, 16, MATRIX},
    {GL_SAMPLER_2D, 0, INTEGERS},
};

static const uniform_type* type_of(GLenum type)
{
    for (size_t i = 0; i < PNI_COUNT(uniform_types); i++) {
        if (uniform_types[i].type == type) {
            return &uniform_types[i];
        }
    }
    return NULL;
}

// Drivers write "0:12(5): error: ...", "0(12) : error ..." or "ERROR: 0:12: ...". The first line is enough.
static bool fail_with_log(char* log, pn_error* error)
{
    char* line = log;
    for (char* end;
         (end = strchr(line, '\n')) && (strstr(line, "warning") ? strstr(line, "warning") < end : false);) {
        line = end + 1;
    }
    line[strcspn(line, "\n")] = '\0';
    char* digit = line + strcspn(line, "0123456789");
    bool is_placed =
        digit[0] == '0' && (digit[1] == ':' || digit[1] == '(') && isdigit((unsigned char)digit[2]);
    char* message = line;
    long number = is_placed ? strtol(digit + 2, &message, 10) : 0;
    const char* colon = is_placed ? strchr(message, ':') : NULL;
    return pni_fail_at(error, NULL, (int)number, "%s", colon ? colon + 1 + (colon[1] == ' ') : line);
}

static bool attach(GLuint program, GLenum stage, const char* const* parts, pn_error* error)
{
    GLsizei count = 0;
    while (parts[count]) {
        count++;
    }
    GLuint shader = glCreateShader(stage);
    glShaderSource(shader, count, parts, NULL);
    glCompileShader(shader);
    glAttachShader(program, shader);
    GLint compiled = 0;
    char log[LOG_SIZE] = "";
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    glGetShaderInfoLog(shader, sizeof log, NULL, log);
    glDeleteShader(shader);
    return compiled || fail_with_log(log, error);
}

static bool link_program(GLuint program, pn_error* error)
{
    GLint linked = 0;
    char log[LOG_SIZE] = "";
    glLinkProgram(program);
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    glGetProgramInfoLog(program, sizeof log, NULL, log);
    return linked || fail_with_log(log, error);
}

unsigned pni_program_link(const char* const* vertex, const char* const* fragment, pn_error* error)
{
    GLuint program = glCreateProgram();
    if (attach(program, GL_VERTEX_SHADER, vertex, error) &&
        attach(program, GL_FRAGMENT_SHADER, fragment, error) && link_program(program, error)) {
        return program;
    }
    glDeleteProgram(program);
    return 0;
}

static float* read_initial(GLuint program, const pni_program_uniform* uniform)
{
    float* initial = pni_alloc((uniform->numbers + 1) * sizeof(float));
    size_t each = uniform->numbers / (size_t)uniform->length;
    for (int i = 0; each > 0 && i < uniform->length; i++) {
        char* item = i > 0 ? pni_format("%s[%d]", uniform->name, i) : pni_copy_text(uniform->name);
        glGetUniformfv(program, glGetUniformLocation(program, item), initial + (size_t)i * each);
        free(item);
    }
    return initial;
}

static void list_uniforms(pni_program* program)
{
    GLint count = 0;
    glGetProgramiv(program->name, GL_ACTIVE_UNIFORMS, &count);
    for (GLuint i = 0; i < (GLuint)count; i++) {
        char name[256] = "";
        pni_program_uniform uniform = {0};
        glGetActiveUniform(program->name, i, sizeof name, NULL, &uniform.length, &uniform.type, name);
        uniform.location = glGetUniformLocation(program->name, name);
        if (uniform.location >= 0 && type_of(uniform.type) && strncmp(name, "pn_", 3) != 0) {
            uniform.name = pni_copy_span(name, strlen(name) - (pni_has_suffix(name, "[0]") ? 3 : 0));
            uniform.numbers = (size_t)type_of(uniform.type)->numbers * (size_t)uniform.length;
            uniform.initial = read_initial(program->name, &uniform);
            pni_push(program->uniforms, uniform);
        }
    }
}

bool pni_program_build(pni_program* program, const char* effect, bool linear, pn_error* error)
{
    *program = (pni_program){0};
    if (effect && !strstr(effect, "effect")) {
        return pni_fail(error, "a shader must define `vec4 effect(vec2 uv, vec4 color)`, and no `main`");
    }
    const char* head = linear ? "#version 330 core\n#define PN_LINEAR\n" : "#version 330 core\n";
    const char* vertex[] = {head, (const char*)pni_quad_shaders[0].data, NULL};
    const char* fragment[] = {head,
                              effect ? "#define PN_EFFECT\n" : "",
                              (const char*)pni_quad_shaders[1].data,
                              "#line 1 0\n",
                              effect ? effect : "",
                              "\n",
                              NULL};
    program->name = pni_program_link(vertex, fragment, error);
    if (!program->name) {
        return false;
    }
    program->canvas = glGetUniformLocation(program->name, "pn_canvas");
    program->turn = glGetUniformLocation(program->name, "pn_turn");
    program->premultiply = glGetUniformLocation(program->name, "pn_premultiply");
    list_uniforms(program);
    return true;
}

void pni_program_free(pni_program* program)
{
    for (size_t i = 0; i < program->uniforms.count; i++) {
        free(program->uniforms.items[i].name);
        free(program->uniforms.items[i].initial);
    }
    free(program->uniforms.items);
    glDeleteProgram(program->name);
    *program = (pni_program){0};
}

static void set_integers(const pni_program_uniform* uniform, int each, const float* numbers)
{
    const PFNGLUNIFORM1IVPROC setters[] = {glUniform1iv, glUniform2iv, glUniform3iv, glUniform4iv};
    GLint* integers = pni_alloc(uniform->numbers * sizeof *integers);
    for (size_t i = 0; i < uniform->numbers; i++) {
        integers[i] = pni_truncate(numbers[i]);
    }
    setters[each - 1](uniform->location, uniform->length, integers);
    free(integers);
}

void pni_program_set(const pni_program_uniform* uniform, const float* numbers)
{
    const PFNGLUNIFORM1FVPROC vectors[] = {glUniform1fv, glUniform2fv, glUniform3fv, glUniform4fv};
    const PFNGLUNIFORMMATRIX2FVPROC matrices[] = {glUniformMatrix2fv, glUniformMatrix3fv, glUniformMatrix4fv};
    const uniform_type* type = type_of(uniform->type);
    if (type->kind == MATRIX) {
        matrices[uniform->type - GL_FLOAT_MAT2](uniform->location, uniform->length, GL_FALSE, numbers);
    } else if (type->kind == FLOATS) {
        vectors[type->numbers - 1](uniform->location, uniform->length, numbers);
    } else {
        set_integers(uniform, type->numbers, numbers);
    }
}
