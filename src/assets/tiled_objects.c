// Objects, on layers and as the collision shapes of tiles, and the templates that they come from.
#include "assets/tiled_import.h"

enum {
    OF_TILE,
    OF_TEMPLATE,
    OWN,
};

typedef PNI_ARRAY(pn_vec2) point_list;

// The tilesets that an object's global id counts through.
typedef struct set_list {
    const pni_tiled_set_use* items;
    size_t count;
} set_list;

static const pni_tiled_object blank = {.name = "", .class_name = "", .opacity = 1, .visible = true};

// Such as "0,0 16,-8.5".
static void parse_points(pni_import* in, const pni_value* text, point_list* points)
{
    char* copy = pni_copy_span(text->string, text->count);
    for (char* at = copy; *(at += strspn(at, " \t\r\n")) && !in->failed;) {
        char* end = at + strcspn(at, " \t\r\n");
        char* next = end + (*end != '\0');
        *end = '\0';
        char* comma = strchr(at, ',');
        if (!comma) {
            pni_import_fail(in, text, "\"%.64s\" is not a point such as 16,8", at);
            break;
        }
        *comma = '\0';
        pni_value axes[] = {pni_value_text(at), pni_value_text(comma + 1)};
        for (int i = 0; i < 2; i++) {
            axes[i].key = i == 0 ? "x" : "y";
            axes[i].line = text->line;
        }
        pni_value pair = {.kind = PNI_OBJECT, .items = axes, .count = 2};
        pni_push(*points, pni_import_pair(in, &pair, "x", "y", (pn_vec2){0}));
        at = next;
    }
    free(copy);
}

static void read_points(pni_import* in, const pni_value* node, pni_tiled_object* object)
{
    point_list points = {0};
    const pni_value* text = pni_value_member(node, "points");
    if (text && text->kind == PNI_STRING) {
        parse_points(in, text, &points);
    }
    for (size_t i = 0; node->kind == PNI_LIST && i < node->count; i++) {
        pni_push(points, pni_import_pair(in, &node->items[i], "x", "y", (pn_vec2){0}));
    }
    size_t size = points.count * sizeof(pn_vec2);
    object->points = size ? memcpy(pni_arena_alloc(&in->map->arena, size), points.items, size) : NULL;
    object->point_count = points.count;
    free(points.items);
}

static const pni_tiled_text* read_text(pni_import* in, const pni_value* node)
{
    enum {
        DEFAULT_SIZE = 16
    };
    static const char* const across[] = {"left", "center", "right", "justify", NULL};
    static const char* const down[] = {"top", "center", "bottom", NULL};
    pni_tiled_text* text = pni_arena_alloc(&in->map->arena, sizeof *text);
    text->text = pni_import_text(in, node, "text", "");
    text->size = (float)pni_import_number(in, node, "pixelsize", DEFAULT_SIZE);
    text->color = pni_import_color(in, node, "color", (pn_color){.a = UINT8_MAX});
    text->wraps = pni_import_flag(in, node, "wrap", false);
    text->alignment.x = (float)(pni_import_choice(in, node, "halign", across) % 3) / 2;
    text->alignment.y = (float)pni_import_choice(in, node, "valign", down) / 2;
    return text;
}

static void read_shape(pni_import* in, const pni_value* node, pni_tiled_object* object)
{
    static const char* const keys[] = {
        [PNI_TILED_ELLIPSE] = "ellipse", [PNI_TILED_CAPSULE] = "capsule",   [PNI_TILED_POINT] = "point",
        [PNI_TILED_POLYGON] = "polygon", [PNI_TILED_POLYLINE] = "polyline", [PNI_TILED_TEXT] = "text",
    };
    for (int shape = PNI_TILED_ELLIPSE; shape <= PNI_TILED_TEXT; shape++) {
        const pni_value* member = pni_value_member(node, keys[shape]);
        if (!member || (shape <= PNI_TILED_POINT && !pni_import_flag(in, node, keys[shape], false))) {
            continue;
        }
        object->shape = (pni_tiled_shape)shape;
        if (shape == PNI_TILED_TEXT) {
            object->text = read_text(in, member);
        } else if (shape > PNI_TILED_POINT) {
            read_points(in, member, object);
        }
    }
}

static void read_tile(pni_import* in, const pni_value* node, set_list sets, pni_tiled_object* object)
{
    uint32_t id = (uint32_t)pni_import_integer(in, node, "gid", 0, 0, UINT32_MAX);
    if (!(id & ~PNI_GID_FLIPS)) {
        return;
    }
    bool is_excused;
    object->flips = id & PNI_GID_FLIPS;
    object->tile = pni_import_tile(in, sets.items, sets.count, id & ~PNI_GID_FLIPS, node->line, &is_excused);
    object->shape = object->tile.set ? PNI_TILED_TILE : PNI_TILED_POINT;
    if (!object->tile.set && !is_excused) {
        pni_import_report(in, PN_LOG_FAULT, node->line,
                          "the tile id %u of object %d is out of range: no tileset has it",
                          id & ~PNI_GID_FLIPS, object->id);
    }
}

// Writes what the node says over what the object has from its template.
static void read_object(pni_import* in, const pni_value* node, set_list sets, pni_tiled_object* object)
{
    object->id = (int32_t)pni_import_integer(in, node, "id", 0, 0, INT32_MAX);
    object->line = node->line;
    object->name = pni_import_text(in, node, "name", object->name);
    object->class_name = pni_import_text(in, node, "type", object->class_name);
    object->class_name = pni_import_text(in, node, "class", object->class_name);
    object->position = pni_import_pair(in, node, "x", "y", (pn_vec2){0});
    object->size = pni_import_pair(in, node, "width", "height", object->size);
    object->rotation = (float)pni_import_number(in, node, "rotation", object->rotation);
    double opacity = pni_import_number(in, node, "opacity", object->opacity);
    object->opacity = (float)PNI_CLAMP(opacity, 0, 1);
    object->visible = pni_import_flag(in, node, "visible", object->visible);
    object->properties[OF_TEMPLATE] = object->properties[OWN];
    object->properties[OWN] = pni_import_properties(in, node);
    read_shape(in, node, object);
    read_tile(in, node, sets, object);
}

static void read_template(pni_import* in, const pni_value* root, void* object)
{
    const pni_value* set = pni_value_member(root, "tileset");
    const pni_value* node = pni_value_member(root, "object");
    pni_tiled_set_use use = set ? pni_import_set(in, set) : (pni_tiled_set_use){0};
    if (node) {
        read_object(in, node, (set_list){&use, set ? 1 : 0}, object);
    } else {
        pni_import_fail(in, root, "it holds no object");
    }
}

static pni_tiled_object template_of(pni_import* in, const pni_value* node)
{
    const char* name = pni_import_text(in, node, "template", NULL);
    if (!name) {
        return blank;
    }
    const char* path = pni_import_locate(in, name);
    pni_tiled_object* template = pni_map_get(&in->templates, path);
    if (!template) {
        template = memcpy(pni_arena_alloc(&in->map->arena, sizeof blank), &blank, sizeof blank);
        pni_map_set(&in->templates, path, template);
        const char* problem = pni_import_file(in, path, "template", read_template, template);
        if (problem) {
            *template = blank;
            pni_import_report(in, PN_LOG_FAULT, node->line,
                              "the object template \"%.200s\" cannot be used: %s", name, problem);
        }
    }
    return *template;
}

static void inherit_from_tile(pni_tiled_object* object)
{
    const pni_tiled_details* details = object->tile.details;
    object->properties[OF_TILE] = details->properties;
    object->class_name = object->class_name[0] ? object->class_name : details->class_name;
    object->size.x = object->size.x != 0 ? object->size.x : (float)object->tile.picture.width;
    object->size.y = object->size.y != 0 ? object->size.y : (float)object->tile.picture.height;
}

static pni_tiled_objects read_objects(pni_import* in, const pni_value* layer, set_list sets)
{
    pni_value list = pni_import_list(in, layer, "objects");
    in->map->object_count += list.count;
    if (in->map->object_count > PNI_MAX_MAP_OBJECTS) {
        pni_import_fail(in, layer, "the map has more than %d objects", PNI_MAX_MAP_OBJECTS);
        return (pni_tiled_objects){0};
    }
    pni_tiled_objects objects = {pni_arena_alloc(&in->map->arena, list.count * sizeof *objects.items), 0};
    for (size_t i = 0; i < list.count && !in->failed; i++) {
        pni_tiled_object* object = &objects.items[objects.count++];
        *object = template_of(in, &list.items[i]);
        read_object(in, &list.items[i], sets, object);
        if (object->shape == PNI_TILED_TILE) {
            inherit_from_tile(object);
        }
    }
    return objects;
}

pni_tiled_objects pni_import_objects(pni_import* in, const pni_value* layer)
{
    return read_objects(in, layer, (set_list){in->map->sets.items, in->map->sets.count});
}

pni_tiled_objects pni_import_shapes(pni_import* in, const pni_value* layer)
{
    // A shape may come from a template, that names a tileset, whose shapes come from templates...
    if (in->shape_depth > 1) {
        return (pni_tiled_objects){0};
    }
    in->shape_depth++;
    pni_tiled_objects shapes = read_objects(in, layer, (set_list){0});
    in->shape_depth--;
    return shapes;
}
