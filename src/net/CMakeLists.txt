target_sources(pinion PRIVATE bits.c values.c fields.c schema.c state.c capture.c delta.c)
target_sources(pinion PRIVATE plugin.c session.c players.c messages.c cast.c inputs.c units.c)
target_sources(pinion PRIVATE server.c records.c survey.c snapshot.c hindsight.c)
target_sources(pinion PRIVATE client.c clock.c replicas.c origins.c dress.c prediction.c)
