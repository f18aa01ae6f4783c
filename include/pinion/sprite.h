// Pictures that belong to an entity. These and shapes, labels and tilemaps share one order with pn_draw_image
// and particles: by `sorting_order`, then z, then creation. They are drawn between the last two ticks.
#pragma once

#include "pinion/world.h"

PN_BEGIN_C

/// Registers Sprite, SpriteAnimation, Label, Opacity, ScreenSpace and Camera2D.
extern const pn_plugin pn_sprite_plugin;

/// How an image is sampled when it is scaled.
typedef enum pn_image_filter {
    PN_FILTER_NEAREST,
    PN_FILTER_LINEAR,
} pn_image_filter;

/// What it shows is a frame of its `sheet`; or else a cell of its grid, which lies within the source
/// rectangle.
typedef struct pn_sprite {
    char* image;    ///< Empty for the sheet's, or else a white square of 8 x 8.
    char* sheet;    ///< The JSON of a sprite sheet.
    char* shader;   ///< See shader.h.
    pn_color color; ///< White.
    int32_t sorting_order;
    pn_vec2 size;   ///< In metres. A zero follows the other side, or else the pixels.
    pn_vec2 pivot;  ///< (0.5, 0.5), which yields to a sheet's own. The sprite flips about it.
    pn_vec2 offset; ///< In metres.
    bool flip_x, flip_y;
    bool sort_by_y; ///< Its y is added to its z.
    pn_image_filter filter;
    pn_blend blend;

    int32_t frame;    ///< From 0.
    char* frame_name; ///< A frame of the sheet, which wins over `frame`.

    // In pixels of the image.

    pn_vec2 source_position;
    pn_vec2 source_size; ///< A zero reaches to the image's edge.
    pn_vec2 frame_size;  ///< Of a cell. A zero follows from `columns` or `rows`.
    int32_t columns, rows;
    int32_t margin, spacing;

    pn_list uniforms; ///< Of pn_uniform.

    struct {
        uint32_t serial;
        bool disabled;
    } internal;
} pn_sprite;

/// The component "Sprite".
extern const pn_type pn_sprite_type;

/// Of the frame that it shows, in the entity's own units.
pn_vec2 pn_sprite_size(pn_world* world, pn_entity entity);

/// How many frames its sheet or grid has.
int32_t pn_sprite_frame_count(pn_world* world, pn_entity entity);

/// A named run of a Sprite's frames.
typedef struct pn_sprite_clip {
    char* name;
    pn_list frames;    ///< Of pn_int_item. Without any, it runs from `from` to `to`.
    int32_t from, to;  ///< `to` is -1, the sprite's last frame.
    float fps;         ///< 0 takes the sheet's timing, or else the animation's `fps`.
    pn_list durations; ///< Of pn_float_item: seconds for the frames in turn, in place of `fps`.
    bool loop;         ///< True.
} pn_sprite_clip;

/// For pn_list_add.
extern const pn_type pn_sprite_clip_type;

/// Sets the frame of its actor's Sprite. It raises "OnAnimationEnd", and "OnAnimationLoop" at each repeat.
typedef struct pn_sprite_animation {
    pn_list clips; ///< Of pn_sprite_clip. The sheet's own come after these.
    char* clip;    ///< Empty for the first; without clips, for all the frames. A new one starts afresh.
    bool playing;  ///< True.
    bool loop;     ///< True. When false, no clip loops.
    float fps;     ///< 10, for frames that have no other timing.
    float speed;   ///< 1.
    int32_t step;  ///< The place in the clip, from 0. It is past the last once the clip has ended.
    float time;    ///< Seconds for which that step has been shown.

    struct {
        uint64_t running; ///< A hash of the clip's name.
        bool disabled;
    } internal;
} pn_sprite_animation;

/// The component "SpriteAnimation".
extern const pn_type pn_sprite_animation_type;

/// Shows the clip at once. One that is playing already goes on, unless `restart`. NULL is the current clip.
void pn_sprite_animation_play(pn_world* world, pn_entity entity, const char* clip, bool restart);

/// Multiplies the alpha of the entity's sprites, shapes, labels and tilemaps.
typedef struct pn_opacity {
    float alpha;  ///< 1.
    bool inherit; ///< True: and of all below it.

    struct {
        bool disabled;
    } internal;
} pn_opacity;

/// The component "Opacity".
extern const pn_type pn_opacity_type;

/// The entity and all below it are drawn among the UI images. Their units are pixels of the canvas, and their
/// animations ignore the scale of game time.
typedef struct pn_screen_space {
    pn_vec2 anchor; ///< Where the origin is, from (0, 0) at the top left of the canvas to (1, 1).

    struct {
        bool disabled;
    } internal;
} pn_screen_space;

/// The component "ScreenSpace".
extern const pn_type pn_screen_space_type;

PN_END_C
