// What `pinion create script` shares with the editor.
#pragma once

/// Why the name will not do, or NULL.
const char* pni_script_name_objection(const char* name);

/// The caller frees it.
char* pni_script_starter(const char* name);
