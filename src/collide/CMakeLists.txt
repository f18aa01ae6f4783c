target_sources(pinion PRIVATE
    alone.c collider.c contacts.c convex.c escape.c events.c footing.c form.c index.c layers.c meeting.c
    paths.c plugin.c queries.c sketch.c solver.c space.c tree.c walker.c)
