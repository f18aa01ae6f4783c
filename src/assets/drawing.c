#include "assets/drawing.h"

#include "base/json.h"
#include "base/log.h"

// Options

static const struct {
    const char* name;
    size_t offset;
    double min, max;
    const char* range;
} numbers[] = {
    {"scale", offsetof(pni_extrude_options, scale), PNI_MIN_DRAWING_SCALE, PNI_MAX_DRAWING_OPTION,
     "0.000001 to 1000000"},
    {"smooth-angle", offsetof(pni_extrude_options, smooth_angle), 0, 180, "0 to 180"},
    {"tolerance", offsetof(pni_extrude_options, tolerance), 0, PNI_MAX_DRAWING_OPTION, "0 to 1000000"},
};

static float number_at(const pni_extrude_options* options, size_t index)
{
    return *(const float*)((const char*)options + numbers[index].offset);
}

bool pni_drawing_set_option(pni_extrude_options* options, const char* name, const char* value,
                            pn_error* error)
{
    bool is_center = strcmp(name, "center") == 0;
    if (is_center || strcmp(name, "merge") == 0) {
        *(is_center ? &options->centered : &options->merged) = true;
        return !value[0] || pni_fail(error, "%s takes no value", name);
    }
    for (size_t i = 0; i < PNI_COUNT(numbers); i++) {
        double number;
        if (strcmp(name, numbers[i].name) != 0) {
            continue;
        }
        if (!pni_parse_number(value, &number) || number < numbers[i].min || number > numbers[i].max) {
            return pni_fail(error, "%s takes a number from %s, not \"%.64s\"", name, numbers[i].range, value);
        }
        *(float*)((char*)options + numbers[i].offset) = (float)number;
        return true;
    }
    return pni_fail(
        error, "%.64s is no option of a drawing; there are scale, center, merge, smooth-angle and tolerance",
        name);
}

bool pni_drawing_parse_variant(const char* variant, pni_extrude_options* options, pn_error* error)
{
    *options = PNI_DRAWING_DEFAULTS;
    bool is_read = true;
    while (is_read && variant[0]) {
        size_t length = strcspn(variant, "&");
        char* name = pni_copy_span(variant, length);
        char* value = name + strcspn(name, "=");
        if (*value) {
            *value++ = '\0';
        }
        is_read = pni_drawing_set_option(options, name, value, error);
        free(name);
        variant += length + (variant[length] != '\0');
    }
    return is_read;
}

char* pni_drawing_name(const char* file, const pni_extrude_options* options)
{
    pni_buffer name = {0};
    pni_buffer_print(&name, "%s%s", file, options->centered ? "?center" : "");
    if (options->merged) {
        pni_buffer_print(&name, "%cmerge", options->centered ? '&' : '?');
    }
    for (size_t i = 0; i < PNI_COUNT(numbers); i++) {
        if (number_at(options, i) != number_at(&PNI_DRAWING_DEFAULTS, i)) {
            pni_digits digits = {0};
            pni_put_float(digits.text, number_at(options, i));
            pni_buffer_print(&name, "%c%s=%s", name.count == strlen(file) ? '?' : '&', numbers[i].name,
                             digits.text);
        }
    }
    return pni_buffer_finish(&name).data;
}

// Shapes

typedef struct importing {
    pni_model* model;
    pni_drawing_space space;
    size_t bytes;
    bool has_failed;
    pn_error failure;
} importing;

static pni_mesh mesh_of(const pni_solid* solid, pn_vec3 origin)
{
    pni_mesh mesh = {
        .vertices = {pni_alloc(solid->vertex_count * sizeof(pni_vertex)), solid->vertex_count,
                     solid->vertex_count},
        .indices = {pni_alloc(solid->index_count * sizeof(uint32_t)), solid->index_count, solid->index_count},
    };
    memcpy(mesh.indices.items, solid->indices, solid->index_count * sizeof(uint32_t));
    for (size_t i = 0; i < solid->vertex_count; i++) {
        const pni_solid_vertex* from = &solid->vertices[i];
        mesh.vertices.items[i] = (pni_vertex){pn_vec3_subtract(from->position, origin), from->normal,
                                              .handedness = 1, .uv = from->uv, .color = from->color};
    }
    pni_extend(mesh.wedges, solid->prism_count);
    for (size_t i = 0; i < solid->prism_count; i++) {
        for (size_t corner = 0; corner < PNI_COUNT(solid->prisms->corners); corner++) {
            mesh.wedges.items[i].corners[corner] = pn_vec3_subtract(solid->prisms[i].corners[corner], origin);
        }
    }
    pni_mesh_finish(&mesh);
    return mesh;
}

static pni_model_shape* describe(pni_model* model, const pni_svg_shape* from)
{
    const pni_svg_label* label = &from->label;
    const char** groups = pni_arena_alloc(&model->arena, label->group_count * sizeof *groups);
    for (size_t i = 0; i < label->group_count; i++) {
        groups[i] = pni_model_text(model, label->groups[i]);
    }
    pni_model_shape* shape = pni_arena_alloc(&model->arena, sizeof *shape);
    *shape = (pni_model_shape){from->line, groups, label->group_count, .solid = PNI_NO_INDEX,
                               .is_named = from->is_named};
    if (label->template_name) {
        shape->template_name = pni_model_text(model, label->template_name);
    } else {
        shape->solid = (int32_t)model->parts.count;
        shape->is_trigger = label->is_trigger;
    }
    return shape;
}

static bool has_room(importing* self, const pni_solid* solid)
{
    const pni_svg_shape* shape = solid->shape;
    self->bytes += solid->vertex_count * sizeof(pni_vertex) + solid->index_count * sizeof(uint32_t) +
                   solid->prism_count * sizeof(pni_wedge);
    for (size_t i = 0; i < shape->label.group_count; i++) {
        self->bytes += sizeof(char*) + strlen(shape->label.groups[i]) + sizeof(max_align_t);
    }
    if (self->model->nodes.count == PNI_MAX_MODEL_NODES) {
        return pni_fail_at(&self->failure, NULL, shape->line, "the drawing has more than %d shapes",
                           PNI_MAX_MODEL_NODES);
    }
    return (self->bytes <= PNI_MAX_MODEL_BYTES && solid->vertex_count <= PNI_MAX_MESH_VERTICES &&
            solid->index_count <= PNI_MAX_MESH_INDICES) ||
           pni_fail_at(&self->failure, NULL, shape->line,
                       "with the %s \"%.64s\" the model would be too large; give it a larger tolerance",
                       shape->element, shape->id);
}

static void take_solid(void* context, const pni_solid* solid)
{
    importing* self = context;
    pni_model* model = self->model;
    self->has_failed = self->has_failed || !has_room(self, solid);
    if (self->has_failed) {
        return;
    }
    pni_model_shape* shape = describe(model, solid->shape);
    pni_model_node node = {
        .name = pni_model_text(model, solid->shape->id),
        .parent = PNI_NO_INDEX,
        .part = shape->is_trigger ? PNI_NO_INDEX : shape->solid,
        .skin = PNI_NO_INDEX,
        .pose = {self->space == PNI_IN_PLACE ? (pn_vec3){0} : solid->center, .scale = {1, 1, 1}},
        .shape = shape,
    };
    pni_push(model->nodes, node);
    if (shape->solid != PNI_NO_INDEX) {
        pni_push(model->parts, ((pni_model_part){node.name, mesh_of(solid, node.pose.position)}));
    }
}

// The last place in the model's list is kept for the number of those that it has no room for.
static void take_warnings(pni_model* model, const pni_svg* svg)
{
    size_t listed = PNI_MIN(svg->warnings.count, PNI_MAX_MODEL_WARNINGS - 1);
    for (size_t i = 0; i < listed; i++) {
        pni_model_warn(model, PN_LOG_WARNING, svg->warnings.items[i].line, "%s", svg->warnings.items[i].text);
    }
    size_t rest = svg->warnings.count - listed + svg->unlisted_warnings;
    if (rest > 0) {
        pni_model_warn(model, PN_LOG_WARNING, 0, "further warnings, which are not listed: %zu", rest);
    }
}

static const char* why_empty(const pni_svg* svg)
{
    for (size_t i = 0; i < svg->shapes.count; i++) {
        if (svg->shapes.items[i].label.role == PNI_SVG_SOLID) {
            return "none of its shapes has an area";
        }
    }
    return svg->shapes.count > 0 ? "all its shapes are patches"
                                 : "it has no visible shape with a fill or a stroke";
}

bool pni_drawing_read(const pni_bytes* bytes, const pni_extrude_options* options, pni_drawing_space space,
                      pni_model* model, pn_error* error)
{
    pni_svg svg = {0};
    importing self = {model, space};
    bool is_read = pni_svg_read(&svg, bytes->data, bytes->size, options->tolerance, error) &&
                   pni_extrude(&svg, options, take_solid, &self, error);
    if (self.has_failed) {
        *error = self.failure;
        is_read = false;
    } else if (is_read && model->nodes.count == 0) {
        is_read = pni_fail(error, "the drawing gives no model, since %s", why_empty(&svg));
    }
    if (is_read && options->merged) {
        pni_drawing_merge(model);
    }
    take_warnings(model, &svg);
    pni_svg_free(&svg);
    return is_read;
}
