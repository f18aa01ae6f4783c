// The Animation component.
#include "anim/clip.h"
#include "anim/components.h"
#include "anim/playhead.h"
#include "anim/rig.h"
#include "base/numbers.h"
#include "ecs/field.h"

#include <math.h>

// A clip that plays on while newer ones fade in over it.
typedef struct fading_clip {
    char* clip;
    float time, speed;
    bool loop, yoyo;
    float fade, faded;
} fading_clip;

static const pn_type fading_type = {
    PN_TYPE(fading_clip, "a fading clip"),
    PN_FIELDS({PN_FIELD(fading_clip, clip, PN_TEXT), .doc = "Its name."},
              {PN_FIELD(fading_clip, time, PN_FLOAT), .doc = "Seconds into it."},
              {PN_FIELD(fading_clip, speed, PN_FLOAT), .doc = "As it was when the next clip started."},
              {PN_FIELD(fading_clip, loop, PN_BOOL), .doc = "It repeats."},
              {PN_FIELD(fading_clip, yoyo, PN_BOOL), .doc = "Each pass is there and back."},
              {PN_FIELD(fading_clip, fade, PN_FLOAT), .doc = "Seconds that its own fading in takes."},
              {PN_FIELD(fading_clip, faded, PN_FLOAT), .doc = "How many of those have passed."}),
};

static const char end_signal[] = "OnAnimationEnd";

static double sound_speed(float speed)
{
    return isnan(speed) ? 0 : PNI_CLAMP(speed, -PNI_MAX_PLAY_SPEED, PNI_MAX_PLAY_SPEED);
}

static pni_playhead playhead_of(const pni_timeline* timeline, double time, bool loop, bool yoyo)
{
    static const pni_timeline nothing = {0};
    timeline = timeline ? timeline : &nothing;
    pni_playhead head = {timeline, 0, loop || timeline->loop, yoyo || timeline->yoyo};
    head.time = fmin(fmax(time, 0), pni_playhead_span(&head));
    return head;
}

static pni_playhead current_head(const pn_animation* self, const pni_timeline* timeline)
{
    return playhead_of(timeline, pni_precise_time(self->time, self->internal.time), self->loop, self->yoyo);
}

static void set_time(pn_animation* self, double time)
{
    self->internal.time = time;
    self->time = (float)time;
}

static const pni_timeline* current_timeline(pn_world* world, pn_entity entity, const pn_animation* self)
{
    return self->clip ? pni_clip_find(world, pn_actor_of(world, entity), self->clip).timeline : NULL;
}

static void rewind_clip(pn_world* world, pn_entity entity, pn_animation* self)
{
    pni_playhead head = current_head(self, current_timeline(world, entity, self));
    set_time(self, self->speed < 0 ? pni_playhead_span(&head) : 0);
}

// Cross-fades

static void end_fades(pn_animation* self)
{
    pn_list_clear(&self->fading, &fading_type);
    self->fade = self->faded = 0;
}

static void begin_fade(pn_animation* self, float seconds)
{
    if (!(seconds > 0)) {
        end_fades(self);
        return;
    }
    if (self->clip) {
        fading_clip* old = pn_list_add(&self->fading, &fading_type);
        float speed = self->playing ? self->speed : 0;
        *old = (fading_clip){NULL, self->time, speed, self->loop, self->yoyo, self->fade, self->faded};
        pn_text_set(&old->clip, self->clip);
    }
    self->fade = seconds;
    self->faded = 0;
}

// Lets the seconds pass. True once nothing older shows through.
static bool fade_on(float fade, float* faded, double seconds)
{
    // It ends in the tick nearest to its time, whatever a sum of floats has lost.
    *faded =
        *faded >= 0 && *faded + seconds + seconds / 2 < fade ? (float)(*faded + seconds) : fmaxf(fade, 0);
    return !(*faded < fade);
}

static void advance_fades(pn_animation* self, double seconds)
{
    if (fade_on(self->fade, &self->faded, seconds)) {
        end_fades(self);
    }
    size_t hidden = 0;
    for (size_t i = 0; i < self->fading.count; i++) {
        fading_clip* old = (fading_clip*)self->fading.items + i;
        hidden = fade_on(old->fade, &old->faded, seconds) ? i : hidden;
    }
    while (hidden-- > 0) {
        pn_list_remove(&self->fading, &fading_type, 0);
    }
}

static pni_layer_pose pose_of(const pni_playhead* head, float fade, float faded, double seconds)
{
    if (!(faded < fade) || faded < 0) {
        return (pni_layer_pose){pni_playhead_place(head), 1, 1};
    }
    return (pni_layer_pose){pni_playhead_place(head), faded / fade, seconds / (fade - faded + seconds)};
}

// Playing

// A clip that is written to the field starts over at once, so that a save has it so, and the next write to
// `time` or `playing` counts.
static void notice_other_clip(void* data, const pn_field* field)
{
    (void)field;
    pn_animation* self = data;
    if (self->internal.running != 0 && self->internal.running != pni_mix_text(0, self->clip)) {
        self->internal.running = 0;
        self->playing = true;
        set_time(self, 0);
        end_fades(self);
    }
}

// One that came with a scene goes on where it was.
static void take_up_clip(pn_world* world, pn_entity entity, pn_animation* self)
{
    notice_other_clip(self, NULL); // C writes the member directly
    if (self->internal.running != 0) {
        return;
    }
    self->internal.running = pni_mix_text(0, self->clip);
    self->internal.time = self->time;
    if (self->time == 0 && self->playing && self->fade == 0) {
        rewind_clip(world, entity, self);
    }
}

static bool tie_clips(pn_world* world, pn_entity actor, pn_animation* self, bool patient)
{
    const char* clips[PNI_MAX_LAYERS];
    size_t surplus = self->fading.count - PNI_MIN(self->fading.count, PNI_MAX_LAYERS - 1);
    while (surplus-- > 0) {
        pn_list_remove(&self->fading, &fading_type, 0);
    }
    for (size_t i = 0; i < self->fading.count; i++) {
        clips[i] = pni_text_of(((const fading_clip*)self->fading.items)[i].clip);
    }
    clips[self->fading.count] = self->clip;
    self->internal.rig = self->internal.rig ? self->internal.rig : pni_rig_create();
    return pni_rig_tie(world, self->internal.rig, actor, clips, self->fading.count + 1, patient);
}

// Lets the fading clips play on for these seconds, which the current one has had already.
static void show(pn_world* world, pn_animation* self, const pni_playhead* head, double seconds)
{
    pni_layer_pose poses[PNI_MAX_LAYERS];
    size_t count = PNI_MIN(self->fading.count, PNI_MAX_LAYERS - 1);
    for (size_t i = 0; i < count; i++) {
        fading_clip* old = (fading_clip*)self->fading.items + i;
        pni_playhead old_head =
            playhead_of(pni_rig_timeline(self->internal.rig, i), old->time, old->loop, old->yoyo);
        pni_playhead_move(&old_head, seconds * sound_speed(old->speed), 0, NULL);
        old->time = (float)old_head.time;
        poses[i] = pose_of(&old_head, old->fade, old->faded, seconds);
    }
    poses[count] = pose_of(head, self->fade, self->faded, seconds);
    set_time(self, head->time);
    pni_rig_pose(world, self->internal.rig, poses);
}

static void show_now(pn_world* world, pn_entity entity, pn_animation* self)
{
    if (!self->clip || (self->internal.rig && pni_rig_is_busy(self->internal.rig))) {
        return;
    }
    pni_lock(world);
    tie_clips(world, pn_actor_of(world, entity), self, true);
    pni_playhead head = current_head(self, current_timeline(world, entity, self));
    show(world, self, &head, 0);
    pni_unlock(world);
}

static void take_turn(pn_world* world, pn_entity entity, pn_animation* self, pni_notices* due)
{
    take_up_clip(world, entity, self);
    if (!self->clip) {
        return;
    }
    pn_entity actor = pn_actor_of(world, entity);
    double seconds = self->playing ? pni_seconds_for(world, actor, self->unscaled) : 0;
    if (seconds > 0 && (self->fade != 0 || self->fading.count > 0)) {
        advance_fades(self, seconds);
    }
    size_t layer = PNI_MIN(self->fading.count, PNI_MAX_LAYERS - 1);
    bool is_new = tie_clips(world, actor, self, !pni_has_started(world, actor));
    bool was_sought = (float)self->internal.time != self->time;

    // The nodes of a Model are not saved, so a clip that has stopped must pose them again.
    bool is_due = is_new && (self->playing || (self->time > 0 && pni_rig_poses_nodes(self->internal.rig)));
    if (seconds == 0 && !was_sought && !is_due) {
        return;
    }
    const pni_timeline* timeline = pni_rig_timeline(self->internal.rig, layer);
    pni_playhead head = current_head(self, timeline);

    // A clip that is over before it has faded in holds its last pose until then.
    if (pni_playhead_move(&head, seconds * sound_speed(self->speed), entity, due) && self->fade == 0) {
        if (pni_playhead_span(&head) <= pni_time_slack(0)) {
            pni_playhead_raise_all(&head, entity, due);
        }
        self->playing = false;
        pni_push(*due, ((pni_notice){entity, end_signal}));
    }
    show(world, self, &head, seconds);
}

void pni_animations_run(pn_world* world, void* context)
{
    (void)context;
    pni_notices due = {0};
    PN_FOR_EACH (it, world, .with = {&pn_animation_type}) {
        pn_animation* self = it.components[0];
        if (!self->internal.disabled) {
            take_turn(world, it.entity, self, &due);
        }
    }
    for (size_t i = 0; i < due.count && !pn_world_stopped(world); i++) {
        const pn_animation* self = pn_get(world, due.items[i].entity, &pn_animation_type);
        bool is_stale =
            !self || self->internal.disabled || (due.items[i].signal == end_signal && self->playing);
        if (!is_stale) {
            pni_signal_raise(world, due.items[i].entity, due.items[i].signal, 0);
        }
    }
    free(due.items);
}

void pni_animations_forget(pn_world* world, pn_entity actor)
{
    const pni_parts* parts = &pni_actor_get(world, actor)->parts;
    for (size_t i = 0; i <= parts->count; i++) {
        pn_animation* self =
            pn_get(world, i < parts->count ? parts->items[i]->holder : actor, &pn_animation_type);
        if (self && self->internal.rig) {
            pni_rig_forget(self->internal.rig);
        }
    }
}

// The actor's Models first follow their fields, since making nodes may move components.
static pn_animation* open_animation(pn_world* world, pn_entity entity)
{
    const pni_model_host* host = &pni_stage_of(world)->models;
    for (size_t i = 0;
         host->figure && host->figure(world, pn_actor_of(world, entity), i, &(pni_figure){0});) {
        i++;
    }
    return pn_get(world, entity, &pn_animation_type);
}

static bool is_at_end(pn_world* world, pn_entity entity, const pn_animation* self)
{
    pni_playhead head = current_head(self, current_timeline(world, entity, self));
    return self->speed < 0 ? head.time == 0 : (float)head.time == (float)pni_playhead_span(&head);
}

static void start_clip(pn_world* world, pn_entity entity, pn_animation* self, const char* clip, float fade)
{
    take_up_clip(world, entity, self);
    bool is_other = clip && strcmp(clip, pni_text_of(self->clip)) != 0;
    if (!is_other && self->playing && self->internal.rig) {
        return;
    }
    bool starts = is_other || is_at_end(world, entity, self);
    if (starts) {
        begin_fade(self, fade);
        pn_text_set(&self->clip, clip ? clip : self->clip);
        self->internal.running = pni_mix_text(0, self->clip);
        rewind_clip(world, entity, self);
    }
    if (self->internal.rig) {
        pni_rig_loosen(self->internal.rig); // children may have come and gone
    }
    self->playing = true;
    show_now(world, entity, self);
}

void pn_animation_play(pn_world* world, pn_entity entity, const char* clip, float fade)
{
    pn_animation* self = open_animation(world, entity);
    if (self) {
        start_clip(world, entity, self, clip, fade);
    }
}

void pn_animation_seek(pn_world* world, pn_entity entity, float seconds)
{
    pn_animation* self = open_animation(world, entity);
    if (self) {
        take_up_clip(world, entity, self);
        set_time(self, fmaxf(seconds, 0));
        show_now(world, entity, self);
    }
}

float pn_animation_length(pn_world* world, pn_entity entity)
{
    const pn_animation* self = open_animation(world, entity);
    const pni_timeline* timeline = self ? current_timeline(world, entity, self) : NULL;
    return timeline ? (float)timeline->length : 0;
}

// The type

typedef enum play_mode {
    AS_BEFORE,
    ONCE,
    LOOP,
} play_mode;

static const char* const mode_names[] = {[AS_BEFORE] = "as_before", [ONCE] = "once", [LOOP] = "loop", NULL};

typedef struct play_arguments {
    char* clip;
    float fade;
    play_mode mode;
} play_arguments;

static void play(pn_world* world, pn_entity entity, const void* arguments, void* results)
{
    (void)results;
    const play_arguments* given = arguments;
    pn_animation_play(world, entity, given->clip, given->fade);

    // Only now, so that a clip which is fading out goes on as it did.
    pn_animation* self = pn_get(world, entity, &pn_animation_type);
    if (self && given->mode != AS_BEFORE) {
        self->loop = given->mode == LOOP;
    }
}

static void pause(pn_world* world, pn_entity entity)
{
    pn_animation* self = open_animation(world, entity);
    take_up_clip(world, entity, self);
    self->playing = false;
}

static void stop(pn_world* world, pn_entity entity)
{
    pause(world, entity);
    pn_animation* self = pn_get(world, entity, &pn_animation_type);
    end_fades(self);
    rewind_clip(world, entity, self);
    show_now(world, entity, self);
}

static void release(pn_world* world, pn_entity entity, void* data)
{
    (void)world, (void)entity;
    pni_rig_destroy(((pn_animation*)data)->internal.rig);
}

static const pn_type play_type = {
    PN_TYPE(play_arguments, "Play"),
    PN_FIELDS({PN_FIELD(play_arguments, clip, PN_TEXT)}, {PN_FIELD(play_arguments, fade, PN_FLOAT)},
              {PN_FIELD(play_arguments, mode, PN_ENUM), .choices = mode_names}),
};

static const pn_method methods[] = {
    {"Play",
     "Starts a clip, fading to it over some seconds; or resumes the current one, unless it has ended. "
     "A `mode` of \"loop\" or \"once\" sets `loop`.",
     .call = play, .arguments = &play_type},
    {"Pause", "Holds the pose.", .act = pause},
    {"Stop", "Holds the clip's first pose.", .act = stop},
    {"Seek", "Shows the pose at this time, and raises no event on the way.", .set_float = pn_animation_seek},
    {"GetLength", "The seconds of the current clip.", .get_float = pn_animation_length},
    {0},
};

#define FIELD(member, kind) PN_FIELD(pn_animation, member, kind)

static const pn_field fields[] = {
    {FIELD(clip, PN_TEXT), .asset = PN_ASSET_ANIMATION,
     .doc = "A file of resources/animations, or a clip of the actor's Model."},
    {FIELD(clips, PN_LIST), .element = &pn_text_item, .asset = PN_ASSET_ANIMATION,
     .doc =
         "Others that it will play. They load with the scene, and `pinion check` tries them on this actor."},
    {FIELD(playing, PN_BOOL), .initial = true, .doc = "False once a clip that does not loop has ended."},
    {FIELD(loop, PN_BOOL), .doc = "It loops even if the clip does not say so."},
    {FIELD(yoyo, PN_BOOL), .doc = "Each pass is there and back, even if the clip does not say so."},
    {FIELD(unscaled, PN_BOOL),
     .doc = "It ignores the time scale and the pause, as it does on a widget or in a ScreenSpace."},
    {FIELD(speed, PN_FLOAT), .initial = 1, .min = -PNI_MAX_PLAY_SPEED, .max = PNI_MAX_PLAY_SPEED,
     .doc = "Multiplies the pace. A negative one plays backwards."},
    {FIELD(time, PN_FLOAT), .flags = PN_FIELD_SKIP_OWNER, .precision = 0.001, .unit = "s",
     .doc = "Into the pass, the way back included."},
    {FIELD(fade, PN_FLOAT), .flags = PN_FIELD_SKIP_OWNER, .precision = 0.001, .unit = "s",
     .doc = "The length of the cross-fade that is under way, or 0."},
    {FIELD(faded, PN_FLOAT), .flags = PN_FIELD_SKIP_OWNER, .precision = 0.001, .unit = "s",
     .doc = "How much of that has passed."},
    {FIELD(fading, PN_LIST), .flags = PN_FIELD_SKIP_OWNER, .element = &fading_type,
     .doc = "The clips that are fading out."},
    {0},
};

const pn_type pn_animation_type = {
    PN_TYPE(pn_animation, "Animation"),
    .doc = "Plays keyframes on its actor and those below it. It raises OnAnimationEnd and OnAnimationLoop.",
    .fields = fields,
    .methods = methods,
    .on_remove = release,
    .on_set = notice_other_clip,
    .internal_offset = offsetof(pn_animation, internal),
    .disabled_offset = offsetof(pn_animation, internal.disabled),
    .yields = true,
    .replicated = true,
};
