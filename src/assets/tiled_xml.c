// Tiled's XML, rearranged into what its JSON would hold. By default an element becomes a member of its
// parent.
#include "assets/tiled_import.h"
#include "base/log.h"

#include <expat.h>

// Elements that are items of a list in their parent.
static const struct {
    const char *tag, *list;
    const char* parent; // NULL for any
    const char* type;
} listed[] = {
    {"layer", "layers", NULL, "tilelayer"},
    {"objectgroup", "layers", "map", "objectgroup"},
    {"objectgroup", "layers", "group", "objectgroup"},
    {"imagelayer", "layers", NULL, "imagelayer"},
    {"group", "layers", NULL, "group"},
    {"tileset", "tilesets", "map"},
    {"tile", "tiles", "tileset"},
    {"tile", "data"},
    {"chunk", "chunks"},
    {"object", "objects", "objectgroup"},
    {"frame", "animation"},
    {"property", "properties"},
    {"item", "value"},
};

// Elements whose members go straight into their parent.
static const char* const dissolved[] = {"properties", "animation", "data", "image"};

// The key that an element's text gets, and other names for attributes.
static const struct {
    const char *tag, *from, *to;
} renamed[] = {
    {"data", "", "data"},
    {"chunk", "", "data"},
    {"text", "", "text"},
    {"property", "", "value"},
    {"item", "", "value"},
    {"image", "source", "image"},
    {"image", "width", "imagewidth"},
    {"image", "height", "imageheight"},
    {"image", "trans", "transparentcolor"},
};

typedef struct list {
    const char* key;
    pni_values items;
} list;

typedef struct element {
    const char* tag;
    int line;
    pni_values members;
    PNI_ARRAY(list) lists;
    pni_buffer text;
} element;

typedef struct parsing {
    XML_Parser parser;
    pni_document* document;
    element open[PNI_MAX_JSON_DEPTH];
    int depth;
    pni_map names;
    const char* refusal;
} parsing;

static const char* intern(parsing* self, const char* name)
{
    char* kept = pni_map_get(&self->names, name);
    if (!kept) {
        kept = pni_arena_text(&self->document->arena, name, strlen(name));
        pni_map_set(&self->names, name, kept);
    }
    return kept;
}

static const char* key_for(const char* tag, const char* name)
{
    for (size_t i = 0; i < PNI_COUNT(renamed); i++) {
        if (renamed[i].from[0] == name[0] && strcmp(renamed[i].tag, tag) == 0 &&
            strcmp(renamed[i].from, name) == 0) {
            return renamed[i].to;
        }
    }
    return name;
}

static void put_text(parsing* self, element* to, const char* key, const char* text, size_t length)
{
    pni_value value = {.kind = PNI_STRING, .line = to->line, .count = length};
    value.string = pni_arena_text(&self->document->arena, text, length);
    pni_values_put(&to->members, key, value);
}

static void refuse(parsing* self, const char* why)
{
    self->refusal = why;
    XML_StopParser(self->parser, XML_FALSE);
}

static void open_element(void* context, const char* tag, const char** attributes)
{
    parsing* self = context;
    if (self->depth == PNI_MAX_JSON_DEPTH) {
        refuse(self, "its elements nest more than 128 deep");
        return;
    }
    element* opened = &self->open[self->depth++];
    *opened = (element){.tag = intern(self, tag), .line = (int)XML_GetCurrentLineNumber(self->parser)};
    for (; *attributes; attributes += 2) {
        put_text(self, opened, key_for(tag, intern(self, attributes[0])), attributes[1],
                 strlen(attributes[1]));
    }
}

static void add_text(void* context, const char* text, int length)
{
    parsing* self = context;
    pni_buffer_add(&self->open[self->depth - 1].text, text, (size_t)length);
}

static void add_item(element* parent, const char* key, pni_value item)
{
    size_t i = 0;
    while (i < parent->lists.count && strcmp(parent->lists.items[i].key, key) != 0) {
        i++;
    }
    if (i == parent->lists.count) {
        pni_push(parent->lists, ((list){.key = key}));
    }
    item.key = NULL;
    pni_push(parent->lists.items[i].items, item);
}

static bool is_blank(const pni_buffer* text)
{
    for (size_t i = 0; i < text->count; i++) {
        if ((unsigned char)text->items[i] > ' ') {
            return false;
        }
    }
    return true;
}

static void gather_members(parsing* self, element* closed)
{
    const char* text_key = is_blank(&closed->text) ? "" : key_for(closed->tag, "");
    if (text_key[0]) {
        put_text(self, closed, text_key, closed->text.items, closed->text.count);
    }
    for (size_t i = 0; i < closed->lists.count; i++) {
        pni_value items = pni_values_finish(&closed->lists.items[i].items, PNI_LIST, &self->document->arena);
        items.line = closed->line;
        pni_values_put(&closed->members, closed->lists.items[i].key, items);
    }
}

static pni_value finish(parsing* self, element* closed, const char* type)
{
    if (type) {
        pni_values_put(&closed->members, "type", pni_value_text(type));
    }
    pni_value value = pni_values_finish(&closed->members, PNI_OBJECT, &self->document->arena);
    value.line = closed->line;
    return value;
}

static pni_value bare_id(const element* tile)
{
    pni_value members = {.kind = PNI_OBJECT, .items = tile->members.items, .count = tile->members.count};
    const pni_value* id = pni_value_member(&members, "gid");
    return id ? *id : (pni_value){.kind = PNI_INTEGER};
}

static void hand_over(parsing* self, element* closed, element* parent)
{
    for (size_t i = 0; i < PNI_COUNT(listed); i++) {
        if (strcmp(listed[i].tag, closed->tag) == 0 &&
            (!listed[i].parent || strcmp(listed[i].parent, parent->tag) == 0)) {
            bool is_cell = strcmp(listed[i].list, "data") == 0;
            add_item(parent, listed[i].list,
                     is_cell ? bare_id(closed) : finish(self, closed, listed[i].type));
            return;
        }
    }
    for (size_t i = 0; i < PNI_COUNT(dissolved); i++) {
        if (strcmp(dissolved[i], closed->tag) == 0) {
            for (size_t member = 0; member < closed->members.count; member++) {
                pni_push(parent->members, closed->members.items[member]);
            }
            return;
        }
    }
    pni_values_put(&parent->members, closed->tag, finish(self, closed, NULL));
}

static void free_element(element* closed)
{
    for (size_t i = 0; i < closed->lists.count; i++) {
        free(closed->lists.items[i].items.items);
    }
    free(closed->lists.items);
    free(closed->members.items);
    free(closed->text.items);
}

static void close_element(void* context, const char* tag)
{
    (void)tag;
    parsing* self = context;
    if (self->refusal) {
        return;
    }
    element* closed = &self->open[--self->depth];
    gather_members(self, closed);
    if (self->depth > 0) {
        hand_over(self, closed, closed - 1);
    } else {
        self->document->root = finish(self, closed, closed->tag);
    }
    free_element(closed);
}

// Tiled never writes one, and a few lines of them can stand for gigabytes.
static void refuse_entity(void* context, const char* name, int is_parameter, const char* value, int length,
                          const char* base, const char* system_id, const char* public_id,
                          const char* notation)
{
    (void)name, (void)is_parameter, (void)value, (void)length;
    (void)base, (void)system_id, (void)public_id, (void)notation;
    refuse(context, "it declares an entity");
}

// Likewise, a default value is repeated in every element.
static void refuse_default(void* context, const char* tag, const char* name, const char* type,
                           const char* value, int is_required)
{
    (void)tag, (void)name, (void)type, (void)is_required;
    if (value) {
        refuse(context, "it declares a default for an attribute");
    }
}

bool pni_tiled_parse_xml(const pni_bytes* bytes, pni_document* document, pn_error* error)
{
    *document = (pni_document){0};
    parsing self = {.parser = XML_ParserCreate(NULL), .document = document};
    XML_SetUserData(self.parser, &self);
    XML_SetElementHandler(self.parser, open_element, close_element);
    XML_SetCharacterDataHandler(self.parser, add_text);
    XML_SetEntityDeclHandler(self.parser, refuse_entity);
    XML_SetAttlistDeclHandler(self.parser, refuse_default);
    bool parsed = XML_Parse(self.parser, bytes->data, (int)bytes->size, XML_TRUE) == XML_STATUS_OK;
    if (!parsed) {
        enum XML_Error code = XML_GetErrorCode(self.parser);
        bool is_short = code == XML_ERROR_NO_ELEMENTS || code == XML_ERROR_UNCLOSED_TOKEN;
        const char* cause = is_short ? "it is cut off" : XML_ErrorString(code);
        pni_fail_at(error, NULL, (int)XML_GetCurrentLineNumber(self.parser), "the XML cannot be read: %s",
                    self.refusal ? self.refusal : cause);
        pni_document_free(document);
    }
    while (self.depth > 0) {
        free_element(&self.open[--self.depth]);
    }
    pni_map_free(&self.names, NULL);
    XML_ParserFree(self.parser);
    return parsed;
}
