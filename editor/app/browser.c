#include "app/browser.h"

#include "assets/project.h"
#include "base/disk.h"
#include "base/file.h"
#include "base/system.h"
#include "gui/gui.h"

#include <string.h>

bool ed_is_project(const char* folder)
{
    pni_project files = {.root = pni_copy_text(folder)};
    char* resources = pni_project_resolve(&files, "resources");
    bool is_project = resources && pni_project_stamp(&files, resources).kind == PNI_FILE_FOLDER;
    free(resources);
    pni_project_free(&files);
    return is_project;
}

char* ed_browser_path(const ed_browser* browser, const char* name)
{
    const char* folder = browser->folder;
    bool starts_at_home = folder[0] == '~' && (!folder[1] || folder[1] == '/');
    char* home = starts_at_home ? pni_user_folder(PNI_USER_HOME, &(pn_error){0}) : NULL;
    char* expanded = pni_format("%s%s", home ? home : "", folder + (home != NULL));
    char* path = pni_path_absolute(expanded);
    size_t length = strlen(path);
    while (length > 0 && path[length - 1] == '/') {
        length--;
    }
    bool is_root = length < pni_path_root_length(path);
    char* joined = pni_format("%.*s%s%s", (int)length, path, name[0] || is_root ? "/" : "", name);
    free(path);
    free(expanded);
    free(home);
    return joined;
}

static void list_folders(ed_browser* browser)
{
    char* folder = ed_browser_path(browser, "");
    pni_names names = pni_folder_list(folder);
    pni_names_free(&browser->folders);
    browser->are_projects.count = 0;
    for (size_t i = 0; i < names.count; i++) {
        char* path = ed_browser_path(browser, names.items[i]);
        if (names.items[i][0] != '.' && pni_file_stamp(path).kind == PNI_FILE_FOLDER) {
            pni_push(browser->folders, pni_copy_text(names.items[i]));
            pni_push(browser->are_projects, ed_is_project(path));
        }
        free(path);
    }
    pni_names_free(&names);
    free(folder);
}

void ed_browser_go(ed_browser* browser, const char* folder)
{
    char* copy = pni_copy_text(folder);
    free(browser->folder);
    browser->folder = copy;
    list_folders(browser);
}

void ed_browser_free(ed_browser* browser)
{
    free(browser->folder);
    pni_names_free(&browser->folders);
    free(browser->are_projects.items);
}

static void go_up(ed_browser* browser)
{
    char* path = ed_browser_path(browser, "");
    char* slash = strrchr(path, '/');
    slash[slash < path + pni_path_root_length(path)] = '\0';
    ed_browser_go(browser, path);
    free(path);
}

static void draw_folders(ed_browser* browser)
{
    char* entered = NULL;
    gui_range range = gui_list_begin(browser->folders.count, gui_row_height());
    for (size_t i = range.first; i < range.end; i++) {
        bool is_project = browser->are_projects.items[i];
        gui_row_def row = {browser->folders.items[i], is_project ? GUI_ICON_PAD : GUI_ICON_FOLDER,
                           is_project ? "project" : NULL, .icon_ink = is_project ? GUI_ACCENT : GUI_DIM};
        // The second click of a double one would land in the next folder.
        if (gui_row(&row).pressed && !gui_read_input().left.double_clicked) {
            entered = ed_browser_path(browser, row.label);
        }
    }
    gui_list_end();
    if (entered) {
        ed_browser_go(browser, entered);
        gui_scroll_to((pn_rect){{0, -1e6F}, {1, 1}});
    }
    free(entered);
}

bool ed_browser_draw(ed_browser* browser)
{
    if (gui_icon_button(GUI_ICON_UP, "Up")) {
        go_up(browser);
    }
    gui_same_line();
    if (gui_icon_button(GUI_ICON_HOME, "Home")) {
        ed_browser_go(browser, "~");
    }
    gui_same_line();
    if (gui_text_field("folder", &browser->folder, NULL, 0)) {
        list_folders(browser);
    }
    bool is_entered = gui_item_entered();
    gui_region_begin("folders", (pn_vec2){0, 8 * gui_row_height()}, GUI_SUNKEN);
    draw_folders(browser);
    gui_region_end();
    return is_entered;
}
