// The heap in Jolt alone, with the engine's settings.
extern "C" {
#include "bench.h"
}

// Jolt's other headers need this one first.
#include <Jolt/Jolt.h>

#include <Jolt/Core/JobSystemThreadPool.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/BroadPhase/BroadPhaseLayerInterfaceTable.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/PhysicsSystem.h>

using namespace JPH;

static BodyID add_body(BodyInterface& bodies, const Shape* shape, heap_body body, bool moves)
{
    BodyCreationSettings settings(shape, {body.position.x, body.position.y, body.position.z},
                                  Quat::sIdentity(), moves ? EMotionType::Dynamic : EMotionType::Static,
                                  moves);
    settings.mFriction = 0.5f;
    settings.mLinearDamping = 0;
    settings.mMotionQuality = EMotionQuality::LinearCast;
    settings.mOverrideMassProperties = EOverrideMassProperties::CalculateInertia;
    settings.mMassPropertiesOverride.mMass = 1;
    return bodies.CreateAndAddBody(settings, EActivation::Activate);
}

static BodyIDVector add_heap(BodyInterface& bodies, int size)
{
    RefConst<Shape> cube = new BoxShape(Vec3::sReplicate(0.5f));
    RefConst<Shape> ball = new SphereShape(0.5f);
    BodyIDVector ids;
    for (int i = 0; i < HEAP_WALLS + size; i++) {
        heap_body body = heap_body_at(i, size);
        if (i < HEAP_WALLS) {
            add_body(bodies, new BoxShape(Vec3(body.size.x, body.size.y, body.size.z) / 2, 0), body, false);
        } else {
            ids.push_back(add_body(bodies, body.round ? ball : cube, body, true));
        }
    }
    return ids;
}

// The engine's side has run, and so has started Jolt.
measurement jolt_heap(int size)
{
    BroadPhaseLayerInterfaceTable trees(2, 2);
    trees.MapObjectToBroadPhaseLayer(1, BroadPhaseLayer(1));
    ObjectVsBroadPhaseLayerFilter every_tree;
    ObjectLayerPairFilter every_layer;
    PhysicsSystem system;
    system.Init(16384, 0, 262144, 65536, trees, every_tree, every_layer);
    PhysicsSettings settings;
    settings.mPenetrationSlop = 0.005f;
    system.SetPhysicsSettings(settings);
    BodyIDVector ids = add_heap(system.GetBodyInterface(), size);
    system.OptimizeBroadPhase();

    TempAllocatorImpl scratch(size_t{128} << 20);
    JobSystemThreadPool jobs(cMaxPhysicsJobs, cMaxPhysicsBarriers);
    double start = 0;
    for (int tick = 0; tick < PILE_SETTLING_TICKS + PILE_TIMED_TICKS; tick++) {
        start = tick == PILE_SETTLING_TICKS ? milliseconds_now() : start;
        system.Update(1.0f / 60, 1, &scratch, &jobs);
    }
    measurement result = {(milliseconds_now() - start) / double{PILE_TIMED_TICKS}, 0};
    for (BodyID id : ids) {
        result.result += system.GetBodyInterface().GetPosition(id).GetY();
    }
    return result;
}
