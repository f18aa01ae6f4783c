// What the module's C++ files share. Nothing else includes this.
#pragma once

// Jolt's other headers need this one first.
#include <Jolt/Jolt.h>

#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Collision/GroupFilter.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <memory>
#include <optional>

extern "C" {
#include "physics3d/jolt_constraint.h"
#include "physics3d/jolt_probe.h"
}

extern const pni_jolt_shapes pni_jolt_shape_table;
extern const pni_jolt_bodies pni_jolt_body_table;
extern const pni_jolt_queries pni_jolt_query_table;
extern const pni_jolt_constraints pni_jolt_constraint_table;
extern const pni_jolt_probes pni_jolt_probe_table;

/// Jolt's object layers, each with a tree of its own. A game's layers are those of the pieces.
enum pni_jolt_layer : JPH::ObjectLayer {
    PNI_JOLT_STATIC = 0,
    PNI_JOLT_MOVING = 1 << 0,
    PNI_JOLT_TRIGGER = 1 << 1, ///< With the bit above, a trigger that is not static.
    PNI_JOLT_LAYERS = 4,
};

/// One end of a touch between two bodies.
struct pni_jolt_link {
    pni_jolt_body* other;
    size_t twin; ///< The place of the other end among the other's links.
};

/// The user data of every JPH::Body.
struct pni_jolt_body {
    pni_jolt_world* world = nullptr;
    JPH::Body* jolt = nullptr; ///< It never moves in memory.
    void* owner = nullptr;
    pn_entity actor = 0;

    uint64_t awake_step = 0; ///< The last step that it was awake for from the start.
    uint64_t moved_step = 0; ///< The first step of the last call in which it moved.
    bool unsure = false;     ///< It has touches that Jolt has forgotten.
    bool disturbed = false;  ///< It is in the world's list of that name; and likewise,
    bool pushed = false;
    bool walks = false;
    bool displaced = false;
    pni_jolt_pose true_pose = {}; ///< While it is.
    JPH::Quat reported = JPH::Quat::sIdentity();
    JPH::Vec3 inverse_inertia = JPH::Vec3::sZero(); ///< Of its pieces, about their principal axes.
    float least_inertia = 0;                        ///< That the load on its constraints calls for.
    JPH::Array<pni_jolt_link> links;
    JPH::Array<pni_jolt_body*> ignored;
    JPH::Array<pni_jolt_constraint*> constraints;

    pni_jolt_traits traits = {};
    JPH::Array<pni_jolt_piece> pieces;
    pni_jolt_motion force = {};
    pni_jolt_motion kept_motion = {}; ///< While it is not simulated.

    // Of one that walks: the step after which it last arrived, and the velocity that it tried to keep.
    uint64_t arrived_step = 0;
    pn_vec3 pace = {};

    /// The piece that a contact or a hit is on. The body must have one.
    const pni_jolt_piece& piece_at(const JPH::SubShapeID& part) const;

    /// Whether its family, or `set_ignoring`, keeps it from meeting the other.
    bool ignores(const pni_jolt_body& other) const;

    /// Before each step, for a body that has constraints or a least inertia.
    void steady(float seconds);

    // For when it has been moved, has changed, or leaves the simulation.
    void wake_joined() const;
    void refit_constraints() const;
    void sever_constraints() const;
};

/// Keeps the bodies' links, from what Jolt's threads report.
class pni_jolt_contacts final : public JPH::ContactListener
{
public:
    JPH::Array<pni_jolt_touch> touches; ///< That have not been taken.
    size_t count = 0;                   ///< Of the pairs that touch.

    // Since the last step, some body has left the simulation; and one has joined it after that.
    bool some_left = false;
    bool some_returned = false;

    /// After a step. `stirred` are the bodies that were awake for it, or were disturbed before it.
    void conclude(pni_jolt_world& world, const JPH::Array<pni_jolt_body*>& stirred);
    void end_all(pni_jolt_body& body);

    /// Begins touches with the triggers that lie between `start`, a transform of its centre of mass, and
    /// where it is. Those that it has left behind end when its touches are next looked for.
    void cross_triggers(pni_jolt_body& body, JPH::Mat44Arg start);

    /// Begins and ends the touches of a body that walks, by where it is now.
    void feel_around(pni_jolt_body& body);

    JPH::ValidateResult OnContactValidate(const JPH::Body& first, const JPH::Body& second, JPH::RVec3Arg base,
                                          const JPH::CollideShapeResult& result) override;
    void OnContactAdded(const JPH::Body& first, const JPH::Body& second, const JPH::ContactManifold& manifold,
                        JPH::ContactSettings& settings) override;
    void OnContactPersisted(const JPH::Body& first, const JPH::Body& second,
                            const JPH::ContactManifold& manifold, JPH::ContactSettings& settings) override;
    void OnContactRemoved(const JPH::SubShapeIDPair& pair) override;

private:
    struct meeting {
        JPH::SubShapeIDPair pair;
        pni_jolt_touch touch;
    };

    void begin(pni_jolt_body& first, pni_jolt_body& second, const pni_jolt_touch& touch);
    void end(pni_jolt_body& body, size_t link);
    void end_if_apart(pni_jolt_body& body, size_t link);

    std::mutex mutex;
    JPH::Array<meeting> met;
    JPH::Array<JPH::SubShapeIDPair> parted;
};

struct pni_jolt_world {
    /// Made again, at the same address, when it needs more room. Bodies keep their ids and addresses, and
    /// constraints are carried over.
    std::optional<JPH::PhysicsSystem> system;
    std::optional<JPH::TempAllocatorImplWithMallocFallback> scratch;
    uint32_t contact_room = 0;

    int threads = 1;
    std::unique_ptr<JPH::JobSystem> alone, pool;

    pni_jolt_contacts contacts;
    JPH::Ref<JPH::GroupFilter> layer_filter;
    uint64_t steps = 0;
    uint32_t untidy = 0; ///< Bodies added since Jolt last rebuilt its trees.

    JPH::BodyIDVector disturbed; ///< Static bodies that have come, moved or changed since the last step.
    JPH::Array<pni_jolt_body*> pushed, stirred, moved;
    JPH::Array<pni_jolt_move> moves;
    JPH::Array<pni_jolt_touch> taken;

    JPH::BodyInterface& bodies()
    {
        return system->GetBodyInterfaceNoLock();
    }

    /// NULL if it has been destroyed.
    pni_jolt_body* find(JPH::BodyID id) const;

    /// False at PNI_JOLT_MAX_BODIES.
    bool make_room_for_body();
};

inline pni_jolt_body& pni_body_of(const JPH::Body& body)
{
    return *reinterpret_cast<pni_jolt_body*>(body.GetUserData());
}

inline bool pni_pieces_meet(const pni_jolt_piece& a, const pni_jolt_piece& b)
{
    return (a.layer & b.mask) && (b.layer & a.mask);
}

// jolt_seams.cpp

/// Whether a contact of these two could be with a seam.
bool pni_may_meet_at_seam(const pni_jolt_body& first, const pni_jolt_body& second);

/// Whether it is. Any of Jolt's threads may ask.
bool pni_meet_at_seam(const pni_jolt_body& first, const pni_jolt_body& second, JPH::RVec3Arg base,
                      JPH::CollideShapeResult contact);

inline const JPH::Shape* pni_to_jolt(const pni_jolt_shape* shape)
{
    return reinterpret_cast<const JPH::Shape*>(shape);
}

inline JPH::Vec3 pni_to_jolt(pn_vec3 vector)
{
    return {vector.x, vector.y, vector.z};
}

inline JPH::Quat pni_to_jolt(pni_quaternion rotation)
{
    return JPH::Quat(rotation.x, rotation.y, rotation.z, rotation.w).Normalized();
}

inline pn_vec3 pni_from_jolt(JPH::Vec3Arg vector)
{
    return {vector.GetX(), vector.GetY(), vector.GetZ()};
}

inline pni_quaternion pni_from_jolt(JPH::QuatArg rotation)
{
    return {rotation.GetX(), rotation.GetY(), rotation.GetZ(), rotation.GetW()};
}
