target_sources(pinion PRIVATE
    action_map.c actions.c bindings_read.c bindings_write.c choices.c clipboard.c controls.c devices.c input.c
    names.c script.c typing.c)
