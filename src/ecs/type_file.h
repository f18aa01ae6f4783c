// Field tables as JSON, so that the editor can show a game's C components without running its code.
#pragma once

#include "base/json.h"
#include "pinion/world.h"

/// Where `pinion build` leaves them, from the project's folder.
#define PNI_TYPE_FILE ".pinion/components.json"

enum {
    PNI_TYPE_FILE_VERSION = 1,
    PNI_PLAIN_ITEM_COUNT = 6,
};

/// A list's element is an index: into these, and past them into the file's types.
extern const pn_type* const pni_plain_items[PNI_PLAIN_ITEM_COUNT];

/// These components, and the elements of their lists. The caller frees the text.
pni_bytes pni_type_file_write(const pn_type* const* components, size_t count);

/// Its types have no hooks and no methods.
typedef struct pni_type_file {
    pn_type* types; ///< The components come first.
    size_t count, component_count;
    pni_document document; ///< Holds all the rest. Release it with pni_document_free.
} pni_type_file;

/// Trusts nothing: what it accepts is safe to register and to load. On failure the error has no file, and
/// there is nothing to free.
bool pni_type_file_read(const char* text, size_t size, pni_type_file* file, pn_error* error);
