#include "model/outline.h"

#include "scene/stage.h"

// Work is counted in actors that are only walked past.
enum {
    SLICE = 50000,
    COST_OF_MATCHING = 4,
    COST_OF_SHEET = 40,
};

static ed_actor* first_from(const ed_scene* scene, pn_entity entity)
{
    while (entity && !ed_actor_of(scene, entity)) {
        entity = pn_actor_next_sibling(scene->world, entity);
    }
    return ed_actor_of(scene, entity);
}

ed_actor* ed_outline_parent(const ed_actor* actor)
{
    return ed_actor_of(actor->scene, pn_actor_parent(actor->scene->world, actor->entity));
}

ed_actor* ed_outline_first_child(const ed_actor* actor)
{
    return first_from(actor->scene, pn_actor_first_child(actor->scene->world, actor->entity));
}

ed_actor* ed_outline_next_sibling(const ed_actor* actor)
{
    return first_from(actor->scene, pn_actor_next_sibling(actor->scene->world, actor->entity));
}

char* ed_outline_label(const ed_actor* actor)
{
    const char* name = pn_actor_name(actor->scene->world, actor->entity);
    if (name[0]) {
        return pni_copy_text(name);
    }
    pn_attachment part;
    bool has_part = pn_actor_attachment(actor->scene->world, actor->entity, 0, &part);
    return pni_format("(%s)", has_part ? part.type_name : actor->id ? actor->id : "unnamed");
}

// The caller frees it.
static char* describe(ed_actor* actor, const char* name_and_tag)
{
    ed_sheet sheet = ed_sheet_open(actor);
    pni_buffer text = {0};
    pni_buffer_print(&text, "%s %s", name_and_tag, sheet.template_name ? sheet.template_name : "");
    for (size_t i = 0; i < sheet.components.count; i++) {
        pni_buffer_print(&text, " %s", sheet.components.items[i].type_name);
    }
    pni_push(text, '\0');
    ed_sheet_close(&sheet);
    return text.items;
}

// Scripts are not in the world, so they take a sheet. Most actors are ruled out by their text before that.
static bool is_found(const ed_outline* outline, ed_actor* actor, int* work)
{
    const pn_world* world = outline->scene->world;
    *work += COST_OF_MATCHING;
    if (!actor->entry->uses_templates && !strchr(actor->entry->text.body, '\\') &&
        !outline->matches(outline->search, actor->entry->text.body)) {
        return false;
    }
    char* text = pni_format("%s %s", pn_actor_name(world, actor->entity), pn_actor_tag(world, actor->entity));
    bool found = outline->matches(outline->search, text);
    if (!found) {
        *work += COST_OF_SHEET;
        char* all = describe(actor, text);
        found = outline->matches(outline->search, all);
        free(all);
    }
    free(text);
    return found;
}

static void list(ed_outline* outline, ed_actor* actor, int* work)
{
    if (ed_outline_is_searching(outline)) {
        if (is_found(outline, actor, work)) {
            pni_push(outline->coming, ((ed_outline_row){actor, 1}));
        }
    } else if (outline->depth > 1 || pn_has(outline->scene->world, actor->entity, &pn_transform_type)) {
        pni_push(outline->coming, ((ed_outline_row){actor, outline->depth}));
    } else {
        pni_push(outline->apart, ((ed_outline_row){actor, 1}));
    }
}

static void advance(ed_outline* outline, bool descends)
{
    const pn_world* world = outline->scene->world;
    const pni_actor* node = pni_actor_get(world, outline->at);
    if (descends && node->children.first) {
        outline->at = node->children.first;
        outline->depth++;
        return;
    }
    while (!node->next_sibling && node->parent) {
        node = pni_actor_get(world, node->parent);
        outline->depth--;
    }
    outline->at = node->next_sibling;
}

static void start(ed_outline* outline)
{
    outline->version = outline->scene->version;
    outline->structure_version = outline->scene->structure_version;
    outline->is_stale = false;
    outline->is_walking = true;
    outline->at = pn_actor_first_child(outline->scene->world, 0);
    outline->depth = 1;
    outline->coming.count = outline->apart.count = 0;
}

static void finish(ed_outline* outline)
{
    if (outline->apart.count > 0) {
        pni_push(outline->coming, ((ed_outline_row){NULL, 1}));
    }
    for (size_t i = 0; i < outline->apart.count; i++) {
        pni_push(outline->coming, outline->apart.items[i]);
    }
    ed_outline_rows former = outline->rows;
    outline->rows = outline->coming;
    outline->coming = former;
    outline->is_walking = false;
}

bool ed_outline_update(ed_outline* outline)
{
    const ed_scene* scene = outline->scene;
    bool is_searching = ed_outline_is_searching(outline);
    // The walk may have stopped at what a component has made, which any edit can remove.
    bool is_lost = outline->is_walking && !pni_actor_get(scene->world, outline->at);
    if (outline->is_stale || is_lost || outline->structure_version != scene->structure_version ||
        (is_searching && !outline->is_walking && outline->version != scene->version)) {
        start(outline);
    }
    for (int work = 0; outline->at && work < SLICE; work++) {
        ed_actor* actor = ed_actor_of(scene, outline->at);
        if (actor) {
            list(outline, actor, &work);
        }
        advance(outline, actor && (is_searching || actor->is_expanded));
    }
    if (outline->is_walking && !outline->at) {
        finish(outline);
    }
    return !outline->is_walking;
}

void ed_outline_free(ed_outline* outline)
{
    free(outline->search);
    free(outline->rows.items);
    free(outline->coming.items);
    free(outline->apart.items);
    *outline = (ed_outline){0};
}

size_t ed_outline_find(const ed_outline* outline, const ed_actor* actor)
{
    size_t index = actor ? 0 : outline->rows.count;
    while (index < outline->rows.count && outline->rows.items[index].actor != actor) {
        index++;
    }
    return index;
}

void ed_outline_unfold(ed_outline* outline, const ed_actor* actor)
{
    for (ed_actor* above = ed_outline_parent(actor); above; above = ed_outline_parent(above)) {
        outline->is_stale = outline->is_stale || !above->is_expanded;
        above->is_expanded = true;
    }
}
