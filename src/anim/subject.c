#include "anim/port.h"
#include "base/text.h"

double pni_seconds_for(const pn_world* world, pn_entity actor, bool unscaled)
{
    double game = pni_world_tick_seconds(world);
    double real = 1.0 / pn_world_settings(world)->tick_rate;
    if (unscaled || game == real) {
        return real;
    }
    const pni_stage* stage = pni_stage_of(world);
    return actor && stage->is_on_screen && stage->is_on_screen(world, actor) ? real : game;
}

pni_subject pni_subject_of_part(const pni_part* part)
{
    const pn_type* type = part->kind->type;
    return (pni_subject){type, part->holder, part->actor, part->serial + 1, type ? 0 : part->handle};
}

pni_subject pni_subject_of_struct(const pn_world* world, pn_entity holder, const pn_type* type)
{
    const pni_part* part = pni_part_holding(world, holder, type);
    return part && !part->removed ? pni_subject_of_part(part)
                                  : (pni_subject){type, holder, pn_actor_of(world, holder)};
}

static pni_parts parts_of(const pn_world* world, pn_entity entity)
{
    const pni_actor* actor = pni_actor_get(world, entity);
    return actor ? actor->parts : (pni_parts){0};
}

static const pni_part* part_named(pni_parts parts, const char* name, bool by_key)
{
    for (size_t i = 0; i < parts.count; i++) {
        const pni_part* part = parts.items[i];
        const char* own = by_key ? part->key : part->kind->name;
        if (!part->removed && own && strcmp(own, name) == 0) {
            return part;
        }
    }
    return NULL;
}

bool pni_subject_find(const pn_world* world, pn_entity entity, const char* component, pni_subject* subject,
                      pn_error* error)
{
    const char* name = component[0] ? component : pn_transform_type.name;
    pni_parts parts = parts_of(world, entity);
    const pni_part* part = part_named(parts, name, true);
    part = part ? part : part_named(parts, name, false);
    if (part) {
        *subject = pni_subject_of_part(part);
        return true;
    }
    const pn_type* type;
    for (size_t i = 0; (type = pn_type_at(world, entity, i)); i++) {
        if (type->fields && type->name && strcmp(type->name, name) == 0) {
            *subject = (pni_subject){type, entity, entity};
            return true;
        }
    }
    pni_nearest nearest = {.wanted = name};
    if (pn_has(world, entity, &pn_transform_type)) {
        pni_nearest_offer(&nearest, pn_transform_type.name);
    }
    for (size_t i = 0; i < parts.count; i++) {
        if (!parts.items[i]->removed && parts.items[i]->kind->name) {
            pni_nearest_offer(&nearest, parts.items[i]->kind->name);
            pni_nearest_offer(&nearest, parts.items[i]->key);
        }
    }
    return pni_fail(error, "actor \"%.64s\" has no component \"%.64s\"%s", pn_actor_name(world, entity), name,
                    nearest.hint);
}

const pni_part* pni_subject_part(const pn_world* world, const pni_subject* subject)
{
    pni_parts parts = parts_of(world, subject->actor);
    for (size_t i = 0; i < parts.count; i++) {
        if (parts.items[i]->serial + 1 == subject->part) {
            return parts.items[i]->doomed ? NULL : parts.items[i];
        }
    }
    return NULL;
}

bool pni_subject_alive(const pn_world* world, const pni_subject* subject)
{
    if (subject->part) {
        return pni_subject_part(world, subject) != NULL;
    }
    return subject->actor ? pni_is_present(world, subject->actor) : subject->type || subject->table;
}
