#include "ecs/witness.h"
#include "ecs/world.h"
#include "input/typing.h"
#include "platform/desktop.h"

typedef struct clipboard {
    char* text; // as the game last read or set it
    bool shared;
} clipboard;

static void free_clipboard(pn_world* world, pn_entity entity, void* data)
{
    (void)world, (void)entity;
    free(((clipboard*)data)->text);
}

const pn_type pni_clipboard_type = {PN_TYPE(clipboard, "Clipboard"), .on_remove = free_clipboard};

static clipboard* clipboard_of(const pn_world* world)
{
    return pni_plugin_resource(world, &pni_clipboard_type, "pn_input_plugin");
}

void pni_clipboard_share(pn_world* world)
{
    clipboard_of(world)->shared = true;
}

static bool reaches_desktop(const pn_world* world)
{
    return clipboard_of(world)->shared && !pni_witness_rehearses(world);
}

static const char* known_text(const clipboard* self)
{
    return self->text ? self->text : "";
}

static void remember(clipboard* self, const char* text)
{
    char* copy = pni_copy_span(text, pni_utf8_fit(text, PN_MAX_CLIPBOARD));
    free(self->text);
    self->text = copy;
}

// The witness gets the text with its zero, or nothing if it is as it was. So a game that looks in every tick
// does not fill its recording.
const char* pn_clipboard_get(pn_world* world)
{
    clipboard* self = clipboard_of(world);
    pni_buffer news = {0};
    char* live = reaches_desktop(world) ? pni_desktop_paste(PN_MAX_CLIPBOARD) : NULL;
    if (live && strcmp(live, known_text(self)) != 0) {
        pni_buffer_add(&news, live, strlen(live) + 1);
    }
    free(live);
    pni_witness_text(world, PNI_FACT_CLIPBOARD, &news);
    pni_bytes text = pni_buffer_finish(&news);
    if (text.size > 0) {
        remember(self, text.data);
    }
    free(text.data);
    return known_text(self);
}

void pn_clipboard_set(pn_world* world, const char* text)
{
    clipboard* self = clipboard_of(world);
    text = text ? text : "";
    if (strnlen(text, PN_MAX_CLIPBOARD + 1) > PN_MAX_CLIPBOARD) {
        pn_log(world, PN_LOG_WARNING, "the clipboard takes %d bytes, so the text is cut there",
               PN_MAX_CLIPBOARD);
    }
    remember(self, text);
    if (reaches_desktop(world)) {
        pni_desktop_copy(self->text);
    }
}
