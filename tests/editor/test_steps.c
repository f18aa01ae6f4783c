// ed_editor_edit makes one step of each gesture.
#include "app/workspace.h"
#include "editor/driver.h"
#include "gui/window.h"

static const char* folder;

static void draw_field(ed_editor* editor, const char* key)
{
    ed_document* config = ed_document_open(editor->project, "resources/game.config");
    const pni_value* member = pni_value_member(ed_document_value(config), key);
    int number = member ? (int)member->integer : 0;
    if (gui_int(key, &number, NULL)) {
        ed_editor_edit(editor, key);
        ed_entry_set(config->root, ED_PATH(key), &(pni_value){.kind = PNI_INTEGER, .integer = number}, 0);
    }
    gui_text("%s=%d", key, number);
}

static void show_fields(void)
{
    ed_preferences preferences = ed_preferences_load();
    gui_open((pni_size){640, 400}, NULL);
    ed_editor* editor = ed_editor_create(folder, &preferences, true, NULL);
    while (!gui_take_close_request()) {
        if (gui_wait()) {
            gui_frame_begin();
            ed_read_shortcuts(editor);
            draw_field(editor, "a");
            draw_field(editor, "b");
            gui_text("steps=%zu", editor->project->history.done);
            ed_run_action(editor);
            ed_editor_settle(editor);
            gui_frame_end();
            gui_present();
        }
    }
}

static void a_drag_or_a_typing_is_one_step(void** state)
{
    driver* self = *state;
    driver_write_project(self, "{}");
    folder = self->files->folder;
    driver_start_own(self, show_fields);
    pn_vec2 from = driver_center(self, "a");
    driver_drag(self, from, (pn_vec2){from.x + 50, from.y});
    driver_find(self, "a=10");
    driver_find(self, "steps=1");

    driver_click(self, "a");
    driver_type(self, "123");
    driver_keys(self, "Tab");
    driver_type(self, "45");
    driver_keys(self, "ctrl+s");
    driver_await_file(self, "resources/game.config", "\"b\": 45");
    driver_find(self, "a=123");
    driver_find(self, "steps=3");
    driver_keys(self, "ctrl+z ctrl+z");
    driver_find(self, "a=10");
    driver_find(self, "b=0");
    driver_quit(self);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        DRIVER_TEST(a_drag_or_a_typing_is_one_step),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
