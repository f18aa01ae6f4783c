#include "support/canvas.h"

#include "pinion/draw.h"
#include "render/renderer.h"

static pni_window* window;
static pni_image last_picture;

int canvas_open_window(void** state)
{
    (void)state;
    pn_error error;
    window = pni_window_open(&(pni_window_def){"test", CANVAS_WIDTH, CANVAS_HEIGHT, .hidden = true}, &error);
    return window ? 0 : -1;
}

int canvas_close_window(void** state)
{
    (void)state;
    free(last_picture.pixels);
    pni_window_close(window);
    return 0;
}

static void write_png(const fixture* self, const char* name, const pni_image* image)
{
    char* path = pni_format("%s/resources/images/%s.png", self->folder, name);
    pn_error error;
    assert_true(pni_image_write_png(image, path, &error));
    free(path);
}

void canvas_write_image(const fixture* self, const char* name, int width, int height, pn_color color)
{
    size_t count = (size_t)width * (size_t)height;
    pni_image image = {width, height, pni_alloc(count * sizeof color)};
    for (size_t i = 0; i < count; i++) {
        image.pixels[i] = color;
    }
    write_png(self, name, &image);
    free(image.pixels);
}

int canvas_set_up(void** state)
{
    fixture_set_up(state);
    const fixture* self = *state;
    pn_plugin_add(self->world, &pn_script_plugin);
    pn_window_settings settings = pn_window_defaults();
    settings.width = CANVAS_WIDTH;
    settings.height = CANVAS_HEIGHT;
    settings.background = BLACK;
    pn_window_set(self->world, &settings);

    const pn_color quarters[2][2] = {{RED, GREEN}, {BLUE, YELLOW}};
    pn_color pixels[10][20];
    for (int i = 0; i < 200; i++) {
        pixels[i / 20][i % 20] = quarters[i / 100][i % 20 / 10];
    }
    write_png(self, "quarters", &(pni_image){20, 10, pixels[0]});
    pn_error error;
    return pni_renderer_open(self->world, &error) ? 0 : -1;
}

const pni_image* canvas_draw(const fixture* self, const char* lua)
{
    if (!pn_script_run(self->world, lua)) {
        fail_msg("%s", self->log);
    }
    fixture_tick(self, 1);
    pn_world_frame(self->world, 1.0f / 60);
    free(last_picture.pixels);
    last_picture = pni_renderer_read(self->world);
    return &last_picture;
}

pn_color pixel_at(const pni_image* picture, int x, int y)
{
    return picture->pixels[y * picture->width + x];
}

pixel_box pixels_of(const pni_image* picture, pn_color color)
{
    bool inverse = memcmp(&color, &BLACK, sizeof color) == 0;
    pixel_box box = {picture->width, picture->height, 0, 0, 0};
    for (int y = 0; y < picture->height; y++) {
        for (int x = 0; x < picture->width; x++) {
            pn_color pixel = pixel_at(picture, x, y);
            if ((memcmp(&pixel, &color, sizeof color) == 0) != inverse) {
                box = (pixel_box){PNI_MIN(box.left, x), PNI_MIN(box.top, y), PNI_MAX(box.right, x + 1), y + 1,
                                  box.count + 1};
            }
        }
    }
    return box;
}
