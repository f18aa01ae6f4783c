// Merging the fields of one actor, and putting conflicts into words.
#include "scene/merge_state.h"

static const char* keep(merger* self, char* text)
{
    const char* kept = pni_arena_text(self->arena, text, strlen(text));
    free(text);
    return kept;
}

static const char* text_member(const merge_actor* actor, const char* key)
{
    static const pni_side sides[] = {PNI_OURS, PNI_THEIRS, PNI_BASE};
    for (size_t i = 0; i < PNI_COUNT(sides); i++) {
        const pni_value* member = pni_value_member(pni_merge_value(actor, sides[i]), key);
        if (member && member->kind == PNI_STRING) {
            return member->string;
        }
    }
    return NULL;
}

const char* pni_merge_label(merger* self, const merge_actor* actor)
{
    if (actor->owner) {
        return keep(self,
                    pni_format("\"%.80s\" in %s", actor->override_key, pni_merge_label(self, actor->owner)));
    }
    const char* id = text_member(actor, "id");
    const char* name = text_member(actor, "name");
    if (name && id) {
        return keep(self, pni_format("actor \"%.80s\" (id %.80s)", name, id));
    }
    if (name || id) {
        return keep(self, name ? pni_format("actor \"%.80s\"", name) : pni_format("actor (id %.80s)", id));
    }
    return actor->number == 0 ? "the top level" : "an actor with no name";
}

void pni_merge_conflict(merger* self, const merge_actor* actor, const char* format, ...)
{
    if (self->winner != PNI_OURS) {
        return;
    }
    va_list arguments;
    va_start(arguments, format);
    char* cause = pni_format_list(format, arguments);
    va_end(arguments);
    pni_push(self->result->conflicts, pni_format("%s: %s", pni_merge_label(self, actor), cause));
    free(cause);
}

// The keys that lead from an entry to a value, innermost first.
typedef struct trail {
    const char* key;
    const struct trail* outer;
} trail;

static const char* spell(merger* self, const trail* path)
{
    return path->outer ? keep(self, pni_format("%s.%s", spell(self, path->outer), path->key)) : path->key;
}

static const char* quote(merger* self, const pni_value* value)
{
    enum {
        LONGEST = 60
    };
    if (!value) {
        return "nothing";
    }
    const char* text = keep(self, pni_json_write(value));
    return strlen(text) <= LONGEST ? text : pni_value_noun(value->kind);
}

static bool is_at(const trail* path, const char* key)
{
    return path && !path->outer && strcmp(path->key, key) == 0;
}

// A save leaves these out when they are empty, so their absence says nothing about the whole.
static bool is_bag(const trail* path, const pni_value* value)
{
    return (is_at(path, "transform") || is_at(path, "components") || is_at(path, "resources")) &&
           (!value || value->kind == PNI_OBJECT);
}

bool pni_merge_is_divisible(const pni_value* value)
{
    return value && value->kind == PNI_OBJECT && (value->count == 0 || value->items[0].key[0] != '$');
}

static bool can_divide(const trail* path, const pni_value* a, const pni_value* b)
{
    // The fields of a component of one type mean nothing to one of another.
    if (is_at(path->outer, "components") &&
        !pni_merge_same(pni_value_member(a, "type"), pni_value_member(b, "type"))) {
        return false;
    }
    return (is_bag(path, a) && is_bag(path, b)) || (pni_merge_is_divisible(a) && pni_merge_is_divisible(b));
}

// A save leaves out an instance's component once it overrides nothing, and gives those that it adds a "type".
static bool is_reverted_override(const merger* self, const merge_actor* actor, const trail* path,
                                 const merge_row* row)
{
    const pni_value* left = row->values[PNI_OURS] ? row->values[PNI_OURS] : row->values[PNI_THEIRS];
    return self->base_is_saved && is_at(path->outer, "components") &&
           (actor->owner || text_member(actor, "template")) &&
           !(row->values[PNI_OURS] && row->values[PNI_THEIRS]) && pni_merge_is_divisible(left) &&
           pni_merge_is_divisible(row->values[PNI_BASE]) && !pni_value_member(row->values[PNI_BASE], "type");
}

// They may be two actors that were given one id, so a field that only one of them has is not simply taken.
static bool is_added_twice(const merge_actor* actor)
{
    return actor->number > 0 && !actor->owner && !actor->entries[PNI_BASE] && actor->entries[PNI_OURS] &&
           actor->entries[PNI_THEIRS];
}

static bool is_id_list(const pni_value* value)
{
    bool strings = !value || value->kind == PNI_LIST;
    for (size_t i = 0; value && strings && i < value->count; i++) {
        strings = value->items[i].kind == PNI_STRING;
    }
    return strings;
}

static pni_values merge_child_order(merger* self, const merge_actor* actor, const merge_row* lists)
{
    merge_rows rows = pni_merge_strings(lists->values);
    const merge_row* contested = pni_merge_order(&rows, self->winner);
    if (contested) {
        pni_merge_conflict(self, actor, "child_order: the two sides move \"%.80s\" to different places",
                           contested->key);
    }
    // A side with no list is content with the usual order, and has removed nobody.
    bool both = lists->values[PNI_OURS] && lists->values[PNI_THEIRS];
    pni_values ids = {0};
    for (size_t i = 0; i < rows.count; i++) {
        const pni_value* const* id = rows.items[i].values;
        if (id[PNI_BASE] && both ? id[PNI_OURS] && id[PNI_THEIRS] : id[PNI_OURS] || id[PNI_THEIRS]) {
            pni_push(ids, *(id[PNI_OURS] ? id[PNI_OURS] : id[PNI_THEIRS]));
        }
    }
    free(rows.items);
    return ids;
}

static void merge_member(merger* self, const merge_actor* actor, const trail* outer, const merge_row* row,
                         pni_values* members);

static void merge_object(merger* self, const merge_actor* actor, const trail* path, const merge_row* row,
                         pni_values* members)
{
    pni_values inner = {0};
    merge_rows rows = pni_merge_members(row->values);
    for (size_t i = 0; i < rows.count; i++) {
        merge_member(self, actor, path, &rows.items[i], &inner);
    }
    free(rows.items);
    if (inner.count > 0 || (row->values[PNI_OURS] && row->values[PNI_THEIRS])) {
        pni_values_put(members, row->key, pni_values_finish(&inner, PNI_OBJECT, self->arena));
    }
}

static void merge_member(merger* self, const merge_actor* actor, const trail* outer, const merge_row* row,
                         pni_values* members)
{
    const pni_value* base = row->values[PNI_BASE];
    const pni_value* ours = row->values[PNI_OURS];
    const pni_value* theirs = row->values[PNI_THEIRS];
    const pni_value* chosen = NULL;
    trail path = {row->key, outer};
    if (is_added_twice(actor) && !pni_merge_same(theirs, ours)) {
        pni_merge_conflict(self, actor,
                           "%s: both sides add an actor with this id; ours has %s, and theirs has %s",
                           row->key, quote(self, ours), quote(self, theirs));
        chosen = row->values[self->winner];
    } else if (pni_merge_same(theirs, base) || pni_merge_same(theirs, ours)) {
        chosen = ours;
    } else if (pni_merge_same(ours, base)) {
        chosen = theirs;
    } else if (can_divide(&path, ours, theirs) || is_reverted_override(self, actor, &path, row)) {
        merge_object(self, actor, &path, row, members);
    } else if (is_at(&path, "child_order") && is_id_list(base) && is_id_list(ours) && is_id_list(theirs)) {
        pni_values ids = merge_child_order(self, actor, row);
        pni_values_put(members, row->key, pni_values_finish(&ids, PNI_LIST, self->arena));
    } else {
        pni_merge_conflict(self, actor, "%s: ours has %s, and theirs has %s", spell(self, &path),
                           quote(self, ours), quote(self, theirs));
        chosen = row->values[self->winner];
    }
    if (chosen) {
        pni_push(*members, *chosen);
    }
}

void pni_merge_field(merger* self, const merge_actor* actor, const merge_row* row, pni_values* members)
{
    merge_member(self, actor, NULL, row, members);
}

static const char* find_change(merger* self, bool is_root, const trail* outer, const pni_value* before,
                               const pni_value* after)
{
    const char* change = NULL;
    merge_rows rows = pni_merge_members((const pni_value* const[]){before, after, NULL});
    for (size_t i = 0; i < rows.count && !change; i++) {
        const pni_value* old = rows.items[i].values[PNI_BASE];
        const pni_value* new = rows.items[i].values[PNI_OURS];
        trail path = {rows.items[i].key, outer};
        // A first save gives an actor its id, which is nobody's work.
        bool counts = outer || !(pni_merge_is_structure(self, is_root, path.key) || is_at(&path, "id"));
        if (counts && !pni_merge_same(old, new)) {
            change = can_divide(&path, old, new) ? find_change(self, is_root, &path, old, new)
                                                 : spell(self, &path);
        }
    }
    free(rows.items);
    return change;
}

const char* pni_merge_changed_field(merger* self, const merge_actor* actor, pni_side side)
{
    return find_change(self, actor->number == 0, NULL, pni_merge_value(actor, PNI_BASE),
                       pni_merge_value(actor, side));
}
