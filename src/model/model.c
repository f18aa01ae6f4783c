// The Model component, and its plugin.
#include "assets/drawing.h"
#include "model/instance.h"
#include "pinion/physics3d.h"
#include "pinion/tween.h"

// Nodes are made at once where they can be, so that they come with their scene or template.
static void add_model(pn_world* world, pn_entity entity, void* data)
{
    pni_model_follow(world, entity, data);
}

static void remove_model(pn_world* world, pn_entity entity, void* data)
{
    pni_model_end(world, entity, data);
}

const pn_type pn_morph_type = {
    PN_TYPE(pn_morph, "a morph"),
    PN_FIELDS({PN_FIELD(pn_morph, name, PN_TEXT), .doc = "Of a morph target in the model."},
              {PN_FIELD(pn_morph, weight, PN_FLOAT), .doc = "In place of the file's."}),
};

#define FIELD(member, kind) PN_FIELD(pn_model, member, kind)

static const pn_field fields[] = {
    {FIELD(file, PN_TEXT), .asset = PN_ASSET_MODEL, .doc = "A .glb, .gltf or .svg of resources/models."},
    {FIELD(color, PN_COLOR), .initial = 255, .doc = "Multiplies every material's."},
    {FIELD(cast_shadows, PN_BOOL), .initial = true, .doc = "What is blended casts none."},
    {FIELD(receive_shadows, PN_BOOL), .initial = true, .doc = "Shadows fall on it."},
    {FIELD(layer, PN_INT), .max = 31, .doc = "A Camera3D shows it if its `mask` has this bit."},
    {FIELD(morphs, PN_LIST), .element = &pn_morph_type,
     .doc = "Each has the `name` of a morph target, and a `weight` in place of the file's."},
    {FIELD(scale, PN_FLOAT), .initial = 1, .min = PNI_MIN_DRAWING_SCALE, .max = PNI_MAX_DRAWING_OPTION,
     .unit = "m", .doc = "The length of one unit of a drawing. Its heights are metres already."},
    {FIELD(center, PN_BOOL), .doc = "The middle of a drawing is at the actor, in place of its origin."},
    {FIELD(smooth_angle, PN_FLOAT), .initial = 30, .max = 180, .unit = "degrees",
     .doc = "A drawing's walls look smooth across edges that bend by less."},
    {FIELD(tolerance, PN_FLOAT), .max = PNI_MAX_DRAWING_OPTION,
     .doc = "How far a drawing's flattened curves may stray, in its units. 0 chooses for each shape."},
    {FIELD(merge, PN_BOOL),
     .doc =
         "A drawing's neighbouring shapes with the same groups are one node, unless they have an `@name`."},
    {FIELD(colliders, PN_BOOL), .initial = true, .doc = "Each shape of a drawing gets a Collider3D."},
    {FIELD(placed, PN_LIST), .flags = PN_FIELD_LOCAL, .element = &pni_placement_type,
     .doc = "Set by the engine: the actors that a drawing's templates have given."},
    {0},
};

const pn_type pn_model_type = {
    PN_TYPE(pn_model, "Model"),
    .doc =
        "Shows a model. Its nodes become actors below this one, and an Animation beside it plays its clips.",
    .fields = fields,
    .methods = pni_model_methods,
    .on_add = add_model,
    .on_remove = remove_model,
    .internal_offset = offsetof(pn_model, internal),
    .disabled_offset = offsetof(pn_model, internal.disabled),
    .yields = true,
    .replicated = true,
};

static void follow_all(pn_world* world, void* context)
{
    (void)context;
    PN_FOR_EACH (it, world, .with = {&pn_model_type}) {
        pn_model* model = it.components[0];
        if (!pni_model_follow(world, it.entity, model).model && model->file &&
            !pn_get(world, pn_actor_of(world, it.entity), &pn_transform_type)) {
            pn_log(world, PN_LOG_FAULT, "actor \"%.64s\" has a Model, and so needs a transform",
                   pn_actor_name(world, pn_actor_of(world, it.entity)));
        }
    }
    pni_bones_settle(world);
}

static void follow_edited_files(pn_world* world, void* context)
{
    (void)context;
    if (pn_world_ticks(world) % PNI_POLL_TICKS != PNI_POLL_TICKS - 1) {
        return;
    }
    PN_FOR_EACH (it, world, .with = {&pn_model_type}, .optional = {&pn_inactive_type}) {
        pni_model_follow(world, it.entity, it.components[0]);
    }
}

static void announce_changes(pn_world* world, void* context)
{
    (void)context;
    pni_entities changed = {0};
    PN_FOR_EACH (it, world, .with = {&pn_model_type}) {
        pni_model_instance* instance = ((pn_model*)it.components[0])->internal.instance;
        if (instance && instance->has_changed) {
            instance->has_changed = false;
            pni_push(changed, it.entity);
        }
    }
    for (size_t i = 0; i < changed.count; i++) {
        pni_signal_raise(world, changed.items[i], "OnModelChanged", 0);
    }
    free(changed.items);
}

// One that C has added to the actor itself may have no part yet.
static bool list_figures(pn_world* world, pn_entity actor, size_t index, pni_figure* figure)
{
    const pni_actor* record = pni_actor_get(world, actor);
    pn_entity holder = pn_get(world, actor, &pn_model_type) && index-- == 0 ? actor : 0;
    for (size_t i = 0; !holder && record && i < record->parts.count; i++) {
        const pni_part* part = record->parts.items[i];
        bool is_further = part->kind->type == &pn_model_type && part->holder && part->holder != actor;
        holder = is_further && index-- == 0 ? part->holder : 0;
    }
    if (holder) {
        *figure = pni_figure_of(world, holder);
    }
    return holder != 0;
}

static void build(pn_world* world)
{
    static const pn_system systems[] = {
        {"models_before_start", PN_PHASE_START, follow_all, .before = {"start"}},
        {"announce_models", PN_PHASE_START, announce_changes, .after = {"start"}},
        {"models_before_clips", PN_PHASE_LATE, follow_all, .before = {"animations"}},
        {"reload_models", PN_PHASE_CLEANUP, follow_edited_files, .before = {"follow_models"},
         .after = {"reload_assets"}},
        {"models", PN_PHASE_TRANSFORM, follow_all, .before = {"transforms"}},
    };
    pn_plugin_add(world, &pn_mesh_plugin);
    pn_plugin_add(world, &pn_physics3d_plugin);
    pn_plugin_add(world, &pn_anim_plugin);
    pn_register(world, &pn_model_type);
    pn_register(world, &pn_bone_type);
    pni_stage_of(world)->models = (pni_model_host){&pn_model_type, &pn_bone_type, list_figures};
    for (size_t i = 0; i < PNI_COUNT(systems); i++) {
        pn_system_add(world, &systems[i]);
    }
}

const pn_plugin pn_model_plugin = {"model", build};
