// Where a terrain's surface is. All the work is done in the grid's space, where a cell is a unit square.
#include "base/memory.h"
#include "geometry/terrain.h"
#include "pinion/actor.h"
#include "scene/matrix.h"

pni_land pni_land_of(pn_world* world, pn_entity entity)
{
    pni_land land = {.terrain = pn_get(world, entity, &pn_terrain_type)};
    if (!land.terrain) {
        pn_log(world, PN_LOG_FAULT, "the actor \"%.64s\" has no Terrain", pn_actor_name(world, entity));
        return land;
    }
    land.ground = pni_ground_of(world, land.terrain);
    if (!land.ground) {
        return land;
    }
    pn_matrix grid = pni_ground_matrix(land.ground, land.terrain->size);
    land.to_world = pn_matrix_multiply(pn_transform_world_matrix(world, pn_actor_of(world, entity)), grid);
    land.flattened = pni_vec3_is_zero(land.to_world.y);
    land.to_world = pni_matrix_inflate(land.to_world);
    if (land.flattened && land.to_world.y.y < 0) {
        land.to_world.y = pn_vec3_scale(land.to_world.y, -1);
    }
    if (!pn_matrix_invert(land.to_world, &land.to_grid)) {
        pn_log(world, PN_LOG_FAULT, "the Terrain of \"%.64s\" has a size or a pose that is not finite",
               pn_actor_name(world, pn_actor_of(world, entity)));
        land.ground = NULL;
    }
    return land;
}

// The plane of one triangle.
typedef struct facet {
    int32_t column, row;
    double corner; ///< The sample at the first corner of its cell.
    double along_x, along_z;
} facet;

static facet facet_at(const pni_land* land, double x, double z)
{
    const pni_ground* ground = land->ground;
    int32_t column = (int32_t)fmin(fmax(x, 0), ground->columns - 2);
    int32_t row = (int32_t)fmin(fmax(z, 0), ground->rows - 2);
    if (land->flattened) {
        return (facet){column, row};
    }
    double first = pni_ground_at(ground, column, row);
    double last = pni_ground_at(ground, column + 1, row + 1);
    if (z - row >= x - column) {
        double third = pni_ground_at(ground, column, row + 1);
        return (facet){column, row, first, last - third, third - first};
    }
    double third = pni_ground_at(ground, column + 1, row);
    return (facet){column, row, first, third - first, last - third};
}

static double level_of(facet plane, double x, double z)
{
    return plane.corner + plane.along_x * (x - plane.column) + plane.along_z * (z - plane.row);
}

static pn_terrain_hit hit_at(const pni_land* land, facet plane, double x, double z)
{
    pn_vec3 normal = {(float)-plane.along_x, 1, (float)-plane.along_z};
    const pn_matrix* inverse = &land->to_grid;
    return (pn_terrain_hit){
        .hit = true,
        .point = pn_matrix_point(land->to_world, (pn_vec3){(float)x, (float)level_of(plane, x, z), (float)z}),
        .normal =
            pn_vec3_normalize((pn_vec3){pn_vec3_dot(inverse->x, normal), pn_vec3_dot(inverse->y, normal),
                                        pn_vec3_dot(inverse->z, normal)}),
    };
}

// One coordinate of a ray, at a distance along it.
typedef struct track {
    double start, rate;
} track;

typedef struct ray {
    track x, y, z;
    double near, far;
} ray;

static double value_at(track line, double distance)
{
    return line.start + line.rate * distance;
}

static void confine(ray* path, track line, double low, double high)
{
    if (line.rate == 0) {
        path->far = line.start >= low && line.start <= high ? path->far : -INFINITY;
        return;
    }
    double first = (low - line.start) / line.rate;
    double second = (high - line.start) / line.rate;
    path->near = fmax(path->near, fmin(first, second));
    path->far = fmin(path->far, fmax(first, second));
}

// The distance, beyond `after`, at which it next is a whole number.
static double next_whole(track line, double after)
{
    if (line.rate == 0) {
        return INFINITY;
    }
    const double rounding = 1e-6;
    double value = value_at(line, after);
    double whole = line.rate > 0 ? floor(value + rounding) + 1 : ceil(value - rounding) - 1;
    return (whole - line.start) / line.rate;
}

// Triangles end where x, z or their difference is whole. In between, the ray's height over the surface is
// linear. Each stretch starts from where the last one ended, so no ray slips through an edge.
static pn_terrain_hit march(const pni_land* land, ray path)
{
    track diagonal = {path.x.start - path.z.start, path.x.rate - path.z.rate};
    double above = NAN;
    for (double from = path.near; from < path.far;) {
        double to =
            fmin(fmin(next_whole(path.x, from), next_whole(path.z, from)), next_whole(diagonal, from));
        to = to > from ? fmin(to, path.far) : path.far;
        facet plane = facet_at(land, value_at(path.x, (from + to) / 2), value_at(path.z, (from + to) / 2));
        if (isnan(above)) {
            above = value_at(path.y, from) - level_of(plane, value_at(path.x, from), value_at(path.z, from));
        }
        double next = value_at(path.y, to) - level_of(plane, value_at(path.x, to), value_at(path.z, to));
        if (above * next <= 0) {
            double distance = above == 0 ? from : from + (to - from) * above / (above - next);
            pn_terrain_hit hit = hit_at(land, plane, value_at(path.x, distance), value_at(path.z, distance));
            hit.distance = (float)distance;
            return hit;
        }
        above = next;
        from = to;
    }
    return (pn_terrain_hit){0};
}

static pn_terrain_hit cast(const pni_land* land, pn_vec3 origin, pn_vec3 direction, double near, double far)
{
    pn_vec3 start = pn_matrix_point(land->to_grid, origin);
    pn_vec3 rate = pn_matrix_vector(land->to_grid, direction);
    if (!isfinite(pni_vec3_length(start) + pni_vec3_length(rate)) || pni_vec3_is_zero(rate) || isnan(far)) {
        return (pn_terrain_hit){0};
    }
    const pni_ground* ground = land->ground;
    const double rim = 1e-3; // so that rounding does not lose the very edge
    ray path = {{start.x, rate.x}, {start.y, rate.y}, {start.z, rate.z}, near, far};
    confine(&path, path.x, -rim, ground->columns - 1 + rim);
    confine(&path, path.z, -rim, ground->rows - 1 + rim);
    confine(&path, path.y, PNI_MIN(ground->lowest, 0) - 1, PNI_MAX(ground->highest, 0) + 1);
    return march(land, path);
}

pn_terrain_hit pn_terrain_raycast(pn_world* world, pn_entity entity, pn_vec3 origin, pn_vec3 direction,
                                  float distance)
{
    pni_land land = pni_land_of(world, entity);
    return land.ground ? cast(&land, origin, pn_vec3_normalize(direction), 0, distance) : (pn_terrain_hit){0};
}

// Beside the terrain it is no hit, but has the point and the normal of the edge.
static pn_terrain_hit surface_at(pn_world* world, pn_entity entity, float x, float z)
{
    pni_land land = pni_land_of(world, entity);
    if (!land.ground) {
        return (pn_terrain_hit){.normal = {0, 1, 0}};
    }
    pn_vec3 point = {x, land.to_world.origin.y, z};
    pn_terrain_hit hit = cast(&land, point, (pn_vec3){0, -1, 0}, -INFINITY, INFINITY);
    if (!hit.hit) {
        pn_vec3 place = pn_matrix_point(land.to_grid, point);
        double column = fmin(fmax(place.x, 0), land.ground->columns - 1);
        double row = fmin(fmax(place.z, 0), land.ground->rows - 1);
        hit = hit_at(&land, facet_at(&land, column, row), column, row);
        hit.hit = false;
    }
    return hit;
}

float pn_terrain_height(pn_world* world, pn_entity entity, float x, float z)
{
    return surface_at(world, entity, x, z).point.y;
}

pn_vec3 pn_terrain_normal(pn_world* world, pn_entity entity, float x, float z)
{
    return surface_at(world, entity, x, z).normal;
}

bool pn_terrain_contains(pn_world* world, pn_entity entity, float x, float z)
{
    return surface_at(world, entity, x, z).hit;
}
