target_sources(pinion PRIVATE arcade.c control.c damage.c health.c velocity.c weapon.c)
