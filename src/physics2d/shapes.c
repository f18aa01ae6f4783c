// From the fields of a Rigidbody to the shapes that Box2D takes, and what they weigh.
#include "physics2d/physics.h"
#include "scene/polygon.h"

const char* const pni_body_shapes[] = {"box", "circle", "polygon", "chain", NULL};

// Box2D asserts on an area below FLT_EPSILON. The least box has 1e-6.
static const float least_area = 5e-7f;
static const float least_side = 1e-4f;

/// The collider or the trigger.
typedef struct outline {
    const char* name;
    pn_body_shape kind;
    pn_vec2 size;
    float radius;
    pn_vec2 offset;
    pn_list points;
    bool loop;
} outline;

typedef PNI_ARRAY(pn_vec2) points;

typedef struct build {
    PNI_ARRAY(pni_b2_shape) shapes;
    size_t collider_count; ///< The rest are the trigger's.
} build;

static outline collider_of(const pn_rigidbody* self)
{
    return (outline){"collider",   self->collider_type, {self->width, self->height},
                     self->radius, self->offset,        self->points,
                     self->loop};
}

static outline trigger_of(const pn_rigidbody* self)
{
    return (outline){"trigger",
                     self->trigger_type,
                     {self->trigger_width, self->trigger_height},
                     self->trigger_radius,
                     self->trigger_offset,
                     self->trigger_points.count > 0 ? self->trigger_points : self->points,
                     self->loop};
}

static pni_b2_shape box_of(pn_vec2 size)
{
    return (pni_b2_shape){.kind = PNI_B2_BOX, .points = {pn_vec2_scale(size, 0.5f)}};
}

static bool are_apart(pn_vec2 a, pn_vec2 b, float least)
{
    return !pni_within(pn_vec2_subtract(a, b), least);
}

// Drops each point that is too near the one before it, and returns how many are left.
static size_t weld(pn_vec2* corners, size_t count, float least, bool closed)
{
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        if (kept == 0 || are_apart(corners[i], corners[kept - 1], least)) {
            corners[kept++] = corners[i];
        }
    }
    while (closed && kept > 1 && !are_apart(corners[0], corners[kept - 1], least)) {
        kept--;
    }
    return kept;
}

// In floats and in Box2D's order, so that it finds the same.
static float area_of(const pni_b2_shape* polygon)
{
    const pn_vec2* corners = polygon->points;
    float area = 0;
    for (int i = 1; i + 1 < polygon->count; i++) {
        area += 0.5f * pn_vec2_cross(pn_vec2_subtract(corners[i], corners[0]),
                                     pn_vec2_subtract(corners[i + 1], corners[0]));
    }
    return area;
}

// A sliver between larger pieces is not missed.
static const char* add_polygon(build* self, const pn_vec2* corners, size_t count, pn_vec2 offset)
{
    pni_pieces pieces = {0};
    const char* flaw = pni_polygon_split(corners, count, &pieces);
    size_t first = self->shapes.count;
    for (size_t i = 0; i < pieces.count; i++) {
        pni_b2_shape shape = {.kind = PNI_B2_POLYGON};
        for (int j = 0; j < pieces.items[i].count; j++) {
            shape.points[j] = pn_vec2_add(pieces.items[i].corners[j], offset);
        }
        shape.count = (int)weld(shape.points, (size_t)pieces.items[i].count, least_side, true);
        if (area_of(&shape) >= least_area) {
            pni_push(self->shapes, shape);
        }
    }
    free(pieces.items);
    return flaw || self->shapes.count > first ? flaw : "is too small or too thin to simulate";
}

// Each link is solid from both sides. At an open end the chain turns back on itself.
static void add_links(build* self, const pn_vec2* corners, size_t count, bool loop)
{
    for (size_t i = 0; i < (loop ? count : count - 1); i++) {
        pn_vec2 from = corners[i];
        pn_vec2 to = corners[(i + 1) % count];
        pn_vec2 before = loop || i > 0 ? corners[(i + count - 1) % count] : to;
        pn_vec2 after = loop || i + 2 < count ? corners[(i + 2) % count] : from;
        pni_push(self->shapes, ((pni_b2_shape){.kind = PNI_B2_EDGE, .points = {before, from, to, after}}));
        pni_push(self->shapes, ((pni_b2_shape){.kind = PNI_B2_EDGE, .points = {after, to, from, before}}));
    }
}

static const char* add_chain(build* self, const outline* line)
{
    points corners = {0};
    for (size_t i = 0; i < line->points.count; i++) {
        pni_push(corners, pn_vec2_add(((const pn_vec2*)line->points.items)[i], line->offset));
    }
    size_t count = weld(corners.items, corners.count, PNI_B2_SLOP, line->loop);
    if (count >= 2) {
        add_links(self, corners.items, count, line->loop && count > 2);
    }
    free(corners.items);
    return count >= 2 ? NULL : "has fewer than two points that are 5 mm apart";
}

static const char* flaw_of_points(const pn_list* list)
{
    for (size_t i = 0; i < list->count; i++) {
        if (!pni_within(((const pn_vec2*)list->items)[i], PNI_SIZE_LIMIT)) {
            return "has a point that is not within 100 km of the body";
        }
    }
    return list->count > 0 ? NULL : "has no \"points\"";
}

static const char* add_shapes(build* self, const outline* line)
{
    if (line->kind == PN_BODY_POLYGON || line->kind == PN_BODY_CHAIN) {
        const char* flaw = flaw_of_points(&line->points);
        if (flaw || line->kind == PN_BODY_CHAIN) {
            return flaw ? flaw : add_chain(self, line);
        }
        return add_polygon(self, line->points.items, line->points.count, line->offset);
    }
    if (line->kind == PN_BODY_CIRCLE) {
        pni_push(self->shapes, ((pni_b2_shape){PNI_B2_CIRCLE, .points = {line->offset}, line->radius}));
        return NULL;
    }
    if (line->offset.x == 0 && line->offset.y == 0) {
        pni_push(self->shapes, box_of(line->size));
        return NULL;
    }
    pn_vec2 half = pn_vec2_scale(line->size, 0.5f);
    pn_vec2 corners[] = {{-half.x, -half.y}, {half.x, -half.y}, half, {-half.x, half.y}};
    return add_polygon(self, corners, PNI_COUNT(corners), line->offset);
}

// With a null `entity`, a flaw is not reported.
static void add_outline(build* self, outline line, pn_world* world, pn_entity entity)
{
    const char* flaw = add_shapes(self, &line);
    if (flaw && entity) {
        pn_log(world, PN_LOG_FAULT, "the %s %s of the Rigidbody of actor \"%.64s\" %s, so it touches nothing",
               pni_body_shapes[line.kind], line.name, pn_actor_name(world, pn_actor_of(world, entity)), flaw);
    }
}

static build build_of(const pn_rigidbody* rigidbody, pn_world* world, pn_entity entity)
{
    build self = {0};
    if (rigidbody->has_collider) {
        add_outline(&self, collider_of(rigidbody), world, entity);
    }
    self.collider_count = self.shapes.count;
    if (rigidbody->has_trigger) {
        add_outline(&self, trigger_of(rigidbody), world, entity);
    }
    return self;
}

// Where nothing has an area, a box stands in, since a body without mass would not fall.
static pni_bulk bulk_of(const build* self, const pn_rigidbody* rigidbody)
{
    float density = rigidbody->density > 0 ? rigidbody->density : 1;
    pni_b2_mass mass = pni_b2_weigh(self->shapes.items, self->shapes.count, density);
    if (mass.mass == 0) {
        pni_b2_shape box = box_of((pn_vec2){rigidbody->width, rigidbody->height});
        mass = pni_b2_weigh(&box, 1, density);
    }
    return (pni_bulk){mass, rigidbody->density == 0};
}

static float radius_about(const pni_b2_shape* shape, pn_vec2 center)
{
    if (shape->kind == PNI_B2_BOX) {
        return pn_vec2_length(shape->points[0]) + pn_vec2_length(center);
    }
    float radius = 0;
    int count = shape->kind == PNI_B2_EDGE ? 4 : PNI_MAX(shape->count, 1);
    for (int i = 0; i < count; i++) {
        radius = fmaxf(radius, pn_vec2_length(pn_vec2_subtract(shape->points[i], center)));
    }
    return radius + shape->radius;
}

static void add_fixtures(pni_body* body, const pni_b2_shape* shapes, size_t count, pni_b2_fixture_def def)
{
    def.piece = count > 1;
    for (size_t i = 0; i < count; i++) {
        pni_b2_body_add_fixture(body->box2d, &shapes[i], def);
    }
}

// The order in which fixtures are made decides the order of contacts, and so even the phantom counts.
void pni_body_add_shapes(pni_body* body, const pn_rigidbody* rigidbody)
{
    build self = build_of(rigidbody, body->physics->world, body->actor);
    body->bulk = bulk_of(&self, rigidbody);

    for (size_t i = 0; i < self.collider_count; i++) {
        body->radius = fmaxf(body->radius, radius_about(&self.shapes.items[i], body->bulk.mass.center));
    }
    if (self.shapes.count == 0) {
        pni_b2_shape box = box_of((pn_vec2){rigidbody->width, rigidbody->height});
        add_fixtures(body, &box, 1, (pni_b2_fixture_def){.sensor = true, .category = PNI_CATEGORY_PHANTOM});
        return;
    }
    add_fixtures(body, self.shapes.items, self.collider_count,
                 (pni_b2_fixture_def){.friction = rigidbody->friction,
                                      .restitution = rigidbody->bounciness,
                                      .category = PNI_CATEGORY_COLLIDER,
                                      .mask = PNI_CATEGORY_COLLIDER | PNI_CATEGORY_TILE});
    add_fixtures(
        body, self.shapes.items + self.collider_count, self.shapes.count - self.collider_count,
        (pni_b2_fixture_def){.sensor = true, .category = PNI_CATEGORY_TRIGGER, .mask = PNI_CATEGORY_TRIGGER});
    free(self.shapes.items);
}

pni_bulk pni_rigidbody_bulk(const pn_rigidbody* rigidbody)
{
    build self = build_of(rigidbody, NULL, 0);
    pni_bulk bulk = bulk_of(&self, rigidbody);
    free(self.shapes.items);
    return bulk;
}

void pni_rigidbody_check_shapes(pn_world* world, pn_entity entity, const pn_rigidbody* rigidbody)
{
    free(build_of(rigidbody, world, entity).shapes.items);
}
