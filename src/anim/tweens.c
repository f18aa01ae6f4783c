// Keeping tweens, and the C API for them.
#include "anim/tweens.h"

#include "base/numbers.h"
#include "pinion/time.h"

#include <math.h>

typedef struct tweens {
    PNI_ARRAY(pni_tween*) list; ///< By their ids.
    pn_tween_id newest;
    pni_map kin[PNI_KINSHIPS]; ///< The first move of each list.
    bool watches_scene;
    pni_tables tables;
} tweens;

typedef struct kin_key {
    const void* type_or_table;
    uint64_t holder_or_name;
} kin_key;

static void free_tween(pni_tween* tween)
{
    for (size_t i = 0; i < tween->moves.count; i++) {
        free(tween->moves.items[i]);
    }
    free(tween->moves.items);
    free(tween->handles.items);
    free(tween);
}

// Scripts have gone by now, and their handles with them.
static void free_tweens(pn_world* world, pn_entity entity, void* data)
{
    (void)world, (void)entity;
    tweens* self = data;
    for (size_t i = 0; i < self->list.count; i++) {
        free_tween(self->list.items[i]);
    }
    free(self->list.items);
    pni_map_free(&self->kin[PNI_SAME_SUBJECT], NULL);
    pni_map_free(&self->kin[PNI_SAME_FIELD], NULL);
}

static const pn_type tweens_type = {PN_TYPE(tweens, "Tweens"), .on_remove = free_tweens};

static tweens* tweens_of(const pn_world* world)
{
    return pni_plugin_resource(world, &tweens_type, "pn_anim_plugin");
}

pni_tables* pni_tables_of(const pn_world* world)
{
    return &tweens_of(world)->tables;
}

static kin_key key_of(const pni_move_def* def, pni_kinship kinship)
{
    const pni_subject* subject = &def->port.subject;
    if (subject->type) {
        return (kin_key){subject->type, subject->holder};
    }
    return (kin_key){def->table, kinship == PNI_SAME_FIELD ? pni_port_family(&def->port) : 0};
}

pni_move* pni_first_kin(const pn_world* world, const pni_move_def* def, pni_kinship kinship)
{
    kin_key key = key_of(def, kinship);
    return pni_map_find(&tweens_of(world)->kin[kinship], &key, sizeof key);
}

static void link_move(tweens* self, pni_move* move, pni_kinship kinship)
{
    kin_key key = key_of(&move->def, kinship);
    move->previous[kinship] = NULL;
    move->next[kinship] = pni_map_find(&self->kin[kinship], &key, sizeof key);
    if (move->next[kinship]) {
        move->next[kinship]->previous[kinship] = move;
    }
    pni_map_insert(&self->kin[kinship], &key, sizeof key, move);
}

static void unlink_move(tweens* self, const pni_move* move, pni_kinship kinship)
{
    kin_key key = key_of(&move->def, kinship);
    pni_move* previous = move->previous[kinship];
    pni_move* next = move->next[kinship];
    if (next) {
        next->previous[kinship] = previous;
    }
    if (previous) {
        previous->next[kinship] = next;
    } else if (next) {
        pni_map_insert(&self->kin[kinship], &key, sizeof key, next);
    } else {
        pni_map_erase(&self->kin[kinship], &key, sizeof key);
    }
}

void pni_move_list(const pn_world* world, pni_move* move, bool listed)
{
    if (listed && !move->listed) {
        link_move(tweens_of(world), move, PNI_SAME_FIELD);
    } else if (!listed && move->listed) {
        unlink_move(tweens_of(world), move, PNI_SAME_FIELD);
    }
    move->listed = listed;
}

static void discard(const pn_world* world, tweens* self, pni_tween* tween)
{
    for (size_t i = 0; i < tween->moves.count; i++) {
        if (tween->moves.items[i]->def.port.name) {
            unlink_move(self, tween->moves.items[i], PNI_SAME_SUBJECT);
            pni_move_list(world, tween->moves.items[i], false);
        }
    }
    for (size_t i = 0; i < tween->handles.count; i++) {
        self->tables.release(self->tables.context, tween->handles.items[i]);
    }
    free_tween(tween);
}

static void take_turn(pn_world* world, pni_tween* tween)
{
    const pni_actor* actor = pni_actor_get(world, tween->owner);
    tween->ended |= actor ? actor->destroyed : tween->owner && !pn_entity_alive(world, tween->owner);
    if (!tween->ended && !tween->settings.paused && !(actor && actor->inactive)) {
        double seconds = pni_seconds_for(world, tween->scaled ? 0 : tween->owner, tween->settings.unscaled);
        pni_tween_advance(world, tween, seconds);
    }
}

// A tween, its list and its moves lie anywhere in a heap that has seen some use, and each leads to the next.
static void fetch_ahead(pni_tween* const* list, size_t count)
{
    const size_t lead = 4;
    if (count > 3 * lead) {
        pni_prefetch_all(list[3 * lead], sizeof(pni_tween));
        PNI_PREFETCH(list[2 * lead]->moves.items);
        const pni_tween* soon = list[lead];
        if (soon->passed < soon->moves.count) {
            pni_prefetch_all(soon->moves.items[soon->passed], sizeof(pni_move));
        }
    }
}

// Those that a callback starts wait for the next tick.
static void run(pn_world* world, void* context)
{
    tweens* self = context;
    for (size_t i = 0, count = self->list.count; i < count && !pn_world_stopped(world); i++) {
        fetch_ahead(self->list.items + i, count - i);
        take_turn(world, self->list.items[i]);
    }
    size_t kept = 0;
    for (size_t i = 0; i < self->list.count; i++) {
        if (self->list.items[i]->ended) {
            discard(world, self, self->list.items[i]);
        } else {
            self->list.items[kept++] = self->list.items[i];
        }
    }
    self->list.count = kept;
}

void pni_tweens_build(pn_world* world)
{
    tweens* self = pn_resource_add(world, &tweens_type);
    pn_system_add(world, &(pn_system){"tweens", PN_PHASE_LATE, run, self, .before = {"late_update"},
                                      .after = {"timers"}});
}

static void end_scene(pn_world* world, pn_alarm alarm, void* context)
{
    (void)alarm, (void)context;
    tweens* self = pn_resource(world, &tweens_type);
    if (!self) {
        return; // the world is ending
    }
    self->watches_scene = false;
    for (size_t i = 0; i < self->list.count; i++) {
        self->list.items[i]->ended |= !self->list.items[i]->owner;
    }
}

pni_tween* pni_tween_create(pn_world* world, pn_entity owner, double delay)
{
    tweens* self = tweens_of(world);
    if (!owner && !self->watches_scene) {
        // An alarm that never goes off still ends with its scene.
        pn_alarm_set(world, &(pn_alarm_def){INFINITY, end_scene, .end = end_scene});
        self->watches_scene = true;
    }
    pni_tween* tween = pni_alloc(sizeof *tween);
    *tween = (pni_tween){++self->newest, {.times = 1, .speed = 1}, owner, .delay = fmax(delay, 0)};
    pni_push(self->list, tween);
    return tween;
}

static int compare_ids(const void* id, const void* tween)
{
    pn_tween_id a = *(const pn_tween_id*)id;
    pn_tween_id b = (*(pni_tween* const*)tween)->id;
    return (a > b) - (a < b);
}

pni_tween* pni_tween_find(const pn_world* world, pn_tween_id id)
{
    const tweens* self = tweens_of(world);
    pni_tween** found = self->list.count > 0 ? bsearch(&id, self->list.items, self->list.count,
                                                       sizeof(pni_tween*), compare_ids)
                                             : NULL;
    bool goes_on = found && !(*found)->ended && (!(*found)->owner || pni_is_present(world, (*found)->owner));
    return goes_on ? *found : NULL;
}

bool pni_move_prepare(pni_move_def* def, pn_error* error)
{
    if (!isfinite(def->seconds) || !isfinite(def->delay)) {
        return pni_fail(error, "the seconds of a tween must be a finite number");
    }
    def->seconds = fmax(def->seconds, 0);
    def->delay = fmax(def->delay, 0);
    pni_port* port = &def->port;
    if (!port->name) {
        return true;
    }
    if (port->kind != PNI_NUMBERS) {
        return pni_fail(error, "\"%.64s\" cannot be tweened: it is no number, vector, rotation or colour",
                        port->name);
    }
    if (def->from.count == 0 && def->to.count == 0) {
        return pni_fail(error, "the tween of \"%.64s\" has no value to go to or come from", port->name);
    }
    if ((def->from.count > 0 && !pni_port_accept(port, &def->from, error)) ||
        (def->to.count > 0 && !pni_port_accept(port, &def->to, error))) {
        return false;
    }
    bool has_quaternion = def->from.count > port->count || def->to.count > port->count;
    if (has_quaternion && (!def->rotation || port->count != PNI_EULER_AXES)) {
        return pni_fail(error, "the tween of \"%.64s\" has more numbers at one end than at the other",
                        port->name);
    }
    def->from = pni_port_spread(port, &def->from, false);
    def->to = pni_port_spread(port, &def->to, def->relative);
    return true;
}

void pni_tween_add(pn_world* world, pni_tween* tween, const pni_move_def* def, bool beside)
{
    size_t name_size = def->port.name ? strlen(def->port.name) + 1 : 0;
    pni_move* move = pni_alloc(sizeof *move + name_size);
    tween->step_start = beside ? tween->step_start : tween->length;
    double start = tween->step_start + def->delay;
    tween->length = fmax(tween->length, start + def->seconds);
    *move = (pni_move){*def,
                       start,
                       tween->moves.count,
                       tween->step_start,
                       tween->length,
                       .axes = (1u << def->port.count) - 1,
                       .tween = tween};
    pni_push(tween->moves, move);
    tween->last_call = def->call ? move : tween->last_call;
    if (def->port.name) {
        move->def.port.name = memcpy(move->name, def->port.name, name_size);
        link_move(tweens_of(world), move, PNI_SAME_SUBJECT);
        pni_move_introduce(world, move);
    }
}

static pni_amount amount_of(const pn_amount* given)
{
    pni_amount amount = {.count = (uint8_t)PNI_CLAMP(given->count, 0, PNI_MAX_AXES)};
    memcpy(amount.numbers, given->numbers, sizeof amount.numbers);
    return amount;
}

static bool describe_move(pn_world* world, const pn_tween_def* def, pni_move_def* move)
{
    *move = (pni_move_def){
        .from = amount_of(&def->from),
        .to = amount_of(def->by.count > 0 ? &def->by : &def->to),
        .relative = def->by.count > 0,
        .seconds = def->seconds,
        .delay = def->delay,
        .easing = def->easing,
        .custom_easing = def->custom_easing,
        .context = def->context,
    };
    const pn_type* type = def->type ? def->type : &pn_transform_type;
    pni_subject subject = pni_subject_of_struct(world, def->entity, type);
    bool is_gone = def->entity && !pni_is_present(world, subject.actor);
    bool is_lacking =
        !is_gone && !(def->entity ? pn_get(world, def->entity, type) : pn_resource(world, type));
    pn_error error;
    if (def->field && is_lacking) {
        pn_log(world, PN_LOG_FAULT, "the tween of \"%.64s\" finds no %s on its entity", def->field,
               type->name);
        return false;
    }
    bool is_sound = !def->field || pni_port_open(world, &subject, def->field, &move->port, &error);
    move->rotation = !def->direct && !move->relative && pni_port_is_rotation(&move->port);
    return pni_outcome(world, is_sound && pni_move_prepare(move, &error), &error, NULL);
}

pn_tween_id pn_tween_start(pn_world* world, const pn_tween_def* def)
{
    pni_move_def move;
    if (!describe_move(world, def, &move)) {
        return 0;
    }
    pni_tween* tween = pni_tween_create(world, pn_actor_of(world, def->entity), move.delay);
    move.delay = 0;
    pni_tween_add(world, tween, &move, false);
    return tween->id;
}

static pn_tween_id extend(pn_world* world, pn_tween_id id, const pn_tween_def* def, bool beside)
{
    pni_tween* tween = pni_tween_find(world, id);
    pni_move_def move;
    if (tween && describe_move(world, def, &move)) {
        pni_tween_add(world, tween, &move, beside);
    }
    return id;
}

pn_tween_id pn_tween_then(pn_world* world, pn_tween_id tween, const pn_tween_def* def)
{
    return extend(world, tween, def, false);
}

pn_tween_id pn_tween_also(pn_world* world, pn_tween_id tween, const pn_tween_def* def)
{
    return extend(world, tween, def, true);
}

pn_tween_settings* pn_tween_settings_of(pn_world* world, pn_tween_id id)
{
    pni_tween* tween = pni_tween_find(world, id);
    return tween ? &tween->settings : NULL;
}

void pn_tween_stop(pn_world* world, pn_tween_id id)
{
    pni_tween* tween = pni_tween_find(world, id);
    if (tween) {
        tween->ended = true;
    }
}

void pn_tween_finish(pn_world* world, pn_tween_id id)
{
    pni_tween* tween = pni_tween_find(world, id);
    if (tween) {
        pni_tween_finish(world, tween);
    }
}
