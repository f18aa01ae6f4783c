// Opening a file in another program.
#include "model/external.h"
#include "panels/assets/assets.h"

void ed_assets_open_externally(ed_editor* editor, ed_assets* self, const char* path, int line)
{
    static const pni_shelf media[] = {{.extensions = {".png", ".jpg", ".jpeg", ".svg"}},
                                      {.extensions = {".wav", ".ogg", ".flac", ".mp3"}},
                                      {.extensions = {".ttf", ".otf", ".glb", ".tmx"}}};
    const char* command = getenv("PINION_EDITOR");
    command = command && command[0] ? command : getenv("VISUAL");
    char* full = pni_project_full_path(&editor->project->files, path);
    for (size_t i = 0; i < PNI_COUNT(media); i++) {
        bool is_text = line > 0 || !pni_shelf_takes(&media[i], path);
        command = is_text && pni_file_stamp(full).kind != PNI_FILE_FOLDER ? command : NULL;
    }
    pni_names words = ed_external_words(command, full, line);
    pn_error error;
    pni_task* program = ed_external_start(&words, &error);
    if (program) {
        pni_push(self->programs, program);
        ed_editor_say(editor, "Opening %s with %s", path, words.items[0]);
    } else {
        ed_editor_alert(editor, &error);
    }
    pni_names_free(&words);
    free(full);
}

void ed_assets_follow_programs(ed_project* project, ed_assets* self)
{
    for (size_t i = self->programs.count; i-- > 0;) {
        const pn_error* error = pni_task_result(self->programs.items[i]);
        if (error && error->message[0]) {
            ed_log(project, PN_LOG_ERROR, "%s; set PINION_EDITOR to the command of your editor",
                   error->message);
        }
        if (error) {
            pni_task_release(self->programs.items[i]);
            self->programs.items[i] = self->programs.items[--self->programs.count];
        }
    }
}
