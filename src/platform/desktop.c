#include "platform/desktop.h"

#include <SDL.h>

pni_names pni_desktop_languages(void)
{
    pni_names names = {0};
    SDL_Locale* locales = SDL_GetPreferredLocales();
    for (const SDL_Locale* locale = locales; locale && locale->language; locale++) {
        pni_push(names, locale->country ? pni_format("%s-%s", locale->language, locale->country)
                                        : pni_copy_text(locale->language));
    }
    SDL_free(locales);
    return names;
}

char* pni_desktop_paste(size_t limit)
{
    char* all = SDL_GetClipboardText();
    char* text = pni_copy_span(all, pni_utf8_fit(all, limit));
    SDL_free(all);
    return text;
}

void pni_desktop_copy(const char* text)
{
    SDL_SetClipboardText(text);
}
