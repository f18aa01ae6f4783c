target_sources(pinion PRIVATE
    digest.c entity.c events.c field.c field_copy.c field_hint.c field_write.c order.c parallel.c query.c schedule.c
    states.c structs.c structure.c table.c time.c tracking.c type_check.c type_file_read.c type_file_write.c
    witness.c world.c)
