// What a drawing adds to a Model: its options, and the tags and colliders of its shapes.
#include "assets/drawing.h"
#include "ecs/field.h"
#include "model/instance.h"
#include "pinion/physics3d.h"

void pni_model_name_source(pn_world* world, pn_model* model)
{
    pn_text_set(&model->internal.source, NULL);
    if (!pni_text_of(model->file)[0]) {
        return;
    }
    pni_fields_clamp(&pn_model_type, model);
    const pni_asset* plain = pni_asset_find(world, PN_ASSET_MODEL, model->file);
    bool may_be_drawing = plain->path ? pni_is_drawing(plain->path) : !plain->made;
    pni_extrude_options options = {model->scale, model->center, model->smooth_angle, model->tolerance,
                                   model->merge};
    model->internal.source = may_be_drawing && !plain->variant ? pni_drawing_name(model->file, &options)
                                                               : pni_copy_text(model->file);
}

bool pni_model_options_differ(const pn_model* a, const pn_model* b)
{
    return a->scale != b->scale || a->smooth_angle != b->smooth_angle || a->tolerance != b->tolerance ||
           a->center != b->center || a->merge != b->merge || a->colliders != b->colliders;
}

// One that a script has given to a node of glTF is its own.
void pni_shape_strip(pn_world* world, pn_entity actor)
{
    pni_node_mark* mark = pn_get(world, actor, &pni_node_mark_type);
    if (mark->collides) {
        mark->collides = false;
        pn_remove(world, actor, &pn_collider3d_type);
    }
}

// The collider names its mesh, so that a script may take away the MeshRenderer and leave an unseen wall.
void pni_shape_equip(pn_world* world, const pn_model* model, pn_entity actor, const pni_model_node* node)
{
    const pni_model_shape* shape = node->shape;
    if (shape) {
        pn_actor_set_tag(world, actor, shape->group_count > 0 ? shape->groups[0] : "");
    }
    if (!shape || !model->colliders) {
        pni_shape_strip(world, actor);
        return;
    }
    const pni_model_instance* self = model->internal.instance;
    const pni_model* data = self->asset->data;
    bool is_new = !pn_get(world, actor, &pn_collider3d_type);
    pn_collider3d* collider = pn_add(world, actor, &pn_collider3d_type);
    free(collider->mesh);
    collider->mesh = pni_format("%s#%s", model->internal.source, data->parts.items[shape->solid].name);
    collider->trigger = shape->is_trigger;
    ((pni_node_mark*)pn_get(world, actor, &pni_node_mark_type))->collides = true;
    if (model->internal.disabled != (!is_new && self->shown.internal.disabled)) {
        pn_behaviour_set_enabled(world, actor, &pn_collider3d_type, !model->internal.disabled);
    }
}
