// Documents and their files: opening, saving, and noticing what other programs do.
#include "assets/document.h"
#include "base/beve.h"
#include "base/log.h"
#include "base/numbers.h"
#include "model/project.h"

#include <errno.h>
#include <stdio.h>

static uint64_t hash_of(const pni_bytes* bytes)
{
    return bytes->data ? pni_mix_bytes(0, bytes->data, bytes->size) : 0;
}

static bool blame(const ed_document* document, pn_error* error)
{
    snprintf(error->file, sizeof error->file, "%s", document->path);
    return false;
}

static bool read_file(const ed_document* document, pni_bytes* bytes, pn_error* error)
{
    *bytes = (pni_bytes){0};
    return pni_project_read(&document->project->files, document->path, PNI_DOCUMENT_LIMIT, bytes, error);
}

static ed_entry* parse(ed_document* document, const pni_bytes* bytes, pn_error* error)
{
    pni_document parsed = {0};
    if (!pni_document_parse(bytes, &parsed, error)) {
        blame(document, error);
        return NULL;
    }
    bool is_binary = pni_is_beve(bytes->data, bytes->size);
    pni_bytes text = is_binary ? pni_json_format(&parsed.root) : *bytes;
    pni_document_free(&parsed);
    ed_entry* root = ed_entry_parse(document, text.data, text.size, true, error);
    if (root) {
        document->style = ed_style_of(text.data);
    } else {
        blame(document, error);
    }
    if (is_binary) {
        free(text.data);
    }
    return root;
}

// Takes the file's text. One that has never been edited, or has no text, needs no step for that.
static bool load(ed_document* document, const pni_bytes* bytes, pn_error* error)
{
    ed_project* project = document->project;
    ed_entry* root = parse(document, bytes, error);
    if (!root) {
        return false;
    }
    if (document->has_steps && document->root) {
        ed_begin(project, "Reload");
        ed_change_root(document, root);
        ed_end(project);
    } else {
        project->template_version +=
            document->kind == ED_TEMPLATE && (document->root || document->error.message[0]);
        document->root = root;
        document->version = ++project->history.version;
    }
    document->saved_version = document->version;
    document->disk_hash = hash_of(bytes);
    document->is_binary = pni_is_beve(bytes->data, bytes->size);
    document->is_in_conflict = document->is_withdrawn = false;
    document->error = (pn_error){0};
    return true;
}

static ed_document_kind kind_of(const char* path)
{
    if (pni_has_suffix(path, ".scene") || pni_has_suffix(path, ".bscene")) {
        return ED_SCENE;
    }
    return pni_shelf_takes(&pni_template_reader.shelf, path) ? ED_TEMPLATE : ED_PLAIN;
}

static ed_document* add_document(ed_project* project, const char* path)
{
    ed_document* document = pni_alloc(sizeof *document);
    *document = (ed_document){project, pni_copy_text(path), kind_of(path), ed_style_of("")};
    pni_push(project->documents, document);
    pni_map_set(&project->documents_by_path, path, document);

    document->stamp = pni_project_stamp(&project->files, path);
    pni_bytes bytes = {0};
    pn_error error;
    if (document->kind == ED_PLAIN && document->stamp.kind == PNI_FILE_ABSENT) {
        const char* empty = "{\n  \"version\": 1\n}\n";
        document->root = ed_entry_parse(document, empty, strlen(empty), true, &error);
    } else if (!read_file(document, &bytes, &error) || !load(document, &bytes, &error)) {
        document->error = error;
        ed_log_error(project, &error);
    }
    free(bytes.data);
    return document;
}

ed_document* ed_document_find(const ed_project* project, const char* path)
{
    return pni_map_get(&project->documents_by_path, path);
}

ed_document* ed_document_open(ed_project* project, const char* path)
{
    ed_document* document = ed_document_find(project, path);
    char* spelling = document ? NULL : pni_project_resolve(&project->files, path);
    if (spelling) {
        document = ed_document_find(project, spelling);
    }
    if (!document) {
        document = add_document(project, spelling ? spelling : path);
    }
    free(spelling);
    return document;
}

bool ed_document_replace(ed_document* document, const char* text, size_t size, const char* label,
                         pn_error* error)
{
    pni_bytes bytes = {pni_copy_span(text, size), size};
    ed_entry* root = parse(document, &bytes, error);
    free(bytes.data);
    if (root) {
        ed_begin(document->project, label);
        ed_change_root(document, root);
        ed_finish(document->project);
    }
    return root != NULL;
}

// Saving

// A file that has gone is not in the way.
static bool is_changed_on_disk(const ed_document* document)
{
    pni_bytes bytes;
    bool is_changed = read_file(document, &bytes, &(pn_error){0}) && hash_of(&bytes) != document->disk_hash;
    free(bytes.data);
    return is_changed;
}

static bool write_file(ed_document* document, pn_error* error)
{
    pni_bytes bytes = ed_document_text(document);
    pni_document parsed = {0};
    bool written = pni_document_parse(&bytes, &parsed, error);
    if (written && document->is_binary) {
        free(bytes.data);
        bytes = pni_beve_write(&parsed.root);
    }
    char* path = pni_project_full_path(&document->project->files, document->path);
    written = written && pni_file_replace(path, bytes.data, bytes.size, error);
    if (written) {
        document->disk_hash = hash_of(&bytes);
        document->stamp = pni_file_stamp(path);
        document->saved_version = document->version;
    }
    free(path);
    pni_document_free(&parsed);
    free(bytes.data);
    return written || blame(document, error);
}

bool ed_document_save(ed_document* document, pn_error* error)
{
    if (!ed_document_is_dirty(document)) {
        return true;
    }
    document->is_in_conflict = is_changed_on_disk(document);
    if (document->is_in_conflict) {
        return pni_fail_at(error, document->path, 0,
                           "it has changed on disk too; choose which of the two to keep");
    }
    return write_file(document, error);
}

bool ed_project_is_dirty(const ed_project* project)
{
    for (size_t i = 0; i < project->documents.count; i++) {
        if (ed_document_is_dirty(project->documents.items[i])) {
            return true;
        }
    }
    return false;
}

// Other programs

static void notice(ed_document* document)
{
    bool is_new = pni_project_notice(&document->project->files, document->path, &document->stamp);
    if (!is_new && !pni_stamp_is_recent(document->stamp)) {
        return;
    }
    pni_bytes bytes;
    pn_error error;
    bool is_sound = read_file(document, &bytes, &error);
    if (is_sound && hash_of(&bytes) == document->disk_hash) {
        document->is_in_conflict = false;
        document->error = (pn_error){0};
    } else if (is_sound && ed_document_is_dirty(document)) {
        document->is_in_conflict = true;
    } else if (is_sound) {
        is_sound = load(document, &bytes, &error);
    }
    if (!is_sound && is_new) {
        document->error = error;
        ed_log_error(document->project, &error);
    }
    free(bytes.data);
}

void ed_project_notice_files(ed_project* project)
{
    if (project->history.depth > 0) {
        return;
    }
    for (size_t i = 0; i < project->documents.count; i++) {
        notice(project->documents.items[i]);
    }
    ed_templates_refresh(project);
    ed_project_sync(project);
}

bool ed_document_resolve(ed_document* document, bool takes_file, pn_error* error)
{
    pni_bytes bytes;
    bool is_read = read_file(document, &bytes, error);
    bool is_resolved = !takes_file || (is_read && load(document, &bytes, error));
    if (!takes_file) {
        document->disk_hash = hash_of(&bytes);
        document->saved_version = ++document->project->history.version;
        document->is_in_conflict = false;
    }
    free(bytes.data);
    ed_project_sync(document->project);
    return is_resolved;
}

void ed_document_discard(ed_document* document)
{
    pn_error error;
    if (ed_document_resolve(document, true, &error)) {
        return;
    }
    document->error = error;
    document->stamp = pni_project_stamp(&document->project->files, document->path);
    document->disk_hash = 0;
    document->is_in_conflict = false;
    ed_begin(document->project, "Discard");
    ed_change_root(document, NULL);
    ed_finish(document->project);
}

// New files

typedef struct new_file {
    ed_project* project;
    char* path;
    pni_bytes bytes; ///< Its data is NULL while the file is on disk.
} new_file;

static bool put_file(new_file* file, const char* path, pn_error* error)
{
    if (pni_file_stamp(path).kind != PNI_FILE_ABSENT) {
        return pni_fail_at(error, file->path, 0, "there is such a file already");
    }
    if (!pni_file_replace(path, file->bytes.data, file->bytes.size, error)) {
        return false;
    }
    free(file->bytes.data);
    file->bytes = (pni_bytes){0};
    return true;
}

static bool take_file(new_file* file, const char* path, pn_error* error)
{
    if (pni_file_stamp(path).kind == PNI_FILE_ABSENT) {
        file->bytes.data = pni_copy_text("");
        return true;
    }
    if (!pni_file_read(path, PNI_DOCUMENT_LIMIT, &file->bytes, error)) {
        return false;
    }
    if (remove(path) != 0) {
        free(file->bytes.data);
        file->bytes = (pni_bytes){0};
        return pni_fail_at(error, file->path, 0, "cannot be removed: %s", strerror(errno));
    }
    return true;
}

static bool swap_file(ed_change* change, pn_error* error)
{
    new_file* file = change->context;
    char* path = pni_project_full_path(&file->project->files, file->path);
    bool done = file->bytes.data ? put_file(file, path, error) : take_file(file, path, error);
    free(path);
    ed_document* document = ed_document_find(file->project, file->path);
    if (document) {
        document->is_withdrawn = file->bytes.data != NULL;
    }
    ed_templates_refresh(file->project);
    return done;
}

static void release_file(ed_change* change)
{
    new_file* file = change->context;
    free(file->path);
    free(file->bytes.data);
    free(file);
}

bool ed_file_create(ed_project* project, const char* path, const void* data, size_t size, pn_error* error)
{
    new_file* file = pni_alloc(sizeof *file);
    *file = (new_file){project, pni_copy_text(path), {pni_copy_span(data, size), size}};
    ed_begin(project, "New file");
    bool done = ed_perform(project, (ed_change){swap_file, release_file, .context = file}, error);

    // An earlier file of this name may have left its document.
    ed_document* document = done ? ed_document_find(project, path) : NULL;
    pn_error fault;
    if (document && !ed_document_resolve(document, true, &fault)) {
        ed_log_error(project, &fault);
    }
    ed_finish(project);
    return done;
}
