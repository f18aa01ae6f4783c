#include "app/screen.h"

#include "input/typing.h"
#include "pinion/matrix.h"
#include "render/renderer.h"
#include "render/settings.h"

static pni_window_def window_def_of(const pni_screen* screen)
{
    const pn_window_settings* settings = pni_settings_of(screen->world);
    return (pni_window_def){
        .title = settings->title ? settings->title : "Pinion",
        .width = settings->window_width ? settings->window_width : settings->width,
        .height = settings->window_height ? settings->window_height : settings->height,
        .hidden = screen->hidden,
        .vsync = settings->vsync && !screen->never_waits,
        .fixed_size = !settings->resizable,
        .fullscreen = settings->fullscreen,
    };
}

static pn_window_resize size_of(const pni_screen* screen)
{
    pni_size size = pni_window_size(screen->window);
    return (pn_window_resize){size.width, size.height};
}

static bool only_shows(const pni_screen* screen)
{
    return screen->controls && !screen->controls->has_player;
}

bool pni_screen_open(pni_screen* screen, pn_error* error)
{
    pni_window_def def = window_def_of(screen);
    screen->window = pni_window_open(&def, error);
    if (pni_screen_is_seen(screen) && !only_shows(screen)) {
        pni_window_attach(screen->world, size_of(screen));
    }
    if (pni_screen_is_seen(screen)) {
        pni_clipboard_share(screen->world);
    }
    return screen->window && pni_renderer_open(screen->world, error);
}

void pni_screen_poll(pni_screen* screen)
{
    pn_world* world = screen->world;
    pni_renderer_expect(world, pni_screen_is_seen(screen) ? pni_window_size(screen->window) : (pni_size){0});
    pn_input_event event;
    while (pni_window_poll(screen->window, &event)) {
        if (event.kind == PN_INPUT_MOUSE_MOVE || event.kind == PN_INPUT_TOUCH_DOWN ||
            event.kind == PN_INPUT_TOUCH_MOVE) {
            event.position = pni_surface_to_canvas(world, pni_window_size(screen->window), event.position);
        }
        only_shows(screen) ? pni_controls_handle(screen->controls, &event) : pn_input_send(world, &event);
    }
    if (only_shows(screen)) {
        screen->controls->wants_to_quit |= pni_window_closing(screen->window);
        return;
    }
    if (pni_window_is_seen(screen->window)) {
        pni_window_report(world, size_of(screen), pni_window_has_focus(screen->window));
    }
    if (pni_window_closing(screen->window)) {
        pni_window_keep_open(screen->window);
        pn_window_request_close(world);
    }
}

static void update_icon(pni_screen* screen)
{
    const char* name = pni_settings_of(screen->world)->icon;
    if (!name) {
        return;
    }
    pni_asset* icon = pni_asset_find(screen->world, PN_ASSET_IMAGE, name);
    if (icon == screen->icon && icon->version == screen->icon_version) {
        return;
    }
    const pni_image* image = pni_asset_use(screen->world, PN_ASSET_IMAGE, name)->data;
    screen->icon = icon;
    screen->icon_version = icon->version;
    if (image) {
        pni_window_set_icon(screen->window, (pni_size){image->width, image->height}, image->pixels);
    }
}

static void update_composer(pni_screen* screen)
{
    pni_composer composer = pni_composer_of(screen->world);
    if (composer.cancels != screen->cancels) {
        screen->cancels = composer.cancels;
        pni_window_cancel_composition(screen->window);
    }
    pni_size surface = pni_window_size(screen->window);
    pn_vec2 first = pni_canvas_to_surface(screen->world, surface, composer.position);
    pn_vec2 last =
        pni_canvas_to_surface(screen->world, surface, pn_vec2_add(composer.position, composer.size));
    if (last.x != screen->text_corner.x || last.y != screen->text_corner.y) {
        screen->text_corner = last;
        pni_window_place_composition(screen->window, first, pn_vec2_subtract(last, first));
    }
}

void pni_screen_present(pni_screen* screen)
{
    pni_window_def def = window_def_of(screen);
    pni_window_change(screen->window, &def);
    update_icon(screen);
    update_composer(screen);
    if (screen->cursor_hidden == (pn_cursor_visible(screen->world) || only_shows(screen))) {
        screen->cursor_hidden = !screen->cursor_hidden;
        pni_window_show_cursor(screen->window, !screen->cursor_hidden);
    }
    pni_window_lock_cursor(screen->window, pn_cursor_locked(screen->world) && !only_shows(screen));
    pni_renderer_show(screen->world, pni_window_size(screen->window));
    pni_window_present(screen->window);
}
