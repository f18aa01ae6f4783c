// The names of the Lua API with their types: those that are described beside their bindings, in the form that
// docs/development.md gives, and those of the field tables. Types are written as the language server has
// them.
#pragma once

#include "base/text.h"
#include "pinion/world.h"

typedef enum pni_lua_sort {
    PNI_LUA_NAMESPACE,
    PNI_LUA_CLASS,
    PNI_LUA_ALIAS,
    PNI_LUA_FIELD,
    PNI_LUA_FUNCTION,
    PNI_LUA_METHOD,
} pni_lua_sort;

/// A parameter or a result. A lone result has the name "", and any number of further ones "...".
typedef struct pni_lua_slot {
    const char* name;
    const char* type;
    bool optional;
} pni_lua_slot;

typedef PNI_ARRAY(pni_lua_slot) pni_lua_slots;

/// No string is NULL. A function that has several signatures is several of these.
typedef struct pni_lua_name {
    pni_lua_sort sort;
    const char* owner; ///< A namespace, a class or an alias is its own. A global's is "".
    const char* name;  ///< "" for those three.
    const char* type;  ///< Of a field or an alias, or the parent of a class.
    const char* doc;
    bool optional; ///< Of a field.
    pni_lua_slots parameters, results;
} pni_lua_name;

/// Start it as {0}.
typedef struct pni_lua_api {
    PNI_ARRAY(pni_lua_name) names;
    pni_arena arena;
} pni_lua_api;

/// The descriptions that the build has gathered from src/lua.
const char* pni_lua_descriptions(void);

/// Adds the names in such a text. The error quotes a description that is malformed.
bool pni_lua_api_parse(pni_lua_api* api, const char* descriptions, pn_error* error);

/// By owner. Within one, each sort comes in turn and in the order of its names.
void pni_lua_api_sort(pni_lua_api* api);

/// The first such name, or NULL. It is good until another is added.
const pni_lua_name* pni_lua_api_find(const pni_lua_api* api, pni_lua_sort sort, const char* owner,
                                     const char* name);

/// Whether a class or an alias has the name.
bool pni_lua_api_has_type(const pni_lua_api* api, const char* name);

/// Renames a class or an alias, wherever it is used.
void pni_lua_api_rename(pni_lua_api* api, const char* from, const char* to);

/// A game's own type wins, so one that has its name becomes `pinion.NAME`.
void pni_lua_api_make_way(pni_lua_api* api, const char* name);

/// A string that lasts as long as the API.
const char* pni_lua_api_format(pni_lua_api* api, const char* format, ...) PN_PRINTF(2);

void pni_lua_api_free(pni_lua_api* api);

/// Whether a script can write it as a name: it has only such characters, and is no keyword.
bool pni_is_lua_word(const char* text);

// lua_tables.c

/// Adds what bindings take from the engine's tables, such as the names of keys and the options of Net.Host.
void pni_lua_api_add_words(pni_lua_api* api, const pn_world* world);

/// Adds a class for the transform, and for each component, resource and event of the world. It leaves out a
/// method that is described already.
void pni_lua_api_add_types(pni_lua_api* api, const pn_world* world);
