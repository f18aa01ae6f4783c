// The field table of the window's settings.
#include "render/settings.h"

#include "ecs/field.h"
#include "ecs/world.h"
#include "render/drawing.h"
#include "scene/units.h"

#define FIELD(member, kind) PN_FIELD(pn_window_settings, member, kind), .flags = PN_FIELD_COSMETIC
#define SIDE .min = 1, .max = 8192, .unit = "pixels"
#define OTHER_NAME(text, member) \
    .name = (text), .kind = PN_INT, .offset = offsetof(pn_window_settings, member), .flags = PN_FIELD_ALIAS

static const pn_field fields[] = {
    {FIELD(title, PN_TEXT), .doc = "Of the window; empty for \"Pinion\"."},
    {FIELD(icon, PN_TEXT), .asset = PN_ASSET_IMAGE, .doc = "The image that stands for the window."},
    {FIELD(width, PN_INT), .initial = 640, SIDE, .doc = "Of the canvas."},
    {FIELD(height, PN_INT), .initial = 360, SIDE, .doc = "Of the canvas."},
    {OTHER_NAME("x_resolution", width), .initial = 640, SIDE, .doc = "Another name for `width`."},
    {OTHER_NAME("y_resolution", height), .initial = 360, SIDE, .doc = "Another name for `height`."},
    {FIELD(window_width, PN_INT), .max = 16384, .unit = "pixels", .doc = "0 follows the canvas."},
    {FIELD(window_height, PN_INT), .max = 16384, .unit = "pixels", .doc = "0 follows the canvas."},
    {FIELD(background, PN_COLOR), .initial = 255, .doc = "Behind all that is drawn. Its alpha is ignored."},
    {FIELD(msaa, PN_INT), .initial = PN_MSAA_AUTO, .max = PN_MSAA_AUTO - 1,
     .choices = (const char* const[]){"auto", NULL},
     .doc = "Samples in each pixel; 0 or 1 is off. `auto` is 4 for 3D, and off for 2D and pixel art."},
    {FIELD(zoom_factor, PN_FLOAT), .initial = 1, .min = PNI_MIN_ZOOM, .max = PNI_MAX_ZOOM,
     .doc = "The camera's zoom when the game opens."},
    {FIELD(pixels_per_meter, PN_FLOAT), .initial = PNI_DEFAULT_PIXELS_PER_METER,
     .min = PNI_MIN_PIXELS_PER_METER, .max = PNI_MAX_PIXELS_PER_METER,
     .doc = "The size of a world unit at zoom 1."},
    {FIELD(resizable, PN_BOOL), .initial = 1, .doc = "The player may resize the window."},
    {FIELD(fullscreen, PN_BOOL), .doc = "The window covers the desktop."},
    {FIELD(vsync, PN_BOOL), .initial = 1, .doc = "Frames keep time with the display."},
    {FIELD(escape_quits, PN_BOOL), .doc = "The Escape key does what the close button does."},
    {FIELD(stats, PN_BOOL), .doc = "As `--stats`."},
    {FIELD(frame_cap, PN_INT), .max = 10000, .doc = "The most frames in a second; 0 is no cap."},
    {FIELD(frame_time, PN_FLOAT), .max = 1, .unit = "s",
     .doc = "What each frame counts as, however long it took; 0 follows the clock."},
    {FIELD(frame_limit, PN_INT), .max = INT32_MAX,
     .doc = "The game ends after this many frames; 0 is no limit."},
    {FIELD(screenshot, PN_TEXT), .doc = "A PNG file for the last completed frame."},
    {FIELD(pixel_art, PN_BOOL),
     .doc = "The window scales the canvas by a whole number, and components stand on whole pixels."},
    {FIELD(interpolate, PN_BOOL), .initial = 1, .doc = "Components are drawn between the last two ticks."},
    {FIELD(debug_draw, PN_BOOL),
     .doc = "Colliders, bodies, joints and contacts are sketched over the world."},
    {FIELD(canvas_shader, PN_TEXT), .asset = PN_ASSET_SHADER,
     .doc = "The finished canvas passes through it."},
    {FIELD(sharp_ui, PN_BOOL), .initial = 1,
     .doc = "3D, and a screen that has a widget or a Label, are drawn in the window's own pixels."},
    {0},
};

const pn_type pn_window_settings_type = {
    .name = "rendering.config",
    .doc = "The window, and the canvas that the game draws into.",
    .size = sizeof(pn_window_settings),
    .fields = fields,
};

pn_window_settings pn_window_defaults(void)
{
    pn_window_settings settings = {0};
    pni_fields_init(&pn_window_settings_type, &settings);
    return settings;
}

const pn_window_settings* pni_settings_of(const pn_world* world)
{
    return pni_plugin_resource(world, &pn_window_settings_type, "pn_draw_plugin");
}

pn_window_settings pn_window_get(const pn_world* world)
{
    return *pni_settings_of(world);
}

static void write_field(pn_world* world, pn_window_settings* settings, const pn_field* field,
                        const pni_value* value)
{
    static const pn_type in_messages = {.name = "the window"};
    pni_field_write(world, &in_messages, field, settings, value, NULL);
}

void pni_settings_write(pn_world* world, const pn_field* field, const pni_value* value)
{
    write_field(world, pn_resource(world, &pn_window_settings_type), field, value);
}

// The new texts may be borrowed from the old settings, so those go last.
void pn_window_set(pn_world* world, const pn_window_settings* settings)
{
    pn_window_settings* current = pn_resource(world, &pn_window_settings_type);
    pn_window_settings next = pn_window_defaults();
    pni_fields_copy(&pn_window_settings_type, &next, current);
    next.background = settings->background;
    for (const pn_field* field = fields; field->name; field++) {
        if (field->kind != PN_COLOR && !(field->flags & PN_FIELD_ALIAS)) {
            pni_value value = pni_field_read(field, settings, (pni_value[3]){{0}});
            write_field(world, &next, field, &value);
        }
    }
    pn_struct_release(&pn_window_settings_type, current);
    *current = next;
}

pn_vec2 pn_canvas_size(const pn_world* world)
{
    const pn_window_settings* settings = pni_settings_of(world);
    return (pn_vec2){(float)settings->width, (float)settings->height};
}
