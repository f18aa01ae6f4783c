target_sources(pinion PRIVATE entity.c field.c query.c schedule.c table.c world.c)
