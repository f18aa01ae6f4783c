#include "cli/describe/compile_commands.h"

#include "base/json.h"
#include "cli/describe/refresh.h"

static pni_value command_for(const char* folder, const char* source, const char* headers, pni_arena* arena)
{
    const char* const words[] = {"cc", "-c", "-Wall", "-I", headers, source};
    pni_values arguments = {0}, command = {0};
    for (size_t i = 0; i < PNI_COUNT(words); i++) {
        pni_push(arguments, pni_value_text(words[i]));
    }
    pni_values_put(&command, "directory", pni_value_text(folder));
    pni_values_put(&command, "file", pni_value_text(source));
    pni_values_put(&command, "arguments", pni_values_finish(&arguments, PNI_LIST, arena));
    return pni_values_finish(&command, PNI_OBJECT, arena);
}

bool pni_compile_commands_write(const pni_names* sources, const char* headers, pn_error* error)
{
    char* folder = pni_path_known_part(".", &(size_t){0});
    pni_arena arena = {0};
    pni_names paths = {0};
    pni_values commands = {0};
    for (size_t i = 0; i < sources->count; i++) {
        pni_push(paths, pni_format("system/%s.c", sources->items[i]));
        pni_push(commands, command_for(folder, paths.items[i], headers, &arena));
    }
    pni_value list = pni_values_finish(&commands, PNI_LIST, &arena);
    pni_bytes text = pni_json_format(&list);
    bool is_written = pni_file_refresh(".pinion/compile_commands.json", text.data, error);
    free(text.data);
    pni_names_free(&paths);
    pni_arena_free(&arena);
    free(folder);
    return is_written;
}
