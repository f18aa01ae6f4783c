// Where the panels are: a tree of splits, whose leaves are groups of tabs. It needs no window.
#pragma once

#include "base/text.h"
#include "base/value.h"

typedef struct ed_dock {
    struct ed_dock* halves[2]; ///< NULL in a group.
    bool is_stacked;           ///< The first half is above the second, and else to its left.
    float share;               ///< The first half's, from 0 to 1.

    pni_names tabs; ///< Only a root may be a group without any.
    size_t front;
} ed_dock;

typedef enum ed_side {
    ED_AMONG,
    ED_LEFT,
    ED_RIGHT,
    ED_ABOVE,
    ED_BELOW,
} ed_side;

ed_dock* ed_dock_default(void);
void ed_dock_free(ed_dock* root);

/// The group that has the tab, or NULL.
ed_dock* ed_dock_find(ed_dock* root, const char* tab);
bool ed_dock_is_in_front(ed_dock* root, const char* tab);

// After each of these the root is where it was, but any other node may have gone.

/// Moves or adds the tab, in front. ED_AMONG puts it before the tab that is now at `index` in the group, or
/// last. Any other side splits `target`, which may be a split too.
void ed_dock_put(ed_dock* root, const char* tab, ed_dock* target, ed_side side, size_t index);

void ed_dock_close(ed_dock* root, const char* tab);

/// Brings it to the front. One that is closed joins a neighbour that it has by default, or else gets a side
/// of the window.
void ed_dock_show(ed_dock* root, const char* tab);

pni_value ed_dock_write(const ed_dock* root, pni_arena* arena);

/// Takes any value. Tabs that are not known or come twice are dropped, and if that leaves none it gives the
/// default.
ed_dock* ed_dock_read(const pni_value* value);
