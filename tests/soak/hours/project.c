// Plays the project in the current folder, with the C of the examples that have some.
#include "soak/hours/player.h"

#include <string.h>

extern const pn_plugin cubes_plugin, orbit_plugin;

int main(int count, char** arguments)
{
    const char* name = count > 1 ? arguments[1] : "";
    const pn_plugin* own = strcmp(name, "cubes") == 0      ? &cubes_plugin
                           : strcmp(name, "with_lua") == 0 ? &orbit_plugin
                                                           : NULL;
    pn_game_def def = pn_game_defaults();
    def.plugins = own ? (const pn_plugin* const[]){own, NULL} : NULL;
    return play_for_an_hour(&def);
}
