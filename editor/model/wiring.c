#include "model/wiring.h"

#include "scene/stage.h"

#define WORD "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_"

// Reading

static pn_list connections_of(const ed_actor* actor)
{
    const pn_signals* signals =
        actor->entity ? pn_get(actor->scene->world, actor->entity, &pn_signals_type) : NULL;
    return signals ? signals->connections : (pn_list){0};
}

const pn_connection* ed_wire_read(ed_wire wire)
{
    pn_list list = connections_of(wire.emitter);
    return wire.index < list.count ? (const pn_connection*)list.items + wire.index : NULL;
}

static int compare_wires(const void* first, const void* second)
{
    const ed_wire *a = first, *b = second;
    if (a->order != b->order) {
        return a->order < b->order ? -1 : 1;
    }
    return (a->index > b->index) - (a->index < b->index);
}

ed_wires ed_wires_of(const ed_scene* scene, bool of_selection)
{
    ed_wires wires = {0};
    PN_FOR_EACH (it, scene->world, .with = {&pn_signals_type}, .optional = {&pn_inactive_type}) {
        ed_actor* emitter = ed_actor_of(scene, it.entity);
        const pn_list* list = &((const pn_signals*)it.components[0])->connections;
        for (size_t i = 0; emitter && i < list->count; i++) {
            const ed_actor* target = ed_actor_of(scene, ((const pn_connection*)list->items)[i].target);
            if (!of_selection || emitter->is_selected || (target && target->is_selected)) {
                pni_push(wires, ((ed_wire){emitter, i, pn_actor_id(scene->world, it.entity)}));
            }
        }
    }
    pni_sort(wires.items, wires.count, sizeof *wires.items, compare_wires);
    return wires;
}

// Changing

// The caller frees it. An actor that has no Signals is given one.
static char* key_of_signals(ed_actor* actor)
{
    pn_attachment part;
    for (size_t i = 0; pn_actor_attachment(actor->scene->world, actor->entity, i, &part); i++) {
        if (part.type == &pn_signals_type && part.holder == actor->entity) {
            return pni_copy_text(part.key);
        }
    }
    return ed_component_add(actor, pn_signals_type.name, NULL);
}

// An index past the end adds it, and a NULL connection removes the one that is there.
static void replace(ed_actor* actor, size_t index, const pn_connection* connection)
{
    char* key = key_of_signals(actor);
    pn_list list = connections_of(actor);
    PNI_ARRAY(pn_connection) kept = {0};
    for (size_t i = 0; i < list.count; i++) {
        if (i != index || connection) {
            pni_push(kept, i == index ? *connection : ((const pn_connection*)list.items)[i]);
        }
    }
    if (index >= list.count && connection) {
        pni_push(kept, *connection);
    }
    if (kept.count > 0) {
        ed_actor_set_field(actor, key, &pn_signals_type, &pn_signals_type.fields[0],
                           &(pn_signals){{.items = kept.items, .count = kept.count}});
    } else {
        ed_component_remove(actor, key);
    }
    free(kept.items);
    free(key);
}

void ed_wire_put(const ed_wire* former, ed_actor* emitter, pn_connection connection)
{
    ed_project* project = emitter->scene->project;
    bool stays = former && former->emitter == emitter;
    ed_begin(project, former ? "Change a connection" : "Connect");
    replace(emitter, stays ? former->index : SIZE_MAX, &connection);
    if (former && !stays) {
        ed_wire_remove(*former);
    }
    ed_finish(project);
}

void ed_wire_remove(ed_wire wire)
{
    if (ed_wire_read(wire)) {
        ed_begin(wire.emitter->scene->project, "Disconnect");
        replace(wire.emitter, wire.index, NULL);
        ed_finish(wire.emitter->scene->project);
    }
}

// Names

static bool has_name(const pni_names* names, const char* name, size_t length)
{
    bool found = false;
    for (size_t i = 0; i < names->count && !found; i++) {
        found = strncmp(names->items[i], name, length) == 0 && !names->items[i][length];
    }
    return found;
}

static void offer(pni_names* names, const char* name, size_t length)
{
    if (length > 0 && !has_name(names, name, length)) {
        pni_push(*names, pni_copy_span(name, length));
    }
}

static const char* past_spaces(const char* text)
{
    return text + strspn(text, " \t");
}

static bool starts_function(const char* text)
{
    return strncmp(text, "function", strlen("function")) == 0 && strspn(text, WORD) == strlen("function");
}

// Such as `function Door:Open(`, `Door.Open = function` or `Open = function`.
static void find_method(const char* line, pni_names* names)
{
    bool is_statement = starts_function(line);
    const char* name = is_statement ? past_spaces(line + strlen("function")) : line;
    size_t length = strspn(name, WORD);
    bool is_member = name[length] == ':' || name[length] == '.';
    if (is_member) {
        name += length + 1;
        length = strspn(name, WORD);
    }
    const char* rest = past_spaces(name + length);
    if (is_statement ? is_member && *rest == '(' : *rest == '=' && starts_function(past_spaces(rest + 1))) {
        offer(names, name, length);
    }
}

static void find_signal(const char* line, pni_names* names)
{
    const char* call = strstr(line, ":Emit(");
    const char* quote = call ? past_spaces(call + strlen(":Emit(")) : "";
    if (*quote == '"' || *quote == '\'') {
        offer(names, quote + 1, strcspn(quote + 1, "\"'"));
    }
}

typedef void finder(const char* line, pni_names* names);

// Each line is cut off where it ends, or where its comment starts.
static void scan_text(char* text, finder* find, pni_names* names)
{
    while (text) {
        char* end = strchr(text, '\n');
        if (end) {
            *end++ = '\0';
        }
        char* comment = strstr(text, "--");
        if (comment && end && strncmp(comment, "--[[", 4) == 0 && !strstr(comment, "]]")) {
            end = strstr(end, "]]");
        }
        if (comment) {
            *comment = '\0';
        }
        find(past_spaces(text), names);
        text = end;
    }
}

static void scan_scripts(const ed_sheet* sheet, finder* find, pni_names* names)
{
    pni_project* files = &sheet->actor->scene->project->files;
    for (size_t i = 0; i < sheet->components.count; i++) {
        const ed_component* component = &sheet->components.items[i];
        char* path =
            component->is_script ? pni_project_find(files, &pni_script_shelf, component->type_name) : NULL;
        pni_bytes bytes;
        if (path && pni_project_read(files, path, pni_script_shelf.size_limit, &bytes, &(pn_error){0})) {
            scan_text(bytes.data + pni_bom_length(bytes.data, bytes.size), find, names);
            free(bytes.data);
        }
        free(path);
    }
}

pni_names ed_signal_names(ed_actor* emitter)
{
    static const char* const built_in[] = {
        "OnClick",         "OnTriggerEnter", "OnTriggerExit", "OnCollisionEnter", "OnCollisionExit",
        "OnTimeout",       "OnChange",       "OnSubmit",      "OnPress",          "OnRelease",
        "OnClose",         "OnHover",        "OnFocus",       "OnBlur",           "OnAnimationEnd",
        "OnAnimationLoop", "OnTweenEnd",     "OnFinished",    "OnParticlesEnd",   "OnJointBreak",
        "OnModelChanged",  "OnDamage",       "OnHeal",        "OnDeath",          "OnHit",
        "OnKill",          "OnFire",
    };
    pni_names names = {0};
    if (emitter) {
        ed_sheet sheet = ed_sheet_open(emitter);
        scan_scripts(&sheet, find_signal, &names);
        ed_sheet_close(&sheet);
    }
    for (size_t i = 0; i < PNI_COUNT(built_in); i++) {
        offer(&names, built_in[i], strlen(built_in[i]));
    }
    return names;
}

pni_names ed_method_names(ed_actor* target)
{
    pni_names names = {0};
    ed_sheet sheet = ed_sheet_open(target);
    scan_scripts(&sheet, find_method, &names);
    for (size_t i = 0; i < sheet.components.count; i++) {
        const pn_type* type = sheet.components.items[i].type;
        for (const pn_method* method = type ? type->methods : NULL; method && method->name; method++) {
            if (method->act || (method->call && method->required == 0)) {
                offer(&names, method->name, strlen(method->name));
            }
        }
    }
    ed_sheet_close(&sheet);
    return names;
}

const char* ed_wire_fault(const ed_scene* scene, const pn_connection* connection)
{
    ed_actor* target = ed_actor_of(scene, connection->target);
    if (!connection->signal || !connection->signal[0]) {
        return "It has no signal";
    }
    if (!target) {
        return "The target is missing";
    }
    pni_names names = ed_method_names(target);
    bool found = connection->method && has_name(&names, connection->method, strlen(connection->method));
    pni_names_free(&names);
    return found ? NULL : "No such method was found in the target";
}
