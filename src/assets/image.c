#include "assets/image.h"

#include "assets/stb.h"
#include "base/log.h"

enum {
    SQUARE_SIDE = 8
};

static bool fail_to_decode(pn_error* error)
{
    return pni_fail(error, "the image is cut off or damaged, or is not a PNG or JPEG; export it again");
}

static uint32_t big_endian(const uint8_t* bytes)
{
    return (uint32_t)bytes[0] << 24 | (uint32_t)bytes[1] << 16 | (uint32_t)bytes[2] << 8 | bytes[3];
}

// The size is judged from the header alone. stb_image calls a very large PNG corrupt, so that is read here.
static bool check_size(const uint8_t* data, int size, pn_error* error)
{
    enum {
        PNG_HEADER_NAME = 12,
        PNG_WIDTH = 16,
        PNG_HEIGHT = 20,
        PNG_SIZE_END = 24,
    };
    long long width = 0;
    long long height = 0;
    if (size >= PNG_SIZE_END && memcmp(data + PNG_HEADER_NAME, "IHDR", 4) == 0) {
        width = big_endian(data + PNG_WIDTH);
        height = big_endian(data + PNG_HEIGHT);
    } else {
        int sides[2];
        if (!pni_stb_info(data, size, &sides[0], &sides[1])) {
            return fail_to_decode(error);
        }
        width = sides[0];
        height = sides[1];
    }
    if (width > PNI_MAX_IMAGE_SIDE || height > PNI_MAX_IMAGE_SIDE || width * height > PNI_MAX_IMAGE_PIXELS) {
        return pni_fail(error, "the image is %lld x %lld; the limit is %d on a side and %d pixels in all",
                        width, height, PNI_MAX_IMAGE_SIDE, PNI_MAX_IMAGE_PIXELS);
    }
    return true;
}

// Each table is a byte that names it, the number of codes of each length, and a byte for each code.
static bool huffman_tables_fit(const uint8_t* data, size_t at, size_t end)
{
    enum {
        CODE_LENGTHS = 16,
        MAX_CODES = 256,
    };
    while (at + CODE_LENGTHS < end) {
        size_t codes = 0;
        for (size_t length = 1; length <= CODE_LENGTHS; length++) {
            codes += data[at + length];
        }
        if (codes > MAX_CODES) {
            return false;
        }
        at += 1 + CODE_LENGTHS + codes;
    }
    return at == end;
}

// stb_image 2.27 writes past the end of a Huffman table that claims too many codes.
static bool is_overfull_jpeg(const uint8_t* data, size_t size)
{
    enum {
        MARKER = 0xFF,
        HUFFMAN_TABLES = 0xC4,
        FIRST_RESTART = 0xD0, // From here to END_OF_IMAGE, no segment follows a marker.
        END_OF_IMAGE = 0xD9,
    };
    if (size == 0 || data[0] != MARKER) {
        return false;
    }
    for (size_t at = 0; at + 4 <= size; at++) {
        uint8_t kind = data[at] == MARKER ? data[at + 1] : 0;
        if (kind == END_OF_IMAGE) {
            break;
        }
        if (kind == 0 || kind == MARKER || (kind >= FIRST_RESTART && kind < END_OF_IMAGE)) {
            continue;
        }
        size_t end = at + 2 + (size_t)(data[at + 2] << 8 | data[at + 3]);
        if (kind == HUFFMAN_TABLES && (end > size || !huffman_tables_fit(data, at + 4, end))) {
            return true;
        }
        at = end - 1;
    }
    return false;
}

static void load_pixels(pni_image* image, const uint8_t* data, int size)
{
    uint16_t* deep = pni_stb_load_deep(data, size, &image->width, &image->height);
    if (!deep) {
        image->pixels = pni_stb_load(data, size, &image->width, &image->height);
        return;
    }
    size_t count = (size_t)image->width * (size_t)image->height;
    image->pixels = pni_alloc(count * sizeof(pn_color));
    image->fine_red = pni_alloc(count);
    for (size_t i = 0; i < count; i++) {
        const uint16_t* pixel = &deep[4 * i];
        image->pixels[i] = (pn_color){(uint8_t)(pixel[0] >> 8), (uint8_t)(pixel[1] >> 8),
                                      (uint8_t)(pixel[2] >> 8), (uint8_t)(pixel[3] >> 8)};
        image->fine_red[i] = (uint8_t)pixel[0];
    }
    free(deep);
}

static void* decode(pni_bytes* bytes, pn_error* error)
{
    const uint8_t* data = (const uint8_t*)bytes->data;
    if (is_overfull_jpeg(data, bytes->size)) {
        fail_to_decode(error);
        return NULL;
    }
    if (!check_size(data, (int)bytes->size, error)) {
        return NULL;
    }
    pni_image* image = pni_alloc(sizeof *image);
    load_pixels(image, data, (int)bytes->size);
    if (!image->pixels) {
        free(image);
        fail_to_decode(error);
        return NULL;
    }
    return image;
}

static void release(void* data)
{
    pni_image* image = data;
    free(image->pixels);
    free(image->fine_red);
    free(image);
}

static void* white_square(void)
{
    size_t size = sizeof(pn_color) * SQUARE_SIDE * SQUARE_SIDE;
    pni_image* image = pni_alloc(sizeof *image);
    *image = (pni_image){SQUARE_SIDE, SQUARE_SIDE, memset(pni_alloc(size), 255, size)};
    return image;
}

static size_t measure(const void* data)
{
    const pni_image* image = data;
    return (size_t)image->width * (size_t)image->height * (sizeof(pn_color) + (image->fine_red != NULL));
}

const pni_reader pni_image_reader = {
    .shelf =
        {"image", "resources/images", {".png", ".jpg", ".jpeg"}, 256 * PNI_MEBIBYTE, .takes_paths = true},
    .decode = decode,
    .release = release,
    .measure = measure,
    .built_in = white_square,
};

static void keep_bytes(void* context, void* data, int size)
{
    *(pni_bytes*)context = (pni_bytes){pni_copy_span(data, (size_t)size), (size_t)size};
}

bool pni_image_write_png(const pni_image* image, const char* path, pn_error* error)
{
    pni_bytes png = {0};
    if (!pni_stb_write_png(keep_bytes, &png, image->width, image->height, image->pixels)) {
        return pni_fail_at(error, path, 0, "the picture is too large to encode");
    }
    bool written = pni_file_write(path, png.data, png.size, error);
    free(png.data);
    return written;
}

pni_asset* pni_image_make_blank(pn_world* world, const char* name, int width, int height)
{
    pni_image* image = pni_alloc(sizeof *image);
    *image = (pni_image){width, height, pni_alloc((size_t)width * (size_t)height * sizeof(pn_color))};
    return pni_asset_make(world, PN_ASSET_IMAGE, name, image);
}
