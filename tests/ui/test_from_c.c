#include "pinion/pinion.h"
#include "support/fixture.h"
#include "ui/ui.h"

static pn_entity add_widget(pn_world* world, pn_entity parent, const pn_type* type, pn_vec2 size)
{
    pn_entity actor = pn_actor_create(world, type->name);
    pn_actor_set_parent(world, actor, parent, false);
    pn_add(world, actor, type);
    ((pn_layout*)pn_get(world, actor, &pn_layout_type))->size = size;
    return actor;
}

// Returns the last row.
static pn_entity add_list(pn_world* world, int rows)
{
    pn_plugin_add(world, &pn_ui_plugin);
    pn_entity list = add_widget(world, 0, &pn_container_type, (pn_vec2){100, 100});
    pn_container* container = pn_get(world, list, &pn_container_type);
    container->scrollable = true;
    container->spacing = 0;
    pn_entity row = 0;
    for (int i = 0; i < rows; i++) {
        row = add_widget(world, list, &pn_button_type, (pn_vec2){0, 20});
    }
    return row;
}

static void layout_runs_only_for_what_has_changed(void** state)
{
    const fixture* self = *state;
    pn_entity last = add_list(self->world, 1000);
    pn_container* list = pn_get(self->world, pn_actor_parent(self->world, last), &pn_container_type);
    fixture_tick(self, 1);
    const pni_ui* ui = pni_ui_of(self->world);
    size_t before = ui->layouts;
    list->scroll.y = 1e6f;
    ((pn_transform*)pn_get(self->world, last, &pn_transform_type))->position.x = 5;
    fixture_tick(self, 10);
    assert_int_equal(ui->layouts, before);

    ((pn_layout*)pn_get(self->world, last, &pn_layout_type))->size.y = 30;
    fixture_tick(self, 1);
    assert_int_equal(ui->layouts, before + 4); // the row and the list, on each axis
}

static void a_write_out_of_sight_is_noticed_in_time(void** state)
{
    const fixture* self = *state;
    pn_entity last = add_list(self->world, 1000);
    fixture_tick(self, 1);
    const pni_widget* list = pni_widget_at(pni_ui_of(self->world), pn_actor_parent(self->world, last));
    ((pn_layout*)pn_get(self->world, last, &pn_layout_type))->size.y = 30;
    fixture_tick(self, 4);
    assert_float_equal(list->content.y, 20010, 0);
    ((pn_layout*)pn_get(self->world, last, &pn_layout_type))->size.y = 40;
    pn_ui_changed(self->world, last);
    fixture_tick(self, 1);
    assert_float_equal(list->content.y, 20020, 0);
}

static void note_click(pn_world* world, const void* data, void* clicked)
{
    (void)world;
    const pn_ui_event* event = data;
    if (strcmp(event->signal, "OnClick") == 0) {
        *(pn_entity*)clicked = event->widget;
    }
}

static void c_hears_a_click(void** state)
{
    const fixture* self = *state;
    pn_entity last = add_list(self->world, 3);
    pn_entity clicked = 0;
    pn_event_listen(self->world, &pn_ui_event_type, note_click, &clicked);
    pn_input_send(self->world, &(pn_input_event){PN_INPUT_TOUCH_DOWN, 1, .position = {10, 50}});
    pn_input_send(self->world, &(pn_input_event){PN_INPUT_TOUCH_UP, 1});
    fixture_tick(self, 2);
    assert_int_equal(clicked, last);
    assert_int_equal(pn_ui_focus(self->world), last);
    assert_string_equal(self->log, "");
}

static void sizes_that_are_no_numbers_count_as_none(void** state)
{
    const fixture* self = *state;
    pn_entity last = add_list(self->world, 2);
    pn_entity list = pn_actor_parent(self->world, last);
    pn_container* container = pn_get(self->world, list, &pn_container_type);
    container->padding = (pn_vec2){NAN, -4};
    container->scroll = (pn_vec2){NAN, INFINITY};
    ((pn_layout*)pn_get(self->world, last, &pn_layout_type))->expand = NAN;
    ((pn_layout*)pn_get(self->world, last, &pn_layout_type))->size.x = -INFINITY;
    fixture_tick(self, 1);
    pn_rect rect = pn_ui_rect(self->world, last);
    assert_memory_equal(&rect, (&(pn_rect){{0, 20}, {90, 20}}), sizeof rect);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(layout_runs_only_for_what_has_changed),
        FIXTURE_TEST(a_write_out_of_sight_is_noticed_in_time),
        FIXTURE_TEST(c_hears_a_click),
        FIXTURE_TEST(sizes_that_are_no_numbers_count_as_none),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
