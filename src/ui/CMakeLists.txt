target_sources(pinion PRIVATE
    arrange.c control.c focus.c keys.c layout.c look.c paint.c plugin.c pointer.c scroll.c spot.c theme.c tree.c)
target_sources(pinion PRIVATE bars.c button.c caption.c dropdown.c panel.c picture.c slider.c)
