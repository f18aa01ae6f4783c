#include "anim/port.h"

#include "base/numbers.h"
#include "base/text.h"
#include "ecs/field.h"
#include "ecs/field_hint.h"

#include <math.h>

static uint8_t axis_count(pn_field_kind kind)
{
    if (kind == PN_VEC3 || kind == PN_ROTATION) {
        return 3;
    }
    return kind == PN_COLOR ? sizeof(pn_color) : 1 + (kind == PN_VEC2);
}

static bool is_of(const pni_port* port, pn_field_kind kind)
{
    return port->field && port->field->kind == kind;
}

static char* struct_of(const pn_world* world, const pni_subject* subject)
{
    return subject->holder ? pn_get(world, subject->holder, subject->type)
                           : pn_resource(world, subject->type);
}

// What the field's offset counts from: the struct, or the item of its list. NULL if that has gone.
static char* container_of(const pni_port* port, char* data)
{
    if (!data || !port->list) {
        return data;
    }
    const pn_list* list = (const void*)(data + port->list->offset);
    return port->item < list->count ? (char*)list->items + port->item * port->list->element->size : NULL;
}

// Opening

static bool open_table(pn_world* world, pni_port* port, pn_error* error)
{
    const pni_tables* tables = pni_tables_of(world);
    const pni_part* part = pni_subject_part(world, &port->subject);
    const char* owner = part ? part->kind->name : "the table";
    pni_amount present = {0};
    if (!tables->read(tables->context, port->subject.table, port->name, owner, &present, error)) {
        return false;
    }
    port->count = present.count;
    port->kind = present.kind;
    return true;
}

static bool refuse_field(const pn_type* type, const char* name, pn_error* error)
{
    return pni_fail(error, "%s has no field \"%.64s\"%s", type->name, name,
                    pni_field_hint_for(type, name, NULL).text);
}

static bool choose_axis(pni_port* port, const char* axis, pn_error* error)
{
    const char* letters = is_of(port, PN_COLOR) ? "rgba" : "xyz";
    const char* letter = strlen(axis) == 1 ? memchr(letters, axis[0], port->count) : NULL;
    if (port->count == 1 || !letter) {
        return pni_fail(error, "\"%s\" of %s has no part \"%.64s\"", port->field->name,
                        port->subject.type->name, axis);
    }
    port->first = (uint8_t)(letter - letters);
    port->count = 1;
    return true;
}

bool pni_port_open(pn_world* world, const pni_subject* subject, const char* name, pni_port* port,
                   pn_error* error)
{
    *port = (pni_port){*subject, .name = name};
    if (!subject->type) {
        return open_table(world, port, error);
    }
    size_t length = strcspn(name, ".");
    const pn_field* field = pni_fields(subject->type);
    while (field->name && (strncmp(field->name, name, length) != 0 || field->name[length])) {
        field++;
    }
    if (!field->name) {
        return refuse_field(subject->type, name, error);
    }
    const char* rest = name + length;
    size_t digits = *rest ? strspn(rest + 1, "0123456789") : 0;
    if (field->kind == PN_LIST && pni_is_bare(field->element) && digits > 0 &&
        strchr(".", rest[1 + digits])) {
        port->list = field;
        port->item = strtoul(rest + 1, NULL, 10) - 1;
        field = field->element->fields;
        rest += 1 + digits;
    }
    if (field->kind == PN_ENTITY || field->kind == PN_LIST) {
        return pni_fail(error, "\"%s\" of %s is %s, which cannot be animated", field->name,
                        subject->type->name, field->kind == PN_LIST ? "a list" : "an actor");
    }
    port->field = field;
    port->count = axis_count(field->kind);
    port->kind = field->kind == PN_TEXT || field->kind == PN_ENUM ? PNI_WORDS : PNI_NUMBERS;
    port->kind = field->kind == PN_BOOL ? PNI_FLAG : port->kind;
    char* data = struct_of(world, subject);
    if (data && !container_of(port, data)) {
        return pni_fail(error, "%s has no item \"%.64s\"; they count from 1", subject->type->name, name);
    }
    return !*rest || choose_axis(port, rest + 1, error);
}

bool pni_port_is_rotation(const pni_port* port)
{
    // A rate of turn, or one end of a range of angles, means what its number says.
    const pn_field* field = port->field;
    if (is_of(port, PN_ROTATION)) {
        return !field->unit || !strchr(field->unit, '/');
    }
    return is_of(port, PN_FLOAT) && field->unit && strcmp(field->unit, "degrees") == 0 &&
           (strcmp(field->name, "rotation") == 0 || strcmp(field->name, "angle") == 0);
}

// What a port takes

static bool takes_count(const pni_port* port, int count)
{
    if (count == port->count || port->count == 1) {
        return count == port->count;
    }
    if (is_of(port, PN_COLOR)) {
        return count == 3;
    }
    if (is_of(port, PN_ROTATION)) {
        return count == 1 || count == PNI_QUATERNION_AXES;
    }
    return count < port->count;
}

static const char* what_it_takes(const pni_port* port)
{
    static const char* const counts[] = {"a number", "two numbers", "two or three numbers", "four numbers"};
    if (port->kind != PNI_NUMBERS) {
        return port->kind == PNI_FLAG ? "true or false" : "a string";
    }
    if (port->count > 1 && is_of(port, PN_COLOR)) {
        return "three or four numbers";
    }
    return port->count > 1 && is_of(port, PN_ROTATION) ? "one number or three" : counts[port->count - 1];
}

static bool accept_choice(const pni_port* port, const char* word, pn_error* error)
{
    pni_nearest nearest = {.wanted = word};
    for (const char* const* choice = port->field->choices; *choice; choice++) {
        if (pni_same_word(*choice, word)) {
            return true;
        }
        pni_nearest_offer(&nearest, *choice);
    }
    return pni_fail(error, "\"%.64s\" cannot be \"%.64s\"%s", port->name, word, nearest.hint);
}

bool pni_port_accept(pni_port* port, const pni_amount* amount, pn_error* error)
{
    if (amount->kind == PNI_WORDS && port->field && port->field->choices) {
        return accept_choice(port, amount->text, error);
    }
    if (amount->kind != port->kind || (port->kind == PNI_NUMBERS && !takes_count(port, amount->count))) {
        return pni_fail(error, "\"%.64s\" takes %s", port->name, what_it_takes(port));
    }
    for (int i = 0; port->kind == PNI_NUMBERS && i < amount->count; i++) {
        if (!isfinite(amount->numbers[i])) {
            return pni_fail(error, "\"%.64s\" takes only finite numbers", port->name);
        }
    }
    if (amount->count > 1 && !is_of(port, PN_COLOR) && !is_of(port, PN_ROTATION)) {
        port->count = amount->count;
    }
    return true;
}

pni_amount pni_port_spread(const pni_port* port, const pni_amount* amount, bool offset)
{
    pni_amount spread = *amount;
    if (amount->kind != PNI_NUMBERS || amount->count == 0 || amount->count >= port->count) {
        return spread;
    }
    spread.count = port->count;
    for (int i = amount->count; i < port->count; i++) {
        spread.numbers[i] = amount->numbers[0];
    }
    if (is_of(port, PN_COLOR)) {
        spread.numbers[3] = offset ? 0 : UINT8_MAX;
    } else if (is_of(port, PN_ROTATION)) {
        spread.numbers[0] = spread.numbers[1] = 0;
    }
    return spread;
}

// Reading and writing

static double read_axis(const pn_field* field, const void* source, int axis)
{
    switch (field->kind) {
    case PN_BOOL:
        return *(const bool*)source;
    case PN_INT:
        return field->flags & PN_FIELD_BITS ? (double)*(const uint32_t*)source : *(const int32_t*)source;
    case PN_COLOR:
        return ((const uint8_t*)source)[axis];
    default:
        return isfinite(((const float*)source)[axis]) ? ((const float*)source)[axis] : field->initial;
    }
}

bool pni_port_read(pn_world* world, const pni_port* port, pni_amount* amount)
{
    if (!pni_subject_alive(world, &port->subject)) {
        return false;
    }
    if (!port->field) {
        const pni_tables* tables = pni_tables_of(world);
        pn_error ignored;
        bool fits = tables->read(tables->context, port->subject.table, port->name, "", amount, &ignored) &&
                    amount->kind == port->kind && amount->count >= port->count;
        amount->count = port->count;
        return fits;
    }
    const char* data = container_of(port, struct_of(world, &port->subject));
    *amount = (pni_amount){.count = port->count, .kind = port->kind};
    for (int i = 0; data && port->kind != PNI_WORDS && i < port->count; i++) {
        amount->numbers[i] = read_axis(port->field, data + port->field->offset, port->first + i);
    }
    return data != NULL;
}

static void write_axis(const pn_field* field, void* target, int axis, double number)
{
    switch (field->kind) {
    case PN_BOOL:
        *(bool*)target = number != 0;
        break;
    case PN_INT:
        *(uint32_t*)target = (uint32_t)(int64_t)pni_field_clamp(field, round(number));
        break;
    case PN_COLOR:
        ((uint8_t*)target)[axis] = (uint8_t)(PNI_CLAMP(number, 0, UINT8_MAX) + 0.5);
        break;
    default:
        ((float*)target)[axis] = (float)pni_field_clamp(field, number);
        break;
    }
}

// Whether that changed it.
static bool write_words(const pn_field* field, char* data, const char* text)
{
    pni_value unused[3];
    pni_value present = pni_field_read(field, data, unused);
    if (present.kind == PNI_STRING && strcmp(present.string, text) == 0) {
        return false;
    }
    if (field->kind == PN_TEXT) {
        pn_text_set((void*)(data + field->offset), text);
    }
    for (int32_t i = 0; field->choices && field->choices[i]; i++) {
        if (pni_same_word(field->choices[i], text)) {
            *(int32_t*)(void*)(data + field->offset) = pni_first_choice(field) + i;
        }
    }
    return true;
}

static bool write_struct(pn_world* world, const pni_port* port, const pni_amount* amount, unsigned axes)
{
    char* whole = struct_of(world, &port->subject);
    char* data = container_of(port, whole);
    if (!data || (amount->kind == PNI_WORDS && !write_words(port->field, data, amount->text))) {
        return data != NULL;
    }
    for (int i = 0; amount->kind != PNI_WORDS && i < port->count; i++) {
        if (axes & 1u << i && !isnan(amount->numbers[i])) {
            write_axis(port->field, data + port->field->offset, port->first + i, amount->numbers[i]);
        }
    }
    if (port->subject.type->on_set) {
        port->subject.type->on_set(whole, port->list ? port->list : port->field);
    }
    pni_note_edit(world, port->subject.holder);
    return true;
}

bool pni_port_write(pn_world* world, const pni_port* port, const pni_amount* amount, unsigned axes)
{
    if (!pni_subject_alive(world, &port->subject)) {
        return false;
    }
    pni_amount angles;
    if (amount->count == PNI_QUATERNION_AXES && port->count == PNI_EULER_AXES) {
        angles = pni_euler_angles(amount);
        amount = &angles;
    }
    if (!port->field) {
        const pni_tables* tables = pni_tables_of(world);
        return tables->write(tables->context, port->subject.table, port->name, amount, axes);
    }
    return write_struct(world, port, amount, axes);
}

// The axis that a name such as "pace.x" or "tint.4" ends in, or -1.
static int axis_in_name(const char* name)
{
    static const char letters[] = "xyzwrgba1234";
    const char* dot = strrchr(name, '.');
    const char* letter = dot && strlen(dot) == 2 ? strchr(letters, dot[1]) : NULL;
    return letter ? (int)(letter - letters) % PNI_MAX_AXES : -1;
}

// The axis of a script's value that the port starts at, and the length of that value's name.
static int table_axis(const pni_port* port, size_t* length)
{
    int axis = port->count == 1 ? axis_in_name(port->name) : -1;
    *length = strlen(port->name) - (axis < 0 ? 0 : strlen(".x"));
    return PNI_MAX(axis, 0);
}

uint64_t pni_port_family(const pni_port* port)
{
    size_t length;
    table_axis(port, &length);
    uint64_t family = 0;
    for (size_t i = 0; i < length; i++) {
        family = pni_mix(family, (uint8_t)port->name[i]);
    }
    return family;
}

static unsigned table_overlap(const pni_port* port, const pni_port* other, unsigned other_axes)
{
    if (port->count == 1 && other->count == 1) {
        return strcmp(port->name, other->name) == 0 ? other_axes & 1 : 0;
    }
    size_t length, other_length;
    int first = table_axis(port, &length);
    int other_first = table_axis(other, &other_length);
    bool is_same = length == other_length && memcmp(port->name, other->name, length) == 0;
    unsigned taken = (other_axes & ((1u << other->count) - 1)) << other_first;
    return is_same ? taken >> first & ((1u << port->count) - 1) : 0;
}

// Aliases have other names, but the same bytes.
static size_t axis_offset(const pni_port* port, int axis)
{
    return port->field->offset + (size_t)(port->first + axis) * (is_of(port, PN_COLOR) ? 1 : sizeof(float));
}

unsigned pni_port_overlap(const pni_port* port, const pni_port* other, unsigned other_axes)
{
    if (port->list != other->list || port->item != other->item) {
        return 0;
    }
    if (!port->field) {
        return table_overlap(port, other, other_axes);
    }
    unsigned shared = 0;
    for (int i = 0; i < port->count; i++) {
        for (int j = 0; j < other->count; j++) {
            shared |= other_axes & 1u << j && axis_offset(port, i) == axis_offset(other, j) ? 1u << i : 0;
        }
    }
    return shared;
}
