#include "render/particle_loops.h"

#include "base/system.h"

// Drag would go on to make a velocity denormal, and arithmetic on those is many times slower.
#define STANDSTILL 1e-20f

static void move_plain(float* positions, float* velocities, size_t count, float gravity, float drag)
{
    for (size_t i = 0; i < count; i++) {
        float velocity = (velocities[i] + gravity) * drag;
        velocities[i] = fabsf(velocity) > STANDSTILL ? velocity : 0;
        positions[i] += velocities[i];
    }
}

static size_t place_plain(float* const* columns, size_t first, size_t end, const pni_particle_look* look,
                          const pni_view* view, pni_quad* quads)
{
    size_t seen = 0;
    for (size_t i = first; i < end; i++) {
        float scale = fabsf(columns[PNI_PARTICLE_SCALE][i] * look->own_scale_weight + look->added_scale);
        pn_vec2 position = {columns[PNI_PARTICLE_X][i], columns[PNI_PARTICLE_Y][i]};
        pn_vec2 size = {look->image_size.x * scale, look->image_size.y * scale};
        if (pni_quad_place(&quads[seen], view, position, size, (pn_vec2){size.x * 0.5f, size.y * 0.5f})) {
            quads[seen].rotation = columns[PNI_PARTICLE_ROTATION][i];
            quads[seen].color = look->color;
            quads[seen].texels = look->texels;
            seen++;
        }
    }
    return seen;
}

const pni_particle_loops pni_plain_particle_loops = {move_plain, place_plain};

#if defined(__x86_64__) && defined(__GNUC__)

#include <immintrin.h>
#include <string.h>

#define AVX2 __attribute__((target("avx2")))

enum {
    LANES = 8
};

AVX2 static inline __m256 absolute(__m256 value)
{
    return _mm256_andnot_ps(_mm256_set1_ps(-0.0f), value);
}

AVX2 static inline __m256 whole(__m256 value)
{
    return _mm256_cvtepi32_ps(_mm256_cvttps_epi32(value));
}

AVX2 static inline __m256 where_less(__m256 low, __m256 high, __m256 value)
{
    return _mm256_and_ps(_mm256_cmp_ps(low, high, _CMP_LT_OQ), value);
}

AVX2 static void move_avx2(float* positions, float* velocities, size_t count, float gravity, float drag)
{
    size_t i = 0;
    for (; i + LANES <= count; i += LANES) {
        __m256 velocity = (_mm256_loadu_ps(velocities + i) + gravity) * drag;
        velocity = where_less(_mm256_set1_ps(STANDSTILL), absolute(velocity), velocity);
        _mm256_storeu_ps(velocities + i, velocity);
        _mm256_storeu_ps(positions + i, _mm256_loadu_ps(positions + i) + velocity);
    }
    move_plain(positions + i, velocities + i, count - i, gravity, drag);
}

AVX2 static inline void transpose(__m256 rows[LANES])
{
    __m256 pairs[LANES];
    __m256 fours[LANES];
    for (int i = 0; i < LANES; i += 2) {
        pairs[i] = _mm256_unpacklo_ps(rows[i], rows[i + 1]);
        pairs[i + 1] = _mm256_unpackhi_ps(rows[i], rows[i + 1]);
    }
    for (int i = 0; i < LANES; i += 4) {
        fours[i] = _mm256_shuffle_ps(pairs[i], pairs[i + 2], _MM_SHUFFLE(1, 0, 1, 0));
        fours[i + 1] = _mm256_shuffle_ps(pairs[i], pairs[i + 2], _MM_SHUFFLE(3, 2, 3, 2));
        fours[i + 2] = _mm256_shuffle_ps(pairs[i + 1], pairs[i + 3], _MM_SHUFFLE(1, 0, 1, 0));
        fours[i + 3] = _mm256_shuffle_ps(pairs[i + 1], pairs[i + 3], _MM_SHUFFLE(3, 2, 3, 2));
    }
    for (int i = 0; i < LANES / 2; i++) {
        rows[i] = _mm256_permute2f128_ps(fours[i], fours[i + 4], 0x20);
        rows[i + 4] = _mm256_permute2f128_ps(fours[i], fours[i + 4], 0x31);
    }
}

// pni_quad_place, eight at a time. The members of a quad up to its colour are eight words, so eight vectors
// of one member each transpose into eight quads.
AVX2 static size_t place_avx2(float* const* columns, size_t first, size_t end, const pni_particle_look* look,
                              const pni_view* view, pni_quad* quads)
{
    _Static_assert(offsetof(pni_quad, texels) == sizeof(__m256), "a quad starts with one vector");
    const pni_particle_look shared = *look;
    const pni_view lens = *view;
    int32_t color;
    memcpy(&color, &shared.color, sizeof color);

    size_t seen = 0;
    size_t i = first;
    for (; i + LANES <= end; i += LANES) {
        __m256 own_scale = _mm256_loadu_ps(columns[PNI_PARTICLE_SCALE] + i);
        __m256 scale = absolute(own_scale * shared.own_scale_weight + shared.added_scale);
        __m256 width = scale * shared.image_size.x;
        __m256 height = scale * shared.image_size.y;
        __m256 pivot_x = width * 0.5f;
        __m256 pivot_y = height * 0.5f;
        __m256 x = _mm256_loadu_ps(columns[PNI_PARTICLE_X] + i);
        __m256 y = _mm256_loadu_ps(columns[PNI_PARTICLE_Y] + i);
        x = (x - lens.camera.x) * lens.pixels_per_unit + lens.origin.x;
        y = (y - lens.camera.y) * lens.pixels_per_unit + lens.origin.y;

        __m256 reach = (width + height) + (pivot_x + pivot_y) + PNI_TRUNCATION_MARGIN;
        __m256 inside = _mm256_cmp_ps(reach, _mm256_set1_ps(PNI_MAX_REACH), _CMP_LT_OQ);
        inside = where_less(-reach, x, where_less(x - reach, _mm256_set1_ps(lens.extent.x), inside));
        inside = where_less(-reach, y, where_less(y - reach, _mm256_set1_ps(lens.extent.y), inside));
        unsigned visible = (unsigned)_mm256_movemask_ps(inside);

        __m256 words[LANES] = {
            (whole(x - pivot_x) + whole(pivot_x)) * lens.zoom,
            (whole(y - pivot_y) + whole(pivot_y)) * lens.zoom,
            whole(pivot_x) * -lens.zoom,
            whole(pivot_y) * -lens.zoom,
            whole(width) * lens.zoom,
            whole(height) * lens.zoom,
            _mm256_loadu_ps(columns[PNI_PARTICLE_ROTATION] + i),
            _mm256_castsi256_ps(_mm256_set1_epi32(color)),
        };
        transpose(words);
        for (unsigned lane = 0; lane < LANES; lane++) {
            _mm256_storeu_ps((float*)&quads[seen], words[lane]);
            quads[seen].texels = shared.texels;
            quads[seen].last = 0;
            seen += visible >> lane & 1;
        }
    }
    _mm256_zeroupper();
    return seen + place_plain(columns, i, end, look, view, quads + seen);
}

const pni_particle_loops* pni_best_particle_loops(void)
{
    static const pni_particle_loops avx2 = {move_avx2, place_avx2};
    return pni_cpu_has_avx2() ? &avx2 : &pni_plain_particle_loops;
}

#else

const pni_particle_loops* pni_best_particle_loops(void)
{
    return &pni_plain_particle_loops;
}

#endif
