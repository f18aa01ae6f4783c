#include "model/blueprint.h"

#include "assets/document.h"

static pni_source find_template(void* context, const char* name, pn_error* error)
{
    ed_blueprint* self = context;
    ed_project* project = self->project;
    ed_document* document = ed_template_find(project, name);
    const pni_value* root = document ? ed_document_value(document) : NULL;
    if (!document) {
        pni_project_missing(&project->files, &pni_template_reader.shelf, name, error);
    } else if (!root) {
        *error = document->error;
    } else {
        document->parse->users++;
        pni_push(self->templates, document->parse);
    }
    return (pni_source){root, root ? document->path : NULL};
}

static pni_names place_of(const ed_blueprint* self, int index)
{
    const pni_plan_node* node = &self->plan.nodes.items[index];
    pni_names place = {0};
    if (index == 0) {
        return place;
    }
    const pni_names* outer = node->scope == PNI_NO_NODE ? NULL : &self->places.items[node->scope];
    if (!outer || !node->key || (outer->count > 0 && !outer->items[0][0])) {
        pni_push(place, pni_copy_text(""));
        pni_push(place, pni_format("%d", index));
        return place;
    }
    for (size_t i = 0; i < outer->count; i++) {
        pni_push(place, pni_copy_text(outer->items[i]));
    }
    pni_push(place, pni_copy_text("overrides"));
    pni_push(place, pni_copy_text(node->key));
    return place;
}

void ed_blueprint_open(ed_blueprint* self, ed_scene* scene, const ed_entry* entry)
{
    *self = (ed_blueprint){
        ed_entry_read(entry),
        {pni_stage_of(scene->world), PN_LOG_FAULT, .find_template = find_template, .context = self},
        scene->project,
    };
    pni_plan_add(&self->plan, (pni_source){&self->members.root, entry->document->path});
    self->plan.elders = scene->by_id;
    for (int node = 0; node < (int)self->plan.nodes.count; node++) {
        pni_names place = place_of(self, node);
        pni_push(self->places, place);
    }
}

void ed_blueprint_close(ed_blueprint* self)
{
    for (size_t i = 0; i < self->places.count; i++) {
        pni_names_free(&self->places.items[i]);
    }
    free(self->places.items);
    for (size_t i = 0; i < self->templates.count; i++) {
        ed_parse_release(self->templates.items[i]);
    }
    free(self->templates.items);
    self->plan.elders = (pni_map){0};
    pni_plan_free(&self->plan);
    pni_document_free(&self->members);
}

bool ed_places_equal(const pni_names* a, const pni_names* b)
{
    bool equal = a->count == b->count;
    for (size_t i = 0; equal && i < a->count; i++) {
        equal = strcmp(a->items[i], b->items[i]) == 0;
    }
    return equal;
}
