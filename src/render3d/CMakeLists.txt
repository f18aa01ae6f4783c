target_sources(pinion PRIVATE cloud.c effects.c particles3d.c plot.c)
