// The module's entry, and a world: its room, its threads and its step.
#include "physics3d/jolt_pool.h"

#include <Jolt/Core/Factory.h>
#include <Jolt/Core/JobSystemSingleThreaded.h>
#include <Jolt/Physics/StateRecorderImpl.h>
#include <Jolt/RegisterTypes.h>
#include <utility>

using namespace JPH;

namespace
{

constexpr uint first_body_room = 2048;
constexpr uint first_contact_room = 16384;
constexpr uint pairs_per_contact = 4;  // Bodies whose boxes overlap make a pair, even if they do not touch.
constexpr uint contacts_per_touch = 4; // On a mesh or a compound, one touch is several contacts.
constexpr uint touches_per_body = 4;   // In a pile.
constexpr uint scratch_per_contact = 1024; // Bytes. Only the pages that are used take memory.
constexpr uint least_shared_bodies = 64;   // Fewer are done before another thread has woken.
constexpr uint most_untidy_bodies = 64;
constexpr float penetration_slop = 0.005f; // Jolt's own 2 cm shows on anything small.

bool layers_meet(ObjectLayer a, ObjectLayer b)
{
    return ((a | b) & PNI_JOLT_MOVING) != 0;
}

struct layer_rules final : BroadPhaseLayerInterface, ObjectVsBroadPhaseLayerFilter, ObjectLayerPairFilter {
    uint GetNumBroadPhaseLayers() const override
    {
        return PNI_JOLT_LAYERS;
    }

    BroadPhaseLayer GetBroadPhaseLayer(ObjectLayer layer) const override
    {
        return BroadPhaseLayer(static_cast<BroadPhaseLayer::Type>(layer));
    }

#if defined(JPH_EXTERNAL_PROFILE) || defined(JPH_PROFILE_ENABLED)
    const char* GetBroadPhaseLayerName(BroadPhaseLayer) const override
    {
        return "layer";
    }
#endif

    bool ShouldCollide(ObjectLayer layer, BroadPhaseLayer tree) const override
    {
        return layers_meet(layer, tree.GetValue());
    }

    bool ShouldCollide(ObjectLayer a, ObjectLayer b) const override
    {
        return layers_meet(a, b);
    }
};

const layer_rules rules;

// A body's group is the layers of all its pieces, and its subgroup their masks.
struct layer_filter final : GroupFilter {
    bool CanCollide(const CollisionGroup& a, const CollisionGroup& b) const override
    {
        return (a.GetGroupID() & b.GetSubGroupID()) && (b.GetGroupID() & a.GetSubGroupID());
    }
};

void make_system(pni_jolt_world& world, uint body_room, uint contact_room)
{
    world.contact_room = contact_room;
    world.scratch.emplace(contact_room * scratch_per_contact);
    PhysicsSystem& system = world.system.emplace();
    system.Init(body_room, 1, contact_room * pairs_per_contact, contact_room, rules, rules, rules);
    system.SetContactListener(&world.contacts);
    PhysicsSettings settings;
    settings.mPenetrationSlop = penetration_slop;
    system.SetPhysicsSettings(settings);
}

struct passenger {
    Body* body;
    BodyID id;
    bool simulated;
};

Array<passenger> take_bodies_out(pni_jolt_world& world)
{
    BodyIDVector ids;
    world.system->GetBodies(ids);
    Array<passenger> passengers;
    for (BodyID id : ids) {
        Body* body = world.find(id)->jolt;
        passengers.push_back({body, id, body->IsInBroadPhase()});
        if (body->IsInBroadPhase()) {
            world.bodies().RemoveBody(id);
        }
        world.bodies().UnassignBodyID(id);
    }
    return passengers;
}

void put_bodies_back(pni_jolt_world& world, const Array<passenger>& passengers)
{
    BodyInterface& bodies = world.bodies();
    BodyIDVector simulated;
    for (const passenger& each : passengers) {
        bodies.AssignBodyID(each.body, each.id);
        if (each.simulated) {
            simulated.push_back(each.id);
        }
    }
    int count = static_cast<int>(simulated.size());
    BodyInterface::AddState batch = bodies.AddBodiesPrepare(simulated.data(), count);
    bodies.AddBodiesFinalize(simulated.data(), count, batch, EActivation::DontActivate);
    for (const passenger& each : passengers) {
        // The list by which a step clears this mark has gone with the old system.
        if (each.body->IsCollisionCacheInvalid()) {
            each.body->ValidateContactCacheInternal();
            bodies.InvalidateContactCache(each.id);
        }
    }
}

// Jolt's buffers have fixed sizes, so everything moves to a larger system. The state includes the impulses of
// the last step, without which a pile would sag.
void grow(pni_jolt_world& world, uint body_room, uint contact_room)
{
    StateRecorderImpl state;
    world.system->SaveState(state);
    Constraints constraints = world.system->GetConstraints();
    for (Constraint* constraint : constraints) {
        world.system->RemoveConstraint(constraint);
    }
    Array<passenger> passengers = take_bodies_out(world);

    make_system(world, body_room, contact_room);
    put_bodies_back(world, passengers);
    for (Constraint* constraint : constraints) {
        world.system->AddConstraint(constraint);
    }
    world.system->RestoreState(state);
}

// Ahead of need, since which contacts a full buffer drops is up to the threads.
void make_room_for_contacts(pni_jolt_world& world, size_t wanted)
{
    if (wanted > world.contact_room && world.contact_room < PNI_JOLT_MAX_CONTACTS) {
        uint room = GetNextPowerOf2(static_cast<uint>(min<size_t>(wanted, PNI_JOLT_MAX_CONTACTS)));
        grow(world, world.system->GetMaxBodies(), room);
    }
}

pni_jolt_world* create(int threads)
{
    auto* world = new pni_jolt_world;
    int wanted = threads > 0 ? threads : static_cast<int>(std::thread::hardware_concurrency());
    world->threads = Clamp(wanted, 1, PhysicsUpdateContext::cMaxConcurrency);
    world->alone = std::make_unique<JobSystemSingleThreaded>(cMaxPhysicsJobs);
    world->layer_filter = new layer_filter;
    make_system(*world, first_body_room, first_contact_room);
    return world;
}

void destroy(pni_jolt_world* world)
{
    BodyIDVector ids;
    world->system->GetBodies(ids);
    for (BodyID id : ids) {
        delete world->find(id);
    }
    world->system.reset();
    delete world;
}

void set_gravity(pni_jolt_world* world, pn_vec3 gravity)
{
    if (world->system->GetGravity() == pni_to_jolt(gravity)) {
        return;
    }
    world->system->SetGravity(pni_to_jolt(gravity));
    BodyIDVector ids;
    world->system->GetBodies(ids);
    for (BodyID id : ids) {
        const Body& body = *world->find(id)->jolt;
        if (body.IsDynamic() && body.IsInBroadPhase()) {
            world->bodies().ActivateBody(id);
        }
    }
}

JobSystem* jobs_for(pni_jolt_world& world)
{
    if (world.threads == 1 || world.stirred.size() < least_shared_bodies) {
        return world.alone.get();
    }
    if (!world.pool) {
        world.pool = std::make_unique<pni_jolt_pool>(cMaxPhysicsJobs, cMaxPhysicsBarriers, world.threads - 1);
    }
    return world.pool.get();
}

// Jolt looks for contacts only from bodies that are awake.
void wake_around_disturbed(pni_jolt_world& world)
{
    for (BodyID id : world.disturbed) {
        pni_jolt_body* body = world.find(id);
        if (!body) {
            continue;
        }
        body->disturbed = false;
        body->unsure = true;
        body->awake_step = world.steps;
        world.stirred.push_back(body);
        if (body->jolt->IsInBroadPhase()) {
            world.bodies().ActivateBodiesInAABox(
                body->jolt->GetWorldSpaceBounds(),
                world.system->GetDefaultBroadPhaseLayerFilter(PNI_JOLT_STATIC),
                world.system->GetDefaultLayerFilter(PNI_JOLT_STATIC));
        }
    }
    world.disturbed.clear();
}

template <typename Visit> void for_each_awake(const pni_jolt_world& world, Visit visit)
{
    const BodyID* ids = world.system->GetActiveBodiesUnsafe(EBodyType::RigidBody);
    uint count = world.system->GetNumActiveBodies(EBodyType::RigidBody);
    for (uint i = 0; i < count; i++) {
        visit(*world.find(ids[i]));
    }
}

void note_move(pni_jolt_world& world, pni_jolt_body& body, uint64_t first_step)
{
    if (body.owner && body.moved_step != first_step) {
        body.moved_step = first_step;
        world.moved.push_back(&body);
    }
}

void apply_forces(pni_jolt_world& world)
{
    for (const pni_jolt_body* body : world.pushed) {
        if (body->jolt->IsDynamic() && body->jolt->IsInBroadPhase()) {
            world.bodies().AddForceAndTorque(body->jolt->GetID(), pni_to_jolt(body->force.linear),
                                             pni_to_jolt(body->force.angular));
        }
    }
}

void forget_forces(pni_jolt_world& world)
{
    for (pni_jolt_body* body : world.pushed) {
        body->force = {};
        body->pushed = false;
    }
    world.pushed.clear();
}

// Jolt would remember a pair that found no room as one that does not touch.
void recover_from_overflow(pni_jolt_world& world)
{
    make_room_for_contacts(world, size_t{4} * world.contact_room);
    for (const pni_jolt_body* body : world.stirred) {
        world.bodies().InvalidateContactCache(body->jolt->GetID());
    }
}

struct flight {
    pni_jolt_body* body;
    Mat44 start;
};

// A slower body lies in every trigger on its way at the start of some step.
bool may_skip_triggers(const Body& body, float seconds)
{
    if (body.GetMotionProperties()->GetMotionQuality() != EMotionQuality::LinearCast) {
        return false;
    }
    return body.GetLinearVelocity().LengthSq() * Square(seconds) > Square(body.GetShape()->GetInnerRadius());
}

void cross_triggers(pni_jolt_world& world, Array<flight>& flights)
{
    std::sort(flights.begin(), flights.end(),
              [](const flight& a, const flight& b) { return a.body->jolt->GetID() < b.body->jolt->GetID(); });
    for (const flight& each : flights) {
        world.contacts.cross_triggers(*each.body, each.start);
    }
}

// Returns whether all contacts found room.
bool step_once(pni_jolt_world& world, float seconds, uint64_t first_step)
{
    world.steps++;
    world.stirred.clear();
    wake_around_disturbed(world);
    BodyIDVector triggers;
    Array<flight> flights;
    for_each_awake(world, [&](pni_jolt_body& body) {
        body.awake_step = world.steps;
        world.stirred.push_back(&body);
        if (body.jolt->IsSensor()) {
            triggers.push_back(body.jolt->GetID());
        } else {
            note_move(world, body, first_step);
        }
        if (body.jolt->IsDynamic() && (!body.constraints.empty() || body.least_inertia > 0)) {
            body.steady(seconds);
        }
        if (may_skip_triggers(*body.jolt, seconds)) {
            flights.push_back({&body, body.jolt->GetCenterOfMassTransform()});
        }
    });
    make_room_for_contacts(world, contacts_per_touch *
                                      max(world.contacts.count, touches_per_body * world.stirred.size()));

    EPhysicsUpdateError error = world.system->Update(seconds, 1, &*world.scratch, jobs_for(world));
    world.contacts.conclude(world, world.stirred);
    cross_triggers(world, flights);

    bool complete = error == EPhysicsUpdateError::None;
    if (complete) {
        // A trigger never falls asleep by itself. Asleep, it still meets all that moves.
        world.bodies().DeactivateBodies(triggers.data(), static_cast<int>(triggers.size()));
    } else {
        recover_from_overflow(world);
    }
    for_each_awake(world, [&](pni_jolt_body& body) { note_move(world, body, first_step); });
    return complete;
}

// pni_quaternion_angles, with all three arctangents at once.
pn_vec3 angles_of(QuatArg rotation)
{
    Mat44 axes = Mat44::sRotation(rotation);
    Vec3 x = axes.GetAxisX();
    Vec3 y = axes.GetAxisY();
    Vec3 z = axes.GetAxisZ();
    float level = std::sqrt(z.GetX() * z.GetX() + z.GetZ() * z.GetZ());
    float sine = level > 1e-6f ? z.GetX() / level : 0;
    float cosine = level > 1e-6f ? z.GetZ() / level : 1;
    Vec4 opposite(-z.GetY(), sine, y.GetZ() * sine - y.GetX() * cosine, 0);
    Vec4 adjacent(level, cosine, x.GetX() * cosine - x.GetZ() * sine, 1);
    Vec4 degrees = Vec4::sATan2(opposite, adjacent) * (180 / JPH_PI);
    return pni_from_jolt(Vec3(degrees + Vec4::sZero())); // Never -0.
}

void list_moves(pni_jolt_world& world)
{
    world.moves.clear();
    for (pni_jolt_body* body : world.moved) {
        Quat rotation = body->jolt->GetRotation();
        bool turned = rotation != body->reported;
        body->reported = rotation;
        world.moves.push_back({body->owner, pni_from_jolt(body->jolt->GetPosition()),
                               turned ? angles_of(rotation) : pn_vec3{}, turned});
    }
    world.moved.clear();
}

pni_jolt_outcome step(pni_jolt_world* world, float seconds, int count)
{
    // A step rebuilds the trees too, but only after it has searched them.
    if (count > 0 && std::exchange(world->untidy, 0) > most_untidy_bodies) {
        world->system->OptimizeBroadPhase();
    }
    bool overflowed = false;
    uint64_t first_step = world->steps + 1;
    for (int i = 1; i <= count; i++) {
        apply_forces(*world);
        overflowed |= !step_once(*world, seconds / static_cast<float>(count), first_step);
    }
    forget_forces(*world);
    list_moves(*world);
    return {world->moves.data(), world->moves.size(), overflowed};
}

const pni_jolt_touch* take_touches(pni_jolt_world* world, size_t* count)
{
    world->taken.clear();
    world->taken.swap(world->contacts.touches);
    *count = world->taken.size();
    return world->taken.data();
}

// Once for the process, which never unloads the module.
bool start_jolt()
{
    if (!VerifyJoltVersionID()) {
        return false;
    }
    RegisterDefaultAllocator();
    Factory::sInstance = new Factory;
    RegisterTypes();
    return true;
}

} // namespace

pni_jolt_body* pni_jolt_world::find(BodyID id) const
{
    const Body* body = system->GetBodyLockInterfaceNoLock().TryGetBody(id);
    return body ? &pni_body_of(*body) : nullptr;
}

// Half is kept free, since Jolt sizes the store of its trees by this too, and aborts if that runs out.
bool pni_jolt_world::make_room_for_body()
{
    uint count = system->GetNumBodies();
    if (count >= system->GetMaxBodies() / 2) {
        grow(*this, system->GetMaxBodies() * 4, contact_room);
    }
    return count < PNI_JOLT_MAX_BODIES;
}

extern "C" __attribute__((visibility("default"))) const pni_jolt* pni_jolt_open(const char* version)
{
    static const pni_jolt_worlds worlds = {create, destroy, set_gravity, step, take_touches};
    static const pni_jolt table = {
        &worlds,
        &pni_jolt_shape_table,
        &pni_jolt_body_table,
        &pni_jolt_query_table,
        &pni_jolt_constraint_table,
        &pni_jolt_probe_table,
    };
    static const bool started = start_jolt();
    return started && strcmp(version, PN_VERSION) == 0 ? &table : nullptr;
}
