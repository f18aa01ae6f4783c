#include "model/filing.h"

#include "base/log.h"
#include "base/numbers.h"
#include "model/listing.h"
#include "model/references.h"
#include "model/scene.h"
#include "scene/stage.h"

#include <errno.h>
#include <stdio.h>

enum {
    MAX_COPIED_DEPTH = 12
};

// Names

bool ed_file_name_check(const char* name, pn_error* error)
{
    if (!name[0] || name[0] == '.' || name[0] == ' ' || name[strlen(name) - 1] == ' ') {
        return pni_fail(error, "a name cannot be empty, start with a dot, or start or end with a space");
    }
    return !strpbrk(name, "/\\:*?\"<>|") || pni_fail(error, "a name cannot have any of / \\ : * ? \" < > |");
}

// It takes `other` over.
static bool is_clear_of(char* other, const char* own, pn_error* error)
{
    bool is_clear =
        !other || (own && strcmp(other, own) == 0) || pni_fail(error, "%.400s has that name already", other);
    free(other);
    return is_clear;
}

bool ed_path_is_vacant(ed_project* project, const char* path, const char* own, pn_error* error)
{
    bool is_vacant = is_clear_of(pni_project_resolve(&project->files, path), own, error);
    for (size_t i = 0; is_vacant && ed_shelf(i); i++) {
        const char* rest = pni_path_on_shelf(ed_shelf(i), path);
        if (rest && pni_shelf_takes(ed_shelf(i), path)) {
            char* name = pni_copy_span(rest, strlen(rest) - strlen(ed_extension_of(rest)));
            is_vacant = is_clear_of(pni_project_find(&project->files, ed_shelf(i), name), own, error);
            free(name);
        }
    }
    return is_vacant;
}

// A script of such a name would take the place of the engine's component.
static bool spares_types(ed_project* project, const char* path, pn_error* error)
{
    const char* rest = pni_path_on_shelf(&pni_script_shelf, path);
    if (!rest || !pni_shelf_takes(&pni_script_shelf, path)) {
        return true;
    }
    char* name = pni_copy_span(rest, strlen(rest) - strlen(ed_extension_of(rest)));
    pn_world* world = ed_world_create(project);
    const pni_kind* kind = pni_kind_load(pni_stage_of(world), name, &(pn_error){0});
    bool spares = !kind || !kind->type || pni_fail(error, "there is a component \"%.200s\" already", name);
    pn_world_destroy(world);
    free(name);
    return spares;
}

// The change that moves a file

typedef struct move {
    ed_project* project;
    char *from, *to;
} move;

static void set_path(ed_document* document, char* path)
{
    free(document->path);
    document->path = path;
}

// One that an earlier file has left at the new path changes places with them.
static void move_documents(const move* self)
{
    ed_project* project = self->project;
    pni_map_free(&project->documents_by_path, NULL);
    for (size_t i = 0; i < project->documents.count; i++) {
        ed_document* document = project->documents.items[i];
        const char* leaving = ed_path_after(self->from, document->path);
        const char* stale = ed_path_after(self->to, document->path);
        if (leaving || stale) {
            set_path(document,
                     pni_format("%s%s", leaving ? self->to : self->from, leaving ? leaving : stale));
            document->is_withdrawn =
                ed_path_after(ED_TRASH, document->path) ||
                pni_project_stamp(&project->files, document->path).kind == PNI_FILE_ABSENT;
        }
        pni_map_set(&project->documents_by_path, document->path, document);
    }
    ed_templates_refresh(project);
}

static bool swap_move(ed_change* change, pn_error* error)
{
    move* self = change->context;
    char* from = pni_project_full_path(&self->project->files, self->from);
    char* to = pni_project_full_path(&self->project->files, self->to);
    bool done = pni_file_stamp(to).kind == PNI_FILE_ABSENT ||
                (pni_same_word(from, to) && pni_same_file(from, to)) ||
                pni_fail_at(error, self->to, 0, "there is such a file already");
    if (done) {
        pni_make_parents(to);
        done = rename(from, to) == 0 ||
               pni_fail_at(error, self->from, 0, "cannot be moved: %s", strerror(errno));
    }
    if (done) {
        move_documents(self);
        *self = (move){self->project, self->to, self->from};
    }
    free(from);
    free(to);
    return done;
}

static void release_move(ed_change* change)
{
    move* self = change->context;
    free(self->from);
    free(self->to);
    free(self);
}

static bool perform_move(ed_project* project, const char* label, const char* from, const char* to,
                         pn_error* error)
{
    move* self = pni_alloc(sizeof *self);
    *self = (move){project, pni_copy_text(from), pni_copy_text(to)};
    ed_begin(project, label);
    bool done = ed_perform(project, (ed_change){swap_move, release_move, .context = self}, error);
    ed_end(project);
    return done;
}

// The change that saves. A step has one at each end, and whichever comes last does it.

typedef struct saving {
    ed_documents documents;
    bool is_due;
} saving;

static bool save_all(const ed_documents* documents, pn_error* error)
{
    for (size_t i = 0; i < documents->count; i++) {
        if (!ed_document_save(documents->items[i], error)) {
            return false;
        }
    }
    return true;
}

static bool swap_saving(ed_change* change, pn_error* error)
{
    saving* self = change->context;
    if (self->is_due && !save_all(&self->documents, error)) {
        return false;
    }
    self->is_due = !self->is_due;
    return true;
}

static void release_saving(ed_change* change)
{
    saving* self = change->context;
    free(self->documents.items);
    free(self);
}

static bool perform_saving(ed_project* project, const ed_documents* documents, bool is_due, pn_error* error)
{
    saving* self = pni_alloc(sizeof *self);
    self->is_due = is_due;
    for (size_t i = 0; i < documents->count; i++) {
        pni_push(self->documents, documents->items[i]);
    }
    return ed_perform(project, (ed_change){swap_saving, release_saving, .context = self}, error);
}

// Moving and deleting

static bool can_leave(const char* path, pn_error* error)
{
    return (path[0] && !pni_same_word(path, "resources")) ||
           pni_fail(error, "a project needs its resources/");
}

static bool can_move(ed_project* project, const char* from, const char* to, pn_error* error)
{
    if (project->history.depth > 0) {
        return pni_fail(error, "another change is under way");
    }
    if (ed_path_after(from, to)) {
        return pni_fail_at(error, from, 0, "it cannot be moved into itself");
    }
    if (ed_document_find(project, from) && !pni_same_word(ed_extension_of(from), ed_extension_of(to))) {
        return pni_fail_at(error, from, 0, "it must keep its extension");
    }
    return can_leave(from, error) && ed_path_is_vacant(project, to, from, error) &&
           spares_types(project, to, error);
}

// What a game would know the file by.
static char* identity_of(const char* path)
{
    size_t length = strlen(path);
    for (size_t i = 0; ed_shelf(i); i++) {
        if (pni_path_on_shelf(ed_shelf(i), path) && pni_shelf_takes(ed_shelf(i), path)) {
            length = strlen(path) - strlen(ed_extension_of(path)) + 1; // the dot tells it from a folder
        }
    }
    char* name = pni_copy_span(path, length);
    char* folded = pni_fold(name);
    free(name);
    return folded;
}

static bool stay_apart(const pni_names* from, const pni_names* to, pn_error* error)
{
    pni_map taken = {0};
    bool are_apart = true;
    for (size_t i = 0; i < to->count && are_apart; i++) {
        char* identity = identity_of(to->items[i]);
        const char* other = pni_map_get(&taken, identity);
        are_apart = !other || pni_fail(error, "%.200s and %.200s would have one name", other, from->items[i]);
        pni_map_set(&taken, identity, from->items[i]);
        free(identity);
    }
    pni_map_free(&taken, NULL);
    return are_apart;
}

static bool move_with(ed_project* project, const pni_names* from, const pni_names* to,
                      const ed_references* references, pn_error* error)
{
    const char* label = from->count == 1 ? "Rename a file" : "Move files";
    ed_begin(project, label);
    bool done = perform_saving(project, &references->documents, false, error);
    for (size_t i = 0; done && i < from->count; i++) {
        done = perform_move(project, label, from->items[i], to->items[i], error);
    }
    for (size_t i = 0; done && i < references->rewrites.count; i++) {
        ed_entry_set_body(references->rewrites.items[i].entry,
                          pni_copy_text(references->rewrites.items[i].body));
    }
    done = done && perform_saving(project, &references->documents, true, error);
    if (done) {
        ed_end(project);
    } else {
        ed_cancel(project);
    }
    return done;
}

static void log_leftovers(ed_project* project, const pni_names* paths, const ed_references* references)
{
    for (size_t i = 0; i < references->warnings.count; i++) {
        ed_log(project, PN_LOG_WARNING, "%s", references->warnings.items[i]);
    }
    ed_mentions_log(project, paths);
}

static void log_moves(ed_project* project, const pni_names* from, const pni_names* to, size_t saved)
{
    const char* files = saved == 1 ? "file was" : "files were";
    if (from->count == 1) {
        ed_log(project, PN_LOG_NOTE, "%s is now %s; %zu %s updated and saved", from->items[0], to->items[0],
               saved, files);
    } else {
        ed_log(project, PN_LOG_NOTE, "%zu files have been moved; %zu %s updated and saved", from->count,
               saved, files);
    }
}

static bool move_all(ed_project* project, const pni_names* from, const pni_names* to, pn_error* error)
{
    ed_project_notice_files(project);
    bool can_go = stay_apart(from, to, error);
    for (size_t i = 0; can_go && i < from->count; i++) {
        can_go = can_move(project, from->items[i], to->items[i], error);
    }
    if (!can_go) {
        return false;
    }
    ed_references references = ed_references_find(project, from, to);
    bool done = !references.obstacle.message[0];
    if (!done) {
        *error = references.obstacle;
    }
    done = done && save_all(&references.documents, error) && move_with(project, from, to, &references, error);
    if (done) {
        log_moves(project, from, to, references.documents.count);
        log_leftovers(project, from, &references);
    }
    ed_references_free(&references);
    return done;
}

bool ed_file_move(ed_project* project, const char* from, const char* to, pn_error* error)
{
    char* paths[] = {pni_copy_text(from), pni_copy_text(to)}; // a document's own is replaced
    bool done =
        strcmp(from, to) == 0 || move_all(project, &(pni_names){paths, 1}, &(pni_names){paths + 1, 1}, error);
    free(paths[0]);
    free(paths[1]);
    return done;
}

// Copies of those that lie in no other.
static pni_names outermost(const pni_names* paths)
{
    pni_map all = {0};
    for (size_t i = 0; i < paths->count; i++) {
        pni_map_set(&all, paths->items[i], &all);
    }
    pni_names found = {0};
    for (size_t i = 0; i < paths->count; i++) {
        const char* path = paths->items[i];
        const char* slash = strchr(path, '/');
        while (slash && !pni_map_find(&all, path, (size_t)(slash - path))) {
            slash = strchr(slash + 1, '/');
        }
        if (!slash) {
            pni_push(found, pni_copy_text(path));
        }
    }
    pni_map_free(&all, NULL);
    return found;
}

bool ed_files_move(ed_project* project, const pni_names* paths, const char* folder, pn_error* error)
{
    pni_names all = outermost(paths);
    pni_names from = {0};
    pni_names to = {0};
    for (size_t i = 0; i < all.count; i++) {
        char* path = ed_path_in(folder, pni_path_name(all.items[i]));
        if (strcmp(path, all.items[i]) != 0) {
            pni_push(from, pni_copy_text(all.items[i]));
            pni_push(to, pni_copy_text(path));
        }
        free(path);
    }
    bool done = from.count == 0 || move_all(project, &from, &to, error);
    pni_names_free(&to);
    pni_names_free(&from);
    pni_names_free(&all);
    return done;
}

// A path in the trash that nothing has.
static char* trash_path(ed_project* project, const char* path)
{
    char* ignore = pni_project_full_path(&project->files, ED_TRASH "/.gitignore");
    pni_file_write(ignore, "*\n", 2, &(pn_error){0});
    free(ignore);
    return pni_format(ED_TRASH "/%08x/%s", (unsigned)pni_random(&project->random), pni_path_name(path));
}

bool ed_files_delete(ed_project* project, const pni_names* paths, pn_error* error)
{
    ed_project_notice_files(project);
    pni_names doomed = outermost(paths);
    ed_references references = ed_references_find(project, &doomed, NULL);
    const char* label = doomed.count == 1 ? "Delete a file" : "Delete files";
    ed_begin(project, label);
    bool done = true;
    for (size_t i = 0; done && i < doomed.count; i++) {
        char* trash = trash_path(project, doomed.items[i]);
        done =
            can_leave(doomed.items[i], error) && perform_move(project, label, doomed.items[i], trash, error);
        free(trash);
    }
    if (done) {
        ed_end(project);
        log_leftovers(project, &doomed, &references);
    } else {
        ed_cancel(project);
    }
    ed_references_free(&references);
    pni_names_free(&doomed);
    return done;
}

// Bringing in. It is made in the trash, and then moved.

static void make_folder(const char* path)
{
    char* inside = ed_path_in(path, "file");
    pni_make_parents(inside);
    free(inside);
}

static bool copy(const char* from, const char* to, int depth, pn_error* error)
{
    pni_file_kind kind = pni_file_stamp(from).kind;
    if (kind == PNI_FILE_SPECIAL || depth > MAX_COPIED_DEPTH) {
        return pni_fail_at(error, from, 0, "it is no regular file, or lies more than %d folders deep",
                           MAX_COPIED_DEPTH);
    }
    if (kind != PNI_FILE_FOLDER) {
        pni_bytes bytes = {0};
        bool done = pni_file_read(from, 512 * PNI_MEBIBYTE, &bytes, error) &&
                    pni_file_write(to, bytes.data, bytes.size, error);
        free(bytes.data);
        return done;
    }
    make_folder(to);
    pni_names names = pni_folder_list(from);
    bool done = true;
    for (size_t i = 0; done && i < names.count; i++) {
        char* source = ed_path_in(from, names.items[i]);
        char* target = ed_path_in(to, names.items[i]);
        done = names.items[i][0] == '.' || copy(source, target, depth + 1, error);
        free(source);
        free(target);
    }
    pni_names_free(&names);
    return done;
}

// A NULL source stands for an empty folder.
static bool bring_in(ed_project* project, const char* source, const char* path, pn_error* error)
{
    if (!ed_path_is_vacant(project, path, NULL, error)) {
        return false;
    }
    char* trash = trash_path(project, path);
    char* full = pni_project_full_path(&project->files, trash);
    if (!source) {
        make_folder(full);
    }
    bool done = (!source || copy(source, full, 0, error)) &&
                perform_move(project, source ? "Add a file" : "New folder", trash, path, error);
    char* wrapper = ed_folder_of(full);
    pni_folder_remove(wrapper);
    free(wrapper);
    free(full);
    free(trash);
    return done;
}

bool ed_folder_create(ed_project* project, const char* path, pn_error* error)
{
    return bring_in(project, NULL, path, error);
}

// JSON and Lua may be anything, so they go where they are put.
static char* home_of(ed_project* project, const char* name, const char* folder)
{
    char* path = ed_path_in(folder, name);
    bool is_open_ended = pni_has_suffix(name, ".json") || pni_has_suffix(name, ".lua");
    for (size_t i = 0; !is_open_ended && ed_shelf(i); i++) {
        const pni_shelf* shelf = ed_shelf(i);
        bool lies_by_user = pni_path_on_shelf(&pni_reader_of(PN_ASSET_MAP)->shelf, path) ||
                            pni_path_on_shelf(&pni_reader_of(PN_ASSET_MODEL)->shelf, path);
        bool is_texture = shelf == &pni_reader_of(PN_ASSET_IMAGE)->shelf && lies_by_user;
        if (pni_shelf_takes(shelf, name) && !pni_path_on_shelf(shelf, path) && !is_texture) {
            char* spelling = pni_project_resolve(&project->files, shelf->folder);
            free(path);
            path = ed_path_in(spelling ? spelling : shelf->folder, name);
            free(spelling);
        }
    }
    return path;
}

char* ed_file_import(ed_project* project, const char* source, const char* folder, pn_error* error)
{
    size_t length = strlen(source);
    char* whole = pni_copy_span(source, length - (length > 1 && source[length - 1] == '/'));
    char* path = home_of(project, pni_path_name(whole), folder);
    if (!bring_in(project, whole, path, error)) {
        free(path);
        path = NULL;
    }
    free(whole);
    return path;
}
