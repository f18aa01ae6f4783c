// OpenAL's file writer stands in for speakers: a device like any other, which a thread of its own feeds.
// It is chosen once in a process, so each case that uses it has a program of its own.
#pragma once

#include "audio/clips.h"

/// Returns the path of the file that they will write. The caller frees it.
static inline char* use_file_as_speakers(const fixture* self)
{
    char* recording = pni_format("%s/heard.wav", self->folder);
    char* settings = pni_format("drivers = wave\nsample-type = float32\n[wave]\nfile = %s\n", recording);
    char* settings_path = pni_format("%s/alsoft.conf", self->folder);
    fixture_write(self, "alsoft.conf", settings);
    setenv("ALSOFT_CONF", settings_path, 1);
    unsetenv("ALSOFT_DRIVERS");
    free(settings);
    free(settings_path);
    return recording;
}

/// 0 while the file is empty.
static inline float last_level(const char* recording)
{
    FILE* file = fopen(recording, "rb");
    assert_non_null(file);
    float last = 0;
    bool read = fseek(file, -(long)sizeof last, SEEK_END) == 0 && fread(&last, sizeof last, 1, file) == 1;
    fclose(file);
    return read ? last : 0;
}
