// A clip of keyframe animation in memory. It knows nothing of the format that it came from: an importer
// fills one in, and gives it to pni_asset_make.
#pragma once

#include "assets/assets.h"

typedef enum pni_interpolation {
    PNI_LINEAR,
    PNI_STEP,
    PNI_CUBIC,
} pni_interpolation;

/// Whether angles take the short way.
typedef enum pni_way {
    PNI_WAY_OF_FIELD, ///< If the field is a rotation.
    PNI_WAY_SHORTEST,
    PNI_WAY_DIRECT,
} pni_way;

/// The keys of one field, as columns. Four numbers on a rotation are a quaternion: x, y, z, w.
typedef struct pni_track {
    const char* path;      ///< The names of the actors on the way down, between slashes. "" is the actor.
    const char* component; ///< A key or a type. "" is the transform.
    const char* field;
    int line; ///< In its file, or 0.
    pni_interpolation interpolation;
    pni_way way;
    bool flags; ///< The numbers are 0 and 1, for false and true.
    bool whole; ///< They were all written as integers.

    size_t count;        ///< Of the keys; at least 1.
    int width;           ///< The numbers of a key, up to 4; or 0 if there are only `texts`.
    const double* times; ///< In order. Two keys at one time make a jump.
    const double* numbers;
    const char* const* texts; ///< Or NULL. Colours in hex have these as well as numbers.
    const uint8_t* easings;   ///< Or NULL: the pn_easing of the way to each key.

    /// Or NULL: for each key, `width` slopes into it and `width` out of it, in units a second. One that is
    /// NaN is worked out from the neighbours.
    const double* tangents;

    uint32_t node; ///< In a model's clip, in place of `path`: the node, counted from 1.
} pni_track;

typedef struct pni_cue {
    double time;
    const char* signal;
} pni_cue;

typedef struct pni_timeline {
    double length;
    bool loop, yoyo;
    pni_track* tracks;
    size_t track_count;
    pni_cue* cues; ///< Its events, in order, and none past the end.
    size_t cue_count;
    pni_arena arena; ///< Holds all of the above.
} pni_timeline;

extern const pni_reader pni_timeline_reader;
