target_sources(pinion PRIVATE bone.c instance.c methods.c model.c placements.c shapes.c)
