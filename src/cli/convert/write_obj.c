// Wavefront OBJ, with a colour after each position. Corners that meet share a position, so that an editor
// sees a closed mesh.
#include "base/json.h"
#include "base/numbers.h"
#include "cli/convert/write_model.h"

enum {
    LONGEST_LINE = 8 * sizeof(pni_digits),
};

/// A position with its colour, or a normal.
typedef struct point {
    pn_vec3 vector;
    pn_color color;
} point;

/// Numbers the distinct points of one object, after those of all the earlier ones.
typedef struct numbering {
    PNI_ARRAY(struct slot {
        point key;
        uint32_t number; // 0 while it is free
    })
    slots;
    uint32_t count;
} numbering;

/// How a face names a vertex, as " 12//7".
typedef struct corner {
    char text[23];
    uint8_t length;
} corner;

typedef struct writer {
    pni_buffer file;
    numbering positions, normals;
    PNI_ARRAY(corner) corners;
    pni_digits channels[UINT8_MAX + 1];
} writer;

static void begin_object(numbering* self, size_t vertices)
{
    size_t size = 1;
    while (size < 2 * vertices) {
        size *= 2;
    }
    self->slots.count = 0;
    pni_extend(self->slots, size);
}

// A new point gets the new count.
static uint32_t number_of(numbering* self, pn_vec3 vector, pn_color color)
{
    point key = {pn_vec3_add(vector, (pn_vec3){0}), color}; // which makes -0 into 0
    for (size_t at = pni_mix_bytes(0, &key, sizeof key);; at++) {
        struct slot* slot = &self->slots.items[at & (self->slots.count - 1)];
        if (slot->number == 0) {
            *slot = (struct slot){key, ++self->count};
        }
        if (memcmp((const char*)&slot->key, (const char*)&key, sizeof key) == 0) {
            return slot->number;
        }
    }
}

static char* put_text(char* to, const char* text)
{
    while (*text) {
        *to++ = *text++;
    }
    return to;
}

static char* put_whole(char* to, uint32_t number)
{
    to = number >= 10 ? put_whole(to, number / 10) : to;
    *to = (char)('0' + number % 10);
    return to + 1;
}

static char* put_vector(char* to, pn_vec3 vector)
{
    to = pni_put_float(put_text(to, " "), vector.x + 0.0f);
    to = pni_put_float(put_text(to, " "), vector.y + 0.0f);
    return pni_put_float(put_text(to, " "), vector.z + 0.0f);
}

static char* begin_line(writer* self, const char* keyword)
{
    pni_reserve(self->file, self->file.count + LONGEST_LINE);
    return put_text(self->file.items + self->file.count, keyword);
}

static void end_line(writer* self, char* end)
{
    self->file.count = (size_t)(put_text(end, "\n") - self->file.items);
}

// A backslash would join the next line to it.
static void write_name(writer* self, const char* name)
{
    enum {
        DELETE = 0x7f,
        LAST_CONTROL = 0x9f,
        LINE_SEPARATOR = 0x2028,
        PARAGRAPH_SEPARATOR = 0x2029,
    };
    pni_buffer_add(&self->file, "o ", strlen("o "));
    for (size_t size = strlen(name), length; size > 0; name += length, size -= length) {
        int32_t character = pni_utf8_next(name, size, &length);
        bool is_plain = character >= ' ' && (character < DELETE || character > LAST_CONTROL) &&
                        character != '\\' && character != LINE_SEPARATOR && character != PARAGRAPH_SEPARATOR;
        pni_buffer_add(&self->file, is_plain ? name : "_", is_plain ? length : 1);
    }
    pni_buffer_add(&self->file, "\n", 1);
}

static void write_positions(writer* self, const pni_mesh* mesh)
{
    begin_object(&self->positions, mesh->vertices.count);
    for (size_t i = 0; i < mesh->vertices.count; i++) {
        const pni_vertex* vertex = &mesh->vertices.items[i];
        uint32_t known = self->positions.count;
        uint32_t number = number_of(&self->positions, vertex->position, vertex->color);
        if (number > known) {
            char* to = put_vector(begin_line(self, "v"), vertex->position);
            to = put_text(to, self->channels[vertex->color.r].text);
            to = put_text(to, self->channels[vertex->color.g].text);
            end_line(self, put_text(to, self->channels[vertex->color.b].text));
        }
        corner* name = &self->corners.items[i];
        name->length = (uint8_t)(put_text(put_whole(put_text(name->text, " "), number), "//") - name->text);
    }
}

static void write_normals(writer* self, const pni_mesh* mesh)
{
    begin_object(&self->normals, mesh->vertices.count);
    for (size_t i = 0; i < mesh->vertices.count; i++) {
        uint32_t known = self->normals.count;
        uint32_t number = number_of(&self->normals, mesh->vertices.items[i].normal, (pn_color){0});
        if (number > known) {
            end_line(self, put_vector(begin_line(self, "vn"), mesh->vertices.items[i].normal));
        }
        corner* name = &self->corners.items[i];
        name->length = (uint8_t)(put_whole(name->text + name->length, number) - name->text);
    }
}

static void write_faces(writer* self, const pni_mesh* mesh)
{
    for (size_t first = 0; first < mesh->indices.count; first += 3) {
        char* to = begin_line(self, "f");
        for (size_t i = first; i < first + 3; i++) {
            const corner* name = &self->corners.items[mesh->indices.items[i]];
            to = (char*)memcpy(to, name, sizeof *name) + name->length;
        }
        end_line(self, to);
    }
}

pni_buffer pni_write_obj(const pni_model* model)
{
    writer self = {0};
    for (size_t i = 0; i < PNI_COUNT(self.channels); i++) {
        pni_put_float(put_text(self.channels[i].text, " "), (float)i / UINT8_MAX);
    }
    end_line(&self, begin_line(&self, "# Pinion " PN_VERSION));
    for (size_t i = 0; i < model->nodes.count; i++) {
        const pni_model_node* node = &model->nodes.items[i];
        if (node->part != PNI_NO_INDEX) {
            const pni_mesh* mesh = &model->parts.items[node->part].mesh;
            pni_reserve(self.corners, mesh->vertices.count);
            write_name(&self, node->name);
            write_positions(&self, mesh);
            write_normals(&self, mesh);
            write_faces(&self, mesh);
        }
    }
    free(self.positions.slots.items);
    free(self.normals.slots.items);
    free(self.corners.items);
    return self.file;
}
