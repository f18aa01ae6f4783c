// The schemas are sound and documented, and take every file of the games in this repository.
#include "assets/assets.h"
#include "schemas/validator.h"

#include <fnmatch.h>

static pni_value read_json(batch* self, const char* folder, const char* name)
{
    pni_bytes bytes;
    pn_error error;
    assert_true(
        pni_file_read(batch_keep(self, pni_format("%s/%s", folder, name)), PNI_MEBIBYTE, &bytes, &error));
    return batch_parse(self, batch_keep(self, bytes.data));
}

// As in VS Code, a pattern matches the end of a path, and "**/" may stand for nothing.
static bool matches(batch* self, const char* pattern, const char* path)
{
    const char* stars = strstr(pattern, "**/");
    int before = (int)(stars ? stars - pattern : 0);
    const char* glob = batch_keep(self, pni_format("*/%.*s%s", before, pattern, stars ? stars + 3 : pattern));
    return fnmatch(glob, path, 0) == 0;
}

// The name of the schema that a new game's settings give the file.
static const char* schema_for(batch* self, const pni_value* settings, const char* path)
{
    const pni_value* rules = pni_value_member(settings, "json.schemas");
    for (const pni_value* rule = rules->items; rule < rules->items + rules->count; rule++) {
        const pni_value* patterns = pni_value_member(rule, "fileMatch");
        for (size_t i = 0; i < patterns->count; i++) {
            if (matches(self, patterns->items[i].string, path)) {
                return strrchr(pni_value_member(rule, "url")->string, '/') + 1;
            }
        }
    }
    fail_msg("no schema is given for %s", path);
    return NULL;
}

static void add_project(batch* self, const pni_value* settings, const char* folder)
{
    static const pni_shelf json_files = {"file", "resources", {".config", ".scene", ".template", ".json"}};
    static const pni_shelf other_files = {"file", "resources", {".prefab", ".anim"}};
    pn_world_def def = pn_world_defaults();
    pn_world* world = pn_world_create(&def);
    pn_project_set(world, folder);
    pn_plugin_add(world, &pn_script_plugin);
    const char* schemas = batch_keep(self, pni_format("from%zu", self->labels.count));
    write_schemas(self->files, world, schemas);
    for (int i = 0; i < 2; i++) {
        pni_names names = pni_project_list(pni_project_of(world), i ? &other_files : &json_files);
        for (char** name = names.items; name && name < names.items + names.count; name++) {
            const char* path = batch_keep(self, pni_format("%s/resources/%s", folder, *name));
            const char* schema =
                batch_keep(self, pni_format("%s/%s", schemas, schema_for(self, settings, path)));
            batch_expect(self, true, schema, read_json(self, "", path), path);
        }
        pni_names_free(&names);
    }
    pn_world_destroy(world);
}

static void every_file_of_our_games_is_valid(void** state)
{
    static const char* const parents[] = {ROOT "/examples", ROOT "/src/cli/starter",
                                          ROOT "/tests/conformance"};
    batch self = {.files = *state};
    pni_value settings = read_json(&self, ROOT, "src/cli/describe/workspace/vscode/settings.json");
    for (size_t parent = 0; parent < PNI_COUNT(parents); parent++) {
        size_t before = self.labels.count;
        pni_names names = pni_folder_list(parents[parent]);
        for (size_t i = 0; i < names.count; i++) {
            const char* folder = batch_keep(&self, pni_format("%s/%s", parents[parent], names.items[i]));
            if (pni_file_stamp(batch_keep(&self, pni_format("%s/resources", folder))).kind ==
                PNI_FILE_FOLDER) {
                add_project(&self, &settings, folder);
            }
        }
        pni_names_free(&names);
        assert_true(self.labels.count > before);
    }
    batch_judge(&self);
}

static bool has_doc(const pni_value* root, const pni_value* property)
{
    const pni_value* target = pni_value_member(property, "$ref");
    if (target) {
        property = pni_value_member(pni_value_member(root, "definitions"), strrchr(target->string, '/') + 1);
    }
    const pni_value* doc = pni_value_member(property, "description");
    return doc && doc->string[0] && doc->string[0] != '\n';
}

// Conditions, and what "allOf" adds, speak of keys that are described elsewhere.
static int count_undocumented(const char* file, const pni_value* root, const pni_value* value)
{
    const char* key = value->key ? value->key : "";
    int count = 0;
    for (size_t i = 0; value->kind >= PNI_LIST && strcmp(key, "allOf") != 0 && i < value->count; i++) {
        const pni_value* item = &value->items[i];
        if ((item->key && item->key[0] == '@') || (strcmp(key, "properties") == 0 && !has_doc(root, item))) {
            fprintf(stderr, "%s: \"%s\" has no doc\n", file, item->key);
            count++;
        }
        count += count_undocumented(file, root, item);
    }
    return count;
}

// This covers each component, field of a list's element, and key of a config.
static void each_schema_is_draft_7_and_each_key_has_a_doc(void** state)
{
    batch self = {.files = *state};
    pn_world* world = self.files->world;
    pn_plugin_add(world, &pn_script_plugin);
    int undocumented = 0;
    for (const pni_embedded* source = pni_json_schema_sources; source->name; source++) {
        pni_value schema = batch_parse(&self, batch_keep(&self, pni_json_schema_make(world, source).data));
        undocumented += count_undocumented(source->name, &schema, &schema);
        batch_expect(&self, true, META_SCHEMA, schema, source->name);
    }
    assert_int_equal(undocumented, 0);
    batch_judge(&self);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(every_file_of_our_games_is_valid),
        FIXTURE_TEST(each_schema_is_draft_7_and_each_key_has_a_doc),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
