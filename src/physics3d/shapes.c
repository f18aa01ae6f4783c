// Jolt's shapes, shared by all who ask for the same and freed with the last of them.
#include "base/series.h"
#include "geometry/terrain.h"
#include "physics3d/physics.h"

typedef enum recipe {
    PRIMITIVE,
    ROUND_HULL, ///< Stands in for a round primitive that is wider one way than another.
    MESH,
    MESH_HULL,
    POINTS_HULL,
    HEIGHTFIELD,
    SCALED,
} recipe;

/// It has no padding, so its bytes can be hashed.
typedef struct key {
    uint64_t source, version;
    pn_vec3 size;
    recipe recipe;
} key;

struct pni_shape3d {
    key key;
    pni_jolt_shape* jolt;
    pni_shape3d* base; ///< Of a scaled one.
    size_t holds;
};

// With one hold, it is new.
static pni_shape3d* acquire(pni_physics3d* physics, key wanted)
{
    pni_shape3d* shape = pni_map_find(&physics->shapes, &wanted, sizeof wanted);
    if (!shape) {
        shape = pni_alloc(sizeof *shape);
        shape->key = wanted;
        pni_map_insert(&physics->shapes, &wanted, sizeof wanted, shape);
    }
    shape->holds++;
    return shape;
}

void pni_shape3d_release(pni_physics3d* physics, pni_shape3d* shape)
{
    if (!shape || --shape->holds > 0) {
        return;
    }
    if (shape->jolt) {
        physics->jolt->shape->release(shape->jolt);
    }
    pni_shape3d_release(physics, shape->base);
    pni_map_erase(&physics->shapes, &shape->key, sizeof shape->key);
    free(shape);
}

pni_jolt_shape* pni_shape3d_jolt(const pni_shape3d* shape)
{
    return shape ? shape->jolt : NULL;
}

// It takes over the caller's hold. A heightfield changes in place, and a new wrapper tells its body so.
static pni_shape3d* scale_shape(pni_physics3d* physics, pni_shape3d* base, pn_vec3 scale)
{
    if (!base->jolt || (pni_vec3_same(scale, (pn_vec3){1, 1, 1}) && base->key.recipe != HEIGHTFIELD)) {
        return base;
    }
    pni_shape3d* shape = acquire(physics, (key){(uintptr_t)base, 0, scale, SCALED});
    if (shape->holds == 1) {
        shape->base = base;
        shape->jolt = physics->jolt->shape->scaled(base->jolt, scale);
    } else {
        pni_shape3d_release(physics, base);
    }
    return shape;
}

// It is 1 across. The rings of a cylinder are its rims, and those of the others lie on half spheres.
static pni_jolt_shape* make_round_hull(const pni_jolt* jolt, bool cylinder, float height)
{
    enum {
        SIDES = 24,
        RINGS = 5
    };
    pn_vec3 points[2 * RINGS * SIDES + 2] = {{0, height / 2, 0}, {0, -height / 2, 0}};
    size_t count = 2;
    for (int ring = 0; ring < (cylinder ? 1 : RINGS); ring++) {
        double latitude = 90.0 * ring / RINGS;
        float y = cylinder ? height / 2 : (height - 1 + (float)pni_sine(latitude)) / 2;
        for (int side = 0; side < SIDES; side++) {
            float x = (float)(pni_cosine(latitude) * pni_cosine(360.0 * side / SIDES) / 2);
            float z = (float)(pni_cosine(latitude) * pni_sine(360.0 * side / SIDES) / 2);
            points[count++] = (pn_vec3){x, y, z};
            points[count++] = (pn_vec3){x, -y, z};
        }
    }
    return jolt->shape->hull(points, count);
}

static bool is_about(float a, float b)
{
    return fabsf(a - b) <= 1e-3f * a;
}

static bool is_regular(pni_jolt_primitive kind, pn_vec3 size)
{
    return kind == PNI_JOLT_BOX ||
           (is_about(size.x, size.z) && (kind == PNI_JOLT_CYLINDER || is_about(size.x, size.y) ||
                                         (kind == PNI_JOLT_CAPSULE && size.y > size.x)));
}

pni_shape3d* pni_shape3d_primitive(pni_physics3d* physics, pni_jolt_primitive kind, pn_vec3 size, bool sharp)
{
    if (is_regular(kind, size)) {
        pni_shape3d* shape = acquire(physics, (key){kind, sharp, size, PRIMITIVE});
        if (shape->holds == 1) {
            shape->jolt = physics->jolt->shape->primitive(kind, size, sharp);
        }
        return shape;
    }
    bool cylinder = kind == PNI_JOLT_CYLINDER;
    float height = kind == PNI_JOLT_CAPSULE ? PNI_CLAMP(size.y / PNI_MAX(size.x, size.z), 1, 100) : 1;
    pni_shape3d* hull = acquire(physics, (key){cylinder, 0, {1, height, 1}, ROUND_HULL});
    if (hull->holds == 1) {
        hull->jolt = make_round_hull(physics->jolt, cylinder, height);
    }
    return scale_shape(physics, hull, (pn_vec3){size.x, size.y / height, size.z});
}

static pni_jolt_shape* make_of_mesh(const pni_jolt* jolt, const pni_mesh* mesh, bool hull)
{
    if (!hull && mesh->wedges.count > 0) {
        return jolt->shape->hulls(mesh->wedges.items->corners, PNI_COUNT(mesh->wedges.items->corners),
                                  mesh->wedges.count);
    }
    pn_vec3* points = pni_alloc(mesh->vertices.count * sizeof *points);
    for (size_t i = 0; i < mesh->vertices.count; i++) {
        points[i] = mesh->vertices.items[i].position;
    }
    PNI_ARRAY(uint32_t) indices = {0};
    for (size_t i = 0; !hull && i < mesh->submeshes.count; i++) {
        pni_submesh part = mesh->submeshes.items[i];
        for (uint32_t j = 0; part.topology == PNI_TRIANGLES && j < part.count; j++) {
            pni_push(indices, mesh->indices.items[part.first + j]);
        }
    }
    pni_jolt_shape* shape = hull ? jolt->shape->hull(points, mesh->vertices.count)
                                 : jolt->shape->mesh(points, indices.items, indices.count);
    free(indices.items);
    free(points);
    return shape;
}

pni_shape3d* pni_shape3d_of_mesh(pni_physics3d* physics, const pni_shared_mesh* mesh, bool hull,
                                 pn_vec3 scale)
{
    pni_shape3d* shape = acquire(physics, (key){.source = mesh->serial, .recipe = hull ? MESH_HULL : MESH});
    if (shape->holds == 1) {
        shape->jolt = make_of_mesh(physics->jolt, mesh->data, hull);
    }
    return scale_shape(physics, shape, scale);
}

pni_shape3d* pni_shape3d_of_points(pni_physics3d* physics, pn_list points, uint64_t hash, pn_vec3 scale)
{
    pni_shape3d* shape = acquire(physics, (key){.source = hash, .recipe = POINTS_HULL});
    if (shape->holds == 1) {
        shape->jolt = physics->jolt->shape->hull(points.items, points.count);
    }
    return scale_shape(physics, shape, scale);
}

static bool is_older_heightfield(const pni_shape3d* shape, key wanted)
{
    return shape && shape->key.recipe == HEIGHTFIELD && shape->key.source == wanted.source &&
           pni_vec3_same(shape->key.size, wanted.size);
}

pni_shape3d* pni_shape3d_of_terrain(pni_physics3d* physics, pn_terrain* terrain, const pni_shape3d* previous,
                                    pn_vec3 scale)
{
    const pni_ground* ground = pni_ground_of(physics->world, terrain);
    pn_vec3 step = pni_ground_step(ground, terrain->size);
    step.y = PNI_MAX(step.y, PNI_MIN_SIZE3D);
    pni_shape3d* shape = acquire(physics, (key){ground->serial, ground->version, step, HEIGHTFIELD});
    if (shape->holds == 1) {
        pni_jolt_heights heights = {ground->samples, ground->columns, ground->rows,
                                    ground->lowest,  ground->highest, step};
        const pni_shape3d* older = previous ? previous->base : NULL;
        if (is_older_heightfield(older, shape->key)) {
            heights.older = older->jolt;
            heights.changed = pni_ground_changes(ground, older->key.version);
        }
        shape->jolt = physics->jolt->shape->heightfield(heights);
    }
    return scale_shape(physics, shape, scale);
}
