target_sources(pinion PRIVATE
    arrange.c control.c focus.c keys.c layout.c look.c paint.c plugin.c pointer.c scroll.c spot.c steps.c theme.c tree.c)
target_sources(pinion PRIVATE bars.c button.c caption.c dropdown.c panel.c picture.c slider.c)
target_sources(pinion PRIVATE text_cells.c text_edit.c text_keys.c text_model.c text_pointer.c text_view.c)
