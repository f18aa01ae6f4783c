target_sources(pinion PRIVATE arcade.c velocity.c)
