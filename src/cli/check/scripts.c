#include "cli/check/scripts.h"

#include "base/log.h"
#include "cli/script_tokens.h"
#include "ecs/field.h"
#include "ecs/field_hint.h"
#include "ecs/world.h"
#include "pinion/signals.h"
#include "scene/stage.h"

enum {
    BEHIND = 4,
    AHEAD = 6,
};

// A token with its neighbours: `at[0]` is the present one, and `at[-1]` the one before.
typedef struct window {
    pni_scanner scanner;
    pni_token tokens[BEHIND + 1 + AHEAD];
} window;

static const pni_token* slide(window* self)
{
    const pni_token* at = &self->tokens[BEHIND];
    do {
        memmove(self->tokens, self->tokens + 1, sizeof self->tokens - sizeof *self->tokens);
        self->tokens[BEHIND + AHEAD] = pni_token_next(&self->scanner);
    } while (!at->text);
    return at->kind == PNI_TOKEN_END ? NULL : at;
}

typedef struct word {
    char text[128];
} word;

static word word_of(pni_token token)
{
    word result;
    size_t quotes = token.kind == PNI_TOKEN_PLAIN_STRING;
    snprintf(result.text, sizeof result.text, "%.*s", (int)(token.length - 2 * quotes), token.text + quotes);
    return result;
}

static word member_of(const char* owner, const char* name)
{
    word result;
    snprintf(result.text, sizeof result.text, "%.60s.%.60s", owner, name);
    return result;
}

static bool is_assignment(const pni_token* at)
{
    return pni_token_is(at[0], "=") && !pni_token_is(at[1], "=");
}

static bool is_method_definition(const pni_token* at)
{
    return pni_token_is(at[-3], "function") && pni_token_is_one_of(at[-1], ".:") && pni_token_is(at[1], "(");
}

static bool is_namespace(const pni_survey* self, const pni_token* at)
{
    return at->kind == PNI_TOKEN_WORD && !pni_token_is_one_of(at[-1], ".:") &&
           pni_map_find(&self->namespaces, at->text, at->length);
}

// Surveying

void pni_survey_start(pni_survey* self)
{
    pni_lua_api_parse(&self->api, pni_lua_descriptions(), &(pn_error){0});
    for (size_t i = 0; i < self->api.names.count; i++) {
        const pni_lua_name* name = &self->api.names.items[i];
        if (name->sort == PNI_LUA_NAMESPACE) {
            pni_map_set(&self->namespaces, name->owner, self);
        } else if (name->sort == PNI_LUA_FUNCTION || name->sort == PNI_LUA_FIELD) {
            pni_map_set(&self->members, member_of(name->owner, name->name).text, self);
        }
    }
}

static void note_namespace(pni_survey* self, const pni_token* at)
{
    if (!pni_token_is_one_of(at[1], ".:")) {
        pni_map_erase(&self->namespaces, at->text, at->length);
    } else if (pni_token_is(at[-1], "function") || is_assignment(at + 3)) {
        pni_map_set(&self->added, member_of(word_of(at[0]).text, word_of(at[2]).text).text, self);
    }
}

void pni_survey_add(pni_survey* self, const char* script)
{
    window view = {{script, 1}};
    for (const pni_token* at; (at = slide(&view));) {
        if (at->kind == PNI_TOKEN_OTHER) {
            continue;
        }
        word name = word_of(*at);
        if (is_namespace(self, at)) {
            note_namespace(self, at);
        }
        if (!is_method_definition(at)) {
            pni_map_set(&self->mentioned, name.text, self);
        } else if (!pni_map_get(&self->defined, name.text)) {
            pni_map_set(&self->defined, name.text, self);
            pni_push(self->functions, pni_copy_text(name.text));
        }
    }
}

void pni_survey_free(pni_survey* self)
{
    pni_map* maps[] = {&self->members, &self->added, &self->namespaces, &self->defined, &self->mentioned};
    for (size_t i = 0; i < PNI_COUNT(maps); i++) {
        pni_map_free(maps[i], NULL);
    }
    pni_names_free(&self->functions);
    pni_lua_api_free(&self->api);
}

// Signals

// The target may be given any component later, and a script may inherit from any other.
static bool may_be_method(const pni_survey* self, pni_nearest* nearest)
{
    if (pni_map_get(&self->defined, nearest->wanted) || pni_map_get(&self->mentioned, nearest->wanted)) {
        return true;
    }
    for (size_t i = 0; i < self->functions.count; i++) {
        pni_nearest_offer(nearest, self->functions.items[i]);
    }
    const pn_type* type;
    for (size_t i = 0; (type = pn_registered(self->world, i)); i++) {
        for (const pn_method* method = type->methods; method && method->name; method++) {
            if (strcmp(method->name, nearest->wanted) == 0) {
                return true;
            }
            pni_nearest_offer(nearest, method->name);
        }
    }
    return false;
}

void pni_check_signals(pni_survey* self, const char* path, int64_t first_id)
{
    pn_world* world = self->world;
    PN_FOR_EACH (it, world, .with = {&pn_signals_type}, .optional = {&pn_inactive_type}) {
        pn_entity actor = pn_actor_of(world, it.entity);
        const pn_list* connections = &((const pn_signals*)it.components[0])->connections;
        for (size_t i = 0; pn_actor_id(world, actor) >= first_id && i < connections->count; i++) {
            const pn_connection* connection = (const pn_connection*)connections->items + i;
            pni_nearest nearest = {.wanted = pni_text_of(connection->method)};
            if (!may_be_method(self, &nearest)) {
                pn_log_at(world, PN_LOG_WARNING, path, 0,
                          "the signal \"%.64s\" of actor \"%.64s\" is connected to \"%.64s\", which no "
                          "component has%s",
                          pni_text_of(connection->signal), pn_actor_name(world, actor), nearest.wanted,
                          nearest.hint);
            }
            pni_map_set(&self->mentioned, nearest.wanted, self);
        }
    }
}

// Scripts

static bool has_member(const pni_survey* self, const pni_token* at, pn_error* error)
{
    word owner = word_of(at[0]), name = word_of(at[2]);
    word called = member_of(owner.text, name.text);
    if (pni_map_get(&self->added, called.text)) {
        return true;
    }
    if (pni_map_get(&self->members, called.text)) {
        return pni_token_is(at[1], ".") ||
               pni_fail(error, "write %s.%s with a point; a colon gives it a wrong first argument",
                        owner.text, name.text);
    }
    PNI_ARRAY(const char*) functions = {0};
    for (size_t i = 0; i < self->api.names.count; i++) {
        const pni_lua_name* known = &self->api.names.items[i];
        if (known->sort == PNI_LUA_FUNCTION && strcmp(known->owner, owner.text) == 0) {
            pni_push(functions, known->name);
        }
    }
    pni_push(functions, NULL);
    pni_field_hint hint = pni_field_hint_for(&(pn_type){0}, name.text, functions.items);
    free(functions.items);
    return pni_fail(error, "%s has no \"%s\"%s", owner.text, name.text, hint.text);
}

// The callback that other engines call so, or that it is in another letter case. Otherwise NULL.
static const char* callback_meant_by(const pni_survey* self, const char* name)
{
    static const char* const foreign[][2] = {
        {"_ready", "OnStart"},    {"load", "OnStart"},         {"Awake", "OnStart"},
        {"_process", "OnUpdate"}, {"FixedUpdate", "OnUpdate"}, {"_physics_process", "OnUpdate"},
    };
    for (size_t i = 0; i < PNI_COUNT(foreign); i++) {
        if (strcmp(name, foreign[i][0]) == 0) {
            return foreign[i][1];
        }
    }
    if (pni_lua_api_find(&self->api, PNI_LUA_METHOD, "Script", name)) {
        return NULL;
    }
    for (size_t i = 0; i < self->api.names.count; i++) {
        const pni_lua_name* known = &self->api.names.items[i];
        if (known->sort == PNI_LUA_METHOD && strcmp(known->owner, "Script") == 0 &&
            strncmp(known->name, "On", 2) == 0 &&
            (pni_same_word(name, known->name) || pni_same_word(name, known->name + 2))) {
            return known->name;
        }
    }
    return NULL;
}

static bool is_called_as_defined(const pni_survey* self, const pni_token* at, const char* script,
                                 pn_error* error)
{
    word name = word_of(*at);
    bool is_update = pni_token_is(*at, "OnUpdate") || pni_token_is(*at, "OnLateUpdate");
    if (pni_map_get(&self->mentioned, name.text)) {
        return true;
    }
    if (is_update && pni_token_is(at[-1], ":") && at[2].kind == PNI_TOKEN_WORD) {
        return pni_fail(error,
                        "%s gets no argument, so \"%s\" is nil; the seconds of a frame are Time.GetDelta()",
                        name.text, word_of(at[2]).text);
    }
    const char* meant = callback_meant_by(self, name.text);
    return !meant || strstr(script, meant) ||
           pni_fail(error, "nothing calls \"%s\"; the engine's callback is %s", name.text, meant);
}

static bool writes_to_copy(const pni_token* at)
{
    return pni_token_is(at[0], "transform") && pni_token_is(at[1], ".") &&
           (pni_token_is(at[2], "position") || pni_token_is(at[2], "scale")) && pni_token_is(at[3], ".") &&
           pni_token_is_one_of(at[4], "xyz") && is_assignment(at + 5) && pni_token_is(at[-1], ".") &&
           pni_token_is(at[-2], "actor");
}

static bool is_sound(const pni_survey* self, const char* path, const pni_token* at, const char* script,
                     pn_error* error)
{
    if (is_namespace(self, at) && at[2].kind == PNI_TOKEN_WORD) {
        return has_member(self, at, error);
    }
    // A module may be a library, with functions that this game has no use for.
    if (is_method_definition(at) && strstr(path, "component_types/")) {
        return is_called_as_defined(self, at, script, error);
    }
    return !writes_to_copy(at) ||
           pni_fail(error, "this changes only a copy of the %s; assign a whole vector%s", word_of(at[2]).text,
                    pni_token_is(at[2], "position") ? ", or write transform.x, y or z" : "");
}

void pni_check_script(const pni_survey* self, const char* path, const char* script)
{
    window view = {{script, 1}};
    pn_error error;
    for (const pni_token* at; (at = slide(&view));) {
        if (!is_sound(self, path, at, script, &error)) {
            pn_log_at(self->world, PN_LOG_WARNING, path, at->line, "%s", error.message);
        }
    }
}
