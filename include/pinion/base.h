// The small types that every other header uses.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/// Of these headers, as text and for `#if`.
#define PN_VERSION "0.1.0"
#define PN_VERSION_MAJOR 0
#define PN_VERSION_MINOR 1
#define PN_VERSION_PATCH 0

/// What the headers need to suit C++ too. `PN_LITERAL(pn_vec2){1, 2}` is a value in either language.
#ifdef __cplusplus
#define PN_BEGIN_C extern "C" {
#define PN_END_C }
#define PN_LITERAL(type) type
#else
#define PN_BEGIN_C
#define PN_END_C
#define PN_LITERAL(type) (type)
#endif

/// Attributes, where the compiler has them.
#if defined(__GNUC__)
#if defined(_WIN32) && !defined(__clang__) // there `printf` means a kind that is older than C99
#define PN_PRINTF(format_index) __attribute__((format(gnu_printf, (format_index), (format_index) + 1)))
#else
#define PN_PRINTF(format_index) __attribute__((format(printf, (format_index), (format_index) + 1)))
#endif
#define PN_CLEANUP(function) __attribute__((cleanup(function)))
#else
#define PN_PRINTF(format_index)
#define PN_CLEANUP(function)
#endif

PN_BEGIN_C

/// Holds a whole game: entities, resources and systems. Worlds share nothing.
typedef struct pn_world pn_world;

/// An index and a generation. Zero is null, and the id of a destroyed entity never names another.
typedef uint64_t pn_entity;

/// Functions for vectors are in matrix.h.
typedef struct pn_vec2 {
    float x, y;
} pn_vec2;

/// A point, a direction or three Euler angles.
typedef struct pn_vec3 {
    float x, y, z;
} pn_vec3;

/// sRGB with straight alpha.
typedef struct pn_color {
    uint8_t r, g, b, a;
} pn_color;

/// As a tint, it changes nothing.
#define PN_WHITE (PN_LITERAL(pn_color){255, 255, 255, 255})

/// The mask that has the bit of each layer.
#define PN_ALL_LAYERS UINT32_MAX

/// How what is drawn combines with what lies behind it. Its alpha weakens the effect in each.
typedef enum pn_blend {
    PN_BLEND_ALPHA,
    PN_BLEND_ADD,
    PN_BLEND_MULTIPLY,
    PN_BLEND_SCREEN,
    PN_BLEND_SUBTRACT,
} pn_blend;

/// Why a call failed. A function that takes one fills it in only when it fails. Given NULL, it logs a fault.
typedef struct pn_error {
    char file[256]; ///< Relative to the project, or empty.
    int line;       ///< From 1, or 0 when the whole file is meant.
    char message[768];
} pn_error;

/// How grave a diagnostic is.
typedef enum pn_log_level {
    PN_LOG_HINT,    ///< Ignored in a run; `pinion check` shows it as a warning.
    PN_LOG_NOTE,    ///< Nothing is wrong.
    PN_LOG_WARNING, ///< The game goes on.
    PN_LOG_FAULT,   ///< A bad asset or field. The game goes on unless the world is strict.
    PN_LOG_SCRIPT,  ///< A script error. The game goes on unless the world is strict.
    PN_LOG_ERROR,   ///< The world stops with status 1.
} pn_log_level;

/// Receives each diagnostic as `file:line: what is wrong`, without a final newline.
typedef void pn_log_fn(void* context, pn_log_level level, const char* text);

PN_END_C
