// The widgets of gui/, in a window that shows each value as text too.
#include "base/memory.h"
#include "editor/driver.h"
#include "gui/window.h"

static struct {
    double number, limited, share, mixed;
    int whole, choice, ends, doubles, shortcuts;
    float vector[3];
    pn_color color;
    char *text, *renamed;
    const char *picked, *last;
    size_t dropped, pressed;
    bool is_expanded, is_binding, is_checked;
    pn_key bound;
    gui_picture picture;
} shown = {.number = 1, .picked = "none", .last = "", .color = {200, 90, 40, 255}};

static void draw_fields(void)
{
    gui_property("Number", "A tip", true);
    gui_number("number", &shown.number, &(gui_number_def){.speed = 0.1, .unit = "%s"});
    shown.ends += gui_item_ended();
    gui_property("Limited", NULL, false);
    gui_number("limited", &shown.limited, &(gui_number_def){-1, 5});
    gui_property("Share", NULL, false);
    gui_number("share", &shown.share, &(gui_number_def){0, 1, .is_slider = true});
    gui_property("Mixed", NULL, false);
    shown.mixed += gui_number("mixed", &(double){7}, &(gui_number_def){.mixed = 1});
    gui_property("Whole", NULL, false);
    gui_int("whole", &shown.whole, NULL);
    gui_property("Vector", NULL, false);
    gui_vector("vector", shown.vector, 3, NULL);
    gui_property("Color", NULL, false);
    gui_color("color", &shown.color, false);
    gui_property("Checked", NULL, false);
    gui_check_field("checked", &shown.is_checked, false);
    gui_property("Text", NULL, false);
    gui_text_field("text", &shown.text, "hint", 0);
    gui_property("Renamed", NULL, false);
    gui_text_field("renamed", &shown.renamed, NULL, GUI_WHEN_DONE);
    gui_property("Choice", NULL, false);
    gui_combo("choice", &shown.choice, (const char* const[]){"a##1", "a##2"}, 2);
    gui_property("A label that is too long for its column", NULL, false);
    if (gui_picker_field("picker", GUI_ICON_IMAGE, shown.picked)) {
        shown.picked = gui_picker_choice(GUI_ICON_IMAGE, "ship", "32 x 32") ? "ship" : shown.picked;
        shown.picked = gui_picker_choice(GUI_ICON_IMAGE, "rock", NULL) ? "rock" : shown.picked;
        for (int i = 2; i < 300; i++) {
            gui_picker_choice(NULL, "filler", NULL);
        }
        float before = gui_item_rect().position.y;
        shown.picked = gui_picker_choice(NULL, "last", NULL) ? "last" : shown.picked;
        shown.last = gui_item_rect().position.y != before ? "listed" : "left out";
        gui_picker_end();
    }
}

static void draw_rows(void)
{
    gui_range range = gui_list_begin(100000, gui_row_height());
    for (size_t i = range.first; i < range.end; i++) {
        char* label = pni_format("row %zu", i);
        gui_row_events events =
            gui_row(&(gui_row_def){label, GUI_ICON_ACTOR, "detail", i ? NULL : &shown.is_expanded,
                                   .depth = i ? 2 : 1, .is_selected = i == shown.pressed});
        shown.pressed = events.pressed ? i : shown.pressed;
        shown.doubles += events.double_clicked;
        gui_drag("row", &i, sizeof i, label);
        bool is_dropped = false;
        const size_t* from = i % 2 ? gui_drop("row") : gui_drop_hover("row", &is_dropped);
        shown.dropped = from && (i % 2 || is_dropped) ? shown.dropped * 100 + *from * 10 + i : shown.dropped;
        gui_push_id(i);
        if (gui_context_menu_begin("menu")) {
            shown.pressed = gui_menu_item("Choose", NULL, true) ? i : shown.pressed;
            gui_popup_end();
        }
        gui_pop_name();
        free(label);
    }
    if (gui_shortcut("End")) {
        gui_list_reveal(99999);
    }
    gui_list_end();
}

static void draw(void)
{
    gui_region_begin("fields", (pn_vec2){400, 0}, GUI_PADDED);
    gui_fill(gui_rect_inset(gui_room(), -8), GUI_PANEL);
    if (gui_header(GUI_ICON_COMPONENT, "Header", true)) {
        draw_fields();
    }
    shown.is_binding = gui_button("Bind") || shown.is_binding;
    pn_input_event event;
    if (shown.is_binding && gui_capture_input(&event)) {
        shown.bound = (pn_key)event.code;
        shown.is_binding = false;
    }
    shown.shortcuts += gui_shortcut("W");
    gui_image(shown.picture, (pn_vec2){32, 32});
    gui_mark("picture", gui_item_rect());
    gui_push_font(GUI_MONO, 1);
    gui_paragraph(GUI_DIM,
                  "number=%.17g ends=%d; limited=%g; share=%.1f; mixed=%g; whole=%d; y=%g; red=%d; text=%s; "
                  "renamed=%s; "
                  "choice=%d; picked=%s; pressed=%zu; dropped=%zu; doubles=%d; expanded=%d; bound=%d "
                  "shortcuts=%d; last=%s;",
                  shown.number, shown.ends, shown.limited, shown.share, shown.mixed, shown.whole,
                  shown.vector[1], shown.color.r, shown.text ? shown.text : "",
                  shown.renamed ? shown.renamed : "", shown.choice, shown.picked, shown.pressed,
                  shown.dropped, shown.doubles, shown.is_expanded, shown.bound, shown.shortcuts, shown.last);
    gui_pop_font();
    gui_region_end();
    gui_same_line();
    gui_region_begin("rows", (pn_vec2){0, 0}, GUI_PADDED);
    draw_rows();
    gui_region_end();
}

static void show_widgets(void)
{
    if (!gui_open((pni_size){700, 640}, NULL)) {
        return;
    }
    shown.picture = gui_picture_create(1, 2, (pn_color[]){{255, 0, 0, 255}, {0, 0, 255, 255}});
    shown.picture.is_pixelated = true;
    while (!gui_take_close_request()) {
        if (gui_wait()) {
            gui_frame_begin();
            draw();
            gui_frame_end();
            gui_present();
        }
    }
    gui_close();
}

static void drag_right(driver* self, const char* name, float distance)
{
    pn_vec2 from = driver_center(self, name);
    driver_drag(self, from, (pn_vec2){from.x + distance, from.y});
}

static void numbers_are_dragged_and_typed(void** state)
{
    driver* self = *state;
    driver_start_own(self, show_widgets);
    drag_right(self, "number", 40);
    driver_await_text(self, "number=5 ends=1;");
    drag_right(self, "whole", 50);
    driver_await_text(self, "whole=10;");
    drag_right(self, "share", 200);
    driver_await_text(self, "share=1.0;");
    driver_fill(self, "limited", "70");
    driver_await_text(self, "limited=5;");
    driver_fill(self, "vector/y", "-0.125");
    driver_await_text(self, "y=-0.125;");
    driver_fill(self, "mixed", "7");
    driver_await_text(self, "mixed=1;");
    driver_click(self, "color");
    pn_vec2 shades = driver_point(self, "color/picker", 0.2F, 0.2F);
    driver_drag(self, shades, (pn_vec2){shades.x, shades.y + 220});
    driver_await_text(self, "red=0;");
    driver_quit(self);
}

static void text_and_choices_take_their_own_keys(void** state)
{
    driver* self = *state;
    driver_start_own(self, show_widgets);
    driver_click(self, "text");
    driver_type(self, "wow");
    driver_await_text(self, "text=wow;");
    driver_click(self, "renamed");
    driver_type(self, "new");
    driver_await_text(self, "renamed=;");
    driver_click(self, "choice");
    driver_await_text(self, "renamed=new;");
    driver_click(self, "choice/a##2");
    driver_await_text(self, "choice=1;");
    driver_click(self, "picker");
    driver_click(self, "picker/rock");
    driver_await_text(self, "picked=rock;");
    driver_click(self, "Bind");
    driver_keys(self, "w");
    driver_await_text(self, "bound=26 shortcuts=0;");
    driver_keys(self, "w");
    driver_await_text(self, "shortcuts=1;");
    driver_click(self, "Header");
    assert_false(driver_has(self, "text"));
    assert_int_equal(driver_pixel(driver_point(self, "picture", 0.5F, 0.45F)).r, 255);
    driver_quit(self);
}

static void rows_are_clicked_dragged_and_clipped(void** state)
{
    driver* self = *state;
    driver_start_own(self, show_widgets);
    driver_click(self, "row 1");
    driver_click(self, "row 1");
    driver_click(self, "row 0/arrow");
    driver_await_text(self, "pressed=1; dropped=0; doubles=0; expanded=1;");
    driver_double_click(self, "row 2");
    driver_await_text(self, "doubles=1;");
    driver_drag(self, driver_center(self, "row 1"), driver_center(self, "row 3"));
    driver_drag(self, driver_center(self, "row 2"), driver_center(self, "row 4"));
    driver_await_text(self, "dropped=1324;");
    driver_right_click(self, "row 6");
    assert_true(driver_has(self, "menu/Choose"));
    driver_keys(self, "Escape");
    assert_false(driver_has(self, "menu/Choose"));
    driver_right_click(self, "row 5");
    driver_click(self, "menu/Choose");
    driver_await_text(self, "pressed=5;");
    driver_keys(self, "End");
    driver_click(self, "row 99999");
    driver_await_text(self, "pressed=99999;");

    long frames = driver_frames(self);
    driver_settle(self);
    assert_int_equal(driver_frames(self), frames);
    driver_quit(self);
}

static void a_picker_lists_only_so_many(void** state)
{
    driver* self = *state;
    driver_start_own(self, show_widgets);
    driver_click(self, "picker");
    driver_await_text(self, "last=left out;");
    driver_type(self, "last");
    driver_click(self, "picker/last");
    driver_await_text(self, "picked=last;");
    driver_quit(self);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        DRIVER_TEST(numbers_are_dragged_and_typed),
        DRIVER_TEST(text_and_choices_take_their_own_keys),
        DRIVER_TEST(a_picker_lists_only_so_many),
        DRIVER_TEST(rows_are_clicked_dragged_and_clipped),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
