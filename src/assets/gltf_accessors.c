// From the bytes of buffers to floats. Those hold every index that a mesh may have exactly.
#include "assets/gltf.h"

#include <math.h>

enum {
    BYTE = 5120,
    UNSIGNED_BYTE = 5121,
    SHORT = 5122,
    UNSIGNED_SHORT = 5123,
    UNSIGNED_INT = 5125,
    FLOAT = 5126,
};

// Beyond this, squares and products would leave the range of a float.
static const double largest_number = 1e12;

static bool is_sound(double number)
{
    return fabs(number) <= largest_number;
}

bool pni_gltf_floats(pni_gltf_import* in, const char* name, pni_gltf_numbers numbers, size_t count,
                     float* floats)
{
    if (numbers.count != 0 && numbers.count != count) {
        return pni_gltf_fail(in, "\"%s\" has %zu numbers, and needs %zu", name, numbers.count, count);
    }
    for (size_t i = 0; i < numbers.count; i++) {
        if (!is_sound(numbers.items[i])) {
            return pni_gltf_fail(in, "\"%s\" has %g, which is too large", name, numbers.items[i]);
        }
        floats[i] = (float)numbers.items[i];
    }
    return true;
}

bool pni_gltf_view_bytes(pni_gltf_import* in, int view, pni_gltf_bytes* bytes)
{
    const pni_gltf_file* file = in->file;
    if (!pni_gltf_has(in, "buffer view", view, file->views.count)) {
        return false;
    }
    const pni_gltf_view* slice = &file->views.items[view];
    if (!pni_gltf_has(in, "buffer", slice->buffer, in->buffers.count)) {
        return false;
    }
    pni_gltf_bytes buffer = in->buffers.items[slice->buffer];
    if (slice->offset > buffer.count || slice->length > buffer.count - slice->offset) {
        return pni_gltf_fail(in, "buffer view %d is out of range: it reaches past the end of its buffer",
                             view);
    }
    *bytes = (pni_gltf_bytes){buffer.items + slice->offset, slice->length};
    return true;
}

// 0 for a type that glTF does not have.
static size_t size_of(int component_type)
{
    static const uint8_t sizes[] = {1, 1, 2, 2, 0, 4, 4};
    return component_type >= BYTE && component_type <= FLOAT ? sizes[component_type - BYTE] : 0;
}

// Elements that are known to lie within their buffer.
typedef struct elements {
    const uint8_t* bytes; // NULL if they are all zeros
    size_t stride;
    int component_type;
} elements;

typedef struct layout {
    elements dense, indices, values;
} layout;

static bool locate(pni_gltf_import* in, int accessor, pni_gltf_run run, size_t count, int width,
                   elements* found)
{
    size_t size = size_of(run.component_type) * (size_t)width;
    pni_gltf_bytes view = {0};
    if (size == 0) {
        return pni_gltf_fail(in, "accessor %d has the unknown component type %d", accessor,
                             run.component_type);
    }
    if (!pni_gltf_view_bytes(in, run.view, &view)) {
        return false;
    }
    size_t stride = PNI_MAX(in->file->views.items[run.view].stride, size);
    if (run.offset > view.count || count > view.count ||
        (count - 1) * stride + size > view.count - run.offset) {
        return pni_gltf_fail(in, "accessor %d is out of range: it reaches past the end of its buffer view",
                             accessor);
    }
    *found = (elements){view.items + run.offset, stride, run.component_type};
    return true;
}

static const pni_gltf_accessor* lay_out(pni_gltf_import* in, int index, layout* found)
{
    if (!pni_gltf_has(in, "accessor", index, in->file->accessors.count)) {
        return NULL;
    }
    const pni_gltf_accessor* accessor = &in->file->accessors.items[index];
    size_t sparse = accessor->sparse_count;
    if (accessor->count == 0 || accessor->count > PNI_MAX_MESH_INDICES || sparse > accessor->count) {
        size_t most = sparse > accessor->count ? accessor->count : PNI_MAX_MESH_INDICES;
        pni_gltf_fail(in, "accessor %d is out of range: it claims %zu elements, and may have 1 to %zu", index,
                      PNI_MAX(accessor->count, sparse), most);
        return NULL;
    }
    bool is_there = accessor->dense.view == PNI_NO_INDEX ||
                    locate(in, index, accessor->dense, accessor->count, accessor->width, &found->dense);
    if (is_there && sparse > 0) {
        is_there = locate(in, index, accessor->sparse_indices, sparse, 1, &found->indices) &&
                   locate(in, index, accessor->sparse_values, sparse, accessor->width, &found->values);
    }
    return is_there ? accessor : NULL;
}

const pni_gltf_accessor* pni_gltf_accessor_at(pni_gltf_import* in, int accessor)
{
    return lay_out(in, accessor, &(layout){0});
}

static double number_at(const uint8_t* bytes, int component_type, bool normalized)
{
    if (component_type == FLOAT) {
        float number;
        memcpy(&number, bytes, sizeof number);
        return number;
    }
    size_t size = size_of(component_type);
    double number = pni_read_number((const char*)bytes, size);
    double range = (double)((uint64_t)1 << 8 * size);
    if (component_type != BYTE && component_type != SHORT) {
        return normalized ? number / (range - 1) : number;
    }
    number -= number >= range / 2 ? range : 0;
    return normalized ? PNI_MAX(number / (range / 2 - 1), -1) : number;
}

static void copy_element(const pni_gltf_accessor* accessor, const elements* from, size_t index, float* to)
{
    const uint8_t* bytes = from->bytes + index * from->stride;
    for (int i = 0; i < accessor->width; i++, bytes += size_of(from->component_type)) {
        to[i] = (float)number_at(bytes, from->component_type, accessor->normalized);
    }
}

static bool fill(pni_gltf_import* in, const char* name, const pni_gltf_accessor* accessor, const layout* from,
                 float* numbers)
{
    size_t width = (size_t)accessor->width;
    for (size_t i = 0; from->dense.bytes && i < accessor->count; i++) {
        copy_element(accessor, &from->dense, i, numbers + i * width);
    }
    for (size_t i = 0; i < accessor->sparse_count; i++) {
        double place =
            number_at(from->indices.bytes + i * from->indices.stride, from->indices.component_type, false);
        if (!(place >= 0 && place < (double)accessor->count)) {
            return pni_gltf_fail(in, "the sparse index %.0f of %s is out of range, since it has %zu elements",
                                 place, name, accessor->count);
        }
        copy_element(accessor, &from->values, i, numbers + (size_t)place * width);
    }
    for (size_t i = 0; i < accessor->count * width; i++) {
        if (!is_sound(numbers[i])) {
            return pni_gltf_fail(in, "element %zu of %s is %s", i / width, name,
                                 isnan(numbers[i]) ? "NaN" : "too large");
        }
    }
    return true;
}

float* pni_gltf_unpack(pni_gltf_import* in, const char* name, int accessor, size_t count, int width)
{
    layout from = {0};
    const pni_gltf_accessor* found = lay_out(in, accessor, &from);
    if (!found) {
        return NULL;
    }
    if (found->count != count || found->width != width) {
        pni_gltf_fail(in, "%s needs %zu elements of %d numbers, but accessor %d has %zu of %d", name, count,
                      width, accessor, found->count, found->width);
        return NULL;
    }
    float* numbers = pni_alloc(count * (size_t)width * sizeof *numbers);
    if (!fill(in, name, found, &from, numbers)) {
        free(numbers);
        return NULL;
    }
    return numbers;
}
