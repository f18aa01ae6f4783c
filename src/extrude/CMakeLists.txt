target_sources(pinion PRIVATE box_tree.c extrude.c noding.c patches.c region.c solid.c stroke.c sweep.c)
