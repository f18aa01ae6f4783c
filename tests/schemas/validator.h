// The schemas, as a validator that is none of ours reads them. Its start is slow, so it gets many files at
// once.
#pragma once

#include "base/json.h"
#include "base/text.h"
#include "cli/describe/schemas.h"
#include "pinion/script.h"
#include "support/fixture.h"

#include <stdio.h>
#include <string.h>

#define META_SCHEMA "http://json-schema.org/draft-07/schema#"

/// Start it as {.files = fixture}.
typedef struct batch {
    const fixture* files;
    pni_values schemas, instances; ///< Each has its number as its key.
    pni_names labels;
    PNI_ARRAY(bool) expected;
    pni_arena arena;
} batch;

static inline const char* batch_keep(batch* self, char* text)
{
    const char* kept = pni_arena_text(&self->arena, text, strlen(text));
    free(text);
    return kept;
}

static inline pni_value batch_parse(batch* self, const char* text)
{
    pni_document document;
    pn_error error;
    if (!pni_json_parse(text, strlen(text), &document, &error)) {
        fail_msg("%s in:\n%s", error.message, text);
    }
    pni_value value = pni_value_copy(&document.root, &self->arena);
    pni_document_free(&document);
    return value;
}

/// `schema` is a path in the fixture's folder, or a URL that the validator knows by heart.
static inline void batch_expect(batch* self, bool is_valid, const char* schema, pni_value instance,
                                const char* label)
{
    const char* key = batch_keep(self, pni_format("%zu", self->labels.count));
    pni_values_put(&self->schemas, key,
                   batch_parse(self, batch_keep(self, pni_format("{\"$ref\": \"%s\"}", schema))));
    pni_values_put(&self->instances, key, instance);
    pni_push(self->labels, pni_copy_text(label));
    pni_push(self->expected, is_valid);
}

static inline void batch_write(batch* self, const char* path, const char* around, pni_values* members)
{
    pni_value object = pni_values_finish(members, PNI_OBJECT, &self->arena);
    const char* text = batch_keep(self, pni_json_write(&object));
    fixture_write(self->files, path,
                  batch_keep(self, pni_format("%s%s%s", around, text, around[0] ? "}" : "")));
}

/// Fails unless each instance is judged as expected, and frees the batch.
static inline void batch_judge(batch* self)
{
    batch_write(self, "schema.json", "{\"$schema\": \"" META_SCHEMA "\", \"properties\": ", &self->schemas);
    batch_write(self, "instances.json", "", &self->instances);
    const char* command = batch_keep(
        self,
        pni_format("cd '%s' && " VALIDATOR " --base-uri \"file://$PWD/\" --instance instances.json"
                   " --error-format '<{error.path[0]}> {error.message:.200}\n' schema.json 2>faults.txt",
                   self->files->folder));
    int status = system(command); // NOLINT(cert-env33-c)
    const char* faults = batch_keep(self, fixture_read(self->files, "faults.txt"));
    if (strstr(faults, "Traceback") || (status != 0 && faults[0] != '<')) {
        fail_msg("%s", faults);
    }
    int wrong = 0;
    for (size_t i = 0; i < self->labels.count; i++) {
        const char* fault = strstr(faults, batch_keep(self, pni_format("<%zu> ", i)));
        if (!fault != self->expected.items[i]) {
            fprintf(stderr, "%s\n    %.*s\n", self->labels.items[i],
                    fault ? (int)strcspn(fault, "\n") : INT16_MAX,
                    fault ? fault : "The schema lets it through.");
            wrong++;
        }
    }
    assert_int_equal(wrong, 0);
    pni_names_free(&self->labels);
    free(self->expected.items);
    pni_arena_free(&self->arena);
}

/// Writes the schemas of the world's project into that folder of the fixture's.
static inline void write_schemas(const fixture* files, pn_world* world, const char* folder)
{
    for (const pni_embedded* source = pni_json_schema_sources; source->name; source++) {
        char* path = pni_format("%s%s", folder, strrchr(source->name, '/'));
        pni_bytes text = pni_json_schema_make(world, source);
        fixture_write(files, path, text.data);
        free(text.data);
        free(path);
    }
}
