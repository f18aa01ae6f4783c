target_sources(pinion PRIVATE svg.c read.c shape.c names.c label.c tree.c)
target_sources(pinion PRIVATE cascade.c style.c paint.c color.c scan.c path.c flatten.c dash.c)
pinion_depend(expat)
