target_sources(pinion PRIVATE
    adapter.cpp adapter_body.cpp adapter_joint.cpp adapter_query.cpp contacts.c driver.c hierarchy.c joint.c
    joint_def.c joint_link.c methods.c overlap.c physics.c pose.c pushes.c ranges.c ray.c rigidbody.c shapes.c
    sketch.c terrain.c traits.c)
pinion_depend(box2d)
