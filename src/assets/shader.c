#include "assets/shader.h"

#include "base/log.h"

// The renderer gives the version. Spaces take the line's place, so that the others keep their numbers.
static void blank_version(char* text)
{
    for (char* line = text; *line; line += *line != '\0') {
        size_t length = strcspn(line, "\n");
        if (strncmp(line + strspn(line, " \t"), "#version", strlen("#version")) == 0) {
            memset(line, ' ', length);
        }
        line += length;
    }
}

static void* decode(pni_bytes* bytes, pn_error* error)
{
    if (pni_is_utf16(bytes->data, bytes->size)) {
        pni_fail(error, "the file is UTF-16; save it as UTF-8");
        return NULL;
    }
    char* text = pni_copy_text(bytes->data + pni_bom_length(bytes->data, bytes->size));
    // Some drivers refuse other bytes than ASCII even in a comment.
    for (char* at = text; *at; at++) {
        if ((unsigned char)*at > '~') {
            *at = ' ';
        } else if (*at == '\r') {
            *at = at[1] == '\n' ? ' ' : '\n';
        }
    }
    blank_version(text);
    return text;
}

const pni_reader pni_shader_reader = {
    .shelf = {"shader", "resources/shaders", {".frag", ".glsl"}, PNI_MEBIBYTE, .takes_paths = true},
    .decode = decode,
    .release = free,
};
