#include "model/listing.h"

#include "assets/assets.h"

// A link may lead back to a folder above it.
enum {
    MAX_DEPTH = 12,
    MAX_FILES = 50000,
};

static void add_folder(const ed_project* project, const char* folder, int depth, ed_listing* listing)
{
    char* full = pni_project_full_path(&project->files, folder);
    pni_names names = pni_folder_list(full);
    ed_listing files = {0};
    for (size_t i = 0; i < names.count && listing->count + files.count < MAX_FILES; i++) {
        const char* name = names.items[i];
        if (name[0] == '.' || (depth == 0 && strcmp(name, "build") == 0)) {
            continue;
        }
        ed_file file = {ed_path_in(folder, name), .depth = depth};
        file.stamp = pni_project_stamp(&project->files, file.path);
        if (file.stamp.kind != PNI_FILE_FOLDER) {
            pni_push(files, file);
            continue;
        }
        pni_push(*listing, file);
        if (depth < MAX_DEPTH) {
            add_folder(project, file.path, depth + 1, listing);
        }
    }
    for (size_t i = 0; i < files.count; i++) {
        pni_push(*listing, files.items[i]);
    }
    free(files.items);
    pni_names_free(&names);
    free(full);
}

ed_listing ed_listing_read(const ed_project* project)
{
    ed_listing listing = {0};
    add_folder(project, "", 0, &listing);
    return listing;
}

bool ed_listing_equal(const ed_listing* a, const ed_listing* b)
{
    bool equal = a->count == b->count;
    for (size_t i = 0; equal && i < a->count; i++) {
        equal = strcmp(a->items[i].path, b->items[i].path) == 0 &&
                pni_stamp_equal(a->items[i].stamp, b->items[i].stamp);
    }
    return equal;
}

void ed_listing_free(ed_listing* listing)
{
    for (size_t i = 0; i < listing->count; i++) {
        free(listing->items[i].path);
    }
    free(listing->items);
    *listing = (ed_listing){0};
}

static bool belongs(const pni_shelf* shelf, const char* path)
{
    return pni_shelf_takes(shelf, path) && (!pni_has_suffix(path, ".json") || pni_path_on_shelf(shelf, path));
}

pni_names ed_shelf_names(ed_project* project, const pni_shelf* shelf)
{
    pni_names names = pni_project_list(&project->files, shelf);
    pni_names_sort(&names);
    ed_listing all = shelf->takes_paths ? ed_listing_read(project) : (ed_listing){0};
    for (size_t i = 0; i < all.count; i++) {
        const ed_file* file = &all.items[i];
        if (file->stamp.kind == PNI_FILE_REGULAR && belongs(shelf, file->path) &&
            !pni_path_on_shelf(shelf, file->path)) {
            pni_push(names, pni_copy_text(file->path));
        }
    }
    ed_listing_free(&all);
    return names;
}

char* ed_folder_of(const char* path)
{
    const char* slash = strrchr(path, '/');
    return pni_copy_span(path, slash ? (size_t)(slash - path) : 0);
}

char* ed_path_in(const char* folder, const char* name)
{
    return pni_format("%s%s%s", folder, folder[0] ? "/" : "", name);
}

const char* ed_extension_of(const char* path)
{
    const char* dot = strrchr(path, '.');
    return dot && !strchr(dot, '/') ? dot : path + strlen(path);
}

const char* ed_path_after(const char* top, const char* path)
{
    size_t length = strlen(top);
    return strncmp(top, path, length) == 0 && (!path[length] || path[length] == '/') ? path + length : NULL;
}

bool ed_file_is_kind(const char* path, pn_asset_kind kind)
{
    return belongs(&pni_reader_of(kind)->shelf, path);
}
