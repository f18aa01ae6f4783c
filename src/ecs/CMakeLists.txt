target_sources(pinion PRIVATE entity.c field.c field_copy.c query.c schedule.c table.c world.c)
