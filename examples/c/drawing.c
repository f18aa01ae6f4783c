// Images in the world, which are placed in metres, and rectangles and text on the canvas, in pixels.
#include <pinion/pinion.h>

static const pn_color ink = {30, 30, 50, 255};
static const pn_color red = {220, 60, 60, 255};

// With a project folder, resources/images/checks.png would have the same name.
static void setup(pn_world* world)
{
    pn_image_create(world, "checks", 2, 2, (pn_color[]){red, ink, ink, red});
}

static void update(pn_world* world, float seconds)
{
    pn_image_def image = pn_image_defaults();
    image.image = pn_image_named(world, "checks");
    image.scale = (pn_vec2){75, 75};
    image.rotation = (float)pn_world_ticks(world);
    pn_draw_image(world, &image);

    pn_draw_ui_rectangle(world, (pn_vec2){0, 0}, (pn_vec2){pn_canvas_size(world).x, 44}, ink);
    pn_text_def text = pn_text_defaults();
    text.text = "Hello, Pinion!";
    text.size = 24;
    text.x = 12;
    text.y = 8;
    pn_draw_text(world, &text);
}

int main(void)
{
    pn_game_def def = pn_game_defaults();
    def.window.title = "Drawing";
    def.window.background = (pn_color){250, 240, 220, 255};
    def.setup = setup;
    def.update = update;
    return pn_run(&def);
}
