#include "assets/image.h"
#include "base/system.h"
#include "panels/assets/assets.h"

enum {
    SIDE = 128,
    MAX_KEPT = 2000,
};

static const double seconds_a_frame = 0.004;

typedef struct thumbnail {
    pni_stamp stamp;
    gui_picture picture;
    pn_vec2 size;
} thumbnail;

// Weighed by alpha, so that what is clear does not tint the edges.
static pn_color average(const pni_image* image, int left, int top, int step)
{
    uint32_t red = 0;
    uint32_t green = 0;
    uint32_t blue = 0;
    uint32_t alpha = 0;
    uint32_t count = 0;
    for (int y = top; y < PNI_MIN(top + step, image->height); y++) {
        for (int x = left; x < PNI_MIN(left + step, image->width); x++, count++) {
            pn_color pixel = image->pixels[(size_t)y * (size_t)image->width + (size_t)x];
            red += (uint32_t)pixel.r * pixel.a;
            green += (uint32_t)pixel.g * pixel.a;
            blue += (uint32_t)pixel.b * pixel.a;
            alpha += pixel.a;
        }
    }
    return alpha && count ? (pn_color){(uint8_t)(red / alpha), (uint8_t)(green / alpha),
                                       (uint8_t)(blue / alpha), (uint8_t)(alpha / count)}
                          : (pn_color){0};
}

static void shrink(const pni_image* image, thumbnail* small)
{
    int step = (PNI_MAX(image->width, image->height) + SIDE - 1) / SIDE;
    int width = (image->width + step - 1) / step;
    int height = (image->height + step - 1) / step;
    pn_color* pixels = pni_alloc(sizeof *pixels * SIDE * SIDE);
    for (int i = 0; i < width * height; i++) {
        pixels[i] = average(image, i % width * step, i / width * step, step);
    }
    small->picture = gui_picture_create(width, height, pixels);
    small->picture.is_pixelated = PNI_MAX(width, height) <= SIDE / 4;
    small->size = (pn_vec2){(float)width, (float)height};
    free(pixels);
}

static void decode(const ed_project* project, const ed_file* file, thumbnail* small)
{
    gui_picture_free(&small->picture);
    small->stamp = file->stamp;
    pni_bytes bytes = {0};
    pn_error error = {0};
    bool is_read =
        pni_project_read(&project->files, file->path, pni_image_reader.shelf.size_limit, &bytes, &error);
    pni_image* image = is_read ? pni_image_reader.decode(&bytes, &error) : NULL;
    if (image) {
        shrink(image, small);
        pni_image_reader.release(image);
    }
    free(bytes.data);
}

bool ed_thumbnail_draw(ed_editor* editor, ed_assets* self, const ed_file* file, pn_rect box)
{
    if (file->stamp.kind != PNI_FILE_REGULAR || !pni_shelf_takes(&pni_image_reader.shelf, file->path)) {
        return false;
    }
    thumbnail* small = pni_map_get(&self->thumbnails, file->path);
    if (!small) {
        if (self->thumbnails.count == MAX_KEPT) {
            ed_thumbnails_free(self);
        }
        small = pni_alloc(sizeof *small);
        pni_map_set(&self->thumbnails, file->path, small);
    }
    if (!pni_stamp_equal(small->stamp, file->stamp)) {
        gui_wake();
        if (self->decoding < seconds_a_frame) {
            double start = pni_now();
            decode(editor->project, file, small);
            self->decoding += pni_now() - start;
        }
    }
    if (small->picture.texture) {
        float scale = PNI_MIN(box.size.x / small->size.x, box.size.y / small->size.y);
        pn_vec2 size = {small->size.x * scale, small->size.y * scale};
        pn_vec2 corner = {box.position.x + (box.size.x - size.x) / 2,
                          box.position.y + (box.size.y - size.y) / 2};
        gui_draw_picture(small->picture, (pn_rect){corner, size}, (pn_color){255, 255, 255, 255});
    }
    return small->picture.texture != 0;
}

static void free_thumbnail(void* small)
{
    gui_picture_free(&((thumbnail*)small)->picture);
    free(small);
}

void ed_thumbnails_free(ed_assets* self)
{
    pni_map_free(&self->thumbnails, free_thumbnail);
}
