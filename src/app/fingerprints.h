// Telling whether a project's files are what they were when a recording was made.
#pragma once

#include "app/recording.h"

typedef struct pni_fingerprint {
    int64_t size; ///< -1 where there is no file.
    int64_t checksum;
} pni_fingerprint;

/// Also gives the contents, which the caller frees. They are NULL for a file that cannot be read.
pni_fingerprint pni_fingerprint_of(const char* path, pni_bytes* contents);

static inline bool pni_fingerprints_match(pni_fingerprint a, pni_fingerprint b)
{
    return a.size == b.size && a.checksum == b.checksum;
}

/// The paths of the files in resources/ and system/, but for hidden ones and the recording itself.
pni_names pni_project_files(pn_world* world, const char* recording_path);

/// Warns of those that have changed, gone or come. Returns whether there are any.
bool pni_report_changed_files(pn_world* world, const pni_recording* recording, const char* recording_path);
