#include "scene/transform_loops.h"

#include "base/memory.h"
#include "base/system.h"
#include "scene/matrix.h"

#include <string.h>

enum {
    BATCH = 64, ///< So many entities have their sines and cosines worked out together.
};

static bool differ(const pn_matrix* a, const pn_matrix* b)
{
    return !(pni_vec3_same(a->origin, b->origin) && pni_vec3_same(a->x, b->x) && pni_vec3_same(a->y, b->y) &&
             pni_vec3_same(a->z, b->z));
}

static inline void set_flags(pni_node at, bool differs)
{
    at.own->moved = differs || !at.own->ready;
    at.own->visible = at.local->visible && (!at.parent || at.parent->visible);
    at.own->ready = true;
}

static void refresh_one(pni_node at, pn_vec3 sines, pn_vec3 cosines)
{
    pn_matrix matrix = pni_matrix_compose(at.local->position, sines, cosines, at.local->scale);
    if (at.parent && at.local->relative) {
        matrix = pni_matrix_multiply(&at.parent->matrix, &matrix);
    }
    set_flags(at, differ(&matrix, &at.own->matrix));
    at.own->matrix = matrix;
}

void pni_refresh_plain(const pni_node* nodes, size_t count)
{
    float degrees[3 * BATCH];
    float sines[3 * BATCH];
    float cosines[3 * BATCH];
    for (size_t first = 0; first < count; first += BATCH) {
        size_t batch = PNI_MIN((size_t)BATCH, count - first);
        for (size_t i = 0; i < batch; i++) {
            memcpy(&degrees[3 * i], &nodes[first + i].local->rotation, sizeof(pn_vec3));
        }
        pni_sines_cosines(degrees, 3 * batch, sines, cosines);
        for (size_t i = 0; i < batch; i++) {
            refresh_one(nodes[first + i], pni_vec3_at(&sines[3 * i]), pni_vec3_at(&cosines[3 * i]));
        }
    }
}

#if defined(__x86_64__) && defined(__GNUC__)

#include <immintrin.h>

#define AVX2 __attribute__((target("avx2")))

enum {
    LANES = 8
};

// Each is a number of every node in a batch.
typedef float column[BATCH];

// Takes the three floats at an offset in each of four transforms, and the word that follows them.
AVX2 static inline void gather(const pni_node* nodes, size_t offset, column* to, size_t at)
{
    __m128 rows[4];
    for (int i = 0; i < 4; i++) {
        rows[i] = _mm_loadu_ps((const float*)((const char*)nodes[i].local + offset));
    }
    _MM_TRANSPOSE4_PS(rows[0], rows[1], rows[2], rows[3]);
    for (int axis = 0; axis < 3; axis++) {
        _mm_storeu_ps(&to[axis][at], rows[axis]);
    }
}

AVX2 static inline pn_vec3 vector_at(column* axes, size_t i)
{
    return (pn_vec3){axes[0][i], axes[1][i], axes[2][i]};
}

// The axes of the local matrices. No node depends on another yet, so the compiler takes eight at a time.
AVX2 static void compose_batch(const pni_node* nodes, size_t count, column* restrict axes)
{
    column degrees[3], scales[3], sines[3], cosines[3];
    for (size_t i = 0; i < count; i += 4) {
        gather(nodes + i, offsetof(pn_transform, rotation), degrees, i);
        gather(nodes + i, offsetof(pn_transform, scale), scales, i);
    }
    for (int axis = 0; axis < 3; axis++) {
        pni_sines_cosines(degrees[axis], count, sines[axis], cosines[axis]);
    }
    for (size_t i = 0; i < count; i++) {
        pn_matrix local = pni_matrix_compose((pn_vec3){0}, vector_at(sines, i), vector_at(cosines, i),
                                             vector_at(scales, i));
        const pn_vec3 parts[3] = {local.x, local.y, local.z};
        for (size_t part = 0; part < 3; part++) {
            axes[3 * part][i] = parts[part].x;
            axes[3 * part + 1][i] = parts[part].y;
            axes[3 * part + 2][i] = parts[part].z;
        }
    }
}

// The twelve floats of a matrix fill three vectors. `parts` are its four members, each with a lane to spare.
AVX2 static inline void store(pni_node at, const __m128 parts[4])
{
    float* kept = (float*)&at.own->matrix;
    const __m128 packed[3] = {
        _mm_insert_ps(parts[0], parts[1], _MM_MK_INSERTPS_NDX(0, 3, 0)),
        _mm_shuffle_ps(parts[1], parts[2], _MM_SHUFFLE(1, 0, 2, 1)),
        _mm_insert_ps(_mm_permute_ps(parts[3], _MM_SHUFFLE(2, 1, 0, 0)), parts[2],
                      _MM_MK_INSERTPS_NDX(2, 0, 0)),
    };
    __m128 differences = _mm_setzero_ps();
    for (size_t i = 0; i < 3; i++) {
        differences = _mm_or_ps(differences, _mm_cmpneq_ps(packed[i], _mm_loadu_ps(kept + 4 * i)));
        _mm_storeu_ps(kept + 4 * i, packed[i]);
    }
    set_flags(at, _mm_movemask_ps(differences));
}

// A child may follow its parent at once, so here the lanes are the x, y and z of one node.
AVX2 static inline void place(pni_node at, column* axes, size_t i)
{
    const pn_vec3 local[4] = {vector_at(axes, i), vector_at(axes + 3, i), vector_at(axes + 6, i),
                              at.local->position};
    __m128 parts[4];
    if (at.parent && at.local->relative) {
        const float* outer = (const float*)&at.parent->matrix;
        __m128 x = _mm_loadu_ps(outer);
        __m128 y = _mm_loadu_ps(outer + 3);
        __m128 z = _mm_loadu_ps(outer + 6);
        for (int part = 0; part < 4; part++) {
            parts[part] = x * local[part].x + y * local[part].y + z * local[part].z;
        }
        parts[3] += _mm_permute_ps(_mm_loadu_ps(outer + 8), _MM_SHUFFLE(3, 3, 2, 1));
    } else {
        for (int part = 0; part < 4; part++) {
            parts[part] = _mm_setr_ps(local[part].x, local[part].y, local[part].z, 0);
        }
    }
    store(at, parts);
}

AVX2 static void refresh_avx2(const pni_node* nodes, size_t count)
{
    column axes[9];
    while (count >= LANES) {
        size_t batch = PNI_MIN((size_t)BATCH, count / LANES * LANES);
        compose_batch(nodes, batch, axes);
        for (size_t i = 0; i < batch; i++) {
            place(nodes[i], axes, i);
        }
        nodes += batch;
        count -= batch;
    }
    _mm256_zeroupper();
    pni_refresh_plain(nodes, count);
}

pni_refresh_fn* pni_best_refresh(void)
{
    return pni_cpu_has_avx2() ? refresh_avx2 : pni_refresh_plain;
}

#else

pni_refresh_fn* pni_best_refresh(void)
{
    return pni_refresh_plain;
}

#endif
