// A template must not come to contain itself, since no game could then make an instance of it.
#pragma once

#include "model/project.h"

/// Whether the template with this name is the document, or brings it by way of others. `why` then names the
/// way.
bool ed_template_brings(const char* name, ed_document* document, pn_error* why);

/// The same for each template that the entry, or one below it, names.
bool ed_entry_brings(const ed_entry* entry, ed_document* document, pn_error* why);
