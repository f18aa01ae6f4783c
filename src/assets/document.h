// A project's JSON and BEVE files. Each decodes to a pni_document whose root is an object.
#pragma once

#include "assets/assets.h"
#include "base/json.h"

extern const pni_reader pni_config_reader;
extern const pni_reader pni_scene_reader;
extern const pni_reader pni_template_reader;

#define PNI_DOCUMENT_LIMIT (256 * PNI_MEBIBYTE)

typedef enum pni_encoding {
    PNI_JSON,
    PNI_BEVE,
} pni_encoding;

/// BEVE for a path that ends in .bscene or .btemplate, in any letter case.
pni_encoding pni_encoding_of(const char* path);

/// Fails if the file is of a newer version than this Pinion reads. The error has no file.
bool pni_document_check_version(const pni_value* root, pn_error* error);

/// Tells JSON from BEVE by the bytes, and refuses a newer version. On failure the error has no file, and
/// there is nothing to free.
bool pni_document_parse(const pni_bytes* bytes, pni_document* document, pn_error* error);

/// Replaces the file safely, in the encoding that its name asks for. It refuses to replace one of a newer
/// version, and to write what could not be read back: a number that is not finite, too deep a nesting, too
/// large a file or, in BEVE, text that is not UTF-8.
bool pni_document_write(const pni_value* root, const char* path, pn_error* error);
bool pni_document_write_as(const pni_value* root, const char* path, pni_encoding encoding, pn_error* error);
