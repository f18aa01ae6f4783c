// Images and fonts.
#include "assets/font.h"
#include "panels/preview/viewer.h"

#include <math.h>

static const pn_color white = {255, 255, 255, 255};

static void* decode(ed_project* project, const pni_reader* reader, const char* path, pn_error* error)
{
    pni_bytes bytes = {0};
    bool is_read = pni_project_read(&project->files, path, reader->shelf.size_limit, &bytes, error);
    void* data = is_read ? reader->decode(&bytes, error) : NULL;
    free(bytes.data);
    return data;
}

// Images

typedef struct image_state {
    gui_picture picture;
    pn_vec2 size;
    float zoom;     ///< 0 fits the panel.
    pn_vec2 offset; ///< Of its middle from the panel's.
} image_state;

static bool open_image(ed_project* project, const char* path, void* state, pn_error* error)
{
    pni_image* image = decode(project, &pni_image_reader, path, error);
    if (!image) {
        return false;
    }
    *(image_state*)state = (image_state){gui_picture_create(image->width, image->height, image->pixels),
                                         {(float)image->width, (float)image->height}};
    pni_image_reader.release(image);
    return true;
}

// The squares stay where they are, and only those in the room are drawn.
static void draw_checks(pn_rect room, pn_rect image)
{
    float side = gui_points(16);
    gui_push_clip(image);
    gui_draw_rect(room, gui_ink_color(GUI_RAISED), 0, 0);
    for (int row = 0; (float)row * side < room.size.y; row++) {
        for (int column = row % 2; (float)column * side < room.size.x; column += 2) {
            pn_vec2 corner = {room.position.x + (float)column * side, room.position.y + (float)row * side};
            gui_draw_rect((pn_rect){corner, {side, side}}, gui_ink_color(GUI_HOVERED), 0, 0);
        }
    }
    gui_pop_clip();
}

static float zoom_in(const image_state* self, pn_rect room)
{
    float fit = 0.95F * fminf(room.size.x / self->size.x, room.size.y / self->size.y);
    return self->zoom > 0 ? self->zoom : fit > 1 ? floorf(fminf(fit, 16)) : fmaxf(fit, 0.01F);
}

// The wheel keeps the point under the mouse where it is.
static void steer(image_state* self, pn_rect room, pn_vec2 middle)
{
    gui_input input = gui_read_input();
    if (gui_item_is_active()) {
        self->offset = (pn_vec2){self->offset.x + input.motion.x, self->offset.y + input.motion.y};
    }
    if (gui_item_is_hovered() && input.wheel != 0) {
        float before = zoom_in(self, room);
        self->zoom = fminf(fmaxf(before * powf(1.25F, input.wheel), 0.01F), 64);
        float growth = self->zoom / before - 1;
        self->offset.x += (middle.x + self->offset.x - input.mouse.x) * growth;
        self->offset.y += (middle.y + self->offset.y - input.mouse.y) * growth;
        gui_wake();
    }
}

static void draw_image(void* state)
{
    image_state* self = state;
    pn_rect room = gui_room();
    gui_cut_top(&room, gui_row_height() + gui_gap());
    if (gui_button("Fit")) {
        *self = (image_state){self->picture, self->size};
    }
    gui_same_line();
    if (gui_button("1:1")) {
        *self = (image_state){self->picture, self->size, 1};
    }
    gui_same_line();
    gui_text_in(GUI_DIM, "%.0f x %.0f pixels, at %.0f%%", (double)self->size.x, (double)self->size.y,
                (double)zoom_in(self, room) * 100);
    gui_area("image", (pn_vec2){0, 0});
    pn_vec2 middle = {room.position.x + room.size.x / 2, room.position.y + room.size.y / 2};
    steer(self, room, middle);
    float zoom = zoom_in(self, room);
    pn_vec2 size = {self->size.x * zoom, self->size.y * zoom};
    pn_rect rect = {
        {floorf(middle.x + self->offset.x - size.x / 2), floorf(middle.y + self->offset.y - size.y / 2)},
        size};
    self->picture.is_pixelated = zoom >= 1;
    gui_push_clip(room);
    draw_checks(room, rect);
    gui_draw_picture(self->picture, rect, white);
    gui_pop_clip();
}

static void release_image(void* state)
{
    gui_picture_free(&((image_state*)state)->picture);
}

const ed_viewer ed_image_viewer = {sizeof(image_state), open_image, draw_image, release_image};

// Fonts

enum {
    SHEET_WIDTH = 2048,
    SHEET_HEIGHT = 768,
};

typedef struct font_state {
    pni_font* font;
    char* sample;
    gui_picture picture;
} font_state;

static void stamp(pn_color* sheet, const pni_image* glyph, int left, int top)
{
    for (int y = PNI_MAX(0, -top); y < PNI_MIN(glyph->height, SHEET_HEIGHT - top); y++) {
        for (int x = PNI_MAX(0, -left); x < PNI_MIN(glyph->width, SHEET_WIDTH - left); x++) {
            pn_color* pixel = &sheet[(top + y) * SHEET_WIDTH + left + x];
            *pixel = (pn_color){255, 255, 255, PNI_MAX(pixel->a, glyph->pixels[y * glyph->width + x].a)};
        }
    }
}

static void set_sample(font_state* self)
{
    static const int sizes[] = {12, 16, 24, 32, 48, 64};
    pn_color* sheet = pni_alloc(sizeof *sheet * SHEET_WIDTH * SHEET_HEIGHT);
    pni_shaped_line line = {0};
    int top = 0;
    for (size_t i = 0; i < PNI_COUNT(sizes); i++) {
        int size = (int)(gui_points((float)sizes[i]) * gui_pixel_density());
        pni_line_metrics metrics = pni_font_metrics(self->font, size);
        pni_font_shape(self->font, size, self->sample, strlen(self->sample), &line);
        for (size_t j = 0; j < line.count && line.items[j].x < SHEET_WIDTH; j++) {
            pni_shaped_glyph glyph = line.items[j];
            pni_glyph_bitmap bitmap = pni_font_rasterize(self->font, size, glyph.glyph, 0);
            stamp(sheet, &bitmap.image, (int)lroundf(glyph.x) + bitmap.left,
                  top + metrics.ascent + (int)lroundf(glyph.y) + bitmap.top);
            free(bitmap.image.pixels);
        }
        top += metrics.height + size / 4;
    }
    gui_picture_free(&self->picture);
    self->picture = gui_picture_create(SHEET_WIDTH, SHEET_HEIGHT, sheet);
    self->picture.is_pixelated = true;
    free(line.items);
    free(sheet);
}

static bool open_font(ed_project* project, const char* path, void* state, pn_error* error)
{
    font_state* self = state;
    self->font = decode(project, &pni_font_reader, path, error);
    self->sample = pni_copy_text("Sphinx of black quartz, judge my vow. 0123456789");
    return self->font != NULL;
}

static void draw_font(void* state)
{
    font_state* self = state;
    if (gui_text_field("sample", &self->sample, "Sample text", 0) || !self->picture.texture) {
        set_sample(self);
    }
    pn_vec2 size = {SHEET_WIDTH / gui_pixel_density(), SHEET_HEIGHT / gui_pixel_density()};
    gui_draw_picture(self->picture, (pn_rect){gui_room().position, size}, gui_ink_color(GUI_TEXT));
}

static void release_font(void* state)
{
    font_state* self = state;
    if (self->font) {
        pni_font_reader.release(self->font);
    }
    gui_picture_free(&self->picture);
    free(self->sample);
}

const ed_viewer ed_font_viewer = {sizeof(font_state), open_font, draw_font, release_font};
