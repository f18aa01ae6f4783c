target_sources(pinion PRIVATE
    cascade.c color.c dash.c flatten.c label.c names.c paint.c path.c read.c scan.c shape.c style.c svg.c
    tree.c)
pinion_depend(expat)
