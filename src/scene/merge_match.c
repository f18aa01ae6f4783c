// Reading the entries of each version, and finding which of them are one actor.
#include "base/log.h"
#include "scene/merge_state.h"

enum {
    // Keeps the cost linear when many actors share a name.
    MOST_CANDIDATES = 16,
};

typedef PNI_ARRAY(merge_entry*) entry_list;

typedef struct version {
    const char* path;
    entry_list entries; // the root first
    pni_map by_id;
} version;

typedef struct matcher {
    merger* merge;
    version versions[PNI_SIDES];
    pni_map overrides; // actors, by their owner's number and their key
    pni_side side;     // the one being matched
    pn_error* error;
} matcher;

const char* pni_merge_list_key(const merger* self, bool is_root)
{
    return is_root ? self->top_key : "children";
}

bool pni_merge_is_structure(const merger* self, bool is_root, const char* key)
{
    return strcmp(key, pni_merge_list_key(self, is_root)) == 0 || strcmp(key, "overrides") == 0 ||
           (!is_root && strcmp(key, "parent") == 0);
}

// Reading

static bool read_text(matcher* self, version* file, const merge_entry* entry, const char* key,
                      const char** text)
{
    const pni_value* member = pni_value_member(entry->value, key);
    *text = member && member->kind == PNI_STRING ? member->string : NULL;
    return !member || member->kind == PNI_NULL || *text ||
           pni_fail_at(self->error, file->path, member->line, "\"%s\" must be a string, not %s", key,
                       pni_value_noun(member->kind));
}

static bool read_entry(matcher* self, version* file, merge_entry* entry);

static bool read_held(matcher* self, version* file, merge_entry* holder, const char* key, pni_value_kind kind,
                      merge_entry** entries, size_t* count)
{
    const pni_value* held = pni_value_member(holder->value, key);
    if (!held || held->kind == PNI_NULL) {
        return true;
    }
    if (held->kind < PNI_LIST || (held->kind != kind && held->count > 0)) {
        return pni_fail_at(self->error, file->path, held->line, "\"%s\" must be %s, not %s", key,
                           pni_value_noun(kind), pni_value_noun(held->kind));
    }
    *count = held->count;
    *entries = pni_arena_alloc(self->merge->arena, held->count * sizeof **entries);
    bool read = true;
    for (size_t i = 0; read && i < held->count; i++) {
        (*entries)[i] = (merge_entry){
            .value = &held->items[i], .is_override = kind == PNI_OBJECT, .holder = holder, .parent = holder};
        read = read_entry(self, file, &(*entries)[i]);
    }
    return read;
}

static bool read_entry(matcher* self, version* file, merge_entry* entry)
{
    const pni_value* value = entry->value;
    if (value->kind != PNI_OBJECT && !(entry->is_override && value->kind == PNI_NULL)) {
        return pni_fail_at(self->error, file->path, value->line, "an actor must be an object in { }, not %s",
                           pni_value_noun(value->kind));
    }
    if (entry->holder && !read_text(self, file, entry, "parent", &entry->link)) {
        return false;
    }
    if (entry->holder && !entry->is_override && !read_text(self, file, entry, "id", &entry->id)) {
        return false;
    }
    if (entry->id && pni_map_get(&file->by_id, entry->id)) {
        return pni_fail_at(self->error, file->path, value->line, "two actors have the id \"%.80s\"",
                           entry->id);
    }
    if (entry->id) {
        pni_map_set(&file->by_id, entry->id, entry);
    }
    pni_push(file->entries, entry);
    return read_held(self, file, entry, pni_merge_list_key(self->merge, !entry->holder), PNI_LIST,
                     &entry->children, &entry->child_count) &&
           read_held(self, file, entry, "overrides", PNI_OBJECT, &entry->overrides, &entry->override_count);
}

static bool follow_links(matcher* self, version* file)
{
    for (size_t i = 0; i < file->entries.count; i++) {
        merge_entry* entry = file->entries.items[i];
        if (entry->link && !entry->holder->holder && !entry->is_override) {
            merge_entry* parent = pni_map_get(&file->by_id, entry->link);
            parent = parent ? parent : pni_map_find(&file->by_id, entry->link, strcspn(entry->link, "/"));
            entry->parent = parent ? parent : entry->holder;
        }
    }
    for (size_t walk = 1; walk <= file->entries.count; walk++) {
        merge_entry* entry = file->entries.items[walk - 1];
        for (; entry && !entry->walk; entry = entry->parent) {
            entry->walk = walk;
        }
        if (entry && entry->walk == walk) {
            return pni_fail_at(self->error, file->path, entry->value->line, "this actor is its own ancestor");
        }
    }
    return true;
}

// Matching

static merge_actor* add_actor(merger* merge)
{
    merge_actor* actor = pni_arena_alloc(merge->arena, sizeof *actor);
    actor->number = (int)merge->actors.count;
    pni_push(merge->actors, actor);
    return actor;
}

static void bind(const matcher* self, merge_entry* entry, merge_actor* actor)
{
    entry->actor = actor;
    actor->entries[self->side] = entry;
}

static void bind_override(matcher* self, merge_entry* entry)
{
    merge_actor* owner = entry->holder->actor;
    char* key = pni_format("%d/%s", owner->number, entry->value->key);
    merge_actor* actor = pni_map_get(&self->overrides, key);
    if (!actor) {
        actor = add_actor(self->merge);
        actor->owner = owner;
        actor->override_key = entry->value->key;
        pni_push(owner->overrides, actor);
        pni_map_set(&self->overrides, key, actor);
    }
    free(key);
    bind(self, entry, actor);
}

// Ways to recognise an actor that has no id, the surest first.
typedef enum clue {
    BY_EVERYTHING,
    BY_NAME,
    BY_ALL_BUT_NAME,
} clue;

// Text that is the same for entries that the clue matches. NULL if it says too little about this one.
static char* describe(const merge_entry* entry, clue by)
{
    pni_values members = {0};
    for (size_t i = 0; i < entry->value->count; i++) {
        const pni_value* member = &entry->value->items[i];
        bool is_name = strcmp(member->key, "name") == 0;
        bool is_id = strcmp(member->key, "id") == 0;
        if (by == BY_NAME ? is_name : !is_id && (by == BY_EVERYTHING || !is_name)) {
            pni_push(members, *member);
        }
    }
    const pni_value* template = pni_value_member(entry->value, "template");
    if (by == BY_NAME && members.count == 0 && template) {
        pni_push(members, *template);
    }
    pni_value object = {.kind = PNI_OBJECT, .items = members.items, .count = members.count};
    char* text = by == BY_ALL_BUT_NAME && members.count == 0 ? NULL : pni_json_write(&object);
    free(members.items);
    return text;
}

static size_t likeness(const pni_value* a, const pni_value* b)
{
    if (!a || !b || a->kind != PNI_OBJECT || b->kind != PNI_OBJECT) {
        return a && b && pni_value_equal(a, b);
    }
    size_t equal_values = 0;
    merge_rows rows = pni_merge_members((const pni_value* const[]){NULL, a, b});
    for (size_t i = 0; i < rows.count; i++) {
        equal_values += likeness(rows.items[i].values[PNI_OURS], rows.items[i].values[PNI_THEIRS]);
    }
    free(rows.items);
    return equal_values;
}

// Entries that have an actor, and entries that want one.
typedef struct candidates {
    entry_list known;
    entry_list unknown;
} candidates;

static void free_candidates(candidates* both)
{
    free(both->known.items);
    free(both->unknown.items);
}

// Pairs them in order. Where one list is longer, those in it that are least alike are passed over.
static void pair_up(const matcher* self, const candidates* group)
{
    bool fewer_known = group->known.count < group->unknown.count;
    const entry_list* few = fewer_known ? &group->known : &group->unknown;
    const entry_list* many = fewer_known ? &group->unknown : &group->known;
    for (size_t i = 0, next = 0; i < few->count; i++) {
        size_t last = PNI_MIN(many->count - (few->count - i), next + MOST_CANDIDATES - 1);
        size_t best = next;
        size_t best_likeness = 0;
        for (size_t j = next; j <= last && last > next; j++) {
            size_t alike = likeness(few->items[i]->value, many->items[j]->value);
            best = alike > best_likeness ? j : best;
            best_likeness = PNI_MAX(alike, best_likeness);
        }
        bind(self, group->unknown.items[fewer_known ? best : i],
             group->known.items[fewer_known ? i : best]->actor);
        next = best + 1;
    }
}

static void match_by(const matcher* self, const candidates* all, clue by)
{
    pni_map by_text = {0};
    candidates* groups = pni_alloc(all->known.count * sizeof *groups);
    for (size_t i = 0; i < all->known.count; i++) {
        merge_entry* entry = all->known.items[i];
        char* text = entry->actor->entries[self->side] ? NULL : describe(entry, by);
        if (text) {
            candidates* group = pni_map_get(&by_text, text);
            group = group ? group : &groups[i];
            pni_map_set(&by_text, text, group);
            pni_push(group->known, entry);
        }
        free(text);
    }
    for (size_t i = 0; i < all->unknown.count && by_text.count > 0; i++) {
        merge_entry* entry = all->unknown.items[i];
        char* text = entry->actor ? NULL : describe(entry, by);
        candidates* group = text ? pni_map_get(&by_text, text) : NULL;
        if (group) {
            pni_push(group->unknown, entry);
        }
        free(text);
    }
    for (size_t i = 0; i < all->known.count; i++) {
        pair_up(self, &groups[i]);
        free_candidates(&groups[i]);
    }
    free(groups);
    pni_map_free(&by_text, NULL);
}

static bool match_if_same(const matcher* self, const merge_entry* known, merge_entry* unknown)
{
    if (known->actor->entries[self->side] || unknown->actor) {
        return false;
    }
    char* before = describe(known, BY_EVERYTHING);
    char* after = describe(unknown, BY_EVERYTHING);
    bool same = strcmp(before, after) == 0;
    if (same) {
        bind(self, unknown, known->actor);
    }
    free(before);
    free(after);
    return same;
}

// Only its place tells which of several twins has been edited or deleted. Where the number of siblings has
// changed, places hold from each end up to the first difference.
static void match_by_place(const matcher* self, const entry_list* known, const entry_list* unknown)
{
    size_t shorter = PNI_MIN(known->count, unknown->count);
    bool in_step = true;
    for (size_t i = 0; in_step && i < shorter; i++) {
        in_step = match_if_same(self, known->items[i], unknown->items[i]) || known->count == unknown->count;
    }
    in_step = known->count != unknown->count;
    for (size_t i = 1; in_step && i <= shorter; i++) {
        in_step = match_if_same(self, known->items[known->count - i], unknown->items[unknown->count - i]);
    }
}

static void match(const matcher* self, candidates* all, clue last)
{
    for (clue by = 0; by <= last && all->known.count > 0 && all->unknown.count > 0; by++) {
        match_by(self, all, by);
    }
    free_candidates(all);
}

// Against our additions, only the very same entry counts: two people may each add an "enemy".
static void match_children(const matcher* self, const merge_entry* entry, pni_side against)
{
    const merge_entry* counterpart = entry->actor->entries[against];
    candidates all = {0};
    for (size_t i = 0; counterpart && i < counterpart->child_count; i++) {
        merge_entry* child = &counterpart->children[i];
        if (!child->id && (against == PNI_BASE || !child->actor->entries[PNI_BASE])) {
            pni_push(all.known, child);
        }
    }
    for (size_t i = 0; i < entry->child_count; i++) {
        if (!entry->children[i].actor && (against == PNI_BASE || !entry->children[i].id)) {
            pni_push(all.unknown, &entry->children[i]);
        }
    }
    match_by_place(self, &all.known, &all.unknown);
    match(self, &all, against == PNI_BASE ? BY_ALL_BUT_NAME : BY_EVERYTHING);
}

// Holders come before what they hold, so each match leads to those below it.
static void match_in_place(matcher* self)
{
    const entry_list* entries = &self->versions[self->side].entries;
    for (size_t i = 0; i < entries->count; i++) {
        merge_entry* entry = entries->items[i];
        if (entry->is_override && entry->holder->actor) {
            bind_override(self, entry);
        }
        if (entry->actor) {
            match_children(self, entry, PNI_BASE);
        }
    }
}

// An actor that left a parent which is still there may have gone to another.
static void match_moved(matcher* self)
{
    const entry_list* before = &self->versions[PNI_BASE].entries;
    const entry_list* after = &self->versions[self->side].entries;
    candidates all = {0};
    for (size_t i = 1; i < before->count; i++) {
        merge_entry* entry = before->items[i];
        bool is_named = pni_value_member(entry->value, "name") || pni_value_member(entry->value, "template");
        if (is_named && !entry->id && !entry->is_override && entry->holder->actor->entries[self->side]) {
            pni_push(all.known, entry);
        }
    }
    for (size_t i = 1; i < after->count; i++) {
        if (!after->items[i]->actor && !after->items[i]->is_override) {
            pni_push(all.unknown, after->items[i]);
        }
    }
    match(self, &all, BY_NAME);
}

static void match_ids(matcher* self, pni_side against)
{
    const entry_list* entries = &self->versions[self->side].entries;
    for (size_t i = 0; i < entries->count; i++) {
        merge_entry* entry = entries->items[i];
        const merge_entry* other = entry->id ? pni_map_get(&self->versions[against].by_id, entry->id) : NULL;
        if (other && !entry->actor) {
            bind(self, entry, other->actor);
        }
    }
}

static void add_the_rest(matcher* self)
{
    const entry_list* entries = &self->versions[self->side].entries;
    for (size_t i = 0; i < entries->count; i++) {
        merge_entry* entry = entries->items[i];
        if (entry->is_override) {
            bind_override(self, entry);
        } else if (!entry->actor) {
            bind(self, entry, add_actor(self->merge));
        }
        if (self->side == PNI_THEIRS) {
            match_children(self, entry, PNI_OURS);
        }
    }
}

static bool match_version(matcher* self, const pni_value* root)
{
    version* file = &self->versions[self->side];
    merge_entry* top = pni_arena_alloc(self->merge->arena, sizeof *top);
    top->value = root;
    if (!read_entry(self, file, top) || !follow_links(self, file)) {
        return false;
    }
    bind(self, top, self->merge->actors.items[0]);
    for (pni_side earlier = 0; earlier < self->side; earlier++) {
        match_ids(self, earlier);
    }
    if (self->side != PNI_BASE) {
        match_in_place(self);
        match_moved(self);
        match_in_place(self);
    }
    add_the_rest(self);
    return true;
}

bool pni_merge_match(merger* self, const pni_value* const versions[], const char* const paths[],
                     pn_error* error)
{
    matcher matching = {.merge = self, .error = error};
    add_actor(self);
    bool matched = true;
    for (; matched && matching.side < PNI_SIDES; matching.side++) {
        matching.versions[matching.side].path = paths[matching.side];
        matched = match_version(&matching, versions[matching.side]);
    }
    for (pni_side side = 0; side < PNI_SIDES; side++) {
        free(matching.versions[side].entries.items);
        pni_map_free(&matching.versions[side].by_id, NULL);
    }
    pni_map_free(&matching.overrides, NULL);
    return matched;
}
