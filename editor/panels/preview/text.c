#include "base/log.h"
#include "panels/preview/viewer.h"

enum {
    LONGEST_LINE = 1000
};

typedef struct text_state {
    pni_bytes bytes;
    PNI_ARRAY(const char*) lines;
} text_state;

static bool open_text(ed_project* project, const char* path, void* state, pn_error* error)
{
    text_state* self = state;
    if (!pni_project_read(&project->files, path, 16 * PNI_MEBIBYTE, &self->bytes, error)) {
        return false;
    }
    if (strlen(self->bytes.data) < self->bytes.size) {
        return pni_fail(error, "its %zu bytes are not UTF-8 text, and cannot be shown", self->bytes.size);
    }
    for (char* line = self->bytes.data + pni_bom_length(self->bytes.data, self->bytes.size); *line;) {
        char* end = line + strcspn(line, "\n");
        char* next = end + (*end == '\n');
        *(end > line && end[-1] == '\r' ? end - 1 : end) = '\0';
        line[pni_utf8_fit(line, LONGEST_LINE)] = '\0';
        pni_push(self->lines, line);
        line = next;
    }
    return true;
}

static void draw_text(void* state)
{
    const text_state* self = state;
    gui_region_begin("text", (pn_vec2){0, 0}, GUI_SUNKEN | GUI_PADDED | GUI_SIDEWAYS);
    gui_push_font(GUI_MONO, 1);
    pn_vec2 margin = gui_text_size("000000");
    float height = margin.y + gui_points(3);
    gui_range range = gui_list_begin(self->lines.count, height);
    for (size_t i = range.first; i < range.end; i++) {
        pn_vec2 corner = gui_room().position;
        char* number = pni_format("%4zu", i + 1);
        gui_draw_text(corner, gui_ink_color(GUI_DIM), number);
        gui_draw_text((pn_vec2){corner.x + margin.x, corner.y}, gui_ink_color(GUI_TEXT),
                      self->lines.items[i]);
        gui_space((pn_vec2){margin.x + gui_text_size(self->lines.items[i]).x, height});
        free(number);
    }
    gui_list_end();
    gui_pop_font();
    gui_region_end();
}

static void release_text(void* state)
{
    text_state* self = state;
    free(self->lines.items);
    free(self->bytes.data);
}

const ed_viewer ed_text_viewer = {sizeof(text_state), open_text, draw_text, release_text};
