#include "model/project.h"

#include "assets/document.h"
#include "base/log.h"
#include "base/system.h"
#include "model/log.h"
#include "model/native_types.h"

typedef struct ed_template_name {
    char* name;
    ed_document* document; ///< NULL while there is no such file.
} template_name;

ed_project* ed_project_open(const char* folder, pn_error* error)
{
    pni_project files = {.root = pni_path_absolute(folder)};
    char* resources = pni_project_resolve(&files, "resources");
    bool is_project = resources && pni_project_stamp(&files, resources).kind == PNI_FILE_FOLDER;
    free(resources);
    if (!is_project) {
        pni_project_free(&files);
        pni_fail_at(error, folder, 0, "there is no resources/ here; `pinion new` makes a project");
        return NULL;
    }
    ed_project* project = pni_alloc(sizeof *project);
    *project = (ed_project){pni_copy_text(files.root), files, .random = pni_fresh_seed()};
    ed_native_types_load(project);
    return project;
}

void ed_project_close(ed_project* project)
{
    while (project->scenes.count > 0) {
        ed_scene_close(project->scenes.items[0]);
    }
    ed_history_free(&project->history);
    for (size_t i = 0; i < project->documents.count; i++) {
        ed_document_free(project->documents.items[i]);
    }
    for (size_t i = 0; i < project->template_names.count; i++) {
        free(project->template_names.items[i]->name);
    }
    for (size_t i = 0; i < project->native_types.count; i++) {
        pni_document_free(&project->native_types.items[i].document);
    }
    free(project->native_types.items);
    ed_log_clear(project);
    pni_map_free(&project->templates_by_name, free);
    pni_map_free(&project->documents_by_path, NULL);
    free(project->template_names.items);
    free(project->log.items);
    free(project->selection.items);
    free(project->scenes.items);
    free(project->documents.items);
    pni_project_free(&project->files);
    free(project->folder);
    free(project);
}

void ed_project_sync(ed_project* project)
{
    for (size_t i = 0; i < project->scenes.count; i++) {
        ed_scene_sync(project->scenes.items[i]);
    }
}

// Templates by name

static ed_document* look_for_template(ed_project* project, const char* name)
{
    char* path = pni_project_find(&project->files, &pni_template_reader.shelf, name);
    ed_document* document = path ? ed_document_open(project, path) : NULL;
    free(path);
    return document;
}

ed_document* ed_template_find(ed_project* project, const char* name)
{
    template_name* known = pni_map_get(&project->templates_by_name, name);
    if (!known) {
        known = pni_alloc(sizeof *known);
        *known = (template_name){pni_copy_text(name), look_for_template(project, name)};
        pni_map_set(&project->templates_by_name, name, known);
        pni_push(project->template_names, known);
    }
    return known->document;
}

void ed_templates_refresh(ed_project* project)
{
    for (size_t i = 0; i < project->template_names.count; i++) {
        template_name* known = project->template_names.items[i];
        ed_document* document = look_for_template(project, known->name);
        project->template_version += document != known->document;
        known->document = document;
    }
}

// The selection

void ed_select_none(ed_project* project)
{
    for (size_t i = 0; i < project->selection.count; i++) {
        project->selection.items[i]->is_selected = false;
    }
    project->selection_version += project->selection.count > 0;
    project->selection.count = 0;
}

void ed_select(ed_actor* actor, bool selected)
{
    if (!actor->entity || actor->is_selected == selected) {
        return;
    }
    ed_project* project = actor->scene->project;
    ed_actors* selection = &project->selection;
    if (selected && selection->count > 0 && selection->items[0]->scene != actor->scene) {
        ed_select_none(project);
    }
    actor->is_selected = selected;
    project->selection_version++;
    if (selected) {
        pni_push(*selection, actor);
    } else {
        ed_selection_prune(project);
    }
}

void ed_select_only(ed_actor* actor)
{
    ed_select_none(actor->entry->document->project);
    ed_select(actor, true);
}

void ed_selection_prune(ed_project* project)
{
    ed_actors* selection = &project->selection;
    size_t kept = 0;
    for (size_t i = 0; i < selection->count; i++) {
        ed_actor* actor = selection->items[i];
        actor->is_selected &= actor->entity != 0;
        if (actor->is_selected) {
            selection->items[kept++] = actor;
        }
    }
    project->selection_version += kept != selection->count;
    selection->count = kept;
}
