target_sources(pinion PRIVATE
    actor.c clone.c digest.c hierarchy.c kind.c matrix.c matrix_rotation.c matrix_sine.c merge.c
    merge_fields.c merge_mark.c merge_match.c merge_order.c merge_place.c nodes.c parts.c plan.c plan_values.c
    plane.c polygon.c quaternion.c save.c save_fields.c save_slots.c scene.c shape.c signals.c spawn.c
    timers.c transform.c transform_loops.c transform_moves.c transform_pass.c transform_space.c turns.c
    units.c)
