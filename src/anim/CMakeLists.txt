target_sources(pinion PRIVATE
    amount.c animation.c clip.c playhead.c plugin.c port.c rig.c sample.c subject.c sweep.c tween_component.c
    tweens.c)
