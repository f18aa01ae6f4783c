target_sources(pinion PRIVATE
    bodies.c character.c character_body.c character_step.c checks.c collider.c colliders.c contacts.c
    fitting.c joint.c joint_def.c joint_link.c module.c mover.c nodes.c physics.c poses.c pushes.c queries.c
    rigidbody.c shapes.c sketch.c)

include(${PROJECT_SOURCE_DIR}/cmake/Jolt.cmake)
pinion_add_jolt_module(
    jolt_body.cpp jolt_constraint.cpp jolt_contacts.cpp jolt_probe.cpp jolt_query.cpp jolt_seams.cpp
    jolt_shape.cpp jolt_world.cpp)
