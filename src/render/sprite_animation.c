// The SpriteAnimation component.
#include "base/numbers.h"
#include "ecs/field.h"
#include "pinion/time.h"
#include "render/sprite.h"
#include "scene/stage.h"

#include <math.h>

// Six ticks add up to a hair less than a tenth of a second.
#define TIME_TOLERANCE 1e-5f
#define SHORTEST_STEP 1e-3f
#define MAX_SPEED 100

/// A clip from any source.
typedef struct reel {
    const int32_t* frames; ///< NULL for a run from `first`, which goes backwards if `direction` is -1.
    int32_t first, direction;
    int32_t length;
    int32_t steps; ///< Of all its repeats.
    bool loops;
    const pn_sprite_clip* clip;
    const pni_sheet* sheet;
    float fps;
} reel;

typedef struct notice {
    pn_entity entity;
    const char* signal;
} notice;

typedef PNI_ARRAY(notice) notices;

static void span(reel* self, int32_t from, int32_t to)
{
    self->first = from;
    self->direction = to < from ? -1 : 1;
    self->length = from < 0 || to < 0 ? 0 : pni_truncate(fabs((double)to - from) + 1);
}

static bool is_named(const char* name, const char* wanted)
{
    return !wanted || pni_same_word(pni_text_of(name), wanted);
}

static void wind(pn_world* world, pn_entity actor, const pn_sprite_clip* clip, reel* found)
{
    found->clip = clip;
    found->loops = clip->loop;
    found->frames = clip->frames.count > 0 ? clip->frames.items : NULL;
    found->length = (int32_t)clip->frames.count;
    if (!found->frames) {
        span(found, clip->from, clip->to < 0 ? pn_sprite_frame_count(world, actor) - 1 : clip->to);
    }
    found->steps = found->length;
}

static const pn_sprite_clip* own_clip(const pn_sprite_animation* animation)
{
    const pn_sprite_clip* clips = animation->clips.items;
    for (size_t i = 0; i < animation->clips.count; i++) {
        if (is_named(clips[i].name, animation->clip)) {
            return &clips[i];
        }
    }
    return NULL;
}

static bool find_sheet_clip(const pn_sprite_animation* animation, reel* found)
{
    for (size_t i = 0; found->sheet && i < found->sheet->clips.count; i++) {
        const pni_sheet_clip* clip = &found->sheet->clips.items[i];
        if (is_named(clip->name, animation->clip)) {
            found->frames = clip->frames;
            found->length = (int32_t)clip->count;
            found->steps = pni_truncate((double)clip->count * PNI_MAX(clip->repeats, 1));
            found->loops = clip->repeats == 0;
            return true;
        }
    }
    return false;
}

static void report_unknown_clip(pn_world* world, pn_entity actor, const pn_sprite_animation* animation,
                                const pni_sheet* sheet)
{
    pni_nearest nearest = {.wanted = animation->clip};
    for (size_t i = 0; i < animation->clips.count; i++) {
        pni_nearest_offer(&nearest, pni_text_of(((const pn_sprite_clip*)animation->clips.items)[i].name));
    }
    for (size_t i = 0; sheet && i < sheet->clips.count; i++) {
        pni_nearest_offer(&nearest, sheet->clips.items[i].name);
    }
    pn_log(world, PN_LOG_FAULT, "the SpriteAnimation of actor \"%.64s\" has no clip \"%.64s\"%s",
           pn_actor_name(world, actor), nearest.wanted, nearest.hint);
}

// Its length is 0 if there is nothing to play. An unknown clip is reported when it is first asked for.
static reel find_reel(pn_world* world, pn_entity actor, const pn_sprite_animation* animation,
                      const pn_sprite* sprite, bool is_new)
{
    reel found = {.sheet = pni_sprite_sheet(world, sprite), .fps = animation->fps, .loops = true};
    const pn_sprite_clip* own = own_clip(animation);
    if (own) {
        wind(world, actor, own, &found);
    }
    if (own || find_sheet_clip(animation, &found)) {
        return found;
    }
    if (!animation->clip) {
        span(&found, 0, pn_sprite_frame_count(world, actor) - 1);
        found.steps = found.length;
    } else if (is_new && (found.sheet || !sprite->sheet)) {
        report_unknown_clip(world, actor, animation, found.sheet);
    }
    return found;
}

static int32_t frame_at(const reel* self, int32_t step)
{
    int32_t place = PNI_MIN(step, self->steps - 1) % self->length;
    return self->frames ? self->frames[place] : self->first + place * self->direction;
}

static pn_sprite* sprite_of(pn_world* world, pn_entity actor)
{
    pn_sprite* sprite = pn_get(world, actor, &pn_sprite_type);
    if (!sprite) {
        pn_log(world, PN_LOG_WARNING, "the SpriteAnimation of actor \"%.64s\" needs a Sprite beside it",
               pn_actor_name(world, actor));
    }
    return sprite;
}

static void check_frames(pn_world* world, pn_entity actor, const reel* clip, int32_t frame_count)
{
    for (int32_t step = 0; step < clip->steps; step++) {
        int32_t frame = frame_at(clip, step);
        if (frame < 0 || frame >= frame_count) {
            pn_log(world, PN_LOG_FAULT,
                   "the clip \"%.64s\" of actor \"%.64s\" shows frame %d, but its Sprite has 0 to %d",
                   pni_text_of(clip->clip->name), pn_actor_name(world, actor), frame, frame_count - 1);
            return;
        }
    }
}

void pni_sprite_animation_check(pn_world* world, pn_entity entity, const pn_sprite_animation* animation)
{
    pn_entity actor = pn_actor_of(world, entity);
    const pn_sprite* sprite = sprite_of(world, actor);
    if (!sprite) {
        return;
    }

    find_reel(world, actor, animation, sprite, true);

    // A sprite that names nothing will get its picture from a script.
    int32_t frame_count = sprite->image || sprite->sheet ? pn_sprite_frame_count(world, actor) : 0;
    for (size_t i = 0; frame_count > 0 && i < animation->clips.count; i++) {
        reel clip = {0};
        wind(world, actor, (const pn_sprite_clip*)animation->clips.items + i, &clip);
        check_frames(world, actor, &clip, frame_count);
    }
}

static float seconds_at(const reel* self, int32_t step)
{
    size_t place = (size_t)(step % self->length);
    size_t frame = (size_t)frame_at(self, step);
    float seconds = 1 / self->fps;
    if (self->clip && place < self->clip->durations.count) {
        seconds = ((const float*)self->clip->durations.items)[place];
    } else if (self->clip && self->clip->fps > 0) {
        seconds = 1 / self->clip->fps;
    } else if (self->sheet && frame < self->sheet->frames.count &&
               self->sheet->frames.items[frame].seconds > 0) {
        seconds = self->sheet->frames.items[frame].seconds;
    }
    return fmaxf(seconds, SHORTEST_STEP);
}

// Whether the clip differs from the one that last ran. A loaded scene resumes its first where it was.
static bool take_up_clip(pn_sprite_animation* animation)
{
    uint64_t name = pni_mix_text(0, animation->clip);
    if (animation->internal.running == name) {
        return false;
    }
    if (animation->internal.running != 0) {
        animation->step = 0;
        animation->time = 0;
        animation->playing = true;
    }
    animation->internal.running = name;
    return true;
}

// Returns the signal that is due, or NULL.
static const char* catch_up(pn_sprite_animation* animation, const reel* clip)
{
    const char* signal = NULL;
    animation->time = fminf(animation->time, seconds_at(clip, animation->step) + MAX_SPEED);
    while (animation->playing && animation->time >= seconds_at(clip, animation->step) - TIME_TOLERANCE) {
        animation->time = fmaxf(animation->time - seconds_at(clip, animation->step), 0);
        if (++animation->step < clip->steps) {
            continue;
        }
        animation->playing = clip->loops && animation->loop;
        animation->step = animation->playing ? 0 : clip->steps;
        signal = animation->playing ? "OnAnimationLoop" : "OnAnimationEnd";
    }
    return signal;
}

// Shows the frame that is due, and then lets `seconds` pass. Returns the signal that is due, or NULL.
static const char* show(pn_world* world, pn_entity entity, pn_sprite_animation* animation, float seconds)
{
    pn_entity actor = pn_actor_of(world, entity);
    pn_sprite* sprite = sprite_of(world, actor);
    if (!sprite) {
        return NULL;
    }
    bool is_new = take_up_clip(animation);
    reel clip = animation->playing ? find_reel(world, actor, animation, sprite, is_new) : (reel){0};
    if (clip.length == 0) {
        return NULL;
    }
    if (animation->step < 0 || animation->step >= clip.steps) {
        animation->step = 0;
        animation->time = 0;
    }
    const char* signal = catch_up(animation, &clip);
    animation->time += seconds * fminf(fmaxf(animation->speed, 0), MAX_SPEED);
    sprite->frame = frame_at(&clip, animation->step);
    if (sprite->frame_name) {
        pn_text_set(&sprite->frame_name, NULL);
    }
    return signal;
}

static void animate_chunk(pn_world* world, const pn_chunk* chunk, void* context)
{
    notices* due = context;
    pn_sprite_animation* animations = chunk->columns[0];
    float scaled = pn_world_delta(world);
    float unscaled = pn_time_unscaled_delta(world);
    for (size_t i = 0; i < chunk->count; i++) {
        pn_entity entity = chunk->entities[i];
        float seconds = scaled != unscaled && pni_is_on_screen(world, entity) ? unscaled : scaled;
        const char* signal =
            animations[i].internal.disabled ? NULL : show(world, entity, &animations[i], seconds);
        if (signal) {
            pni_push(*due, ((notice){entity, signal}));
        }
    }
}

void pni_sprites_animate(pn_world* world, void* context)
{
    (void)context;
    notices due = {0};
    pn_each(world, &(pn_query){.with = {&pn_sprite_animation_type}}, animate_chunk, &due);
    for (size_t i = 0; i < due.count; i++) {
        pni_signal_raise(world, due.items[i].entity, due.items[i].signal, 0);
    }
    free(due.items);
}

void pn_sprite_animation_play(pn_world* world, pn_entity entity, const char* clip, bool restart)
{
    pn_sprite_animation* animation = pn_get(world, entity, &pn_sprite_animation_type);
    if (!animation) {
        return;
    }
    if (clip && strcmp(clip, pni_text_of(animation->clip)) != 0) {
        pn_text_set(&animation->clip, clip);
        restart = true;
    }
    restart |=
        animation->internal.running != 0 && animation->internal.running != pni_mix_text(0, animation->clip);
    bool resumes = restart || !animation->playing;
    animation->playing = true;
    if (restart) {
        animation->step = 0;
    }

    // Its time is held back, so that a signal which is due still comes from the system.
    if (resumes) {
        float time = restart ? 0 : animation->time;
        int32_t step = animation->step;
        animation->time = 0;
        show(world, entity, animation, 0);
        animation->time = animation->step == step ? time : 0;
    }
}

typedef struct play_arguments {
    char* clip;
    bool restart;
} play_arguments;

static void play(pn_world* world, pn_entity entity, const void* arguments, void* results)
{
    (void)results;
    const play_arguments* given = arguments;
    pn_sprite_animation_play(world, entity, given->clip, given->restart);
}

static void pause(pn_world* world, pn_entity entity)
{
    pn_sprite_animation* animation = pn_get(world, entity, &pn_sprite_animation_type);
    take_up_clip(animation);
    animation->playing = false;
}

static void stop(pn_world* world, pn_entity entity)
{
    pn_sprite_animation_play(world, entity, NULL, true);
    pause(world, entity);
}

static const pn_type play_type = {
    PN_TYPE(play_arguments, "Play"),
    PN_FIELDS({PN_FIELD(play_arguments, clip, PN_TEXT)}, {PN_FIELD(play_arguments, restart, PN_BOOL)}),
};

static const pn_method methods[] = {
    {"Play",
     "Starts a clip, or resumes the current one. One that is playing goes on, unless `restart` is true.",
     .call = play, .arguments = &play_type},
    {"Pause", "Holds the frame.", .act = pause},
    {"Stop", "Holds the clip's first frame.", .act = stop},
    {0},
};

const pn_type pn_sprite_clip_type = {
    PN_TYPE(pn_sprite_clip, "a clip"),
    PN_FIELDS({PN_FIELD(pn_sprite_clip, name, PN_TEXT), .doc = "What it is played by."},
              {PN_FIELD(pn_sprite_clip, frames, PN_LIST), .element = &pn_int_item,
               .doc = "In their order. Without any, it runs from `from` to `to`."},
              {PN_FIELD(pn_sprite_clip, from, PN_INT), .max = INT32_MAX, .doc = "Its first frame."},
              {PN_FIELD(pn_sprite_clip, to, PN_INT), .initial = -1, .min = -1, .max = INT32_MAX,
               .doc = "Its last frame; -1 is the sprite's last."},
              {PN_FIELD(pn_sprite_clip, fps, PN_FLOAT), .max = 1000,
               .doc = "0 takes the sheet's timing, or else the animation's `fps`."},
              {PN_FIELD(pn_sprite_clip, durations, PN_LIST), .element = &pn_float_item,
               .doc = "Seconds for the frames in turn, in place of `fps`."},
              {PN_FIELD(pn_sprite_clip, loop, PN_BOOL), .initial = true, .doc = "It repeats."}),
};

#define FIELD(member, kind) PN_FIELD(pn_sprite_animation, member, kind)

static const pn_field fields[] = {
    {FIELD(clips, PN_LIST), .element = &pn_sprite_clip_type,
     .doc = "Each has a `name`; `frames`, or `from` and `to`; `fps` or `durations`; and `loop`."},
    {FIELD(clip, PN_TEXT),
     .doc = "One of those, or of the sheet. Empty for the first, or without any for all frames."},
    {FIELD(playing, PN_BOOL), .initial = true, .doc = "False once a clip that does not loop has ended."},
    {FIELD(loop, PN_BOOL), .initial = true, .doc = "When false, no clip loops."},
    {FIELD(fps, PN_FLOAT), .initial = 10, .max = 1000, .doc = "For frames that have no other timing."},
    {FIELD(speed, PN_FLOAT), .initial = 1, .max = MAX_SPEED, .doc = "Multiplies the pace."},
    {FIELD(step, PN_INT), .flags = PN_FIELD_SKIP_OWNER, .max = INT32_MAX, .doc = "The place in the clip."},
    {FIELD(time, PN_FLOAT), .flags = PN_FIELD_SKIP_OWNER, .precision = 0.001, .unit = "s",
     .doc = "For which that step has been shown."},
    {0},
};

const pn_type pn_sprite_animation_type = {
    PN_TYPE(pn_sprite_animation, "SpriteAnimation"),
    .doc = "Sets the frame of its actor's Sprite. It raises OnAnimationEnd and OnAnimationLoop.",
    .fields = fields,
    .methods = methods,
    .internal_offset = offsetof(pn_sprite_animation, internal),
    .disabled_offset = offsetof(pn_sprite_animation, internal.disabled),
    .yields = true,
    .replicated = true,
};
