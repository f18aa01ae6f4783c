// What a TextEdit keeps beside its fields, and what its files share.
#pragma once

#include "input/typing.h"
#include "pinion/text_edit.h"
#include "ui/text_cells.h"
#include "ui/ui.h"

typedef struct pni_editor {
    pni_text_model model;
    bool trails;       ///< See pni_caret.
    char* composition; ///< In place of the selection, while an input method has one under way; or NULL.
    size_t composition_caret;
    bool was_composing; ///< So this tick's keys were for the input method.
    bool has_focus;
    pn_vec2 scroll;
    bool seeks_caret; ///< It scrolls there before the tick ends.
    int64_t moved_at; ///< The tick from which the caret blinks.

    float column; ///< That Up and Down keep to, while they follow each other.
    bool has_column;
    pni_stroke held; ///< The key that repeats.
    int32_t held_for;
    pni_text_range grasped; ///< What the press of a drag selected.

    /// What it shows: its text, dots, or the placeholder. It follows from the rest, and is made on demand.
    struct {
        uint64_t source; ///< A hash of all that it depends on.
        pni_cells cells;
        pni_text_range composed; ///< In graphemes.
        size_t composed_caret;
        bool is_placeholder;
    } shown;
} pni_editor;

// text_edit.c

/// Takes in what has been written to the fields. It is for ticks and calls from the game, never for painting.
pni_editor* pni_editor_of(pn_world* world, pn_text_edit* edit);

/// Call it when the selection has been set, or the text edited.
void pni_editor_moved(const pn_world* world, pni_editor* editor, bool trails);

/// Likewise, and writes the text to its field and raises the change.
void pni_editor_changed(pn_world* world, pn_entity entity, pn_text_edit* edit);

/// Makes the composition that it shows part of its text, and has the input method start afresh.
void pni_editor_end_composition(pn_world* world, pn_entity entity, const pn_text_edit* edit);

static inline pni_caret pni_editor_caret(const pni_editor* editor)
{
    return (pni_caret){pni_text_index(&editor->model, editor->model.caret), editor->trails};
}

static inline size_t pni_editor_offset(const pni_editor* editor, size_t index)
{
    return editor->model.stops.items[PNI_MIN(index, pni_text_length(&editor->model))];
}

// text_keys.c

void pni_editor_type_in(const pni_control* control);
bool pni_editor_command(const pni_control* control, pni_ui_command command);

// text_view.c

const pni_cells* pni_editor_cells(const pni_control* control);

/// The box in which the text shows, in the widget's pixels.
pni_box pni_editor_view(const pni_control* control);
pn_vec2 pni_editor_scroll_range(const pni_control* control);

/// Within its range. A single line that lacks the focus shows its start.
pn_vec2 pni_editor_scroll(const pni_control* control);

/// Scrolls to the caret if it has moved, and tells the input method where it is.
void pni_editor_follow_caret(const pni_control* control);

void pni_editor_paint(const pni_control* control, const pni_brush* brush);

// text_pointer.c

void pni_editor_point(const pni_control* control, const pni_pointing* pointing);
bool pni_editor_drags(const pni_control* control, pni_axis axis, const pni_pointing* pointing);
bool pni_editor_wheel(const pni_control* control, float notches);
