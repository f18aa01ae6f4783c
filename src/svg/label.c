#include "svg/label.h"

#include "base/text.h"
#include "svg/scan.h"

#include <math.h>

#define MAX_HEIGHT 1e6
#define MAX_RATIO 1e3

enum {
    MAX_GROUPS = 64,
    MAX_SECTIONS = 256,
    MAX_CHOICES = 256,
};

typedef PNI_ARRAY(const char*) names;

typedef struct reading {
    pni_svg* svg;
    const pni_svg_node* node;
    pni_svg_words* words;
    names groups, only, except;
} reading;

// Each takes the value after the "=", and returns what it should have been, or NULL if it is good.
typedef const char* setting_fn(reading* self, const char* value);

static void* keep(pni_svg* svg, const void* items, size_t size)
{
    return size ? memcpy(pni_arena_alloc(&svg->arena, size), items, size) : NULL;
}

static const char* keep_name(reading* self, const char* text, size_t length)
{
    length = length > PNI_SVG_MAX_NAME ? pni_utf8_fit(text, PNI_SVG_MAX_NAME) : length;
    return pni_arena_text(&self->svg->arena, text, length);
}

static const char* read_height(const char* value, double* height, bool* is_given)
{
    double number;
    if (!pni_svg_scan_number(&value, &number) || *value) {
        return *value == ',' ? "a number with a point, such as 2.5" : "a number, such as 2.5";
    }
    if (fabs(number) > MAX_HEIGHT) {
        return "a number between -1000000 and 1000000";
    }
    *height = number;
    *is_given = true;
    return NULL;
}

static const char* read_y(reading* self, const char* value)
{
    return read_height(value, &self->words->label.y, &self->words->label.has_y);
}

static const char* read_h(reading* self, const char* value)
{
    return read_height(value, &self->words->label.h, &self->words->label.has_h);
}

static bool scan_pair(const char** at, pni_svg_section* section)
{
    if (!pni_svg_scan_mark(at, '(') || !pni_svg_scan_number(at, &section->fraction)) {
        return false;
    }
    bool is_parted = pni_svg_scan_mark(at, ',') || pni_svg_is_space(**at);
    return is_parted && pni_svg_scan_number(at, &section->ratio) && pni_svg_scan_mark(at, ')');
}

static const char* read_profile(reading* self, const char* value)
{
    pni_svg_section sections[MAX_SECTIONS];
    size_t count = 0;
    do {
        pni_svg_section section;
        if (!scan_pair(&value, &section)) {
            return "pairs of a fraction and a ratio, such as (0.5,1)(1,0)";
        }
        if (section.fraction < 0 || section.fraction > 1) {
            return "fractions from 0 to 1";
        }
        if (section.ratio < 0 || section.ratio > MAX_RATIO) {
            return "ratios from 0 to 1000";
        }
        if (count == MAX_SECTIONS) {
            return "at most 256 pairs";
        }
        size_t place = count++;
        for (; place > 0 && sections[place - 1].fraction > section.fraction; place--) {
            sections[place] = sections[place - 1];
        }
        sections[place] = section;
        pni_svg_scan_mark(&value, ',');
    } while (*value);
    self->words->label.profile = keep(self->svg, sections, count * sizeof *sections);
    self->words->label.profile_count = count;
    return NULL;
}

static bool scan_channels(const char** at, pn_color* color)
{
    bool is_bracketed = pni_svg_scan_mark(at, '(');
    uint8_t channels[4] = {0, 0, 0, 255};
    size_t count = 0;
    do {
        double number;
        // 0.5 is surely meant as a half, and would be black.
        if (!pni_svg_scan_number(at, &number) || number < 0 || number > 255 || number != rint(number)) {
            return false;
        }
        channels[count++] = (uint8_t)number;
    } while (count < 4 && pni_svg_scan_mark(at, ','));
    memcpy(color, channels, sizeof channels);
    return count >= 3 && (!is_bracketed || pni_svg_scan_mark(at, ')'));
}

static const char* read_color(reading* self, const char* value)
{
    pn_color color;
    if (!(pni_svg_scan_color(&value, &color) || scan_channels(&value, &color)) || *value) {
        return "#rrggbb, #rrggbbaa, or r,g,b in whole numbers from 0 to 255";
    }
    self->words->label.color = color;
    self->words->label.has_color = true;
    return NULL;
}

static const char* read_choice(reading* self, const char* value, names* choice)
{
    size_t before = choice->count;
    bool is_bracketed = pni_svg_scan_mark(&value, '(');
    for (;;) {
        value += strspn(value, " ,");
        size_t length = strcspn(value, " ,()");
        if (length < 2 || (*value != '#' && *value != '@') || choice->count == MAX_CHOICES) {
            break;
        }
        pni_push(*choice, keep_name(self, value, length));
        value += length;
    }
    if (choice->count > before && (!is_bracketed || pni_svg_scan_mark(&value, ')')) && !*value) {
        return NULL;
    }
    bool is_full = choice->count == MAX_CHOICES;
    choice->count = before;
    return is_full ? "at most 256 names" : "groups and ids, such as (#walls @door)";
}

static const char* read_only(reading* self, const char* value)
{
    return read_choice(self, value, &self->only);
}

static const char* read_except(reading* self, const char* value)
{
    return read_choice(self, value, &self->except);
}

static const char* read_template(reading* self, const char* value)
{
    if (!*value) {
        return "the name of a template";
    }
    self->words->label.template_name = keep_name(self, value, strlen(value));
    return NULL;
}

static const struct setting {
    const char* key;
    setting_fn* read;
} settings[] = {
    {"y", read_y},       {"h", read_h},           {"e", read_profile},         {"color", read_color},
    {"only", read_only}, {"except", read_except}, {"template", read_template},
};

// A value goes on past a space within brackets, between two pairs, and between a comma and a number.
static size_t value_length(const char* value)
{
    int depth = 0;
    const char* at = value;
    for (; *at; at++) {
        depth += (*at == '(') - (*at == ')');
        if (*at != ' ' || depth > 0) {
            continue;
        }
        const char* next = pni_svg_skip_spaces(at);
        bool is_pair = *next == '(' && (at[-1] == ')' || at[-1] == ',') && strchr("0123456789. ", next[1]);
        if (!is_pair && !(at[-1] == ',' && pni_svg_is_digit(*next))) {
            break;
        }
        at = next - 1;
    }
    return (size_t)(at - value);
}

// People put commas and semicolons between words.
static size_t without_punctuation(const char* text, size_t length)
{
    while (length > 0 && (text[length - 1] == ',' || text[length - 1] == ';' || text[length - 1] == ' ')) {
        length--;
    }
    return length;
}

static const char* read_setting(reading* self, const struct setting* setting, const char* after_sign)
{
    const char* start = pni_svg_skip_spaces(after_sign);
    bool is_next_word = start > after_sign && start[strcspn(start, " =")] == '=';
    size_t length = is_next_word ? 0 : value_length(start);
    char* value = pni_copy_span(start, without_punctuation(start, length));
    const char* wanted = setting->read(self, value);
    if (wanted) {
        pni_svg_complain(self->svg, self->node, "\"%s=%.*s\" in its label is ignored: %s takes %s",
                         setting->key, pni_svg_excerpt(value), value, setting->key, wanted);
    }
    free(value);
    return start + length;
}

static bool is_word(const char* text, size_t length, const char* word)
{
    const char* end = text;
    return pni_svg_scan_word(&end, word) && end == text + length;
}

// Returns its end.
static const char* read_word(reading* self, const char* word)
{
    for (size_t i = 0; i < PNI_COUNT(settings); i++) {
        const char* at = word;
        if (pni_svg_scan_word(&at, settings[i].key) && pni_svg_scan_mark(&at, '=')) {
            return read_setting(self, &settings[i], at);
        }
    }
    size_t whole = strcspn(word, " "), length = without_punctuation(word, whole);
    size_t key = strcspn(word, " =");
    pni_svg_label* label = &self->words->label;
    if (*word == '#' && length > 1 && self->groups.count <= MAX_GROUPS) {
        pni_push(self->groups, keep_name(self, word + 1, length - 1));
    } else if (*word == '@' && length > 1) {
        self->words->name = keep_name(self, word + 1, length - 1);
    } else if (is_word(word, length, "vpatch")) {
        label->role = PNI_SVG_VERTEX_PATCH;
    } else if (is_word(word, length, "spatch")) {
        label->role = PNI_SVG_SHAPE_PATCH;
    } else if (is_word(word, length, "trigger")) {
        label->is_trigger = true;
    } else if (key > 0 && word[key] == '=') {
        pni_svg_complain(
            self->svg, self->node,
            "\"%.*s=\" in its label is ignored: a label takes y, h, e, color, only, except and template",
            PNI_MIN((int)key, pni_svg_excerpt(word)), word);
    }
    return word + whole;
}

static const char* first_of(const pni_svg_node* node, const char* const* attributes)
{
    for (; *attributes; attributes++) {
        const char* text = pni_svg_attribute(node, *attributes);
        if (text && !pni_svg_is_blank(text)) {
            return text;
        }
    }
    return NULL;
}

// Figma makes a layer's name its id, and tells the second of a name from the first by "_2".
static size_t length_as_named(const pni_svg_tree* tree, const char* id)
{
    const char* mark = strrchr(id, '_');
    bool is_numbered = mark && mark[1] && !mark[1 + strspn(mark + 1, "0123456789")];
    return is_numbered && pni_map_find(&tree->by_id, id, (size_t)(mark - id)) ? (size_t)(mark - id)
                                                                              : strlen(id);
}

// The caller frees it. NULL if there is none.
static char* label_text(const pni_svg_tree* tree, const pni_svg_node* node)
{
    const char* text = first_of(node, (const char*[]){"inkscape:label", "data-label", "label", NULL});
    // The root's title is the drawing's, and may well be "Trigger test #2".
    text = text || !node->parent ? text : node->title;
    // The names of layers, from Illustrator and from Affinity.
    text = text ? text : first_of(node, (const char*[]){"data-name", "serif:id", NULL});
    if (text) {
        return pni_copy_text(text);
    }
    bool is_worded = node->parent && node->id && strpbrk(node->id, " =");
    return is_worded ? pni_copy_span(node->id, length_as_named(tree, node->id)) : NULL;
}

// Pasted text brings spaces that do not break, and they look the same.
static void make_spaces_plain(char* text)
{
    for (char* at = text; *at; at++) {
        if (at[0] == '\xc2' && at[1] == '\xa0') {
            at[0] = at[1] = ' ';
        } else if (pni_svg_is_space(*at)) {
            *at = ' ';
        }
    }
}

static pni_svg_choice finish(pni_svg* svg, names* list)
{
    pni_svg_choice kept = {keep(svg, list->items, list->count * sizeof *list->items), list->count};
    free(list->items);
    return kept;
}

const pni_svg_words* pni_svg_words_of(pni_svg_tree* tree, pni_svg_node* node)
{
    static const pni_svg_words none;
    if (node->words) {
        return node->words;
    }
    char* text = label_text(tree, node);
    if (!text) {
        return node->words = &none;
    }
    reading self = {tree->svg, node, pni_arena_alloc(&tree->arena, sizeof *self.words)};
    make_spaces_plain(text);
    for (const char* at = text; *(at = pni_svg_skip_spaces(at));) {
        at = read_word(&self, at);
    }
    free(text);
    pni_svg_label* label = &self.words->label;
    pni_svg_choice groups = finish(tree->svg, &self.groups);
    label->groups = groups.names;
    label->group_count = groups.count;
    label->only = finish(tree->svg, &self.only);
    label->except = finish(tree->svg, &self.except);
    node->words = self.words;
    return self.words;
}

static void inherit_groups(pni_svg* svg, const pni_svg_node* node, const pni_svg_label* own,
                           pni_svg_label* label)
{
    size_t count = own->group_count + label->group_count;
    if (count > MAX_GROUPS) {
        pni_svg_complain(svg, node, "it is in more than %d groups, and the rest are ignored", MAX_GROUPS);
        count = MAX_GROUPS;
    }
    const char** groups = pni_arena_alloc(&svg->arena, count * sizeof *groups);
    for (size_t i = 0; i < count; i++) {
        groups[i] = i < own->group_count ? own->groups[i] : label->groups[i - own->group_count];
    }
    label->groups = groups;
    label->group_count = count;
}

pni_svg_label pni_svg_label_inherit(pni_svg* svg, const pni_svg_node* node, const pni_svg_label* parent,
                                    const pni_svg_label* own)
{
    pni_svg_label label = *parent;
    if (own->role != PNI_SVG_SOLID && parent->role == PNI_SVG_SOLID) {
        // The values of an ordinary layer are for its solids.
        label = (pni_svg_label){.h = 1,
                                .groups = parent->groups,
                                .group_count = parent->group_count,
                                .only = parent->only,
                                .except = parent->except};
    }
    label.role = own->role != PNI_SVG_SOLID ? own->role : label.role;
    label.y = own->has_y ? own->y : label.y;
    label.h = own->has_h ? own->h : label.h;
    label.color = own->has_color ? own->color : label.color;
    label.has_y |= own->has_y;
    label.has_h |= own->has_h;
    label.has_color |= own->has_color;
    if (own->profile) {
        label.profile = own->profile;
        label.profile_count = own->profile_count;
    }
    if (own->group_count > 0) {
        inherit_groups(svg, node, own, &label);
    }
    label.only = own->only.count ? own->only : label.only;
    label.except = own->except.count ? own->except : label.except;
    label.template_name = own->template_name ? own->template_name : label.template_name;
    label.is_trigger |= own->is_trigger;
    return label;
}
