// The bindings that the user has chosen. The slot holds only those, as {name: {"all" or player: bindings}},
// so the game's later changes to all others come through. A change rewrites one entry and keeps the rest,
// even what this version of the game does not know.
#include "assets/assets.h"
#include "ecs/world.h"
#include "input/actions.h"
#include "scene/save_slots.h"

static const char* const seat_keys[] = {"all", "1", "2", "3", "4", "5", "6", "7", "8"};
_Static_assert(PNI_COUNT(seat_keys) == 1 + PN_MAX_PLAYERS, "each player has a key");

// A world without a project has nowhere to keep them.
static bool has_slots(const pn_world* world)
{
    return pni_sandbox_of(world) != NULL;
}

static void load_action(pn_world* world, pni_action* action, const pni_value* seats)
{
    for (int player = 0; player <= PN_MAX_PLAYERS; player++) {
        const pni_value* list = pni_value_member(seats, seat_keys[player]);
        pn_binding bindings[PN_MAX_BINDINGS];
        size_t count;
        pn_error error;
        if (list && pni_bindings_parse(list, bindings, &count, &error)) {
            pni_bindings_assign(&action->chosen[player], bindings, count);
        } else if (list) {
            pn_log(world, PN_LOG_WARNING,
                   "the bindings of \"%.64s\" in the save slot \"" PNI_BINDINGS_SLOT "\" are not used: %s",
                   action->name, error.message);
        }
    }
    pni_action_rewire(world, action);
}

void pni_choices_load(pn_world* world)
{
    pni_action_map* map = pni_actions_of(world);
    if (map->has_read_choices || map->known.count == 0 || !has_slots(world)) {
        return;
    }
    map->has_read_choices = true;
    pni_document saved;
    pn_error error;
    if (!pn_save_exists(world, PNI_BINDINGS_SLOT)) {
        return;
    }
    if (!pni_slot_read(world, PNI_BINDINGS_SLOT, &saved, &error)) {
        pni_report_error(world, PN_LOG_WARNING, &error);
        return;
    }
    size_t count = saved.root.kind == PNI_OBJECT ? PNI_MIN(saved.root.count, 2 * (size_t)PN_MAX_ACTIONS) : 0;
    for (size_t i = 0; i < count; i++) {
        load_action(world, pni_action_entry(map, saved.root.items[i].key), &saved.root.items[i]);
    }
    pni_document_free(&saved);
}

// Saving

/// To the saved choices. Without `bindings` it removes; a NULL name or seat then stands for all.
typedef struct change {
    const char* name;
    const char* seat;
    const pni_bindings* bindings;
} change;

static pni_value changed_seats(const pni_value* seats, const change* edit, pni_arena* arena)
{
    pni_values members = {0};
    for (size_t i = 0; edit->seat && seats && seats->kind == PNI_OBJECT && i < seats->count; i++) {
        if (strcmp(seats->items[i].key, edit->seat) != 0) {
            pni_push(members, seats->items[i]);
        }
    }
    if (edit->bindings) {
        pni_values_put(&members, edit->seat,
                       pni_bindings_value(edit->bindings->items, edit->bindings->count, arena));
    }
    return pni_values_finish(&members, PNI_OBJECT, arena);
}

static pni_value changed_root(const pni_value* root, const change* edit, pni_arena* arena)
{
    pni_values members = {0};
    for (size_t i = 0; root->kind == PNI_OBJECT && i < root->count; i++) {
        const pni_value* old = &root->items[i];
        bool is_meant = !edit->name || strcmp(old->key, edit->name) == 0;
        pni_value seats = is_meant ? changed_seats(old, edit, arena) : *old;
        if (!is_meant || seats.count > 0) {
            pni_values_put(&members, old->key, seats);
        }
    }
    if (edit->bindings && !pni_value_member(root, edit->name)) {
        pni_values_put(&members, edit->name, changed_seats(NULL, edit, arena));
    }
    return pni_values_finish(&members, PNI_OBJECT, arena);
}

static bool save(pn_world* world, const change* edit, pn_error* error)
{
    if (!has_slots(world)) {
        return true;
    }
    if (!edit->name && !edit->seat) {
        return pn_save_delete(world, PNI_BINDINGS_SLOT, error);
    }
    pni_document saved;
    if (!pni_slot_read(world, PNI_BINDINGS_SLOT, &saved, error)) {
        return false;
    }
    pni_value root = changed_root(&saved.root, edit, &saved.arena);
    bool written = pni_slot_write(world, PNI_BINDINGS_SLOT, &root, error);
    pni_document_free(&saved);
    return written;
}

// Rebinding

static bool check_player(int player, pn_error* error)
{
    return (player >= 0 && player <= PN_MAX_PLAYERS) ||
           pni_fail(error, "there is no player %d; they count from 1 to %d", player, PN_MAX_PLAYERS);
}

static bool set(pn_world* world, const char* name, int player, const pn_binding* bindings, size_t count,
                pn_error* error)
{
    pni_choices_load(world);
    pni_action* action = pni_action_find(world, name, error);
    if (!action || !check_player(player, error) || !pni_bindings_check(bindings, count, error)) {
        return false;
    }
    pni_bindings_assign(&action->chosen[player], bindings, count);
    pni_action_rewire(world, action);
    return save(world, &(change){name, seat_keys[player], &action->chosen[player]}, error);
}

static bool reset(pn_world* world, const char* name, int player, pn_error* error)
{
    pni_choices_load(world);
    if ((name && !pni_action_find(world, name, error)) || !check_player(player, error)) {
        return false;
    }
    const pni_action_map* map = pni_actions_of(world);
    for (size_t i = 0; i < map->all.count; i++) {
        pni_action* action = map->all.items[i];
        if (!name || strcmp(action->name, name) == 0) {
            for (int seat = player; seat <= (player ? player : PN_MAX_PLAYERS); seat++) {
                pni_bindings_clear(&action->chosen[seat]);
            }
            pni_action_rewire(world, action);
        }
    }
    return save(world, &(change){name, player ? seat_keys[player] : NULL}, error);
}

size_t pn_bindings_get(pn_world* world, const char* name, int player, pn_binding bindings[PN_MAX_BINDINGS])
{
    pni_choices_load(world);
    const pni_action* action = pni_action_use(world, name);
    if (!action || !check_player(player, &(pn_error){0})) {
        return 0;
    }
    const pni_bindings* list = pni_action_bindings(action, player);
    size_t count = 0;
    for (size_t i = 0; i < list->count; i++) {
        if (player == 0 || list->items[i].player == 0 || list->items[i].player == player) {
            bindings[count++] = list->items[i];
        }
    }
    return count;
}

bool pn_bindings_set(pn_world* world, const char* name, int player, const pn_binding* bindings, size_t count,
                     pn_error* error)
{
    pn_error cause;
    return pni_outcome(world, set(world, name, player, bindings, count, &cause), &cause, error);
}

static bool is_among(const pn_binding* binding, const pn_binding* others, size_t count)
{
    pni_arena arena = {0};
    pni_value wanted = pni_binding_value(binding, &arena);
    bool found = false;
    for (size_t i = 0; i < count && !found; i++) {
        pni_value other = pni_binding_value(&others[i], &arena);
        found = pni_value_equal(&wanted, &other);
    }
    pni_arena_free(&arena);
    return found;
}

static bool add(pn_world* world, const char* name, int player, const pn_binding* binding, pn_error* error)
{
    if (!pni_action_find(world, name, error) || !pni_binding_check(binding, error)) {
        return false;
    }
    pn_binding bindings[PN_MAX_BINDINGS + 1];
    size_t count = pn_bindings_get(world, name, player, bindings);
    bindings[count] = *binding;
    return is_among(binding, bindings, count) || set(world, name, player, bindings, count + 1, error);
}

bool pn_bindings_add(pn_world* world, const char* name, int player, const pn_binding* binding,
                     pn_error* error)
{
    pn_error cause;
    return pni_outcome(world, add(world, name, player, binding, &cause), &cause, error);
}

bool pn_bindings_reset(pn_world* world, const char* name, int player, pn_error* error)
{
    pn_error cause;
    return pni_outcome(world, reset(world, name, player, &cause), &cause, error);
}
