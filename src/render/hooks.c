#include "render/hooks.h"

#include "base/memory.h"

typedef struct hook {
    pn_render_pass pass;
    pn_render_fn* draw; // NULL once it has been removed
    void* context;
} hook;

typedef struct hooks {
    PNI_ARRAY(hook) list;
    bool running;
} hooks;

static void free_hooks(pn_world* world, pn_entity entity, void* data)
{
    (void)world, (void)entity;
    free(((hooks*)data)->list.items);
}

static const pn_type hooks_type = {PN_TYPE(hooks, "RenderHooks"), .on_remove = free_hooks};

static hook* find(const hooks* self, hook wanted)
{
    for (size_t i = 0; i < self->list.count; i++) {
        hook* one = &self->list.items[i];
        if (one->pass == wanted.pass && one->draw == wanted.draw && one->context == wanted.context) {
            return one;
        }
    }
    return NULL;
}

// A hook may add and remove hooks, so gaps stay while any is running.
static void close_gaps(hooks* self)
{
    size_t kept = 0;
    for (size_t i = 0; i < self->list.count; i++) {
        if (self->list.items[i].draw || self->running) {
            self->list.items[kept++] = self->list.items[i];
        }
    }
    self->list.count = kept;
}

void pn_render_hook_add(pn_world* world, pn_render_pass pass, pn_render_fn* draw, void* context)
{
    if (!draw || (unsigned)pass > PN_PASS_3D) {
        pn_log(world, PN_LOG_FAULT, "a render hook needs a function and one of the passes");
        return;
    }
    hooks* self = pn_resource_add(world, &hooks_type);
    hook added = {pass, draw, context};
    close_gaps(self);
    if (!find(self, added)) {
        pni_push(self->list, added);
    }
}

void pn_render_hook_remove(pn_world* world, pn_render_pass pass, pn_render_fn* draw, void* context)
{
    hook* found = find(pn_resource_add(world, &hooks_type), (hook){pass, draw, context});
    if (found) {
        found->draw = NULL;
    }
}

bool pni_hooks_run(pn_world* world, pn_render_pass pass, const pn_render_view* view,
                   void (*prepare)(void* context), void* context)
{
    hooks* self = pn_resource(world, &hooks_type);
    if (!self) {
        return false;
    }
    bool any = false;
    self->running = true;
    for (size_t i = 0, count = self->list.count; i < count; i++) {
        hook one = self->list.items[i];
        if (one.draw && one.pass == pass) {
            any = true;
            prepare(context);
            one.draw(world, view, one.context);
        }
    }
    self->running = false;
    return any;
}

bool pni_hooks_exist(const pn_world* world, pn_render_pass pass)
{
    const hooks* self = pn_resource(world, &hooks_type);
    for (size_t i = 0; self && i < self->list.count; i++) {
        if (self->list.items[i].draw && self->list.items[i].pass == pass) {
            return true;
        }
    }
    return false;
}
