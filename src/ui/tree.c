// Keeps the widgets in step with their actors, and finds out which of them must be laid out again.
#include "assets/strings.h"
#include "base/numbers.h"
#include "ecs/field.h"
#include "pinion/window.h"
#include "render/drawing.h"
#include "scene/shape.h"
#include "ui/ui.h"

enum {
    POLLED_IN_A_TICK = 256
};

static void note(pni_ui* ui, pni_widget* widget)
{
    if (widget && !widget->is_noted) {
        widget->is_noted = true;
        pni_push(ui->noted, widget);
    }
}

static void note_entity(void* ui, pn_entity entity)
{
    note(ui, pni_widget_at(ui, entity));
}

static pni_widget* find_or_make(pni_ui* ui, pn_entity entity)
{
    pni_widget* widget = pni_widget_at(ui, entity);
    if (widget) {
        return widget;
    }
    while (ui->by_index.count <= (uint32_t)entity) {
        pni_push(ui->by_index, NULL);
    }

    // One whose entity had this index is gone, and is freed once it has been examined.
    note(ui, ui->by_index.items[(uint32_t)entity]);
    widget = ui->by_index.items[(uint32_t)entity] = pni_alloc(sizeof *widget);
    *widget = (pni_widget){entity, .serial = pni_next_draw_serial(ui->world), .lacks_children = true};
    ui->count++;
    note(ui, widget);
    return widget;
}

void pni_widget_enrol(pni_ui* ui, pn_entity entity)
{
    pni_world_edits(ui->world)->listen = note_entity;
    pni_world_edits(ui->world)->listener = ui;
    note(ui, find_or_make(ui, entity));
}

static void free_widget(pni_widget* widget)
{
    for (size_t i = 0; i < widget->letterings.count; i++) {
        pni_lettering_free(widget->letterings.items[i]);
    }
    free(widget->letterings.items);
    free(widget->children.items);
    free(widget->placed.items);
    free(widget);
}

void pni_ui_free_widgets(pni_ui* ui)
{
    pni_world_edits(ui->world)->listen = NULL;
    for (size_t i = 0; i < ui->noted.count; i++) {
        if (pni_widget_at(ui, ui->noted.items[i]->entity) != ui->noted.items[i]) {
            free_widget(ui->noted.items[i]);
        }
    }
    for (size_t i = 0; i < ui->by_index.count; i++) {
        if (ui->by_index.items[i]) {
            free_widget(ui->by_index.items[i]);
        }
    }
    free(ui->by_index.items);
    free(ui->noted.items);
    free(ui->roots.items);
    free(ui->listed.items);
}

bool pni_widget_is_showing(const pni_ui* ui, const pni_widget* widget)
{
    for (int depth = 0; widget && widget->is_shown && depth < PN_MAX_UI_DEPTH; depth++) {
        if (!widget->parent) {
            return true;
        }
        widget = pni_widget_parent(ui, widget);
    }
    return false;
}

bool pni_widget_is_within(const pni_ui* ui, const pni_widget* widget, pn_entity ancestor)
{
    while (widget && widget->entity != ancestor) {
        widget = pni_widget_parent(ui, widget);
    }
    return widget != NULL;
}

// Changes

static void unsettle_alone(pni_widget* widget)
{
    for (int axis = PNI_X; axis <= PNI_Y; axis++) {
        widget->unmeasured[axis] = widget->unplaced[axis] = true;
    }
}

static void unsettle(const pni_ui* ui, pni_widget* widget)
{
    for (int depth = 0; widget && depth < PN_MAX_UI_DEPTH; depth++, widget = pni_widget_parent(ui, widget)) {
        unsettle_alone(widget);
    }
}

// What lies below it has its style from it. A list may be out of date here, and so may lead anywhere.
static void unsettle_below(pni_widget* widget, int depth)
{
    unsettle_alone(widget);
    for (size_t i = 0; i < widget->children.count && depth < PN_MAX_UI_DEPTH; i++) {
        if (widget->children.items[i]->parent == widget->entity) {
            unsettle_below(widget->children.items[i], depth + 1);
        }
    }
}

static void lose_child(pni_ui* ui, pni_widget* parent)
{
    if (parent) {
        parent->lacks_children = true;
        note(ui, parent);
    }
}

static void set_parent(pni_ui* ui, pni_widget* widget, pn_entity parent)
{
    if (widget->parent != parent) {
        lose_child(ui, pni_widget_parent(ui, widget));
        widget->parent = parent;
        unsettle_below(widget, 0);
        note(ui, widget);
    }
}

static void list_children(pni_ui* ui, pni_widget* widget)
{
    pn_world* world = ui->world;
    widget->children.count = widget->placed.count = 0;
    for (pn_entity child = pn_actor_first_child(world, widget->entity); child;
         child = pn_actor_next_sibling(world, child)) {
        if (!pn_get(world, child, &pn_layout_type) && pn_get(world, child, &pn_label_type)) {
            pn_add(world, child, &pn_layout_type);
        }
        if (pn_get(world, child, &pn_layout_type)) {
            pni_widget* found = find_or_make(ui, child);
            set_parent(ui, found, widget->entity);
            pni_push(widget->children, found);
        }
    }
    unsettle(ui, widget);
}

static uint64_t hash_fields(uint64_t hash, const pn_type* type, const char* data, size_t count)
{
    hash = pni_mix(hash, (uint64_t)data[type->disabled_offset]);
    for (const pn_field* field = type->fields; field->name && count-- > 0; field++) {
        const void* member = data + field->offset;
        const pn_list* texts = member;
        for (size_t i = 0; field->kind == PN_LIST && i < texts->count; i++) {
            hash = pni_mix_text(hash, ((char* const*)texts->items)[i]);
        }
        if (field->kind == PN_TEXT) {
            hash = pni_mix_text(hash, *(char* const*)member);
        } else if (field->kind != PN_LIST && field->kind != PN_COLOR) {
            hash = pni_mix_bytes(hash, member, pni_field_size(field->kind));
        }
    }
    return hash;
}

static void read_kinds(const pn_world* world, pni_widget* widget, uint64_t* hash)
{
    widget->kinds = 0;
    for (unsigned i = 0; pni_widget_kinds[i]; i++) {
        const pni_widget_kind* kind = pni_widget_kinds[i];
        const void* data = pn_get(world, widget->entity, kind->type);
        if (data) {
            widget->kinds |= 1u << i;
            *hash = hash_fields(pni_mix(*hash, i), kind->type, data, kind->measured_fields);
        }
    }
    const pn_panel* panel = pn_get(world, widget->entity, &pn_panel_type);
    widget->is_modal = panel && panel->modal && !panel->internal.disabled;
}

// Copies what the layout goes by, and returns a hash of it.
static uint64_t read_components(pn_world* world, pni_widget* widget)
{
    pn_entity entity = widget->entity;
    const pn_transform* transform = pn_get(world, entity, &pn_transform_type);
    widget->is_shown = widget->parent ? pn_actor_enabled(world, entity) && (!transform || transform->visible)
                                      : pn_actor_active(world, entity) && pn_transform_visible(world, entity);
    widget->is_shown &= !pni_actor_get(world, entity) || pn_actor_alive(world, entity);
    widget->layout = *(const pn_layout*)pn_get(world, entity, &pn_layout_type);
    uint64_t hash = pni_mix_bytes(widget->is_shown, &widget->layout, offsetof(pn_layout, pivot));

    const pn_container* container = pn_get(world, entity, &pn_container_type);
    widget->is_container = container && !container->internal.disabled;
    if (widget->is_container) {
        widget->container = *container;
        widget->has_scrollbar = container->scrollable && pni_has_scrollbar(world, entity);
        hash = pni_mix_bytes(pni_mix(hash, widget->has_scrollbar), container,
                             offsetof(pn_container, scrollable) + sizeof(bool));
    }
    read_kinds(world, widget, &hash);
    return hash;
}

static void examine_style(pni_ui* ui, pni_widget* widget)
{
    const pn_style* style = pn_get(ui->world, widget->entity, &pn_style_type);
    uint64_t signature = style ? hash_fields(1, &pn_style_type, (const char*)style, SIZE_MAX) : 0;
    if (signature != widget->style_signature) {
        widget->style_signature = signature;
        unsettle_below(widget, 0);
        unsettle(ui, widget);
        if (style) {
            pni_style_check(ui, style);
        }
    }
}

// Lists hold it only until the refresh ends. Before that, a Label may make its actor a new widget.
static void retire(pni_ui* ui, pni_widget* widget)
{
    if (pni_widget_at(ui, widget->entity) == widget) {
        ui->by_index.items[(uint32_t)widget->entity] = NULL;
    }
    ui->count--;
    widget->is_gone = true;
    widget->is_shown = false;
    lose_child(ui, pni_widget_parent(ui, widget));
    for (size_t i = 0; i < widget->children.count; i++) {
        note(ui, widget->children.items[i]);
    }
}

static void examine(pni_ui* ui, pni_widget* widget)
{
    pn_world* world = ui->world;
    pn_entity parent = pn_actor_parent(world, widget->entity);
    set_parent(ui, widget, pn_get(world, parent, &pn_layout_type) ? find_or_make(ui, parent)->entity : 0);
    uint64_t signature = read_components(world, widget);
    if (signature != widget->signature) {
        if (widget->signature == 0) {
            lose_child(ui, pni_widget_parent(ui, widget)); // it is new, and may not be listed there
        }
        widget->signature = signature;
        unsettle(ui, widget);
    }
    examine_style(ui, widget);

    const pni_actor* actor = pni_actor_get(world, widget->entity);
    if (actor && (widget->lacks_children || actor->children_version != widget->children_version)) {
        widget->lacks_children = false;
        widget->children_version = actor->children_version;
        list_children(ui, widget);
    }
    if (!widget->parent && !widget->is_root) {
        widget->is_root = true;
        pni_push(ui->roots, widget);
    }
    if ((widget->is_modal || widget->layout.autofocus) && !widget->is_listed) {
        widget->is_listed = true;
        pni_push(ui->listed, widget);
    }
}

static void drop_stale(pni_ui* ui)
{
    size_t kept = 0;
    for (size_t i = 0; i < ui->roots.count; i++) {
        pni_widget* widget = ui->roots.items[i];
        widget->is_root = !widget->is_gone && !widget->parent;
        ui->roots.items[kept] = widget;
        kept += widget->is_root;
    }
    ui->roots.count = kept;
    kept = 0;
    for (size_t i = 0; i < ui->listed.count; i++) {
        ui->listed.items[kept] = ui->listed.items[i];
        kept += !ui->listed.items[i]->is_gone;
    }
    ui->listed.count = kept;
}

// A widget that is noted again after its turn gets another.
static void examine_noted(pni_ui* ui)
{
    pni_widgets gone = {0};
    for (size_t i = 0; i < ui->noted.count; i++) {
        pni_widget* widget = ui->noted.items[i];
        if (pn_get(ui->world, widget->entity, &pn_layout_type)) {
            widget->is_noted = false;
            examine(ui, widget);
        } else {
            retire(ui, widget);
            pni_push(gone, widget);
        }
    }
    ui->noted.count = 0;
    drop_stale(ui);
    for (size_t i = 0; i < gone.count; i++) {
        free_widget(gone.items[i]);
    }
    free(gone.items);
}

static void follow_epoch(pni_ui* ui)
{
    if (!ui->theme.is_loaded) {
        pni_theme_follow(ui->world, &ui->theme);
    }
    pn_vec2 canvas = pn_canvas_size(ui->world);
    uint64_t epoch = pni_mix_bytes(ui->theme.version, &canvas, sizeof canvas);
    epoch = pni_mix(pni_mix(epoch, pni_strings_version(ui->world)), pni_assets_reloads(ui->world));
    for (size_t i = 0; epoch != ui->epoch && i < ui->by_index.count; i++) {
        if (ui->by_index.items[i]) {
            unsettle_alone(ui->by_index.items[i]);
        }
    }
    ui->epoch = epoch;
}

static int compare_roots(const void* left, const void* right)
{
    const pni_widget* a = *(pni_widget* const*)left;
    const pni_widget* b = *(pni_widget* const*)right;
    if (a->layout.sorting_order != b->layout.sorting_order) {
        return a->layout.sorting_order < b->layout.sorting_order ? -1 : 1;
    }
    return (a->serial > b->serial) - (a->serial < b->serial);
}

void pni_ui_refresh(pni_ui* ui)
{
    if (ui->count == 0) {
        return;
    }
    follow_epoch(ui);
    examine_noted(ui);
    pni_sort(ui->roots.items, ui->roots.count, sizeof(pni_widget*), compare_roots);
    for (size_t i = 0; i < ui->roots.count; i++) {
        if (ui->roots.items[i]->is_shown) {
            pni_widget_lay_out(ui, ui->roots.items[i]);
        }
    }
}

static void note_in_sight(pni_ui* ui, pni_widget* widget, const pni_spot* above)
{
    note(ui, widget);
    pni_spot spot = pni_spot_below(ui, NULL, above, widget);
    pni_widgets children = widget->is_shown ? pni_spot_children(ui, &spot, widget) : (pni_widgets){0};
    for (size_t i = 0; i < children.count; i++) {
        note_in_sight(ui, children.items[i], &spot);
    }
}

void pni_ui_poll(pni_ui* ui)
{
    for (size_t i = 0; i < ui->roots.count; i++) {
        note_in_sight(ui, ui->roots.items[i], NULL);
    }
    const size_t most_passed = 64 * (size_t)POLLED_IN_A_TICK; // of the entities that are no widgets
    for (size_t i = 0, found = 0; i < PNI_MIN(ui->by_index.count, most_passed) && found < POLLED_IN_A_TICK;
         i++) {
        pni_widget* widget = ui->by_index.items[ui->next_polled++ % ui->by_index.count];
        note(ui, widget);
        found += widget != NULL;
    }
}
