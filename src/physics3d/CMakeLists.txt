target_sources(pinion PRIVATE
    bodies.c checks.c collider.c colliders.c contacts.c fitting.c module.c nodes.c physics.c poses.c pushes.c
    queries.c rigidbody.c shapes.c)

include(${PROJECT_SOURCE_DIR}/cmake/Jolt.cmake)
pinion_add_jolt_module(jolt_body.cpp jolt_contacts.cpp jolt_query.cpp jolt_shape.cpp jolt_world.cpp)
