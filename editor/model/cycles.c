#include "model/cycles.h"

#include "base/log.h"

enum {
    /// No game follows a longer chain, and the stack could not.
    MOST_LINKS = 64
};

typedef struct search {
    ed_document* goal;
    pni_map seen;
    int links;
    pni_names way; ///< From the goal back.
} search;

static bool actor_leads_there(search* self, const pni_value* actor);

static bool name_leads_there(search* self, const char* name)
{
    ed_document* document = ed_template_find(self->goal->project, name);
    bool leads = document == self->goal;
    if (!leads && document && self->links < MOST_LINKS && !pni_map_get(&self->seen, document->path)) {
        pni_map_set(&self->seen, document->path, document);
        self->links++;
        leads = actor_leads_there(self, ed_document_value(document));
        self->links--;
    }
    if (leads) {
        pni_push(self->way, pni_copy_text(name));
    }
    return leads;
}

static bool any_leads_there(search* self, const pni_value* actors)
{
    bool leads = false;
    for (size_t i = 0; actors && actors->kind >= PNI_LIST && i < actors->count && !leads; i++) {
        leads = actor_leads_there(self, &actors->items[i]);
    }
    return leads;
}

static bool actor_leads_there(search* self, const pni_value* actor)
{
    const pni_value* name = pni_value_member(actor, "template");
    return (name && name->kind == PNI_STRING && name_leads_there(self, name->string)) ||
           any_leads_there(self, pni_value_member(actor, "children")) ||
           any_leads_there(self, pni_value_member(actor, "overrides"));
}

static bool conclude(search* self, pn_error* why)
{
    bool leads = self->way.count > 0;
    if (leads) {
        pni_buffer way = {0};
        for (size_t i = self->way.count; i-- > 0;) {
            pni_buffer_print(&way, " -> %.64s", self->way.items[i]);
        }
        char* text = pni_buffer_finish(&way).data;
        pni_fail(why, "a template cannot contain itself: %.64s%s", self->way.items[0], text);
        free(text);
    }
    pni_names_free(&self->way);
    pni_map_free(&self->seen, NULL);
    return leads;
}

bool ed_template_brings(const char* name, ed_document* document, pn_error* why)
{
    search self = {document};
    if (document->kind == ED_TEMPLATE) {
        name_leads_there(&self, name);
    }
    return conclude(&self, why);
}

bool ed_entry_brings(const ed_entry* entry, ed_document* document, pn_error* why)
{
    search self = {document};
    for (const ed_entry* each = entry; each && document->kind == ED_TEMPLATE && self.way.count == 0;
         each = ed_entry_after(entry, each)) {
        pni_document members = ed_entry_read(each);
        actor_leads_there(&self, &members.root);
        pni_document_free(&members);
    }
    return conclude(&self, why);
}
