// pinion check. It loads every file as a run would, in a world whose scripts are compiled and never run.
// A game's C code gets to build its plugins, and no further.
#include "cli/check.h"

#include "app/config.h"
#include "app/test_case.h"
#include "assets/document.h"
#include "assets/drawing.h"
#include "assets/tiled.h"
#include "cli/check/drawing.h"
#include "cli/check/motion.h"
#include "cli/check/scripts.h"
#include "cli/check/strings.h"
#include "cli/native.h"
#include "cli/script_scan.h"
#include "ecs/witness.h"
#include "ecs/world.h"
#include "input/actions.h"
#include "input/names.h"
#include "lua/host.h"
#include "model/instance.h"
#include "pinion/net.h"
#include "pinion/tilemap.h"
#include "scene/stage.h"
#include "ui/theme.h"

#include <stdio.h>

static const pni_option options[] = {
    {"--strict", NULL, "Warnings give status 1 too."},
    {0},
};

typedef struct checker {
    pn_world* world;
    const char* script; // the one being read
    pni_map printed;
    pni_map aliases;  // that any script makes
    pni_names beyond; // the files outside resources/ that scripts name
    pni_map is_beyond;
    pni_survey survey;
    pni_arena descriptions;
    bool is_quiet;
    int errors;
    int warnings;
} checker;

static void print_fault(void* context, pn_log_level level, const char* text)
{
    checker* self = context;
    // A fault that was an error in a scene comes up again as a warning in its template.
    char* bare = pni_copy_text(text);
    char* label = level == PN_LOG_ERROR ? NULL : strstr(bare, "warning: ");
    if (label) {
        const char* rest = label + strlen("warning: ");
        memmove(label, rest, strlen(rest) + 1);
    }
    if (!self->is_quiet && !pni_map_get(&self->printed, bare)) {
        pni_map_set(&self->printed, bare, self);
        *(level == PN_LOG_ERROR ? &self->errors : &self->warnings) += 1;
        fprintf(stderr, "%s\n", text);
    }
    free(bare);
}

// Calls `visit` with the path of each file on the shelf, and of those of its kind that lie beyond.
static void each_file(checker* self, const pni_shelf* shelf,
                      void (*visit)(checker*, const char*, const void*), const void* context)
{
    pni_project* project = pni_project_of(self->world);
    char* folder = pni_project_resolve(project, shelf->folder);
    pni_names names = pni_project_list(project, shelf);
    for (size_t i = 0; i < names.count; i++) {
        char* path = pni_format("%s/%s", folder, names.items[i]);
        visit(self, path, context);
        free(path);
    }
    for (size_t i = 0; i < self->beyond.count; i++) {
        if (pni_shelf_takes(shelf, self->beyond.items[i])) {
            visit(self, self->beyond.items[i], context);
        }
    }
    pni_names_free(&names);
    free(folder);
}

static bool read_script(const checker* self, const char* path, pni_bytes* bytes, pn_error* error)
{
    return pni_project_read(pni_project_of(self->world), path, pni_script_shelf.size_limit, bytes, error);
}

static bool load_kind(void* context, pni_kind* kind, pn_error* error)
{
    const checker* self = context;
    pni_bytes bytes;
    if (!pni_lua_compiles(self->world, kind->path, error) || !read_script(self, kind->path, &bytes, error)) {
        return false;
    }
    const char* file = pni_path_name(kind->path);
    char* stem = pni_copy_span(file, (size_t)(strrchr(file, '.') - file));
    kind->handle = pni_script_may_define(bytes.data, kind->name) || pni_script_may_define(bytes.data, stem);
    if (!kind->handle) {
        pni_fail_at(error, kind->path, 1, PNI_NO_TABLE_MESSAGE, stem);
    }
    free(stem);
    free(bytes.data);
    return kind->handle;
}

static void create_nothing(void* context, pni_part* part)
{
    (void)context, (void)part;
}

static void assign_nothing(void* context, pni_part* part, const pni_value* member)
{
    (void)context, (void)part, (void)member;
}

static bool is_registered(const pn_world* world, const char* name)
{
    const pn_type* type;
    bool found = pni_same_word(name, pn_transform_type.name);
    for (size_t i = 0; (type = pn_registered(world, i)); i++) {
        found |= pni_same_word(name, type->name);
    }
    return found;
}

// An error with a file is a script's own, and is reported as that.
static void check_ignored_name(const checker* self, const char* path, pn_entity actor, const char* name)
{
    pn_error error;
    if (!is_registered(self->world, name) && !pni_kind_load(pni_stage_of(self->world), name, &error) &&
        !error.file[0]) {
        pn_log_at(self->world, PN_LOG_WARNING, path, 0, "in \"ignored\" of the actor \"%.64s\": %s",
                  pn_actor_name(self->world, actor), error.message);
    }
}

// Each list is emptied, so that it is reported for the file that has just been spawned and for no later one.
static void check_ignored(const checker* self, const char* path)
{
    PN_FOR_EACH (it, self->world, .with = {&pn_replicated_type}, .optional = {&pn_inactive_type}) {
        pn_list* ignored = &((pn_replicated*)pn_get(self->world, it.entity, &pn_replicated_type))->ignored;
        while (ignored->count > 0) {
            char* name = ((char**)ignored->items)[--ignored->count];
            check_ignored_name(self, path, it.entity, name ? name : "");
            free(name);
        }
    }
}

static void check_scene(checker* self, const char* path, const void* context)
{
    (void)context;
    int64_t first_id = pni_stage_of(self->world)->next_actor_id;
    pni_scene_spawn(pni_stage_of(self->world), path);
    pni_check_tweens(self->world, path, first_id);
    pni_check_meshes(self->world, path);
    pni_check_signals(&self->survey, path, first_id);
    check_ignored(self, path);
    pni_check_string_keys(self->world, path);
}

// A run tolerates whatever is missing from a template that no scene uses.
static void check_template(checker* self, const char* path, const void* context)
{
    (void)context;
    pn_error error;
    pni_document* document = pni_asset_decode(self->world, &pni_template_reader, path, &error);
    if (document) {
        int64_t first_id = pni_stage_of(self->world)->next_actor_id;
        pni_spawn(pni_stage_of(self->world), (pni_source){&document->root, path}, PN_LOG_WARNING, NULL);
        pni_check_tweens(self->world, path, first_id);
        pni_check_meshes(self->world, path);
        pni_check_signals(&self->survey, path, first_id);
        check_ignored(self, path);
        pni_template_reader.release(document);
        pni_check_string_keys(self->world, path);
    } else {
        pni_report_error(self->world, PN_LOG_ERROR, &error);
    }
}

// Its objects are spawned, for the sake of their faults.
static void check_map(checker* self, const char* path, const void* context)
{
    (void)context;
    if (pni_tiled_may_be_map(self->world, path)) {
        pn_tilemap tilemap = {.map = (char*)path, .spawn_objects = true};
        int64_t first_id = pni_stage_of(self->world)->next_actor_id;
        pn_set(self->world, pn_actor_create(self->world, path), &pn_tilemap_type, &tilemap);
        pni_check_tweens(self->world, path, first_id);
        pni_check_meshes(self->world, path);
    }
}

static void check_asset(checker* self, const char* path, const void* context)
{
    const pni_reader* reader = context;
    pn_error error;
    void* data = pni_asset_decode(self->world, reader, path, &error);
    if (data) {
        reader->release(data);
    } else {
        pni_report_error(self->world, PN_LOG_FAULT, &error);
    }
}

// A drawing is shown for the sake of its templates, unless a scene or a template has, with its own options.
static void check_model(checker* self, const char* path, const void* context)
{
    (void)context;
    if (!pni_is_drawing(path)) {
        check_asset(self, path, &pni_model_reader);
        return;
    }
    bool is_shown = false;
    PN_FOR_EACH (it, self->world, .with = {&pn_model_type}, .optional = {&pn_inactive_type}) {
        const pni_asset* asset = pni_figure_of(self->world, it.entity).asset;
        is_shown |= asset && asset->path && strcmp(asset->path, path) == 0;
    }
    if (!is_shown) {
        pn_asset_file(self->world, PN_ASSET_MODEL, path, path);
        pn_model_add(self->world, pn_actor_create(self->world, path), path);
    }
}

// The shelf on which the argument names a file, or NULL.
static const pni_shelf* shelf_for(const pni_literal_argument* argument)
{
    static const struct {
        const char* function;
        int position;
        pn_asset_kind kind;
    } calls[] = {
        {"Image.Draw", 1, PN_ASSET_IMAGE},         {"Image.DrawEx", 1, PN_ASSET_IMAGE},
        {"Image.DrawUI", 1, PN_ASSET_IMAGE},       {"Image.DrawUIEx", 1, PN_ASSET_IMAGE},
        {"Image.DrawUIScaled", 1, PN_ASSET_IMAGE}, {"Text.Draw", 4, PN_ASSET_FONT},
        {"Audio.Play", 2, PN_ASSET_SOUND},         {"Shader.SetUniform", 1, PN_ASSET_SHADER},
        {"Audio.PlayOnce", 1, PN_ASSET_SOUND},     {"Actor.Instantiate", 1, PN_ASSET_TEMPLATE},
        {"Shader.SetCanvas", 1, PN_ASSET_SHADER},  {"Audio.PlayAt", 1, PN_ASSET_SOUND},
        {"Image.GetSize", 1, PN_ASSET_IMAGE},
    };
    for (size_t i = 0; i < PNI_COUNT(calls); i++) {
        if (calls[i].position == argument->position && strcmp(calls[i].function, argument->function) == 0) {
            const pni_reader* reader = pni_reader_of(calls[i].kind);
            return !argument->text[0] && reader->built_in ? NULL : &reader->shelf;
        }
    }
    bool loads =
        strcmp(argument->function, "Scene.Load") == 0 || strcmp(argument->function, "Scene.Add") == 0;
    return loads && argument->position == 1 ? &pni_scene_reader.shelf : NULL;
}

static bool module_exists(pn_world* world, const char* name, pn_error* error)
{
    static const char* const standard[] = {"coroutine", "debug",  "io",    "math", "os",
                                           "package",   "string", "table", "utf8"};
    for (size_t i = 0; i < PNI_COUNT(standard); i++) {
        if (strcmp(name, standard[i]) == 0) {
            return true;
        }
    }
    char* path = pni_lua_module_path(world, name);
    bool exists = path != NULL;
    free(path);
    if (exists) {
        return true;
    }
    pni_nearest nearest = pni_lua_nearest_module(world, name);
    return pni_fail(error, "there is no module \"%.200s\" in resources/%s", name, nearest.hint);
}

// Whether the game's C has given the name a meaning, or it is the path of a scene that may be saved later.
static bool needs_no_file(pn_world* world, const pni_shelf* shelf, const char* name)
{
    for (int kind = PN_ASSET_IMAGE; kind <= PNI_LAST_ASSET_KIND; kind++) {
        if (shelf == &pni_reader_of((pn_asset_kind)kind)->shelf) {
            const pni_asset* asset = pni_asset_find(world, (pn_asset_kind)kind, name);
            return asset->made || strcmp(asset->name, name) != 0;
        }
    }
    return pni_map_get(&pni_stage_of(world)->built_scenes, name) || pni_has_suffix(name, ".scene") ||
           pni_has_suffix(name, ".bscene");
}

static bool names_action(const pni_literal_argument* argument)
{
    static const char* const calls[] = {
        "Input.GetAction",   "Input.GetActionDown", "Input.GetActionUp",
        "Input.GetAxis",     "Input.SetAction",     "Input.GetBindings",
        "Input.SetBindings", "Input.AddBinding",    "Input.ResetBindings",
    };
    for (size_t i = 0; i < PNI_COUNT(calls); i++) {
        if (argument->position == 1 && strcmp(argument->function, calls[i]) == 0) {
            return true;
        }
    }
    return false;
}

// A script must spell the name exactly, where a file may have it in any letter case.
static bool names_control(const pni_literal_argument* argument, pn_error* error)
{
    static const struct {
        const char* prefix;
        const pni_input_names* names;
    } calls[] = {
        {"Input.GetKey", &pni_key_names},
        {"Input.GetControllerButton", &pni_pad_button_names},
        {"Input.GetControllerAxis", &pni_pad_axis_names},
    };
    for (size_t i = 0; i < PNI_COUNT(calls) && argument->position == 1; i++) {
        if (strncmp(argument->function, calls[i].prefix, strlen(calls[i].prefix)) == 0) {
            return pni_input_name_find_exactly(calls[i].names, argument->text, error);
        }
    }
    return true;
}

static bool names_type(const pni_literal_argument* argument)
{
    return strcmp(argument->function, ":AddComponent") == 0 ||
           strcmp(argument->function, ":GetComponent") == 0 ||
           strcmp(argument->function, ":GetComponents") == 0;
}

static bool names_something(pn_world* world, const pni_literal_argument* argument, pn_error* error)
{
    if (!pni_check_string_literal(world, argument, error) || !names_control(argument, error)) {
        return false;
    }
    if (names_action(argument)) {
        return pni_action_find(world, argument->text, error) != NULL;
    }
    if (names_type(argument)) {
        return pni_kind_load(pni_stage_of(world), argument->text, error) != NULL;
    }
    if (strcmp(argument->function, "require") == 0) {
        return module_exists(world, argument->text, error);
    }
    const pni_shelf* shelf = shelf_for(argument);
    char* path = shelf ? pni_project_find(pni_project_of(world), shelf, argument->text) : NULL;
    bool exists = !shelf || path || needs_no_file(world, shelf, argument->text);
    free(path);
    return exists || pni_project_missing(pni_project_of(world), shelf, argument->text, error);
}

static const pni_shelf scripts = {"script", "resources", {".lua"}, 0};

static void note_named_file(checker* self, const pni_literal_argument* argument)
{
    const pni_shelf* shelf = shelf_for(argument);
    char* path = strcmp(argument->function, "require") == 0 ? pni_lua_module_path(self->world, argument->text)
                 : shelf ? pni_project_find(pni_project_of(self->world), shelf, argument->text)
                         : NULL;
    if (path && !pni_path_on_shelf(&scripts, path) && !pni_map_get(&self->is_beyond, path)) {
        pni_map_set(&self->is_beyond, path, self);
        pni_push(self->beyond, pni_copy_text(path));
        pni_project_witness(self->world, PNI_USE_READ, path); // for an export
    }
    free(path);
}

static void note_literal(void* context, const pni_literal_argument* argument)
{
    checker* self = context;
    note_named_file(self, argument);
    if (strcmp(argument->function, "Assets.Alias") == 0 && argument->position == 2) {
        pni_map_set(&self->aliases, argument->text, self);
    }
    if (strcmp(argument->function, "Mesh.Create") == 0 && argument->position == 1) {
        const pn_vec3 not_flat[] = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 0}, {0, 1, 0}, {0, 0, 1}};
        const pn_mesh_def stand_in = {not_flat, .vertex_count = PNI_COUNT(not_flat)};
        pn_mesh_create(self->world, argument->text, &stand_in, &(pn_error){0});
    }
}

// These are warnings, because the script may never make the call.
static void check_literal(void* context, const pni_literal_argument* argument)
{
    const checker* self = context;
    pn_error error;
    if (!pni_map_get(&self->aliases, argument->text) && !names_something(self->world, argument, &error)) {
        pn_log_at(self->world, PN_LOG_WARNING, error.file[0] ? error.file : self->script,
                  error.file[0] ? error.line : argument->line, "%s", error.message);
    }
}

static void check_syntax(checker* self, const char* path, const void* context)
{
    (void)context;
    pn_error error;
    if (!pni_lua_compiles(self->world, path, &error)) {
        pni_report_error(self->world, PN_LOG_ERROR, &error);
    }
}

static void survey_script(checker* self, const char* path, const void* context)
{
    (void)context;
    pni_bytes bytes;
    if (read_script(self, path, &bytes, &(pn_error){0})) {
        pni_script_find_literals(bytes.data, note_literal, self);
        pni_survey_add(&self->survey, bytes.data);
        free(bytes.data);
    }
}

static void check_script(checker* self, const char* path, const void* context)
{
    (void)context;
    pni_bytes bytes;
    if (read_script(self, path, &bytes, &(pn_error){0})) {
        self->script = path;
        pni_script_find_literals(bytes.data, check_literal, self);
        pni_check_script(&self->survey, path, bytes.data);
        free(bytes.data);
    }
}

// Leaves scenes and templates only the type's fields, since a hook might print, or write a player's save.
static void disarm(checker* self, const pn_type* type)
{
    pn_error ignored; // a broken script of the same name is reported where it is used
    pni_kind* kind = (pni_kind*)pni_kind_load(pni_stage_of(self->world), type->name, &ignored);
    if (kind && kind->type == type) {
        pn_type* description = pni_arena_alloc(&self->descriptions, sizeof *description);
        *description = (pn_type){.name = type->name, .size = type->size, .fields = type->fields};
        kind->type = description;
    }
}

static void learn_native_types(checker* self)
{
    for (size_t i = 0; pni_native_plugins && pni_native_plugins[i]; i++) {
        pn_plugin_add(self->world, pni_native_plugins[i]);
    }
    const pn_type* type;
    for (size_t i = 0; (type = pn_registered(self->world, i)); i++) {
        if (!type->yields) {
            disarm(self, type);
        }
    }
}

static void check_project(checker* self)
{
    const pni_game_config* config = pni_config_load(self->world, !pni_native_plugins);
    pni_actions_of(self->world); // reads input.json
    learn_native_types(self);
    if (config->initial_scene || !pni_native_plugins) {
        pni_config_check_scene(self->world, config);
    }
    pni_check_languages(self->world);
    each_file(self, &scripts, survey_script, NULL);
    each_file(self, &scripts, check_syntax, NULL);
    each_file(self, &pni_test_shelf, check_syntax, NULL);
    each_file(self, &pni_scene_reader.shelf, check_scene, NULL);
    pni_bones_settle(self->world); // the Bone of a template may be given its Model by a script
    const pni_shelf templates = pni_shelf_widened(&pni_template_reader.shelf);
    each_file(self, &templates, check_template, NULL);
    pni_check_drawing(self->world);
    pni_theme_check(self->world);
    each_file(self, &pni_tiled_reader.shelf, check_map, NULL);
    pni_check_motion(self->world);
    each_file(self, &scripts, check_script, NULL);
    for (int kind = PN_ASSET_IMAGE; kind <= PN_ASSET_FONT; kind++) {
        const pni_reader* reader = pni_reader_of((pn_asset_kind)kind);
        each_file(self, &reader->shelf, check_asset, reader);
    }
    each_file(self, &pni_model_reader.shelf, check_model, NULL);
}

static void note_file(void* used, pni_file_use use, const char* name, const char* path)
{
    (void)use, (void)path;
    pni_push(*(pni_names*)used, pni_copy_text(name));
}

pni_verdict pni_check(bool is_quiet, pni_names* used)
{
    checker self = {.is_quiet = is_quiet};
    pn_world_def def = pn_world_defaults();
    def.hints = true;
    def.log = print_fault;
    def.log_context = &self;
    self.world = pn_world_create(&def);
    pni_world_log(self.world)->unabridged = true;
    pni_witness_set(self.world, used ? &(pni_witness){used, .file = note_file} : NULL);
    pn_plugin_add(self.world, &pn_script_plugin);
    pni_stage_of(self.world)->host =
        (pni_script_host){&self, .load = load_kind, .create = create_nothing, .assign = assign_nothing};
    self.survey.world = self.world;
    pni_survey_start(&self.survey);
    check_project(&self);
    pni_survey_free(&self.survey);
    pn_world_destroy(self.world);
    pni_map_free(&self.printed, NULL);
    pni_map_free(&self.aliases, NULL);
    pni_map_free(&self.is_beyond, NULL);
    pni_names_free(&self.beyond);
    pni_arena_free(&self.descriptions);

    if (self.errors + self.warnings > 0) {
        fprintf(stderr, "%d error%s, %d warning%s\n", self.errors, self.errors == 1 ? "" : "s", self.warnings,
                self.warnings == 1 ? "" : "s");
    }
    return (pni_verdict){self.errors, self.warnings};
}

static int run(const pni_invocation* invocation)
{
    int status = pni_native_enter(invocation);
    if (status != 0) {
        return status;
    }
    pni_verdict verdict = pni_check(false, NULL);
    return verdict.errors > 0 || (verdict.warnings > 0 && invocation->values[0]) ? PNI_EXIT_FAILURE : 0;
}

const pni_command pni_check_command = {
    .name = "check",
    .usage = "[DIR] [--strict]",
    .doc = "Lists every fault in a game's files, without running it.",
    .options = options,
    .run = run,
};
