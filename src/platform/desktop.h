// What the player's desktop holds for any program. None of it may reach the simulation but through a witness.
#pragma once

#include "base/text.h"

/// The languages that the player has asked their system for, best first, such as "pt-BR".
pni_names pni_desktop_languages(void);

/// These two need an open window. The caller frees the text, which is cut at a character within `limit`
/// bytes.
char* pni_desktop_paste(size_t limit);
void pni_desktop_copy(const char* text);
