target_sources(pinion PRIVATE actor.c kind.c scene.c spawn.c transform.c turns.c)
