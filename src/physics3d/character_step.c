// One tick of one character: from its fields to a mover, and back.
#include "base/series.h"
#include "physics3d/character.h"
#include "scene/matrix.h"

typedef struct walk {
    pn_world* world;
    pn_entity actor;
    pn_character* fields;
    pni_mover mover;
    float seconds;
    pn_vec3 pace; ///< The velocity in the world that it has tried to keep.
} walk;

static pn_vec3 bounded(pn_vec3 vector, float most)
{
    return (pn_vec3){PNI_CLAMP(vector.x, -most, most), PNI_CLAMP(vector.y, -most, most),
                     PNI_CLAMP(vector.z, -most, most)};
}

static pn_vec3 velocity_since(const walk* self, pn_vec3 start)
{
    pn_vec3 travel = pn_vec3_subtract(self->mover.probe.feet, start);
    return bounded(pn_vec3_scale(travel, 1 / self->seconds), PNI_MAX_CHARACTER_SPEED);
}

static void turn_with_ground(const walk* self)
{
    pn_vec3 before = self->fields->ground_rotation;
    pn_vec3 now = pn_transform_world_rotation(self->world, self->fields->ground);
    if (pni_vec3_same(before, now)) {
        return;
    }
    pni_quaternion turn =
        pni_quaternion_of(pni_rotation_combine(now, pni_rotation_remainder(before, (pn_vec3){0})));
    float yaw = pni_angle_near(2 * pni_angle_of(turn.w, turn.y), 0);
    if (isfinite(yaw)) {
        pn_transform_rotate_by(self->world, self->actor, (pn_vec3){0, yaw, 0}, PN_WORLD);
    }
}

// It follows the ground's transform, so it does not matter what has moved that. One that has been moved
// itself, by the game or with its parent, is where it should be.
static void ride(walk* self)
{
    pn_character* fields = self->fields;
    pni_mover* mover = &self->mover;
    pn_vec3 start = mover->probe.feet;
    fields->ground_velocity = (pn_vec3){0};
    mover->ground.point = start;
    if (!fields->grounded || !pni_vec3_same(start, fields->last_position) ||
        !pni_is_present(self->world, fields->ground)) {
        return;
    }
    pn_vec3 point =
        pn_matrix_point(pn_transform_world_matrix(self->world, fields->ground), fields->ground_anchor);
    if (!pni_within3d(point, PNI_MAX_POSITION3D)) {
        return;
    }
    mover->ground.point = point;
    if (!pni_vec3_same(point, fields->ground_point)) {
        mover->probe.carrier = fields->ground;
        pni_mover_carry(mover, pn_vec3_subtract(point, fields->ground_point));
        mover->probe.carrier = 0;
        fields->ground_velocity = velocity_since(self, start);
    }
    turn_with_ground(self);
}

static void stand_up(walk* self, const pni_character* character)
{
    pn_character* fields = self->fields;
    if (fields->current_height < fields->height) {
        float scale = self->mover.probe.height / fields->current_height;
        float wanted = (fields->height - fields->current_height) * scale;
        float room = pni_mover_headroom(&self->mover, wanted);
        fields->current_height = room < wanted ? fields->current_height + room / scale : fields->height;
        pn_vec3 feet = self->mover.probe.feet;
        self->mover.probe = pni_character_probe(character, fields);
        self->mover.probe.feet = feet;
    }
}

// Leaves in the mover the velocity with which it has landed, or flies on.
static void travel(walk* self)
{
    const pn_character* fields = self->fields;
    pni_mover* mover = &self->mover;
    pn_vec3 velocity = pn_vec3_add(fields->air_velocity, fields->move);
    velocity.y = fields->air_velocity.y + (fields->gravity_scale == 0 ? fields->move.y : 0);
    mover->velocity = fields->air_velocity;
    self->pace = pn_vec3_add(velocity, fields->ground_velocity);
    if (mover->grounded && velocity.y <= 0) {
        pni_mover_walk(mover, (pn_vec3){velocity.x * self->seconds, 0, velocity.z * self->seconds});
        return;
    }
    // With the mean velocity of the tick, a jump is as high at any tick rate.
    float gain = pn_physics3d_gravity(self->world).y * fields->gravity_scale * self->seconds;
    velocity.y += gain / 2;
    mover->velocity.y += gain;
    self->pace.y += gain;
    pni_mover_fly(mover, pn_vec3_scale(bounded(velocity, PNI_MAX_CHARACTER_SPEED), self->seconds));
}

static void push_bodies(const walk* self)
{
    const pn_character* fields = self->fields;
    const pni_mover* mover = &self->mover;
    for (const pni_jolt_surface* each = mover->pushes; each < mover->pushes + mover->push_count; each++) {
        pn_vec3 direction = pn_vec3_normalize((pn_vec3){-each->normal.x, 0, -each->normal.z});
        if (!mover->grounded || each->body != mover->ground.body) {
            mover->feel->shove(each, direction, pn_vec3_dot(self->pace, direction),
                               fields->push_strength * self->seconds);
        }
    }
}

static void note_ground(const walk* self)
{
    pn_character* fields = self->fields;
    const pni_jolt_surface* ground = &self->mover.ground;
    pn_matrix space = pn_transform_world_matrix(self->world, ground->actor);
    pn_matrix inverse = PN_IDENTITY;
    pn_matrix_invert(space, &inverse);
    fields->air_velocity = (pn_vec3){0};
    fields->grace_left = fields->jump_grace;
    fields->ground = ground->actor;
    fields->ground_normal = bounded(ground->normal, 1);
    fields->ground_anchor = pn_matrix_point(inverse, ground->point);
    fields->ground_point = pn_matrix_point(space, fields->ground_anchor);
    fields->ground_rotation = pn_transform_world_rotation(self->world, ground->actor);
}

static void note_flight(const walk* self)
{
    pn_character* fields = self->fields;
    fields->air_velocity =
        bounded(pn_vec3_add(self->mover.velocity, fields->ground_velocity), PNI_MAX_CHARACTER_SPEED);
    fields->grace_left = fmaxf(0, fields->grace_left - self->seconds);
    fields->ground = 0;
    fields->ground_normal = fields->ground_point = fields->ground_velocity = (pn_vec3){0};
    fields->ground_anchor = fields->ground_rotation = (pn_vec3){0};
}

// Jolt's solver lets a crate skid about under a far heavier body. Where there are joints, it takes more
// rounds.
static float bearable_mass(const pni_jolt_surface* ground)
{
    return ground->mass * (ground->loose ? 2.0f : 100.0f);
}

// The stand-in does not walk, or it would drag its ground and ram what it meets.
static void update_stand_in(const walk* self, pni_character* character)
{
    const pni_mover* mover = &self->mover;
    pn_vec3 velocity = self->fields->air_velocity;
    if (mover->grounded) {
        velocity = pn_vec3_add(self->fields->ground_velocity, (pn_vec3){0, mover->velocity.y, 0});
    }
    character->bearable_mass = mover->grounded ? bearable_mass(&mover->ground) : 0;
    if (!pni_character_refresh(character)) {
        return;
    }
    // Setting its motion keeps it awake, and its ground too.
    const float least_change = 1e-3f;
    const pni_jolt_bodies* jolt = character->physics->jolt->body;
    if (!pni_within3d(pn_vec3_subtract(velocity, jolt->motion(character->stand_in).linear), least_change)) {
        jolt->set_motion(character->stand_in, (pni_jolt_motion){velocity});
    }
}

void pni_character_step(pni_character* character, float seconds, bool push)
{
    pn_character* fields = pni_character_refresh(character);
    if (!fields) {
        return;
    }
    walk self = {character->physics->world, character->node->actor, fields, .seconds = seconds};
    self.mover = (pni_mover){
        .feel = character->physics->jolt->probe,
        .probe = pni_character_probe(character, fields),
        .step = fields->step_height,
        .steepest = (float)pni_cosine(fields->max_slope),
        .mass = fields->mass,
    };
    pn_vec3 origin = self.mover.probe.feet;
    if (fields->air_velocity.y > 0 || !pni_vec3_same(origin, fields->last_position)) {
        fields->grace_left = 0; // It has been thrown or teleported.
    }
    ride(&self);
    pni_mover_escape(&self.mover);
    stand_up(&self, character);

    pn_vec3 start = self.mover.probe.feet;
    self.mover.grounded = fields->grounded;
    travel(&self);
    fields->velocity = velocity_since(&self, start);
    fields->grounded = self.mover.grounded;
    (fields->grounded ? note_ground : note_flight)(&self);
    if (!pni_vec3_same(self.mover.probe.feet, origin)) {
        pn_transform_translate_to(self.world, self.actor, self.mover.probe.feet, PN_WORLD);
    }
    fields->last_position = pn_transform_world_position(self.world, self.actor);
    update_stand_in(&self, character);
    if (push && character->stand_in) {
        self.mover.feel->arrive(character->stand_in, pn_vec3_subtract(self.mover.probe.feet, start),
                                self.pace);
        push_bodies(&self);
    }
}
