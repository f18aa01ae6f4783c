// The Tween component. All its state is in its fields, so that it can be saved at any moment.
#include "anim/components.h"
#include "anim/tweens.h"
#include "base/easing.h"
#include "base/json.h"
#include "base/numbers.h"
#include "ecs/field.h"

#include <float.h>
#include <math.h>

// The field that a Tween has looked up.
typedef struct pni_tween_link {
    uint64_t address; // a hash of how the Tween named it
    pni_port port;
    char name[];
} pni_tween_link;

typedef struct ending {
    pn_entity entity;
    double leftover; // seconds
} ending;

typedef PNI_ARRAY(ending) endings;

static pni_amount amount_of(const pn_list* list)
{
    pni_amount amount = {.count = (uint8_t)PNI_MIN(list->count, PNI_MAX_AXES + 1), .whole = true};
    for (size_t i = 0; i < PNI_MIN(list->count, PNI_MAX_AXES); i++) {
        amount.numbers[i] = ((const float*)list->items)[i];
    }
    return amount;
}

static bool describe_move(const pn_tween* self, const pni_port* port, pni_move_def* move, pn_error* error)
{
    *move = (pni_move_def){*port, .from = amount_of(&self->from), .to = amount_of(&self->to),
                           .relative = self->relative && self->to.count > 0};
    move->rotation = self->shortest && !move->relative && pni_port_is_rotation(port);
    return pni_move_prepare(move, error);
}

bool pni_tween_find_subject(const pn_world* world, pn_entity entity, const pn_tween* tween,
                            pni_subject* subject, pn_error* error)
{
    pn_entity target = tween->target ? tween->target : pn_actor_of(world, entity);
    return pni_subject_find(world, target, pni_text_of(tween->component), subject, error);
}

bool pni_tween_open(pn_world* world, const pni_subject* subject, const pn_tween* tween, pni_port* port,
                    pn_error* error)
{
    pni_move_def move;
    return pni_port_open(world, subject, pni_text_of(tween->field), port, error) &&
           describe_move(tween, port, &move, error);
}

bool pni_tween_find_next(const pn_world* world, pn_entity entity, const pn_tween* tween, pn_entity* next,
                         pn_error* error)
{
    pni_subject subject;
    if (!pni_subject_find(world, pn_actor_of(world, entity), tween->next, &subject, error)) {
        return false;
    }
    *next = subject.holder;
    return subject.type == &pn_tween_type || pni_fail(error, "\"%.64s\" is no Tween", tween->next);
}

void pni_tween_report(pn_world* world, const char* file, pn_entity entity, const pn_error* error)
{
    pn_log_at(world, PN_LOG_FAULT, file, 0, "in a Tween of actor \"%.64s\": %s",
              pn_actor_name(world, pn_actor_of(world, entity)), error->message);
}

static void unlink_field(pn_world* world, pn_entity entity, void* data)
{
    (void)world, (void)entity;
    pn_tween* self = data;
    free(self->internal.link);
    self->internal.link = NULL;
}

static bool link_field(pn_world* world, pn_entity entity, pn_tween* self, pn_error* error)
{
    uint64_t address = pni_mix_text(pni_mix_text(self->target, self->component), self->field);
    if (self->internal.link && self->internal.link->address == address) {
        return true;
    }
    if (self->internal.link) {
        pn_list_clear(&self->origin, &pn_float_item);
        unlink_field(world, entity, self);
    }
    pni_subject subject;
    pni_port port;
    if (!pni_tween_find_subject(world, entity, self, &subject, error) ||
        !pni_tween_open(world, &subject, self, &port, error)) {
        return false;
    }
    size_t size = strlen(pni_text_of(self->field)) + 1;
    pni_tween_link* link = self->internal.link = pni_alloc(sizeof *link + size);
    *link = (pni_tween_link){address, port};
    link->port.name = memcpy(link->name, pni_text_of(self->field), size);
    return true;
}

static void halt(pn_tween* self)
{
    self->playing = false;
    self->elapsed = 0;
    pn_list_clear(&self->origin, &pn_float_item);
}

// Fills in the end that the Tween leaves out. False if the field has gone.
static bool complete_move(pn_world* world, pn_tween* self, pni_move_def* move)
{
    pni_amount* open_end = move->to.count == 0 ? &move->to : &move->from;
    if (open_end->count == 0 && self->origin.count != move->port.count) {
        pni_amount present;
        if (!pni_port_read(world, &move->port, &present)) {
            return false;
        }
        pn_list_clear(&self->origin, &pn_float_item);
        for (int i = 0; i < present.count; i++) {
            *(float*)pn_list_add(&self->origin, &pn_float_item) = (float)present.numbers[i];
        }
    }
    *open_end = open_end->count == 0 ? amount_of(&self->origin) : *open_end;
    for (int i = 0; move->relative && i < move->to.count; i++) {
        move->to.numbers[i] += move->from.numbers[i];
    }
    return true;
}

static bool drive(pn_world* world, pn_tween* self, pni_move_def* move, double progress)
{
    if (!complete_move(world, self, move)) {
        return false;
    }
    bool is_at_an_end = progress <= 0 || progress >= 1;
    double share = self->custom_easing && !is_at_an_end ? self->custom_easing(world, progress, self->context)
                                                        : pn_ease(self->easing, progress);
    pni_amount amount =
        pni_amount_mix(&move->from, &move->to, isfinite(share) ? share : progress, move->rotation);

    // A script gets the 0.1 that the file has, and not the float nearest to it.
    for (int i = 0; is_at_an_end && !move->port.field && i < amount.count; i++) {
        amount.numbers[i] = pni_shortest_float((float)amount.numbers[i]);
    }
    return pni_port_write(world, &move->port, &amount, PNI_ALL_AXES);
}

// Lets the seconds pass, and returns the progress: below 0 in the delay. `leftover` is set if it is over.
static double advance(pn_tween* self, double seconds, double* leftover)
{
    double delay = fmaxf(self->delay, 0);
    double duration = fmaxf(self->duration, 0);
    double cycle = duration * (1 + self->yoyo);
    double speed = fminf(fmaxf(self->speed, 0), PNI_MAX_PLAY_SPEED);
    double time = fmax(pni_precise_time(self->elapsed, self->internal.elapsed), 0) + seconds * speed - delay;
    double slack = pni_time_slack(delay + cycle);
    if (time + slack >= cycle && (!self->loop || cycle == 0)) {
        *leftover = speed > 0 ? fmin(fmax(time - cycle, 0) / speed, seconds) : 0;
        return !self->yoyo;
    }
    time = time + slack >= cycle ? fmod(fmax(time, cycle), cycle) : time;
    self->internal.elapsed = delay + time;
    self->elapsed = (float)self->internal.elapsed;
    if (time + slack < 0) {
        return -1;
    }
    return fabs(time - duration) <= slack ? 1 : fmax(time > duration ? cycle - time : time, 0) / duration;
}

static void take_turn(pn_world* world, pn_entity entity, pn_tween* self, endings* ended)
{
    pn_entity actor = pn_actor_of(world, entity);
    pn_entity target = self->target ? self->target : actor;
    pni_move_def move;
    pn_error error;
    if (!pni_is_present(world, target)) {
        halt(self);
        return;
    }
    if (!link_field(world, entity, self, &error) ||
        !describe_move(self, &self->internal.link->port, &move, &error)) {
        if (pni_has_started(world, target)) {
            pni_tween_report(world, NULL, entity, &error);
            halt(self);
        }
        return;
    }
    double leftover = -1;
    double progress = advance(self, pni_seconds_for(world, target, self->unscaled), &leftover);
    bool is_shown = progress >= 0 || move.from.count > 0;
    if (is_shown && !drive(world, self, &move, progress)) {
        halt(self);
        unlink_field(world, entity, self);
    } else if (leftover >= 0) {
        halt(self);
        pni_push(*ended, ((ending){entity, leftover}));
    }
}

// One that ends where its field began still knows where that is.
static void play(pn_world* world, pn_entity entity)
{
    pn_tween* self = pn_get(world, entity, &pn_tween_type);
    self->playing = true;
    self->elapsed = 0;
    if (self->to.count > 0 && !self->yoyo) {
        pn_list_clear(&self->origin, &pn_float_item);
    }
}

static void start_next(pn_world* world, ending one)
{
    const pn_tween* self = pn_get(world, one.entity, &pn_tween_type);
    pn_entity holder = 0;
    pn_error error;
    if (!self || !self->next) {
        return;
    }
    if (!pni_tween_find_next(world, one.entity, self, &holder, &error)) {
        pni_tween_report(world, NULL, one.entity, &error);
        return;
    }
    pn_tween* next = pn_get(world, holder, &pn_tween_type);
    if (next) {
        play(world, holder);
        next->elapsed = (float)(one.leftover * next->speed);
    }
}

void pni_tween_components_run(pn_world* world, void* context)
{
    (void)context;
    endings ended = {0};
    PN_FOR_EACH (it, world, .with = {&pn_tween_type}) {
        pn_tween* self = it.components[0];
        if (self->playing && self->field && !self->internal.disabled) {
            take_turn(world, it.entity, self, &ended);
        }
    }
    for (size_t i = 0; i < ended.count && !pn_world_stopped(world); i++) {
        start_next(world, ended.items[i]);
        pni_signal_raise(world, ended.items[i].entity, "OnTweenEnd", 0);
    }
    free(ended.items);
}

static void pause(pn_world* world, pn_entity entity)
{
    ((pn_tween*)pn_get(world, entity, &pn_tween_type))->playing = false;
}

static void resume(pn_world* world, pn_entity entity)
{
    ((pn_tween*)pn_get(world, entity, &pn_tween_type))->playing = true;
}

static void stop(pn_world* world, pn_entity entity)
{
    halt(pn_get(world, entity, &pn_tween_type));
}

// Else a saved Tween whose target has gone would take its own actor for it.
static void notice_lost_target(pn_world* world, pn_entity entity, void* data)
{
    (void)entity;
    pn_tween* self = data;
    if (self->target && !pni_is_present(world, self->target)) {
        halt(self);
        pn_text_set(&self->field, NULL);
    }
}

static const pn_method methods[] = {
    {"Play", "Runs it from the beginning.", .act = play},
    {"Pause", "Holds it where it is.", .act = pause},
    {"Resume", "Goes on from there.", .act = resume},
    {"Stop", "Leaves the field where it is, and raises nothing.", .act = stop},
    {0},
};

#define FIELD(member, kind) PN_FIELD(pn_tween, member, kind)
#define NUMBERS(member) FIELD(member, PN_LIST), .element = &pn_float_item

static const pn_field fields[] = {
    {FIELD(target, PN_ENTITY), .doc = "The actor that has the field. Without one, its own."},
    {FIELD(component, PN_TEXT), .flags = PN_FIELD_COMPONENT,
     .doc = "The key or the type of a component there. Empty for the transform."},
    {FIELD(field, PN_TEXT), .doc = "Such as \"scale\", or \"color.a\" for one axis."},
    {NUMBERS(from), .doc = "One to four numbers. Without any, it starts where the field is."},
    {NUMBERS(to), .doc = "Likewise. Without any, it ends where the field was."},
    {FIELD(relative, PN_BOOL), .doc = "`to` is added to the start."},
    {FIELD(duration, PN_FLOAT), .initial = 1, .max = FLT_MAX, .unit = "s", .doc = "Of the way there."},
    {FIELD(delay, PN_FLOAT), .max = FLT_MAX, .unit = "s", .doc = "Before it starts. It is not repeated."},
    {FIELD(speed, PN_FLOAT), .initial = 1, .max = PNI_MAX_PLAY_SPEED, .doc = "Multiplies the pace."},
    {FIELD(easing, PN_ENUM), .choices = pni_easing_names, .doc = "How it spreads the way over the time."},
    {FIELD(loop, PN_BOOL), .doc = "It repeats for ever."},
    {FIELD(yoyo, PN_BOOL), .doc = "It goes there and back."},
    {FIELD(shortest, PN_BOOL), .initial = true, .doc = "A rotation takes the short way."},
    {FIELD(unscaled, PN_BOOL),
     .doc = "It ignores the time scale and the pause, as it does on a widget or in a ScreenSpace."},
    {FIELD(next, PN_TEXT), .doc = "The key of a Tween on the same actor, which plays after this one."},
    {FIELD(playing, PN_BOOL), .initial = true, .doc = "False once it has ended."},
    {FIELD(elapsed, PN_FLOAT), .unit = "s", .doc = "Since it started, the delay included."},
    {NUMBERS(origin), .doc = "What the field was when it started."},
    {0},
};

const pn_type pn_tween_type = {
    PN_TYPE(pn_tween, "Tween"),
    .doc = "Moves a number, a vector, a rotation or a colour to another value. It raises OnTweenEnd.",
    .fields = fields,
    .methods = methods,
    .on_remove = unlink_field,
    .on_copy = notice_lost_target,
    .internal_offset = offsetof(pn_tween, internal),
    .disabled_offset = offsetof(pn_tween, internal.disabled),
    .yields = true,
};
