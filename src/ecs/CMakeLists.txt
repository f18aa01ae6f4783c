target_sources(pinion PRIVATE digest.c entity.c events.c field.c field_copy.c order.c parallel.c query.c schedule.c
    states.c structs.c time.c structure.c table.c tracking.c type_check.c witness.c world.c)
target_sources(pinion PRIVATE type_file_read.c type_file_write.c)
