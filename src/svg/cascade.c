// Style sheets. All selectors share one tree of states, which each element follows by the names that it has,
// so an element never meets a rule that starts with something it lacks.
#include "svg/style.h"

#include "base/file.h"
#include "base/log.h"

enum {
    MAX_STEPS = 20000000,
    MAX_SELECTOR_PARTS = 64,
};

// Of two declarations, the one with the greater sum of these wins.
#define TYPE_WEIGHT ((uint64_t)1)
#define CLASS_WEIGHT ((uint64_t)1 << 8)
#define ID_WEIGHT ((uint64_t)1 << 16)
#define SHEET_WEIGHT ((uint64_t)1 << 24)
#define INLINE_WEIGHT ((uint64_t)1 << 25)
#define IMPORTANT_WEIGHT ((uint64_t)1 << 26)

// A type, ".class", "#id", ":root" or "*" that some selector has.
typedef struct name {
    const pni_svg_node* last_holder;
} name;

// The start of one or more selectors.
typedef struct state {
    uint64_t weight;
    pni_svg_declaration* declarations; // of the selectors that end here; at most one for each property
    struct state *descendant, *child;  // after each combinator
    bool has_edges, is_active;
} state;

typedef struct edge {
    const state* from;
    const name* by;
} edge;

typedef PNI_ARRAY(state*) states;

typedef struct winners {
    const pni_svg_declaration* of[PNI_CSS_COUNT];
    uint64_t weights[PNI_CSS_COUNT];
} winners;

typedef struct cascade {
    pni_svg_tree* tree;
    pni_map names, edges;
    state start;
    size_t order, steps;
    pni_buffer key;

    PNI_ARRAY(const name*) held; // by the element in hand
    states for_descendants, for_children;

    // Lines of a sheet are counted only as far as a warning needs.
    const char* counted;
    int line;
} cascade;

// The first of `marks` that is outside quotes and brackets, or the end.
static char* find_outside(char* text, const char* marks)
{
    int depth = 0;
    char quote = 0;
    for (; *text; text++) {
        if (*text == '\\' && text[1]) {
            text++;
        } else if (quote) {
            quote = *text == quote || *text == '\n' ? 0 : quote;
        } else if (depth == 0 && (*text == marks[0] || *text == marks[1])) {
            break;
        } else if (*text == '"' || *text == '\'') {
            quote = *text;
        } else if (*text == '(' || *text == '[' || *text == '{') {
            depth++;
        } else if (*text == ')' || *text == ']' || *text == '}') {
            depth -= depth > 0;
        }
    }
    return text;
}

// Ends the text at the first of one or two marks, and returns what follows.
static char* cut(char* text, const char* marks)
{
    char* end = find_outside(text, marks);
    if (*end) {
        *end++ = '\0';
    }
    return end;
}

static char* copy_without_comments(const char* text)
{
    char* copy = pni_copy_text(text);
    for (char* at = copy; (at = strstr(at, "/*"));) {
        const char* close = strstr(at + 2, "*/");
        for (const char* end = close ? close + 2 : at + strlen(at); at < end; at++) {
            *at = *at == '\n' ? '\n' : ' ';
        }
    }
    return copy;
}

static int line_at(cascade* self, const char* place)
{
    for (; self->counted < place; self->counted++) {
        self->line += *self->counted == '\n';
    }
    return self->line;
}

static void report_value(cascade* self, const pni_svg_node* node, const char* property, const char* value)
{
    value = pni_svg_skip_spaces(value);
    int length = pni_svg_excerpt(value);
    if (!node) {
        pni_svg_warn(self->tree->svg, line_at(self, property),
                     "<style>: \"%.*s\" is no value for %s, and is ignored", length, value, property);
    } else if (node->tag >= PNI_TAG_STOP) {
        pni_svg_complain(self->tree->svg, node, "\"%.*s\" is no value for %s, and is ignored", length, value,
                         property);
    }
}

static bool cut_important(char* value)
{
    char* mark = strrchr(value, '!');
    const char* rest = mark ? mark + 1 : "";
    if (!mark || !pni_svg_scan_word(&rest, "important")) {
        return false;
    }
    *mark = '\0';
    return true;
}

// The last declaration comes first. `node` is NULL in a sheet.
static pni_svg_declaration* read_block(cascade* self, char* text, const pni_svg_node* node)
{
    pni_svg_declaration* list = NULL;
    while (*text) {
        char* property = text + (pni_svg_skip_spaces(text) - text);
        text = cut(property, ";");
        char* value = cut(property, ":");
        property[pni_svg_name_length(property)] = '\0';
        for (char* c = property; *c; c++) {
            *c = (char)(*c >= 'A' && *c <= 'Z' ? *c - 'A' + 'a' : *c);
        }
        bool is_important = cut_important(value);
        const pni_svg_declaration* before = list;
        if (!pni_svg_declare(self->tree, property, value, &list)) {
            report_value(self, node, property, value);
        }
        for (pni_svg_declaration* added = list; added != before; added = added->next) {
            added->is_important = is_important;
            added->order = ++self->order;
        }
    }
    return list;
}

static void offer(winners* best, const pni_svg_declaration* list, uint64_t weight)
{
    for (; list; list = list->next) {
        uint64_t own = weight + (list->is_important ? IMPORTANT_WEIGHT : 0);
        const pni_svg_declaration* rival = best->of[list->property];
        uint64_t rival_weight = best->weights[list->property];
        if (!rival || own > rival_weight || (own == rival_weight && list->order > rival->order)) {
            best->of[list->property] = list;
            best->weights[list->property] = own;
        }
    }
}

static void merge(cascade* self, state* into, const winners* block)
{
    for (size_t i = 0; i < PNI_CSS_COUNT; i++) {
        if (!block->of[i]) {
            continue;
        }
        pni_svg_declaration** link = &into->declarations;
        while (*link && (*link)->property != i) {
            link = &(*link)->next;
        }
        *link = *link ? *link : pni_arena_alloc(&self->tree->arena, sizeof **link);
        if (block->of[i]->is_important || !(*link)->is_important) {
            pni_svg_declaration* next = (*link)->next;
            **link = *block->of[i];
            (*link)->next = next;
        }
    }
}

static state* new_state(cascade* self, uint64_t weight)
{
    state* made = pni_arena_alloc(&self->tree->arena, sizeof *made);
    made->weight = weight;
    return made;
}

static state* follow_key(cascade* self, state* from, uint64_t weight)
{
    name* by = pni_map_find(&self->names, self->key.items, self->key.count);
    if (!by) {
        by = pni_arena_alloc(&self->tree->arena, sizeof *by);
        pni_map_insert(&self->names, self->key.items, self->key.count, by);
    }
    edge key = {from, by};
    state* to = pni_map_find(&self->edges, &key, sizeof key);
    if (!to) {
        to = new_state(self, from->weight + weight);
        pni_map_insert(&self->edges, &key, sizeof key, to);
        from->has_edges = true;
    }
    return to;
}

// NULL if it is of a kind that is not read.
static state* follow_simple(cascade* self, state* from, const char** at)
{
    char sign = **at;
    size_t sign_length = sign == '.' || sign == '#' || sign == ':' || sign == '*';
    const char* start = *at;
    self->key.count = 0;
    for (size_t length = sign_length + pni_svg_name_length(start + sign_length);;) {
        pni_buffer_add(&self->key, *at, length);
        *at += length;
        if (**at != '\\' || !(*at)[1]) {
            break;
        }
        ++*at;
        length = 1 + pni_svg_name_length(*at + 1);
    }
    if (sign == '*') {
        return follow_key(self, from, 0);
    }
    if (self->key.count == sign_length || (sign == ':' && strncmp(start, ":root", 5) != 0)) {
        return NULL;
    }
    return follow_key(self, from, sign == '#' ? ID_WEIGHT : sign_length ? CLASS_WEIGHT : TYPE_WEIGHT);
}

static state* follow_selector(cascade* self, const char* at)
{
    state* reached = &self->start;
    for (int parts = 0; parts < MAX_SELECTOR_PARTS; parts++) {
        reached = follow_simple(self, reached, &at);
        if (!reached || pni_svg_is_blank(at)) {
            return reached;
        }
        bool is_child = pni_svg_scan_mark(&at, '>');
        if (is_child || pni_svg_is_space(*at)) {
            state** next = is_child ? &reached->child : &reached->descendant;
            reached = *next = *next ? *next : new_state(self, reached->weight);
            at = pni_svg_skip_spaces(at);
        }
    }
    return NULL;
}

static void report_rule(cascade* self, int line, const char* rule)
{
    int length = pni_svg_excerpt(rule);
    while (length > 0 && rule[length - 1] == ' ') {
        length--;
    }
    pni_svg_warn(self->tree->svg, line, "<style>: the rule \"%.*s\" is skipped", length, rule);
}

static void add_rule(cascade* self, char* selectors, char* body)
{
    int line = line_at(self, selectors);
    const pni_svg_declaration* list = read_block(self, body, NULL);
    winners block = {0};
    offer(&block, list, 0);
    while (list && *selectors) {
        const char* selector = pni_svg_skip_spaces(selectors);
        selectors = cut(selectors, ",");
        state* end = follow_selector(self, selector);
        if (end) {
            merge(self, end, &block);
        } else if (!strstr(selector, ":hover") && !strstr(selector, ":focus") &&
                   !strstr(selector, ":active")) {
            report_rule(self, line, selector);
        }
    }
}

static void read_sheet(cascade* self, const pni_svg_node* sheet)
{
    char* copy = copy_without_comments(sheet->text);
    self->counted = copy;
    self->line = sheet->line;
    for (char* at = copy; *(at += pni_svg_skip_spaces(at) - at);) {
        char* head = at;
        bool is_statement = *head == '@' && *find_outside(head, "{;") == ';';
        char* body = cut(head, is_statement ? ";" : "{");
        at = is_statement ? body : cut(body, "}");
        if (*head != '@') {
            add_rule(self, head, body);
        } else if (strncmp(head, "@import", 7) == 0 || strncmp(head, "@media", 6) == 0) {
            report_rule(self, line_at(self, head), head);
        }
    }
    free(copy);
}

static void hold(cascade* self, const pni_svg_node* node, const char* sign, const char* text, size_t length)
{
    self->key.count = 0;
    pni_buffer_add(&self->key, sign, strlen(sign));
    pni_buffer_add(&self->key, text, length);
    name* found = pni_map_find(&self->names, self->key.items, self->key.count);
    if (found && found->last_holder != node) {
        found->last_holder = node;
        pni_push(self->held, found);
    }
}

static void hold_names(cascade* self, const pni_svg_node* node)
{
    self->held.count = 0;
    hold(self, node, "*", "", 0);
    hold(self, node, "", node->name, strlen(node->name));
    if (!node->parent) {
        hold(self, node, ":root", "", 0);
    }
    if (node->id) {
        hold(self, node, "#", node->id, strlen(node->id));
    }
    const char* classes = pni_svg_attribute(node, "class");
    while (classes && *(classes = pni_svg_skip_spaces(classes))) {
        size_t length = strcspn(classes, " \t\n\r");
        hold(self, node, ".", classes, length);
        classes += length;
    }
}

static void match(cascade* self, const state* from, winners* best)
{
    self->steps++;
    for (size_t i = 0; from->has_edges && i < self->held.count && ++self->steps <= MAX_STEPS; i++) {
        edge key = {from, self->held.items[i]};
        const state* to = pni_map_find(&self->edges, &key, sizeof key);
        if (!to) {
            continue;
        }
        offer(best, to->declarations, SHEET_WEIGHT + to->weight);
        if (to->descendant && !to->descendant->is_active) {
            to->descendant->is_active = true;
            pni_push(self->for_descendants, to->descendant);
        }
        if (to->child) {
            pni_push(self->for_children, to->child);
        }
        match(self, to, best);
    }
}

static void offer_attributes(cascade* self, const pni_svg_node* node, winners* best)
{
    pni_svg_declaration* list = NULL;
    for (const char* const* pair = node->attributes; *pair; pair += 2) {
        if (strcmp(pair[0], "style") == 0) {
            char* copy = copy_without_comments(pair[1]);
            offer(best, read_block(self, copy, node), INLINE_WEIGHT);
            free(copy);
        } else if (!pni_svg_declare(self->tree, pair[0], pair[1], &list)) {
            report_value(self, node, pair[0], pair[1]);
        }
    }
    offer(best, list, 0);
}

// The states that its parent reached start at `first_for_child`.
static void settle(cascade* self, pni_svg_node* node, size_t first_for_child)
{
    winners best = {0};
    offer_attributes(self, node, &best);
    if (self->names.count > 0) {
        size_t descendant_count = self->for_descendants.count, child_count = self->for_children.count;
        hold_names(self, node);
        for (size_t i = 0; i < descendant_count; i++) {
            match(self, self->for_descendants.items[i], &best);
        }
        for (size_t i = first_for_child; i < child_count; i++) {
            match(self, self->for_children.items[i], &best);
        }
    }
    size_t count = 0;
    for (size_t i = 0; i < PNI_CSS_COUNT; i++) {
        best.of[count] = best.of[i];
        count += best.of[i] != NULL;
    }
    void* kept = pni_arena_alloc(&self->tree->arena, (count + 1) * sizeof *best.of);
    node->declarations = memcpy(kept, best.of, count * sizeof *best.of);
}

static bool descend(cascade* self, pni_svg_node* node, size_t first_for_child, pn_error* error)
{
    size_t descendant_count = self->for_descendants.count, child_count = self->for_children.count;
    settle(self, node, first_for_child);
    if (self->steps > MAX_STEPS) {
        return pni_fail_at(error, NULL, node->line, "its style sheets take more than %d steps to match",
                           MAX_STEPS);
    }
    for (pni_svg_node* child = node->first_child; child; child = child->next) {
        if (!descend(self, child, child_count, error)) {
            return false;
        }
    }
    while (self->for_descendants.count > descendant_count) {
        self->for_descendants.items[--self->for_descendants.count]->is_active = false;
    }
    self->for_children.count = child_count;
    return true;
}

bool pni_svg_cascade(pni_svg_tree* tree, pn_error* error)
{
    cascade self = {.tree = tree};
    for (size_t i = 0; i < tree->sheets.count; i++) {
        read_sheet(&self, tree->sheets.items[i]);
    }
    pni_push(self.for_descendants, &self.start);
    bool settled = descend(&self, tree->root, 0, error);
    pni_map_free(&self.names, NULL);
    pni_map_free(&self.edges, NULL);
    free(self.key.items);
    free(self.held.items);
    free(self.for_descendants.items);
    free(self.for_children.items);
    return settled;
}
