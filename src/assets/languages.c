#include "assets/languages.h"

#include "assets/strings.h"

#include "ecs/world.h"
#include "pinion/events.h"
#include "platform/desktop.h"

const pn_type pn_language_changed_type = {
    PN_TYPE(pn_language_changed, "LanguageChanged"),
    .doc = "The game has switched to another language.",
    PN_FIELDS({PN_FIELD(pn_language_changed, language, PN_TEXT), .doc = "Its code."}),
};

static void free_language(pni_language* language)
{
    if (language->table) {
        pni_string_table_reader.release(language->table);
    }
    free(language->code);
    free(language->tag);
    free(language->path);
    free(language);
}

static void free_languages(pn_world* world, pn_entity entity, void* data)
{
    (void)world, (void)entity;
    pni_languages* self = data;
    for (size_t i = 0; i < self->all.count; i++) {
        free_language(self->all.items[i]);
    }
    free(self->all.items);
    free(self->chain.items);
    free(self->wanted);
    free(self->default_tag);
    pni_map_free(&self->missed, NULL);
}

static const pn_type languages_type = {PN_TYPE(pni_languages, "Languages"), .on_remove = free_languages};

void pni_languages_add(pn_world* world)
{
    pn_resource_add(world, &languages_type);
    pn_event_register(world, &pn_language_changed_type);
}

uint32_t pni_strings_version(const pn_world* world)
{
    const pni_languages* self = pn_resource(world, &languages_type);
    return self ? self->version : 0;
}

// It drops the encoding and the modifier of a locale's name, as in "de_DE.UTF-8@euro".
static char* tag_of(const char* code)
{
    char* tag = pni_copy_span(code, strcspn(code, ".@"));
    for (char* at = tag; *at; at++) {
        if (*at == '_') {
            *at = '-';
        } else if (*at >= 'A' && *at <= 'Z') {
            *at += 'a' - 'A';
        }
    }
    return tag;
}

static pni_language* find_tag(const pni_languages* self, const char* tag, size_t length)
{
    for (size_t i = 0; i < self->all.count; i++) {
        const char* known = self->all.items[i]->tag;
        if (strncmp(known, tag, length) == 0 && !known[length]) {
            return self->all.items[i];
        }
    }
    return NULL;
}

static pni_language* find_shorter_tag(const pni_languages* self, const char* tag)
{
    pni_language* found = NULL;
    for (size_t length = strlen(tag); !found && length-- > 0;) {
        found = tag[length] == '-' ? find_tag(self, tag, length) : NULL;
    }
    return found;
}

static pni_language* find_relative(const pni_languages* self, const char* tag)
{
    size_t length = strcspn(tag, "-");
    for (size_t i = 0; i < self->all.count; i++) {
        const char* known = self->all.items[i]->tag;
        if (strncmp(known, tag, length) == 0 && known[length] == '-') {
            return self->all.items[i];
        }
    }
    return NULL;
}

// Systems name Chinese by its region, and translators by its script.
static pni_language* find_same_script(const pni_languages* self, const char* tag)
{
    static const char* const groups[][4] = {{"zh-hant", "zh-tw", "zh-hk", "zh-mo"},
                                            {"zh-hans", "zh-cn", "zh-sg", "zh"}};
    for (size_t group = 0; group < PNI_COUNT(groups); group++) {
        bool belongs = false;
        pni_language* found = NULL;
        for (size_t i = 0; i < PNI_COUNT(groups[group]); i++) {
            const char* member = groups[group][i];
            belongs |= strcmp(member, tag) == 0;
            found = found ? found : find_tag(self, member, strlen(member));
        }
        if (belongs) {
            return found;
        }
    }
    return NULL;
}

pni_language* pni_language_match(const pni_languages* languages, const char* code)
{
    char* tag = tag_of(code);
    pni_language* found = find_tag(languages, tag, strlen(tag));
    found = found ? found : find_same_script(languages, tag);
    found = found ? found : find_shorter_tag(languages, tag);
    found = found ? found : find_relative(languages, tag);
    free(tag);
    return found;
}

pni_language* pni_language_parent(const pni_languages* languages, const pni_language* language)
{
    return find_shorter_tag(languages, language->tag);
}

pni_language* pni_language_default(const pni_languages* languages)
{
    pni_language* found =
        languages->default_tag ? pni_language_match(languages, languages->default_tag) : NULL;
    found = found ? found : pni_language_match(languages, "en");
    return found || !languages->all.count ? found : languages->all.items[0];
}

static void extend_chain(pni_languages* self, pni_language* first)
{
    for (pni_language* language = first; language; language = pni_language_parent(self, language)) {
        pni_push(self->chain, language);
    }
}

static void link_chain(pni_languages* self)
{
    self->chain.count = 0;
    extend_chain(self, self->wanted ? pni_language_match(self, self->wanted) : NULL);
    extend_chain(self, pni_language_default(self));
}

static int compare_tags(const void* a, const void* b)
{
    return strcmp((*(pni_language* const*)a)->tag, (*(pni_language* const*)b)->tag);
}

static bool add_language(pn_world* world, pni_languages* self, const char* file)
{
    char* code = pni_copy_span(file, (size_t)(strrchr(file, '.') - file));
    char* tag = tag_of(code);
    char* path = NULL;
    if (tag[0] && !strpbrk(code, "/.") && !find_tag(self, tag, strlen(tag))) {
        path = pni_project_find(pni_project_of(world), &pni_string_table_reader.shelf, file);
    }
    if (!path) {
        free(code);
        free(tag);
        return false;
    }
    pni_language* language = pni_alloc(sizeof *language);
    *language = (pni_language){.code = code, .tag = tag, .path = path};
    pni_push(self->all, language);
    return true;
}

// A language whose file has gone stays, as any asset does. Returns whether there is a new one.
static bool list_languages(pn_world* world, pni_languages* self)
{
    pni_names files = pni_project_list(pni_project_of(world), &pni_string_table_reader.shelf);
    bool added = false;
    for (size_t i = 0; i < files.count; i++) {
        added |= add_language(world, self, files.items[i]);
    }
    pni_names_free(&files);
    if (added) {
        pni_sort(self->all.items, self->all.count, sizeof(pni_language*), compare_tags);
        link_chain(self);
    }
    return added;
}

pni_languages* pni_languages_of(pn_world* world)
{
    pni_languages* self = pni_plugin_resource(world, &languages_type, "pn_scene_plugin");
    if (!self->listed) {
        self->listed = true;
        list_languages(world, self);
    }
    return self;
}

void pni_language_read(pn_world* world, pni_language* language, pn_log_level level)
{
    language->tried = true;
    language->stamp = pni_project_stamp(pni_project_of(world), language->path);
    pn_error error;
    pni_string_table* table = pni_asset_decode(world, &pni_string_table_reader, language->path, &error);
    if (!table) {
        pni_report_error(world, level, &error);
        return;
    }
    if (language->table) {
        pni_string_table_reader.release(language->table);
    }
    language->table = table;
}

// Reads the table if need be. NULL if it cannot be read.
static const pni_string_table* table_of_language(pn_world* world, pni_language* language)
{
    if (!language->tried) {
        pni_language_read(world, language, PN_LOG_FAULT);
    }
    return language->table;
}

const pni_string* pni_language_string(pn_world* world, pni_language* language, const char* key)
{
    const pni_string_table* table = table_of_language(world, language);
    return table ? pni_map_get(&table->by_key, key) : NULL;
}

void pni_languages_poll(pn_world* world)
{
    pni_languages* self = pn_resource(world, &languages_type);
    if (!self->listed) {
        return;
    }
    self->version += list_languages(world, self);
    for (size_t i = 0; i < self->all.count; i++) {
        pni_language* language = self->all.items[i];
        if (!language->tried) {
            continue;
        }
        pni_stamp stamp = pni_project_stamp(pni_project_of(world), language->path);
        if (stamp.kind != PNI_FILE_ABSENT && !pni_stamp_equal(stamp, language->stamp)) {
            pni_project_witness(world, PNI_USE_RELOADED, language->path);
            pni_language_read(world, language, PN_LOG_FAULT);
            self->version++;
        }
    }
}

static pn_error missing_language(pn_world* world, const char* code)
{
    pn_error error;
    pni_project_missing(pni_project_of(world), &pni_string_table_reader.shelf, code, &error);
    return error;
}

void pni_language_set_default(pn_world* world, const char* code, const char* file, int line)
{
    pni_languages* self = pni_languages_of(world);
    if (!pni_language_match(self, code)) {
        pn_log_at(world, PN_LOG_FAULT, file, line, "%s", missing_language(world, code).message);
    }
    free(self->default_tag);
    self->default_tag = tag_of(code);
    link_chain(self);
    self->version++;
}

pn_language pn_language_at(pn_world* world, size_t index)
{
    pni_languages* self = pni_languages_of(world);
    if (index >= self->all.count) {
        return (pn_language){0};
    }
    pni_language* language = self->all.items[index];
    const pni_string_table* table = table_of_language(world, language);
    return (pn_language){language->code, table && table->name ? table->name : language->code};
}

const char* pn_language_get(pn_world* world)
{
    const pni_languages* self = pni_languages_of(world);
    return self->chain.count ? self->chain.items[0]->code : "";
}

// A test gets the default language, whoever runs it.
const char* pn_language_preferred(pn_world* world)
{
    const pni_languages* self = pni_languages_of(world);
    pni_names asked = pni_witness_rehearses(world) ? (pni_names){0} : pni_desktop_languages();
    const pni_language* best = NULL;
    for (size_t i = 0; i < asked.count && !best; i++) {
        best = pni_language_match(self, asked.items[i]);
    }
    pni_names_free(&asked);

    pni_buffer choice = {0};
    pni_buffer_print(&choice, "%s", best ? best->code : "");
    pni_witness_text(world, PNI_FACT_LANGUAGE, &choice);
    char* code = pni_buffer_finish(&choice).data;
    best = pni_language_match(self, code);
    free(code);
    best = best ? best : pni_language_default(self);
    return best ? best->code : "";
}

bool pn_language_set(pn_world* world, const char* code)
{
    pni_languages* self = pni_languages_of(world);
    code = code ? code : "";
    bool known = pni_language_match(self, code) != NULL;
    if (!known) {
        pn_log(world, PN_LOG_WARNING, "%s", missing_language(world, code).message);
    }
    const pni_language* before = self->chain.count ? self->chain.items[0] : NULL;
    free(self->wanted);
    self->wanted = tag_of(code);
    link_chain(self);
    if (before && before != self->chain.items[0]) {
        self->version++;
        pn_event_send(world, &pn_language_changed_type, &(pn_language_changed){self->chain.items[0]->code});
    }
    return known;
}
