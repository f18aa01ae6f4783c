// The project's log, and where its lines lead. project.h has ed_log.
#pragma once

#include "model/scene.h"

enum {
    ED_MOST_LINES = 10000,  ///< Then the oldest tenth goes.
    ED_LONGEST_LINE = 2000, ///< In bytes. The rest is cut.
};

/// How many lines it has ever had. A line keeps its number among these.
static inline size_t ed_log_total(const ed_project* project)
{
    return project->lines_dropped + project->log.count;
}

/// One line, without its end. `source` may be "".
void ed_log_line(ed_project* project, pn_log_level level, const char* source, const char* text, size_t size);

void ed_log_clear(ed_project* project);

/// For a line that a program has printed, by the wording that the engine and compilers use.
pn_log_level ed_level_of(const char* text);

/// The first `file:line` in the text that names a file of the project, or NULL. The caller frees it.
char* ed_place_in(ed_project* project, const char* text, int* line);

/// The actor that this line of its document's text belongs to, or NULL.
ed_actor* ed_actor_at_line(const ed_scene* scene, int line);
