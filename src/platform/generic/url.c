#include "platform/url.h"

#include "base/log.h"

#include <SDL.h>

bool pni_browse(const char* url, pn_error* error)
{
    return SDL_OpenURL(url) == 0 || pni_fail(error, "cannot open \"%.200s\": %s", url, SDL_GetError());
}
