target_sources(pinion PRIVATE actor.c kind.c scene.c spawn.c matrix.c matrix_rotation.c transform.c transform_moves.c transform_space.c turns.c)
