#include "app/dock.h"

#include "base/json.h"

#include <string.h>

static const float least_share = 0.02F;

static ed_dock* group(const char* const* tabs)
{
    ed_dock* self = pni_alloc(sizeof *self);
    for (; *tabs; tabs++) {
        pni_push(self->tabs, pni_copy_text(*tabs));
    }
    return self;
}

#define GROUP(...) group((const char* const[]){__VA_ARGS__, NULL})

static ed_dock* split(bool is_stacked, float share, ed_dock* first, ed_dock* second)
{
    ed_dock* self = pni_alloc(sizeof *self);
    *self = (ed_dock){{first, second}, is_stacked, share};
    return self;
}

ed_dock* ed_dock_default(void)
{
    ed_dock* views = GROUP("Scene", "Preview", "Input Map", "Settings", "State");
    ed_dock* top = split(false, 0.24F, GROUP("Hierarchy"), views);
    ed_dock* left = split(true, 0.7F, top, GROUP("Assets", "Console"));
    return split(false, 0.75F, left, GROUP("Inspector", "Connections"));
}

void ed_dock_free(ed_dock* root)
{
    if (root) {
        ed_dock_free(root->halves[0]);
        ed_dock_free(root->halves[1]);
        pni_names_free(&root->tabs);
        free(root);
    }
}

// The count if it is not there.
static size_t index_of(const ed_dock* self, const char* tab)
{
    size_t index = 0;
    while (index < self->tabs.count && strcmp(self->tabs.items[index], tab) != 0) {
        index++;
    }
    return index;
}

ed_dock* ed_dock_find(ed_dock* root, const char* tab)
{
    if (!root->halves[0]) {
        return index_of(root, tab) < root->tabs.count ? root : NULL;
    }
    ed_dock* found = ed_dock_find(root->halves[0], tab);
    return found ? found : ed_dock_find(root->halves[1], tab);
}

bool ed_dock_is_in_front(ed_dock* root, const char* tab)
{
    const ed_dock* home = ed_dock_find(root, tab);
    return home && index_of(home, tab) == home->front;
}

static bool is_empty(const ed_dock* self)
{
    return !self->halves[0] && self->tabs.count == 0;
}

// A split with an empty half becomes its other half.
static void prune(ed_dock* self)
{
    if (!self->halves[0]) {
        return;
    }
    prune(self->halves[0]);
    prune(self->halves[1]);
    if (is_empty(self->halves[0]) || is_empty(self->halves[1])) {
        bool keeps_second = is_empty(self->halves[0]);
        ed_dock* kept = self->halves[keeps_second];
        ed_dock_free(self->halves[!keeps_second]);
        *self = *kept;
        free(kept);
    }
}

static void remove_tab(ed_dock* self, size_t index)
{
    free(self->tabs.items[index]);
    self->tabs.count--;
    memmove(self->tabs.items + index, self->tabs.items + index + 1,
            (self->tabs.count - index) * sizeof(char*));
    if (self->front > 0 && (self->front > index || self->front == self->tabs.count)) {
        self->front--;
    }
}

static void insert_tab(ed_dock* self, size_t index, const char* tab)
{
    index = PNI_MIN(index, self->tabs.count);
    pni_push(self->tabs, NULL);
    memmove(self->tabs.items + index + 1, self->tabs.items + index,
            (self->tabs.count - 1 - index) * sizeof(char*));
    self->tabs.items[index] = pni_copy_text(tab);
    self->front = index;
}

static void put_beside(ed_dock* target, const char* tab, ed_side side, float share)
{
    bool is_first = side == ED_LEFT || side == ED_ABOVE;
    ed_dock* old = pni_alloc(sizeof *old);
    *old = *target;
    *target =
        (ed_dock){.is_stacked = side == ED_ABOVE || side == ED_BELOW, .share = is_first ? share : 1 - share};
    target->halves[is_first] = old;
    target->halves[!is_first] = GROUP(tab);
}

void ed_dock_put(ed_dock* root, const char* tab, ed_dock* target, ed_side side, size_t index)
{
    char* name = pni_copy_text(tab); // it may be the group's own
    ed_dock* home = ed_dock_find(root, name);
    if (home) {
        size_t from = index_of(home, name);
        index -= home == target && from < index;
        remove_tab(home, from);
    }
    if (side == ED_AMONG) {
        insert_tab(target, index, name);
    } else {
        put_beside(target, name, side, target == root ? 0.25F : 0.5F);
    }
    prune(root);
    free(name);
}

void ed_dock_close(ed_dock* root, const char* tab)
{
    ed_dock* home = ed_dock_find(root, tab);
    if (home) {
        remove_tab(home, index_of(home, tab));
        prune(root);
    }
}

void ed_dock_show(ed_dock* root, const char* tab)
{
    ed_dock* home = ed_dock_find(root, tab);
    if (home) {
        home->front = index_of(home, tab);
        return;
    }
    ed_dock* usual = ed_dock_default();
    const ed_dock* neighbours = ed_dock_find(usual, tab);
    for (size_t i = 0; neighbours && !home && i < neighbours->tabs.count; i++) {
        home = ed_dock_find(root, neighbours->tabs.items[i]);
    }
    if (home) {
        ed_dock_put(root, tab, home, ED_AMONG, index_of(neighbours, tab));
    } else {
        ed_dock_put(root, tab, root, ed_dock_find(usual->halves[1], tab) ? ED_RIGHT : ED_LEFT, 0);
    }
    ed_dock_free(usual);
}

pni_value ed_dock_write(const ed_dock* root, pni_arena* arena)
{
    pni_values members = {0};
    pni_values items = {0};
    if (root->halves[0]) {
        pni_push(items, ed_dock_write(root->halves[0], arena));
        pni_push(items, ed_dock_write(root->halves[1], arena));
        pni_values_put(&members, "share",
                       (pni_value){.kind = PNI_NUMBER, .number = pni_shortest_float(root->share)});
        pni_values_put(&members, root->is_stacked ? "rows" : "columns",
                       pni_values_finish(&items, PNI_LIST, arena));
    } else {
        for (size_t i = 0; i < root->tabs.count; i++) {
            pni_push(items, pni_value_text(root->tabs.items[i]));
        }
        pni_values_put(&members, "front", (pni_value){.kind = PNI_INTEGER, .integer = (int64_t)root->front});
        pni_values_put(&members, "tabs", pni_values_finish(&items, PNI_LIST, arena));
    }
    return pni_values_finish(&members, PNI_OBJECT, arena);
}

static double read_number(const pni_value* object, const char* key, double fallback)
{
    const pni_value* member = pni_value_member(object, key);
    double number;
    return member && pni_value_to_number(member, &number) ? number : fallback;
}

// Each tab is taken out of `unplaced`, so that it comes only once.
static ed_dock* read_node(const pni_value* value, ed_dock* unplaced)
{
    const pni_value* rows = pni_value_member(value, "rows");
    const pni_value* halves = rows ? rows : pni_value_member(value, "columns");
    if (halves && halves->kind == PNI_LIST && halves->count == 2) {
        double share = read_number(value, "share", 0.5);
        ed_dock* first = read_node(&halves->items[0], unplaced);
        return split(rows != NULL, (float)PNI_CLAMP(share, least_share, 1 - least_share), first,
                     read_node(&halves->items[1], unplaced));
    }
    ed_dock* self = GROUP(NULL);
    const pni_value* tabs = pni_value_member(value, "tabs");
    double front = read_number(value, "front", 0);
    for (size_t i = 0; tabs && tabs->kind == PNI_LIST && i < tabs->count; i++) {
        const pni_value* tab = &tabs->items[i];
        if (tab->kind == PNI_STRING && ed_dock_find(unplaced, tab->string)) {
            ed_dock_close(unplaced, tab->string);
            self->front = (double)i == front ? self->tabs.count : self->front;
            pni_push(self->tabs, pni_copy_text(tab->string));
        }
    }
    return self;
}

ed_dock* ed_dock_read(const pni_value* value)
{
    ed_dock* unplaced = ed_dock_default();
    ed_dock* root = read_node(value, unplaced);
    ed_dock_free(unplaced);
    prune(root);
    if (is_empty(root)) {
        ed_dock_free(root);
        return ed_dock_default();
    }
    return root;
}
