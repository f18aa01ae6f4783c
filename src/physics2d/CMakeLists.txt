target_sources(pinion PRIVATE adapter.cpp driver.c hierarchy.c methods.c physics.c pose.c ray.c rigidbody.c)
pinion_depend(box2d)
