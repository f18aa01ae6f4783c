#include "anim/clip.h"

#include "assets/model.h"

static void report_missing(pn_world* world, const pni_asset* asset, const char* name)
{
    const pni_model* model = asset->data;
    pni_nearest nearest = {.wanted = name};
    for (size_t i = 0; i < model->clips.count; i++) {
        pni_nearest_offer(&nearest, model->clips.items[i].name);
    }
    pn_log_at(world, PN_LOG_FAULT, asset->path, 0, "the model has no clip \"%.64s\"%s", name, nearest.hint);
}

static const pni_timeline* timeline_of(const pni_asset* asset, const char* name)
{
    const pni_model_clip* clip = asset && asset->data ? pni_model_find_clip(asset->data, name) : NULL;
    return clip ? &clip->timeline : NULL;
}

// The figure's node that a track drives, or NULL.
static const pni_model_node* node_of(const pni_clip* clip, const pni_track* track)
{
    const pni_model* source = clip->asset->data;
    const pni_model_node* node = &source->nodes.items[track->node - 1];
    return source == clip->figure.model ? node : pni_model_find_node(clip->figure.model, node->key);
}

static pni_clip borrow(pn_world* world, pni_figure figure, const char* name)
{
    const char* mark = name + pni_model_file_length(world, name);
    const char* own = *mark ? mark + 1 : mark;
    char* file = pni_copy_span(name, (size_t)(mark - name));
    pni_clip clip = {pni_asset_use(world, PN_ASSET_MODEL, file), .figure = figure};
    free(file);
    clip.timeline = timeline_of(clip.asset, own);
    if (!clip.timeline && clip.asset->data) {
        report_missing(world, clip.asset, own);
    }
    bool fits = !clip.timeline;
    for (size_t i = 0; !fits && i < clip.timeline->track_count; i++) {
        fits = node_of(&clip, &clip.timeline->tracks[i]) != NULL;
    }
    if (!fits) {
        pn_log_at(world, PN_LOG_FAULT, figure.asset->path, 0,
                  "the clip \"%.64s\" moves no node that this model has; their names must be the same", name);
    }
    return clip;
}

pni_clip pni_clip_find(pn_world* world, pn_entity actor, const char* name)
{
    const pni_model_host* host = &pni_stage_of(world)->models;
    pni_figure first = {0};
    pni_figure figure;
    for (size_t i = 0; host->figure && host->figure(world, actor, i, &figure); i++) {
        const pni_timeline* timeline = timeline_of(figure.asset, name);
        if (timeline) {
            return (pni_clip){figure.asset, timeline, figure};
        }
        first = first.asset ? first : figure;
    }
    pni_asset* file = pni_asset_find(world, PN_ASSET_ANIMATION, name);
    if (!first.asset || file->path || file->made) {
        return (pni_clip){file, pni_asset_use(world, PN_ASSET_ANIMATION, name)->data};
    }
    if (first.model && strchr(name, '#')) {
        return borrow(world, first, name);
    }
    if (first.model) {
        report_missing(world, first.asset, name);
    }
    return (pni_clip){pni_asset_get(world, PN_ASSET_ANIMATION, name)}; // its file may yet appear
}

static pni_amount amount_of(pn_vec3 vector)
{
    return (pni_amount){.numbers = {vector.x, vector.y, vector.z}, .count = 3};
}

bool pni_clip_open(pn_world* world, const pni_clip* clip, const pni_track* track, pni_port* port,
                   pni_amount* rest)
{
    const pni_model* model = clip->figure.model;
    const pni_model_node* node = node_of(clip, track);
    pn_entity actor = node ? clip->figure.nodes[node - model->nodes.items] : 0;
    pni_subject subject = {track->component[0] ? &pn_mesh_renderer_type : &pn_transform_type, actor, actor};
    pn_error ignored;
    if (!pn_get(world, actor, subject.type) ||
        !pni_port_open(world, &subject, track->field, port, &ignored)) {
        return false;
    }
    if (port->list) {
        bool has_target =
            node->part != PNI_NO_INDEX && port->item < model->parts.items[node->part].mesh.target_count;
        *rest = (pni_amount){.numbers = {has_target ? node->weights[port->item] : 0}, .count = 1};
    } else if (port->field->kind == PN_ROTATION) {
        *rest = amount_of(node->pose.rotation);
    } else {
        *rest = amount_of(port->field->offset == offsetof(pn_transform, scale) ? node->pose.scale
                                                                               : node->pose.position);
    }
    return true;
}
