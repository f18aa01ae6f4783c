target_sources(pinion PRIVATE
    bits.c capture.c cast.c client.c clock.c combat.c compare.c delta.c dress.c entries.c fade.c fields.c
    figures.c hindsight.c inbox.c input_values.c inputs.c intake.c messages.c origins.c ownership.c players.c
    plugin.c prediction.c records.c replicas.c replicated.c schema.c server.c session.c snapshot.c state.c
    survey.c traffic.c units.c values.c)
