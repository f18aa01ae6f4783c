// Prefixes are resolved here, since expat would refuse a hand-written file that does not declare "inkscape".
#include "svg/tree.h"

#include "base/file.h"
#include "base/log.h"
#include "base/text.h"
#include "svg/scan.h"

#define XML_DTD // Declares the guards against entity bombs.
#include <expat.h>

enum {
    MAX_FILE_SIZE = 64 << 20,
    MAX_GROWTH = 8 << 20,
    MAX_DECLARATIONS = 256,
    MAX_EXCERPT = 60,
};

typedef enum space {
    SVG,
    XLINK,
    INKSCAPE,
    SERIF,
    FOREIGN,
} space;

static const struct known_space {
    space space;
    const char *prefix, *uri;
} spaces[] = {
    {SVG, "svg", "http://www.w3.org/2000/svg"},
    {SVG, "", ""},
    {XLINK, "xlink", "http://www.w3.org/1999/xlink"},
    {INKSCAPE, "inkscape", "http://www.inkscape.org/namespaces/inkscape"},
    {SERIF, "serif", "http://www.serif.com/"},
};

static const struct known_space foreign = {FOREIGN};

static const struct {
    const char* name;
    pni_svg_tag tag;
} tags[] = {
    {"path", PNI_TAG_PATH},
    {"rect", PNI_TAG_RECT},
    {"g", PNI_TAG_GROUP},
    {"circle", PNI_TAG_CIRCLE},
    {"ellipse", PNI_TAG_ELLIPSE},
    {"line", PNI_TAG_LINE},
    {"polyline", PNI_TAG_POLYLINE},
    {"polygon", PNI_TAG_POLYGON},
    {"use", PNI_TAG_USE},
    {"title", PNI_TAG_TITLE},
    {"svg", PNI_TAG_SVG},
    {"a", PNI_TAG_GROUP},
    {"switch", PNI_TAG_SWITCH},
    {"symbol", PNI_TAG_SYMBOL},
    {"style", PNI_TAG_STYLE},
    {"linearGradient", PNI_TAG_GRADIENT},
    {"radialGradient", PNI_TAG_GRADIENT},
    {"stop", PNI_TAG_STOP},
    {"text", PNI_TAG_SKIPPED},
    {"flowRoot", PNI_TAG_SKIPPED},
    {"image", PNI_TAG_SKIPPED},
    {"foreignObject", PNI_TAG_SKIPPED},
    {"defs", PNI_TAG_UNSEEN},
    {"desc", PNI_TAG_UNSEEN},
    {"metadata", PNI_TAG_UNSEEN},
    {"clipPath", PNI_TAG_UNSEEN},
    {"mask", PNI_TAG_UNSEEN},
    {"filter", PNI_TAG_UNSEEN},
    {"marker", PNI_TAG_UNSEEN},
    {"pattern", PNI_TAG_UNSEEN},
    {"script", PNI_TAG_UNSEEN},
    {"view", PNI_TAG_UNSEEN},
    {"font", PNI_TAG_UNSEEN},
    {"font-face", PNI_TAG_UNSEEN},
    {"color-profile", PNI_TAG_UNSEEN},
    {"set", PNI_TAG_UNSEEN},
    {"animate", PNI_TAG_UNSEEN},
    {"animateMotion", PNI_TAG_UNSEEN},
    {"animateTransform", PNI_TAG_UNSEEN},
};

typedef struct binding {
    const char* prefix;
    void* before;
} binding;

typedef struct level {
    pni_svg_node* node; // NULL in another namespace
    pni_svg_node** link;
    size_t binding_count;
} level;

typedef struct parsing {
    XML_Parser parser;
    pni_svg_tree* tree;
    pn_error* error;
    bool is_refused;

    level open[PNI_SVG_MAX_DEPTH + 1];
    int depth;
    pni_map prefixes;
    PNI_ARRAY(binding) bindings;
    pni_buffer text;

    size_t element_count, declaration_count;
    size_t bytes_left;
} parsing;

static int line_of(const parsing* self)
{
    return (int)XML_GetCurrentLineNumber(self->parser);
}

static void refuse(parsing* self, const char* format, ...) PN_PRINTF(2);
static void refuse(parsing* self, const char* format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    pni_fail_list(self->error, NULL, line_of(self), format, arguments);
    va_end(arguments);
    self->is_refused = true;
    XML_StopParser(self->parser, XML_FALSE);
}

static const char* keep(parsing* self, const char* text)
{
    return pni_arena_text(&self->tree->arena, text, strlen(text));
}

static void bind_prefix(parsing* self, const char* prefix, const char* uri)
{
    const struct known_space* meant = &foreign;
    for (size_t i = 0; i < PNI_COUNT(spaces); i++) {
        meant = strcmp(spaces[i].uri, uri) == 0 ? &spaces[i] : meant;
    }
    pni_push(self->bindings, ((binding){keep(self, prefix), pni_map_get(&self->prefixes, prefix)}));
    pni_map_set(&self->prefixes, prefix, (void*)meant);
}

// Moves `name` past its prefix.
static space resolve(const parsing* self, const char** name)
{
    const char* colon = strchr(*name, ':');
    const struct known_space* bound =
        pni_map_find(&self->prefixes, *name, colon ? (size_t)(colon - *name) : 0);
    *name = colon ? colon + 1 : *name;
    return bound ? bound->space : FOREIGN;
}

static const char* attribute_name(parsing* self, const char* name)
{
    if (!strchr(name, ':')) {
        return keep(self, name);
    }
    space found = resolve(self, &name);
    if (found == XLINK && strcmp(name, "href") == 0) {
        return "xlink:href";
    }
    if (found == SERIF && strcmp(name, "id") == 0) {
        return "serif:id";
    }
    return found == INKSCAPE && strcmp(name, "label") == 0 ? "inkscape:label" : NULL;
}

static void keep_attributes(parsing* self, pni_svg_node* node, const char** attributes)
{
    size_t count = 0;
    while (attributes[count]) {
        count += 2;
    }
    const char** kept = pni_arena_alloc(&self->tree->arena, (count + 1) * sizeof *kept);
    node->attributes = kept;
    for (; *attributes; attributes += 2) {
        const char* name = attribute_name(self, attributes[0]);
        if (name) {
            *kept++ = name;
            *kept++ = keep(self, attributes[1]);
            node->size += strlen(name) + strlen(attributes[1]);
        }
    }
    const char* id = pni_svg_attribute(node, "id");
    node->id = id && *id ? id : NULL;
    if (node->id && !pni_map_get(&self->tree->by_id, id)) {
        pni_map_set(&self->tree->by_id, id, node);
    }
}

static pni_svg_node* add_node(parsing* self, level* parent, const char* name, const char** attributes)
{
    pni_svg_node* node = pni_arena_alloc(&self->tree->arena, sizeof *node);
    *node = (pni_svg_node){.line = line_of(self), .parent = parent->node};
    for (size_t i = 0; i < PNI_COUNT(tags) && !node->name; i++) {
        if (strcmp(tags[i].name, name) == 0) {
            node->name = tags[i].name;
            node->tag = tags[i].tag;
        }
    }
    node->name = node->name ? node->name : keep(self, name);
    keep_attributes(self, node, attributes);
    *parent->link = node;
    parent->link = &node->next;
    return node;
}

static void bind_prefixes(parsing* self, const char** attributes)
{
    for (; *attributes; attributes += 2) {
        const char* name = attributes[0];
        if (strncmp(name, "xmlns", 5) == 0 && (name[5] == ':' || !name[5])) {
            bind_prefix(self, name + 5 + (name[5] == ':'), attributes[1]);
        }
    }
}

// expat's own guard does not count the default values of attributes.
static bool can_afford(parsing* self, const char** attributes)
{
    for (; *attributes; attributes++) {
        size_t size = strlen(*attributes) + 1;
        if (size > self->bytes_left) {
            return false;
        }
        self->bytes_left -= size;
    }
    return true;
}

static void open_element(void* context, const char* name, const char** attributes)
{
    parsing* self = context;
    if (self->depth == PNI_SVG_MAX_DEPTH) {
        refuse(self, "its elements nest more than %d deep", PNI_SVG_MAX_DEPTH);
    } else if (++self->element_count > PNI_SVG_MAX_ELEMENTS) {
        refuse(self, "it has more than %d elements", PNI_SVG_MAX_ELEMENTS);
    } else if (!can_afford(self, attributes)) {
        refuse(
            self,
            "its entities and default attributes expand to too much text: past 8 MiB, and 4 times its size");
    }
    if (self->is_refused) {
        return;
    }
    level* parent = &self->open[self->depth];
    level* opened = &self->open[++self->depth];
    *opened = (level){.binding_count = self->bindings.count};
    bind_prefixes(self, attributes);
    bool is_ours = resolve(self, &name) == SVG;
    if (self->depth == 1 && strcmp(name, "svg") != 0) {
        refuse(self, "it is not an SVG drawing: it starts with <%.*s>", pni_svg_excerpt(name), name);
    } else if (self->depth == 1 && !is_ours) {
        refuse(self, "it is not an SVG drawing: its xmlns should be \"%s\"", spaces[0].uri);
    } else if (is_ours && parent->link) {
        opened->node = add_node(self, parent, name, attributes);
        opened->link = &opened->node->first_child;
    }
}

static bool keeps_text(const pni_svg_node* node)
{
    return node && (node->tag == PNI_TAG_STYLE || node->tag == PNI_TAG_TITLE);
}

static void add_text(void* context, const char* text, int length)
{
    parsing* self = context;
    if (keeps_text(self->open[self->depth].node)) {
        pni_buffer_add(&self->text, text, (size_t)length);
    }
}

static void close_element(void* context, const char* name)
{
    (void)name;
    parsing* self = context;
    if (self->is_refused) {
        return;
    }
    const level* closed = &self->open[self->depth--];
    while (self->bindings.count > closed->binding_count) {
        binding undone = self->bindings.items[--self->bindings.count];
        pni_map_set(&self->prefixes, undone.prefix, undone.before);
    }
    pni_svg_node* node = closed->node;
    if (!keeps_text(node)) {
        return;
    }
    node->text =
        self->text.count ? pni_arena_text(&self->tree->arena, self->text.items, self->text.count) : "";
    self->text.count = 0;
    if (node->tag == PNI_TAG_STYLE) {
        pni_push(self->tree->sheets, node);
    } else if (!node->parent->title) {
        node->parent->title = node->text;
    }
}

static void count_declaration(parsing* self, const char* what)
{
    if (++self->declaration_count > MAX_DECLARATIONS) {
        refuse(self, "it declares more than %d %s", MAX_DECLARATIONS, what);
    }
}

// expat follows a chain of entities by recursion.
static void declare_entity(void* context, const char* name, int is_parameter, const char* value, int length,
                           const char* base, const char* system_id, const char* public_id,
                           const char* notation)
{
    (void)name, (void)is_parameter, (void)base, (void)system_id, (void)public_id, (void)notation;
    if (value && memchr(value, '&', (size_t)length)) {
        count_declaration(context, "entities that hold other entities");
    }
}

// expat goes through all of them for each element.
static void declare_attribute(void* context, const char* tag, const char* name, const char* type,
                              const char* value, int is_required)
{
    (void)tag, (void)name, (void)type, (void)value, (void)is_required;
    count_declaration(context, "attributes");
}

static int skip_entity(XML_Parser parser, const char* context, const char* base, const char* system_id,
                       const char* public_id)
{
    (void)context, (void)base, (void)public_id;
    const parsing* self = XML_GetUserData(parser);
    pni_svg_warn(self->tree->svg, line_of(self), "the external entity \"%.*s\" is not read",
                 pni_svg_excerpt(system_id), system_id);
    return XML_STATUS_OK;
}

static void skip_instruction(void* context, const char* target, const char* data)
{
    (void)data;
    const parsing* self = context;
    if (strcmp(target, "xml-stylesheet") == 0) {
        pni_svg_warn(self->tree->svg, line_of(self), "a style sheet in another file is not read");
    }
}

static void explain(const parsing* self)
{
    enum XML_Error code = XML_GetErrorCode(self->parser);
    int line = line_of(self);
    if (code == XML_ERROR_NO_ELEMENTS || code == XML_ERROR_UNCLOSED_TOKEN || code == XML_ERROR_PARTIAL_CHAR ||
        code == XML_ERROR_UNCLOSED_CDATA_SECTION) {
        pni_fail_at(self->error, NULL, line, "the drawing is cut off");
    } else if (code == XML_ERROR_AMPLIFICATION_LIMIT_BREACH) {
        pni_fail_at(self->error, NULL, line,
                    "its entities expand to too much text: past 8 MiB, and 4 times its size");
    } else if (code == XML_ERROR_UNKNOWN_ENCODING || code == XML_ERROR_INCORRECT_ENCODING) {
        pni_fail_at(self->error, NULL, line,
                    "its encoding is unknown, or not the one it declares; save it as UTF-8");
    } else if (code == XML_ERROR_MISPLACED_XML_PI) {
        pni_fail_at(self->error, NULL, line,
                    "nothing may come before <?xml, not even a space or an empty line");
    } else if (XML_GetCurrentByteIndex(self->parser) < 4 || (!self->tree->root && code == XML_ERROR_SYNTAX)) {
        pni_fail_at(self->error, NULL, line, "it is not an SVG drawing: it does not start as XML does");
    } else {
        pni_fail_at(self->error, NULL, line, "the XML cannot be read at column %d: %s",
                    (int)XML_GetCurrentColumnNumber(self->parser) + 1, XML_ErrorString(code));
    }
}

static XML_Parser create_parser(parsing* self)
{
    XML_Parser parser = XML_ParserCreate(NULL);
    XML_SetUserData(parser, self);
    XML_SetElementHandler(parser, open_element, close_element);
    XML_SetCharacterDataHandler(parser, add_text);
    XML_SetEntityDeclHandler(parser, declare_entity);
    XML_SetAttlistDeclHandler(parser, declare_attribute);
    XML_SetExternalEntityRefHandler(parser, skip_entity);
    XML_SetProcessingInstructionHandler(parser, skip_instruction);
    XML_SetBillionLaughsAttackProtectionActivationThreshold(parser, MAX_GROWTH);
    XML_SetBillionLaughsAttackProtectionMaximumAmplification(parser, 4);
    return parser;
}

bool pni_svg_tree_read(pni_svg_tree* tree, const char* text, size_t size, pn_error* error)
{
    if (size == 0) {
        return pni_fail_at(error, NULL, 1, "the file is empty");
    }
    if (size > MAX_FILE_SIZE) {
        return pni_fail_at(error, NULL, 1, "the drawing is larger than %d MiB", MAX_FILE_SIZE >> 20);
    }
    if (size >= 2 && memcmp(text, "\x1f\x8b", 2) == 0) {
        return pni_fail_at(error, NULL, 1, "it is compressed (.svgz); save it as plain SVG");
    }
    parsing self = {
        .tree = tree, .error = error, .open[0].link = &tree->root, .bytes_left = 4 * size + MAX_GROWTH};
    for (size_t i = 0; i < PNI_COUNT(spaces); i++) {
        bind_prefix(&self, spaces[i].prefix, spaces[i].uri);
    }
    self.parser = create_parser(&self);
    bool parsed = XML_Parse(self.parser, text, (int)size, XML_TRUE) == XML_STATUS_OK;
    if (!parsed && !self.is_refused) {
        explain(&self);
    }
    XML_ParserFree(self.parser);
    pni_map_free(&self.prefixes, NULL);
    free(self.bindings.items);
    free(self.text.items);
    return parsed;
}

void pni_svg_tree_free(pni_svg_tree* tree)
{
    pni_map_free(&tree->by_id, NULL);
    free(tree->sheets.items);
    pni_arena_free(&tree->arena);
}

const char* pni_svg_attribute(const pni_svg_node* node, const char* name)
{
    for (const char* const* pair = node->attributes; *pair; pair += 2) {
        if (pair[0][0] == name[0] && strcmp(pair[0], name) == 0) {
            return pair[1];
        }
    }
    return NULL;
}

const char* pni_svg_href(const pni_svg_node* node)
{
    const char* href = pni_svg_attribute(node, "href");
    return href ? href : pni_svg_attribute(node, "xlink:href");
}

pni_svg_node* pni_svg_find(const pni_svg_tree* tree, const char* reference)
{
    if (!reference || !pni_svg_scan_mark(&reference, '#')) {
        return NULL;
    }
    size_t length = strlen(reference);
    while (length > 0 && pni_svg_is_space(reference[length - 1])) {
        length--;
    }
    return pni_map_find(&tree->by_id, reference, length);
}

int pni_svg_excerpt(const char* text)
{
    size_t length = 0;
    while (length <= MAX_EXCERPT && (unsigned char)text[length] >= ' ') {
        length++;
    }
    return (int)(length > MAX_EXCERPT ? pni_utf8_fit(text, MAX_EXCERPT) : length);
}

void pni_svg_complain(pni_svg* svg, const pni_svg_node* node, const char* format, ...)
{
    if (node->was_drawn) {
        return;
    }
    va_list arguments;
    va_start(arguments, format);
    char* text = pni_format_list(format, arguments);
    va_end(arguments);
    int length = pni_svg_excerpt(node->name);
    if (node->id) {
        pni_svg_warn(svg, node->line, "<%.*s id=\"%.*s\">: %s", length, node->name, pni_svg_excerpt(node->id),
                     node->id, text);
    } else {
        pni_svg_warn(svg, node->line, "<%.*s>: %s", length, node->name, text);
    }
    free(text);
}
