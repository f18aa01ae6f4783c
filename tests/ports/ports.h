// What base/ promises on every system.
#pragma once

#include "base/disk.h"

#include <string.h>

#define check(condition) note_check(condition, #condition, __FILE__, __LINE__)

bool note_check(bool holds, const char* condition, const char* file, int line);

/// Frees `actual`.
bool is_text(char* actual, const char* expected);

/// These work in the current folder, which is empty.
void check_files(void);
void check_processes(void);

/// Does what check_processes has started this program for. Returns its status.
int play_role(char** arguments);

/// Must come first, since some systems start the program again for it.
void check_isolation(void);
