target_sources(pinion PRIVATE actor.c kind.c scene.c matrix.c matrix_rotation.c matrix_sine.c transform.c transform_moves.c transform_pass.c transform_space.c turns.c)
target_sources(pinion PRIVATE clone.c hierarchy.c parts.c plan.c plan_values.c save.c save_fields.c signals.c spawn.c)
target_sources(pinion PRIVATE merge.c merge_fields.c merge_mark.c merge_match.c merge_order.c merge_place.c)
target_sources(pinion PRIVATE digest.c plane.c polygon.c save_slots.c shape.c timers.c)
