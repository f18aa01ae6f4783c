// From the pairs of the broad phase to this tick's touches, and the events that lead to them.
#include "collide/space.h"

#include <string.h>

#define LAST_KEY UINT64_MAX

// One pass of a counting sort.
static void sort_by(const pni_pairs* from, pni_pair* to, bool by_first, uint32_t* places, size_t proxy_count)
{
    memset(places, 0, (proxy_count + 1) * sizeof *places);
    for (size_t i = 0; i < from->count; i++) {
        places[(by_first ? from->items[i].first : from->items[i].second) + 1]++;
    }
    for (size_t i = 1; i < proxy_count; i++) {
        places[i] += places[i - 1];
    }
    for (size_t i = 0; i < from->count; i++) {
        to[places[by_first ? from->items[i].first : from->items[i].second]++] = from->items[i];
    }
}

// The order of the tree depends on when it was built, and so on queries.
static void list_pairs(pni_space* space)
{
    space->pairs.count = 0;
    pni_tree_pairs(&space->tree, PNI_MARK_RESTLESS, PNI_MARK_PRESENT, &space->pairs);
    pni_reserve(space->sorted_pairs, space->pairs.count);
    pni_reserve(space->found, space->proxies.count + 1);
    space->sorted_pairs.count = space->pairs.count;
    sort_by(&space->pairs, space->sorted_pairs.items, false, space->found.items, space->proxies.count);
    sort_by(&space->sorted_pairs, space->pairs.items, true, space->found.items, space->proxies.count);
}

// The first of a pair becomes its touch: the earliest, and then by any rule that leaves no tie.
static int compare_blocks(const void* left, const void* right)
{
    const pni_touch* a = left;
    const pni_touch* b = right;
    if (pni_pair_key(a->pair) != pni_pair_key(b->pair)) {
        return pni_pair_key(a->pair) < pni_pair_key(b->pair) ? -1 : 1;
    }
    const float keys[][2] = {{a->time, b->time},
                             {a->normal.y, b->normal.y},
                             {a->normal.x, b->normal.x},
                             {a->point.x, b->point.x},
                             {a->point.y, b->point.y}};
    for (size_t i = 0; i < PNI_COUNT(keys); i++) {
        if (keys[i][0] != keys[i][1]) {
            return keys[i][0] < keys[i][1] ? -1 : 1;
        }
    }
    return 0;
}

static float girth_of(const pni_proxy* proxy)
{
    return proxy->is_map ? INFINITY : proxy->form->girth;
}

// Slower than this, neither can get past the other within a tick.
static bool may_have_passed(const pni_proxy* a, const pni_proxy* b)
{
    pn_vec2 motion = pn_vec2_subtract(pni_proxy_move(a), pni_proxy_move(b));
    float safe = PNI_MIN(girth_of(a), girth_of(b)) / 2;
    return pn_vec2_dot(motion, motion) > safe * safe;
}

// Solids have met on the way only if that held them back.
static bool examine(const pni_proxy* a, const pni_proxy* b, bool were, pni_touch* touch)
{
    if (!pni_proxies_meet(a, b) || (a->is_map && b->is_map)) {
        return false;
    }
    bool are = pni_proxies_touch(a, b, were, touch);
    bool pushes = !touch->trigger && (a->role == PNI_ROLE_MOVER || b->role == PNI_ROLE_MOVER);
    pni_impact impact;
    pn_vec2 point;
    if (pushes || (are ? were : !may_have_passed(a, b)) || !pni_proxies_cast(a, b, false, &impact, &point)) {
        return are;
    }
    touch->point = point;
    touch->normal = impact.normal;
    touch->time = (float)impact.touch;
    return true;
}

static void keep(pni_space* space, const pni_touch* touch, pn_contact_phase phase)
{
    pni_push(space->events, ((pni_event){*touch, (uint32_t)space->touches.count, phase}));
    if (phase != PN_CONTACT_EXIT) {
        pni_push(space->touches, *touch);
    }
}

// `before` and `block` may be NULL.
static void decide(pni_space* space, pni_pair pair, const pni_touch* before, const pni_touch* block,
                   bool is_near)
{
    const pni_proxy* a = &space->proxies.items[pair.first];
    const pni_proxy* b = &space->proxies.items[pair.second];
    if (before && !a->restless && !b->restless) {
        keep(space, before, PN_CONTACT_STAY);
        return;
    }
    pni_touch touch = {pair, .trigger = a->role == PNI_ROLE_TRIGGER || b->role == PNI_ROLE_TRIGGER};
    bool were = before && before->trigger == touch.trigger;
    touch.normal = were ? before->normal : touch.normal;
    bool are = block || (is_near && examine(a, b, were, &touch));
    if (before && !(were && are)) {
        keep(space, before, PN_CONTACT_EXIT);
    }
    if (are) {
        keep(space, block ? block : &touch, were ? PN_CONTACT_STAY : PN_CONTACT_ENTER);
    }
}

static uint64_t key_at(const pni_touches* touches, size_t index)
{
    return index < touches->count ? pni_pair_key(touches->items[index].pair) : LAST_KEY;
}

// Steps past those with the key, and returns the first of them.
static const pni_touch* take(const pni_touches* touches, size_t* next, uint64_t key)
{
    const pni_touch* first = key_at(touches, *next) == key ? &touches->items[*next] : NULL;
    while (key_at(touches, *next) == key) {
        (*next)++;
    }
    return first && !first->is_void ? first : NULL;
}

// Three lists in the order of their pairs are walked together.
void pni_contacts_find(pni_space* space)
{
    list_pairs(space);
    pni_sort(space->blocks.items, space->blocks.count, sizeof(pni_touch), compare_blocks);
    pni_touches earlier = space->touches;
    space->touches = space->earlier_touches;
    space->earlier_touches = earlier;
    space->touches.count = space->events.count = 0;

    size_t next_pair = 0;
    size_t next_earlier = 0;
    size_t next_block = 0;
    for (;;) {
        uint64_t near =
            next_pair < space->pairs.count ? pni_pair_key(space->pairs.items[next_pair]) : LAST_KEY;
        uint64_t key = PNI_MIN(key_at(&earlier, next_earlier), key_at(&space->blocks, next_block));
        key = PNI_MIN(key, near);
        if (key == LAST_KEY) {
            return;
        }
        next_pair += key == near;
        decide(space, (pni_pair){(uint32_t)(key >> 32), (uint32_t)key}, take(&earlier, &next_earlier, key),
               take(&space->blocks, &next_block, key), key == near);
    }
}
