#include "cli/player/player.h"

const bool pni_is_server_export = true;
