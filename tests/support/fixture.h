// What most tests need: a project folder of their own, and a world whose diagnostics they can read.
#pragma once

#include "pinion/scene.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

typedef struct fixture {
    char folder[256];
    pn_world* world; ///< Has the scene plugin, and `folder` as its project.
    char* log;       ///< Every diagnostic so far, each on a line.
} fixture;

int fixture_set_up(void** state);
int fixture_tear_down(void** state);

/// An entry for a list of cmocka tests. The test finds its fixture in `*state`.
#define FIXTURE_TEST(function) cmocka_unit_test_setup_teardown(function, fixture_set_up, fixture_tear_down)

/// Settings for a further world that logs to the fixture.
pn_world_def fixture_world_def(fixture* self);

/// Writes a file under the project folder. Each write gives the file a later time than the one before.
void fixture_write(const fixture* self, const char* path, const char* text);
void fixture_write_bytes(const fixture* self, const char* path, const void* data, size_t size);

/// The caller frees it.
char* fixture_read(const fixture* self, const char* path);
void assert_file_holds(const fixture* self, const char* path, const char* text);

void fixture_tick(const fixture* self, int ticks);

/// Makes the locale "de_DE" the process's own, and one that its children can find, until the tear-down.
void fixture_use_decimal_comma(void);

/// All that the process has allocated at present, without the heaps of Lua.
size_t heap_bytes(void);

int count_occurrences(const char* text, const char* part);

#define assert_contains(text, part)                              \
    do {                                                         \
        if (count_occurrences(text, part) == 0) {                \
            fail_msg("\"%s\" is missing from:\n%s", part, text); \
        }                                                        \
    } while (0)
