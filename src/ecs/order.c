// Puts the systems of a phase in an order that keeps their constraints.
#include "base/text.h"
#include "ecs/storage.h"

typedef enum progress {
    WAITING,
    PLACING,
    PLACED,
} progress;

typedef struct node {
    pni_timed_system entry;
    progress progress;
    const struct node* follower; // while it is being placed, the one that waits for it
} node;

typedef struct sorter {
    pn_world* world;
    PNI_ARRAY(node) nodes; // in the order in which the systems were added
    pni_systems* sorted;
} sorter;

static bool lists(const char* const names[PN_MAX_CONSTRAINTS], const pn_system* system)
{
    for (int i = 0; i < PN_MAX_CONSTRAINTS && names[i]; i++) {
        if (strcmp(names[i], system->name) == 0) {
            return true;
        }
    }
    return false;
}

static bool precedes(const pn_system* first, const pn_system* second)
{
    return lists(first->before, second) || lists(second->after, first);
}

static void suggest_system(pn_world* world, pni_nearest* nearest)
{
    for (pn_phase phase = 0; phase < PNI_PHASE_COUNT; phase++) {
        for (size_t i = 0; pni_world_system(world, phase, i); i++) {
            pni_nearest_offer(nearest, pni_world_system(world, phase, i)->system.name);
        }
    }
}

static void check_constraint(pn_world* world, const pn_system* system, const char* name, bool before)
{
    const char* relation = before ? "before" : "after";
    bool found = false;
    for (pn_phase phase = 0; phase < PNI_PHASE_COUNT; phase++) {
        for (size_t i = 0; pni_world_system(world, phase, i); i++) {
            const char* other = pni_world_system(world, phase, i)->system.name;
            bool is_named = strcmp(other, name) == 0;
            if (is_named && (before ? phase < system->phase : phase > system->phase)) {
                pn_log(world, PN_LOG_ERROR, "system \"%s\" cannot run %s \"%s\", which is in %s phase",
                       system->name, relation, name, before ? "an earlier" : "a later");
            }
            found |= is_named;
        }
    }
    if (!found) {
        pni_nearest nearest = {.wanted = name};
        suggest_system(world, &nearest);
        pn_log(world, PN_LOG_WARNING, "system \"%s\" is to run %s \"%s\", which does not exist%s",
               system->name, relation, name, nearest.hint);
    }
}

static void check_constraints(pn_world* world, const pn_system* system)
{
    for (int i = 0; i < PN_MAX_CONSTRAINTS && system->before[i]; i++) {
        check_constraint(world, system, system->before[i], true);
    }
    for (int i = 0; i < PN_MAX_CONSTRAINTS && system->after[i]; i++) {
        check_constraint(world, system, system->after[i], false);
    }
}

static void report_cycle(pn_world* world, const node* start, const node* follower)
{
    char* chain = pni_format("\"%s\"", start->entry.system.name);
    for (const node* link = follower; link; link = link == start ? NULL : link->follower) {
        char* longer = pni_format("%s before \"%s\"", chain, link->entry.system.name);
        free(chain);
        chain = longer;
    }
    pn_log(world, PN_LOG_ERROR, "the order of systems has a cycle: %s", chain);
    free(chain);
}

// Places what must precede the system, and then the system.
static void place(sorter* self, node* one, const node* follower)
{
    if (one->progress == PLACING) {
        report_cycle(self->world, one, follower);
    }
    if (one->progress != WAITING) {
        return;
    }
    one->progress = PLACING;
    one->follower = follower;
    for (size_t i = 0; i < self->nodes.count; i++) {
        if (precedes(&self->nodes.items[i].entry.system, &one->entry.system)) {
            place(self, &self->nodes.items[i], one);
        }
    }
    one->progress = PLACED;
    pni_push(*self->sorted, one->entry);
}

static bool holds_back(const sorter* self, const node* one)
{
    for (size_t i = 0; i < self->nodes.count; i++) {
        const node* other = &self->nodes.items[i];
        if (other->progress == WAITING && lists(one->entry.system.after, &other->entry.system)) {
            return true;
        }
    }
    return false;
}

// A system waits for those in its `after` to take their turn, rather than pull them forward. So it is always
// the one with the constraint that moves, and the rest keep their order.
static node* next_to_place(const sorter* self)
{
    node* in_cycle = NULL;
    for (size_t i = 0; i < self->nodes.count; i++) {
        node* one = &self->nodes.items[i];
        if (one->progress == WAITING && !holds_back(self, one)) {
            return one;
        }
        in_cycle = !in_cycle && one->progress == WAITING ? one : in_cycle;
    }
    return in_cycle;
}

static int compare_serials(const void* left, const void* right)
{
    size_t a = ((const node*)left)->entry.serial;
    size_t b = ((const node*)right)->entry.serial;
    return (a > b) - (a < b);
}

void pni_systems_order(pn_world* world, pn_phase phase)
{
    sorter self = {.world = world, .sorted = &world->systems[phase]};
    for (size_t i = 0; pni_world_system(world, phase, i); i++) {
        pni_push(self.nodes, (node){.entry = *pni_world_system(world, phase, i)});
        check_constraints(world, &self.nodes.items[i].entry.system);
    }
    pni_sort(self.nodes.items, self.nodes.count, sizeof(node), compare_serials);
    self.sorted->count = 0;
    for (node* next = next_to_place(&self); next; next = next_to_place(&self)) {
        place(&self, next, NULL);
    }
    free(self.nodes.items);
}
