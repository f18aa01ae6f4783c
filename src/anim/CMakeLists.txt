target_sources(pinion PRIVATE amount.c plugin.c port.c subject.c sweep.c tweens.c)
