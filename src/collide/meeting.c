// The narrow phase: two proxies, piece against piece.
#include "collide/space.h"

typedef struct meeting {
    const pni_proxy *near, *far; // the pieces of `far` are looked up around `near`, which is never a Tilemap
    bool is_swapped;             // `near` is the second of the caller's two
    bool is_solid;
    float slop;
    bool has_met;
    pn_vec2 point;

    pn_vec2 motion; // of `near`, as `far` sees it
    pni_impact impact;

    bool were_touching;
    pni_gap gap;
    bool is_firm; // the gap's normal is that of a surface, and not of two corners
} meeting;

static meeting meeting_of(const pni_proxy* a, const pni_proxy* b, bool is_solid)
{
    bool swaps = a->is_map || (!b->is_map && a->form->count > b->form->count);
    return (meeting){swaps ? b : a, swaps ? a : b, swaps, is_solid, PNI_MIN(a->slop, b->slop)};
}

static bool is_one_way(const meeting* self, const pni_solid* solid)
{
    return self->is_solid && (solid->one_way || self->near->one_way);
}

// A one-way mover stands on the ground as any other does.
static bool holds(const meeting* self, const pni_solid* solid, pn_vec2 normal)
{
    bool passes_far =
        solid->one_way && self->near->role == PNI_ROLE_MOVER && !pni_faces_up(self->far, normal);
    bool passes_near = self->near->one_way && self->far->role == PNI_ROLE_MOVER &&
                       !pni_faces_up(self->near, pni_opposite(normal));
    return !self->is_solid || !(passes_far || passes_near);
}

static bool cast_at(void* context, const pni_solid* solid)
{
    meeting* self = context;
    const pni_form* form = self->near->form;
    pn_vec2 from = pn_vec2_subtract(self->near->map.origin, self->motion);
    for (size_t i = 0; i < form->count; i++) {
        pni_convex piece = pni_piece_at(&form->pieces[i], from);
        pni_box path = pni_box_sweep(pni_box_move(form->pieces[i].bounds, from), self->motion);
        pni_impact impact;
        if (pni_boxes_overlap(path, solid->bounds) &&
            pni_convex_cast(&piece, &solid->convex, self->motion, self->slop, &impact) &&
            (!self->has_met || impact.time < self->impact.time) && holds(self, solid, impact.normal)) {
            piece.at = pni_along(from, self->motion, impact.touch);
            self->point = pni_convex_contact(&piece, &solid->convex, impact.normal, self->slop);
            self->impact = impact;
            self->has_met = true;
        }
    }
    return true;
}

bool pni_proxies_cast(const pni_proxy* a, const pni_proxy* b, bool solid, pni_impact* impact, pn_vec2* point)
{
    meeting self = meeting_of(a, b, solid);
    self.motion = pn_vec2_subtract(pni_proxy_move(self.near), pni_proxy_move(self.far));
    pni_proxy_visit(self.far, pni_box_sweep(pni_proxy_box(self.near), pni_opposite(self.motion)), cast_at,
                    &self);
    *impact = self.impact;
    impact->normal = self.is_swapped ? pni_opposite(impact->normal) : impact->normal;
    *point = pni_along(self.point, pni_proxy_move(self.far), impact->touch - 1);
    return self.has_met;
}

// Solids touch when they are flush. Other pairs must overlap, or else a row of blocks would be all contacts.
static float widest_gap(const meeting* self)
{
    if (self->is_solid) {
        return (float)(self->were_touching ? PNI_PARTED : PNI_TOUCHING) * self->slop;
    }
    return self->were_touching ? self->slop : -self->slop;
}

static void weigh(meeting* self, const pni_convex* piece, const pni_solid* solid)
{
    pni_gap gap = pni_convex_gap(piece, &solid->convex);
    if (gap.distance > widest_gap(self)) {
        return;
    }
    bool rests = self->is_solid && pni_convex_rests(piece, &solid->convex, &gap, self->slop);
    bool is_firm = rests || gap.distance < -self->slop;
    bool counts =
        is_one_way(self, solid) ? rests && holds(self, solid, gap.normal) : is_firm || self->were_touching;
    bool is_better = is_firm != self->is_firm ? is_firm : gap.distance < self->gap.distance;
    if (counts && (!self->has_met || is_better)) {
        self->point = pni_convex_contact(piece, &solid->convex, gap.normal, self->slop);
        self->gap = gap;
        self->is_firm = is_firm;
        self->has_met = true;
    }
}

// A trigger may cover a whole map, so the first tile that it overlaps will do.
static bool touch_at(void* context, const pni_solid* solid)
{
    meeting* self = context;
    const pni_form* form = self->near->form;
    pni_box reach = pni_box_grow(solid->bounds, PNI_PARTED * self->slop);
    for (size_t i = 0; i < form->count; i++) {
        if (pni_boxes_overlap(pni_box_move(form->pieces[i].bounds, self->near->map.origin), reach)) {
            pni_convex piece = pni_piece_at(&form->pieces[i], self->near->map.origin);
            weigh(self, &piece, solid);
        }
    }
    return self->is_solid || !self->far->is_map || !self->is_firm;
}

bool pni_proxies_touch(const pni_proxy* a, const pni_proxy* b, bool were, pni_touch* touch)
{
    meeting self =
        meeting_of(a, b, !touch->trigger && (a->role == PNI_ROLE_MOVER || b->role == PNI_ROLE_MOVER));
    self.were_touching = were;
    pni_proxy_visit(self.far, pni_box_grow(pni_proxy_box(self.near), PNI_PARTED * self.slop), touch_at,
                    &self);
    touch->point = self.point;
    if (self.is_firm) {
        touch->normal = self.is_swapped ? pni_opposite(self.gap.normal) : self.gap.normal;
    }
    return self.has_met;
}
