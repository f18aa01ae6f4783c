#include "panels/setup/plain.h"

#include <math.h>

void ed_show_fault(ed_editor* editor, const ed_document* document, int line, const char* message)
{
    line = PNI_MAX(line, 1);
    gui_push_id((uint64_t)line);
    if (gui_icon_button(GUI_ICON_EXTERNAL, "Open the file")) {
        ed_editor_ask(editor, (ed_request){ED_OPEN_EXTERNALLY, document->path, line});
    }
    gui_pop_name();
    gui_same_line();
    gui_paragraph(GUI_ERROR, "%s:%d: %s", pni_path_name(document->path), line, message);
}

bool ed_show_if_broken(ed_editor* editor, const ed_document* document)
{
    if (!document->root) {
        ed_show_fault(editor, document, document->error.line, document->error.message);
    }
    return !document->root;
}

static void show_about(ed_editor* editor, const ed_document* document, const pni_value* member,
                       const char* fault)
{
    char* message = pni_format("\"%s\" %s", member->key, fault);
    ed_show_fault(editor, document, member->line, message);
    free(message);
}

bool ed_show_if_no_object(ed_editor* editor, const ed_document* document, const pni_value* section)
{
    bool is_faulty =
        section && section->kind != PNI_OBJECT && !(section->kind == PNI_LIST && section->count == 0);
    if (is_faulty) {
        show_about(editor, document, section, "must be an object");
    }
    return is_faulty;
}

bool ed_show_if_repeated(ed_editor* editor, const ed_document* document, const pni_value* section,
                         const pni_value* member)
{
    bool is_repeated = pni_value_member(section, member->key) != member;
    if (is_repeated) {
        show_about(editor, document, member, "is there twice; rename the one below");
    }
    return is_repeated;
}

bool ed_accept_name(ed_editor* editor, const char* name, bool is_taken)
{
    if (!name || !name[0]) {
        ed_editor_say(editor, "Type a name first");
        return false;
    }
    if (is_taken) {
        ed_editor_say(editor, "The name \"%s\" is taken", name);
    }
    return !is_taken;
}

float ed_name_width(void)
{
    return fminf(gui_points(240), gui_room().size.x / 2);
}

bool ed_new_name_field(const char* name, char** text, const char* button)
{
    gui_next_width(ed_name_width());
    gui_text_field(name, text, name, 0);
    bool is_entered = gui_item_entered();
    gui_same_line();
    return gui_icon_button(GUI_ICON_ADD, button) || is_entered;
}
