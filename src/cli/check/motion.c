#include "cli/check/motion.h"

#include "anim/clip.h"
#include "anim/components.h"
#include "anim/rig.h"
#include "cli/script_scan.h"
#include "ecs/field.h"

// Scripts are not run, so a field counts as there if the script's text has its name anywhere.
static bool script_may_have(pn_world* world, const pni_kind* kind, const char* field, pn_error* error)
{
    pni_bytes bytes;
    if (!pni_project_read(pni_project_of(world), kind->path, pni_script_shelf.size_limit, &bytes, error)) {
        return true; // it is reported as a script
    }
    char* name = pni_copy_span(field, strcspn(field, "."));
    pni_nearest nearest = {.wanted = name};
    bool may_have = pni_script_has_word(bytes.data, &nearest) ||
                    pni_fail(error, "%s has no field \"%.64s\"%s", kind->name, name, nearest.hint);
    free(name);
    free(bytes.data);
    return may_have;
}

// Without an actor, only a component that is named by its type can be checked.
static bool track_is_sound(pn_world* world, pn_entity actor, const pni_track* track, pn_error* error)
{
    pni_subject subject = {&pn_transform_type};
    const pni_kind* kind = NULL;
    if (actor && !pni_track_find_subject(world, actor, track, &subject, error)) {
        return false;
    }
    if (actor && !subject.type) {
        kind = pni_subject_part(world, &subject)->kind;
    } else if (!actor && track->component[0] && strcmp(track->component, pn_transform_type.name) != 0) {
        kind = pni_kind_load(pni_stage_of(world), track->component, error);
        subject.type = kind ? kind->type : NULL;
    }
    pni_port port;
    return subject.type ? pni_track_open(world, &subject, track, &port, error)
                        : !kind || script_may_have(world, kind, track->field, error);
}

static void check_tracks(pn_world* world, pn_entity actor, const pni_asset* clip)
{
    const pni_timeline* timeline = clip->data;
    for (size_t i = 0; timeline && i < timeline->track_count; i++) {
        pn_error error;
        if (!track_is_sound(world, actor, &timeline->tracks[i], &error)) {
            pn_log_at(world, PN_LOG_FAULT, clip->path, timeline->tracks[i].line, "%s", error.message);
        }
    }
}

static void check_animation(pn_world* world, pn_entity actor, const pn_animation* animation)
{
    for (size_t i = 0; i <= animation->clips.count; i++) {
        const char* clip = i == 0 ? animation->clip : ((char* const*)animation->clips.items)[i - 1];
        pni_clip found = clip ? pni_clip_find(world, actor, clip) : (pni_clip){0};
        if (found.timeline && !found.figure.model) {
            check_tracks(world, actor, found.asset);
        }
    }
}

static bool tween_is_sound(pn_world* world, pn_entity entity, const pn_tween* tween, pn_error* error)
{
    pni_subject subject;
    pni_port port;
    pn_entity next;
    if (!tween->field) {
        return tween->from.count + tween->to.count == 0 || pni_fail(error, "it needs a \"field\"");
    }
    if (!pni_tween_find_subject(world, entity, tween, &subject, error) ||
        (tween->next && !pni_tween_find_next(world, entity, tween, &next, error))) {
        return false;
    }
    return subject.type
               ? pni_tween_open(world, &subject, tween, &port, error)
               : script_may_have(world, pni_subject_part(world, &subject)->kind, tween->field, error);
}

void pni_check_motion(pn_world* world)
{
    pni_names names = pni_project_list(pni_project_of(world), &pni_timeline_reader.shelf);
    for (size_t i = 0; i < names.count; i++) {
        check_tracks(world, 0, pni_asset_use(world, PN_ASSET_ANIMATION, names.items[i]));
    }
    pni_names_free(&names);
    PN_FOR_EACH (it, world, .with = {&pn_animation_type}, .optional = {&pn_inactive_type}) {
        check_animation(world, pn_actor_of(world, it.entity), it.components[0]);
    }
}

void pni_check_tweens(pn_world* world, const char* path, int64_t first_id)
{
    PN_FOR_EACH (it, world, .with = {&pn_tween_type}, .optional = {&pn_inactive_type}) {
        pn_error error;
        if (pn_actor_id(world, pn_actor_of(world, it.entity)) >= first_id &&
            !tween_is_sound(world, it.entity, it.components[0], &error)) {
            pni_tween_report(world, path, it.entity, &error);
        }
    }
}
