// Particles, lines and points in 3D. The field tables have the defaults and units.
#pragma once

#include "pinion/easing.h"
#include "pinion/particles.h"

PN_BEGIN_C

/// Particles3D, Lines and Points, as data. It needs no OpenGL.
extern const pn_plugin pn_effects3d_plugin;

/// In which particles are born.
typedef enum pn_emitter_shape {
    PN_EMITTER_SPHERE,
    PN_EMITTER_BOX,
    PN_EMITTER_CYLINDER, ///< Upright. With no height it is a disc, or a ring.
} pn_emitter_shape;

/// Each particle draws its own value between a min and a max, from a generator that is the component's own.
/// They count toward PN_MAX_PARTICLES.
typedef struct pn_particles3d {
    bool emitting;
    float rate;
    int32_t burst;
    float burst_interval;
    float duration;
    bool prewarm;
    bool destroy_on_finish;

    pn_emitter_shape shape;
    pn_vec3 shape_size;
    bool hollow;
    bool local_space;

    pn_vec3 direction; ///< Zero is +Y.
    bool outward;
    float spread;
    float speed_min, speed_max;
    float lifetime_min, lifetime_max;
    float size_min, size_max;
    float rotation_min, rotation_max;
    float spin_min, spin_max;
    pn_color color;
    pn_list tints; ///< Of pn_color.

    pn_vec3 gravity;
    float drag;

    // The items of each list are spread evenly over a life, and multiply what a particle has.
    pn_list colors; ///< Of pn_color.
    pn_list sizes;  ///< Of float.
    pn_list speeds; ///< Of float.
    pn_easing color_easing, size_easing, speed_easing;

    char* image;
    char* mesh;
    pn_blend blend; ///< PN_BLEND_ALPHA or PN_BLEND_ADD.
    float brightness;
    float stretch;
    int32_t layer; ///< From 0 to 31. A Camera3D shows it if its `mask` has that bit.

    struct {
        struct pni_cloud* cloud;
        bool disabled;
    } internal;
} pn_particles3d;

/// The component "Particles3D".
extern const pn_type pn_particles3d_type;

/// Sets `emitting`, and starts the bursts and the duration afresh.
void pn_particles3d_play(pn_world* world, pn_entity entity);

/// Emits from where the entity is now, whether or not it is emitting.
void pn_particles3d_burst(pn_world* world, pn_entity entity, int32_t count);

/// Removes the particles that are alive.
void pn_particles3d_clear(pn_world* world, pn_entity entity);
size_t pn_particles3d_count(const pn_world* world, pn_entity entity);

/// What Lines and Points both begin with. In files and in Lua these are the component's own fields.
typedef struct pn_plot {
    pn_list points; ///< Of pn_vec3, relative to the entity.
    pn_list colors; ///< Of pn_color, for the points in turn. A short list repeats.
    pn_color color; ///< It multiplies those.
    int32_t layer;  ///< From 0 to 31. A Camera3D shows it if its `mask` has that bit.
    bool on_top;    ///< Nothing in 3D hides it.
} pn_plot;

/// Appends a point that has this colour, and leaves the others theirs.
void pn_plot_add(pn_plot* plot, pn_vec3 point, pn_color color);

/// Each point is joined to the next, and in a loop the last to the first; or they go two by two.
typedef enum pn_lines_mode {
    PN_LINES_STRIP,
    PN_LINES_LOOP,
    PN_LINES_PAIRS,
} pn_lines_mode;

/// Draws lines between its points, unlit.
typedef struct pn_lines {
    pn_plot plot;
    pn_lines_mode mode;
    float thickness; ///< In pixels of the canvas.

    struct {
        bool disabled;
    } internal;
} pn_lines;

/// The component "Lines".
extern const pn_type pn_lines_type;

/// Draws a dot at each of its points, unlit.
typedef struct pn_points {
    pn_plot plot;
    float size;    ///< In pixels of the canvas, unless it is `in_meters`.
    pn_list sizes; ///< Of float, for the points in turn; they multiply `size`. A short list repeats.
    bool in_meters;
    bool round;

    struct {
        bool disabled;
    } internal;
} pn_points;

/// The component "Points".
extern const pn_type pn_points_type;

/// As in 2D, what a tick draws is shown until the next has ended, and what a frame draws in that frame alone.
/// Positions are in the world, and sizes in pixels of the canvas.
void pn_draw_line3d(pn_world* world, pn_vec3 from, pn_vec3 to, pn_color color, float thickness);
void pn_draw_point3d(pn_world* world, pn_vec3 point, pn_color color, float size);

PN_END_C
