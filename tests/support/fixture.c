#define _XOPEN_SOURCE 700 // NOLINT: for nftw
#include "support/fixture.h"

#include "base/file.h"

#include <fcntl.h>
#include <ftw.h>
#include <locale.h>
#include <malloc.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

static void keep_diagnostic(void* context, pn_log_level level, const char* text)
{
    (void)level;
    fixture* self = context;
    char* longer = pni_format("%s%s\n", self->log, text);
    free(self->log);
    self->log = longer;
}

pn_world_def fixture_world_def(fixture* self)
{
    pn_world_def def = pn_world_defaults();
    def.log = keep_diagnostic;
    def.log_context = self;
    return def;
}

int fixture_set_up(void** state)
{
    fixture* self = pni_alloc(sizeof *self);
    *self = (fixture){.folder = "/tmp/pinion-test-XXXXXX", .log = pni_copy_text("")};
    assert_non_null(mkdtemp(self->folder));
    pn_world_def def = fixture_world_def(self);
    self->world = pn_world_create(&def);
    pn_project_set(self->world, self->folder);
    pn_plugin_add(self->world, &pn_scene_plugin);
    *state = self;
    return 0;
}

static int remove_entry(const char* path, const struct stat* status, int kind, struct FTW* walk)
{
    (void)status, (void)kind, (void)walk;
    return remove(path);
}

int fixture_tear_down(void** state)
{
    fixture* self = *state;
    pn_world_destroy(self->world);
    setlocale(LC_ALL, "C");
    unsetenv("LOCPATH");
    int failed = nftw(self->folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
    free(self->log);
    free(self);
    return failed;
}

void fixture_write_bytes(const fixture* self, const char* path, const void* data, size_t size)
{
    static time_t written = 1000000000;
    char* full_path = pni_format("%s/%s", self->folder, path);
    pn_error error;
    assert_true(pni_file_write(full_path, data, size, &error));
    written++;
    const struct timespec times[2] = {{.tv_sec = written}, {.tv_sec = written}};
    assert_int_equal(utimensat(AT_FDCWD, full_path, times, 0), 0);
    free(full_path);
}

void fixture_write(const fixture* self, const char* path, const char* text)
{
    fixture_write_bytes(self, path, text, strlen(text));
}

char* fixture_read(const fixture* self, const char* path)
{
    char* whole = pni_format("%s/%s", self->folder, path);
    pni_bytes bytes;
    pn_error error;
    if (!pni_file_read(whole, 64 * PNI_MEBIBYTE, &bytes, &error)) {
        fail_msg("%s %s", error.file, error.message);
    }
    free(whole);
    return bytes.data;
}

void assert_file_holds(const fixture* self, const char* path, const char* text)
{
    char* actual = fixture_read(self, path);
    assert_string_equal(actual, text);
    free(actual);
}

void fixture_tick(const fixture* self, int ticks)
{
    for (int i = 0; i < ticks; i++) {
        assert_true(pn_world_tick(self->world));
    }
}

void fixture_use_decimal_comma(void)
{
    setenv("LOCPATH", FIXTURE_LOCALES, 1);
    assert_non_null(setlocale(LC_ALL, "de_DE"));
    assert_string_equal(localeconv()->decimal_point, ",");
}

int count_occurrences(const char* text, const char* part)
{
    int count = 0;
    for (const char* at = strstr(text, part); at; at = strstr(at + 1, part)) {
        count++;
    }
    return count;
}

// NULL unless the test runs under a sanitizer, whose allocator mallinfo2 does not see.
__attribute__((weak)) size_t __sanitizer_get_current_allocated_bytes(void);

size_t heap_bytes(void)
{
    return __sanitizer_get_current_allocated_bytes ? __sanitizer_get_current_allocated_bytes()
                                                   : mallinfo2().uordblks + mallinfo2().hblkhd;
}
