#include "assets/stray.h"

#include "base/text.h"

bool pni_is_stray(const char* name)
{
    static const char* const suffixes[] = {"~",           ".bak",      ".orig",   ".swp", "Thumbs.db",
                                           "desktop.ini", ".blend",    ".blend1", ".xcf", ".kra",
                                           ".psd",        ".aseprite", ".aup3",   NULL};
    return name[0] == '.' || pni_has_any_suffix(name, suffixes);
}
