#include "assets/stray.h"

#include "base/text.h"

bool pni_is_stray(const char* name)
{
    static const char* const suffixes[] = {"~",           ".bak",      ".orig",   ".swp", "Thumbs.db",
                                           "desktop.ini", ".blend",    ".blend1", ".xcf", ".kra",
                                           ".psd",        ".aseprite", ".aup3",   NULL};
    const char* const* suffix = suffixes;
    while (*suffix && !pni_has_suffix(name, *suffix)) {
        suffix++;
    }
    return name[0] == '.' || *suffix;
}
