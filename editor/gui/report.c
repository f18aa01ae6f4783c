// With PINION_EDIT_REPORT set to a path, that file always tells where the widgets of the last frame are. Its
// first line is "PASS FRAME CALM", and each other "X Y WIDTH HEIGHT /NAME/NAME". A pass is one look for
// events, and CALM is 1 once all that came have taken effect.
#include "base/disk.h"
#include "base/file.h"
#include "gui/private.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

static pni_buffer lines;
static pni_buffer scope;
static PNI_ARRAY(size_t) scope_lengths;

static const char* report_path(void)
{
    static bool is_known;
    static const char* path;
    if (!is_known) {
        path = getenv("PINION_EDIT_REPORT");
        is_known = true;
    }
    return path;
}

bool gui_report_is_on(void)
{
    return report_path() != NULL;
}

// Without the icons at its start, whose bytes begin with EE or EF, and on one line.
static void add_name(pni_buffer* to, const char* name)
{
    while ((name[0] == '\xee' || name[0] == '\xef') && name[1] && name[2] && name[3] == ' ') {
        name += 4;
    }
    pni_push(*to, '/');
    for (; *name; name++) {
        pni_push(*to, *name == '\n' ? ' ' : *name);
    }
}

void gui_report_push(const char* name)
{
    pni_push(scope_lengths, scope.count);
    if (name && gui_report_is_on()) {
        add_name(&scope, name);
    }
}

void gui_report_pop(void)
{
    scope.count = scope_lengths.items[--scope_lengths.count];
}

void gui_report_add(const char* name, pn_rect rect)
{
    if (gui_report_is_on()) {
        pni_buffer_print(&lines, "%d %d %d %d %.*s", (int)rect.position.x, (int)rect.position.y,
                         (int)rect.size.x, (int)rect.size.y, (int)scope.count,
                         scope.count ? scope.items : "");
        add_name(&lines, name);
        pni_push(lines, '\n');
    }
}

void gui_report_clear(void)
{
    lines.count = 0;
}

void gui_report_write(uint64_t frame, bool is_calm)
{
    static uint64_t pass;
    if (!gui_report_is_on()) {
        return;
    }
    char* text = pni_format("%" PRIu64 " %" PRIu64 " %d\n%.*s", ++pass, frame, is_calm, (int)lines.count,
                            lines.count ? lines.items : "");
    char* draft = pni_format("%s.new", report_path());
    if (pni_file_write(draft, text, strlen(text), &(pn_error){0})) {
        pni_disk_rename(draft, report_path());
    }
    free(draft);
    free(text);
}
