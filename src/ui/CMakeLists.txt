target_sources(pinion PRIVATE
    arrange.c bars.c button.c caption.c control.c dropdown.c focus.c keys.c layout.c look.c paint.c panel.c
    picture.c plugin.c pointer.c scroll.c slider.c spot.c steps.c text_cells.c text_edit.c text_keys.c
    text_model.c text_pointer.c text_view.c theme.c tree.c)
