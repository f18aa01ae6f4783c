#include "editing/desk.h"

#include "ecs/field.h"
#include "pinion/script.h"
#include "scene/stage.h"

#include <stdio.h>

int desk_set_up(void** state)
{
    desk* self = pni_alloc(sizeof *self);
    fixture_set_up((void**)&self->files);
    fixture_write(self->files, "resources/game.config", "{}");
    self->project = ed_project_open(self->files->folder, &(pn_error){0});
    self->project->random = 1;
    *state = self;
    return 0;
}

int desk_tear_down(void** state)
{
    desk* self = *state;
    ed_project_close(self->project);
    fixture_tear_down((void**)&self->files);
    for (size_t i = 0; i < PNI_COUNT(self->parsed); i++) {
        pni_document_free(&self->parsed[i]);
    }
    free(self->text);
    free(self);
    return 0;
}

ed_scene* desk_open(desk* self, const char* text)
{
    fixture_write(self->files, MAIN_SCENE, text);
    return self->scene = ed_scene_open(self->project, MAIN_SCENE);
}

ed_actor* named(const ed_scene* scene, const char* name)
{
    ed_actor* actor = ed_actor_of(scene, pn_actor_find(scene->world, name));
    if (!actor) {
        fail_msg("there is no actor \"%s\"", name);
    }
    return actor;
}

const pni_value* json(desk* self, const char* text)
{
    pni_document* parsed = &self->parsed[self->turn++ % PNI_COUNT(self->parsed)];
    pni_document_free(parsed);
    assert_true(pni_json_parse(text, strlen(text), parsed, &(pn_error){0}));
    return &parsed->root;
}

static const char* keep(desk* self, pni_bytes text)
{
    free(self->text);
    return self->text = text.data;
}

const char* text_of(desk* self, const ed_document* document)
{
    return keep(self, ed_document_text(document));
}

const char* log_of(desk* self)
{
    pni_buffer out = {0};
    for (size_t i = 0; i < self->project->log.count; i++) {
        pni_buffer_print(&out, "%s\n", self->project->log.items[i].text);
    }
    return keep(self, pni_buffer_finish(&out));
}

static void describe_fields(pn_world* world, pn_entity holder, const pn_type* type, pni_buffer* out)
{
    const char* data = pn_get(world, holder, type);
    for (const pn_field* field = pni_fields(type); data && field->name; field++) {
        pni_arena arena = {0};
        pni_value value = pni_field_capture(field, data, &arena);
        char* text = pni_json_write(&value);
        pn_entity target = pni_value_entity(&value);
        pni_buffer_print(out, " %s", target ? pn_actor_name(world, target) : text);
        free(text);
        pni_arena_free(&arena);
    }
}

static void describe_actor(pn_world* world, pn_entity actor, pni_buffer* out)
{
    pni_buffer_print(out, " #%s %d", pn_actor_tag(world, actor), pn_actor_enabled(world, actor));
    describe_fields(world, actor, &pn_transform_type, out);
    pn_attachment part;
    for (size_t i = 0; pn_actor_attachment(world, actor, i, &part); i++) {
        if (part.type) {
            pni_buffer_print(out, " %s:", part.key);
            describe_fields(world, part.holder, part.type, out);
        }
    }
    pni_buffer_print(out, "\n");
}

static void describe(pn_world* world, pn_entity parent, bool in_full, pni_buffer* out)
{
    for (pn_entity actor = pn_actor_first_child(world, parent); actor;
         actor = pn_actor_next_sibling(world, actor)) {
        pni_buffer_print(out, "%s%s", pn_actor_previous_sibling(world, actor) ? " " : "",
                         pn_actor_name(world, actor));
        if (in_full) {
            describe_actor(world, actor, out);
        }
        if (pn_actor_first_child(world, actor)) {
            pni_buffer_print(out, "(");
            describe(world, actor, in_full, out);
            pni_buffer_print(out, ")");
        }
    }
}

static pni_bytes description(pn_world* world, bool in_full)
{
    pni_buffer out = {0};
    describe(world, 0, in_full, &out);
    return pni_buffer_finish(&out);
}

const char* outline(desk* self, const ed_scene* scene)
{
    return keep(self, description(scene->world, false));
}

void assert_like_a_game(desk* self, ed_scene* scene)
{
    assert_true(save_all(self->project));
    pn_world_def def = fixture_world_def(self->files);
    pn_world* game = pn_world_create(&def);
    pn_project_set(game, self->files->folder);
    pn_plugin_add(game, &pn_script_plugin);
    pni_scene_spawn(pni_stage_of(game), scene->document->path);
    pni_bytes expected = description(game, true);
    pni_bytes shown = description(scene->world, true);
    if (strcmp(shown.data, expected.data) != 0) {
        fprintf(stderr, "the editor has\n%s\nand the game\n%s\nfrom\n%s\n", shown.data, expected.data,
                text_of(self, scene->document));
        fail();
    }
    free(shown.data);
    free(expected.data);
    pn_world_destroy(game);
}

bool save_all(ed_project* project)
{
    bool all = true;
    for (size_t i = 0; i < project->documents.count; i++) {
        pn_error error;
        if (!ed_document_save(project->documents.items[i], &error)) {
            ed_log_error(project, &error);
            all = false;
        }
    }
    return all;
}
