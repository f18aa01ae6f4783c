#include "support/fixture.h"

#include "assets/image.h"
#include "base/numbers.h"

#include <png.h>
#include <stb_image_write.h>
#include <stdio.h>

enum {
    WIDTH = 13, // so that rows end within a byte, and interlacing leaves short passes
    HEIGHT = 9,
    MAX_PIXEL_SIZE = 8,
};

typedef struct png_format {
    int color_type;
    int depth;
    bool interlaced;
} png_format;

// The format with the most chunks and passes to go wrong.
static const png_format palette_format = {PNG_COLOR_TYPE_PALETTE, 4, true};

static pni_bytes make_png(png_format format)
{
    uint8_t noise[HEIGHT][WIDTH * MAX_PIXEL_SIZE];
    uint8_t* rows[HEIGHT];
    uint64_t random = 1;
    for (size_t y = 0; y < HEIGHT; y++) {
        rows[y] = noise[y];
        for (size_t i = 0; i < sizeof noise[y]; i++) {
            noise[y][i] = (uint8_t)pni_random(&random);
        }
    }

    pni_bytes file;
    FILE* stream = open_memstream(&file.data, &file.size);
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    png_init_io(png, stream);
    png_set_IHDR(png, info, WIDTH, HEIGHT, format.depth, format.color_type, format.interlaced, 0, 0);
    if (format.color_type == PNG_COLOR_TYPE_PALETTE) {
        png_set_PLTE(png, info, (const png_color*)noise, 1 << format.depth);
        png_set_tRNS(png, info, noise[1], 2, NULL);
    }
    png_set_rows(png, info, rows);
    png_write_png(png, info, PNG_TRANSFORM_IDENTITY, NULL);
    png_destroy_write_struct(&png, &info);
    fclose(stream);
    return file;
}

static pni_image* decode(const void* data, size_t size, pn_error* error)
{
    pni_bytes bytes = {pni_copy_span(data, size), size};
    pni_image* image = pni_image_reader.decode(&bytes, error);
    free(bytes.data);
    return image;
}

static void assert_decodes_as_libpng_does(pni_bytes file, const char* name)
{
    FILE* stream = fmemopen(file.data, file.size, "rb");
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    png_init_io(png, stream);
    png_set_add_alpha(png, 0xFFFF, PNG_FILLER_AFTER);
    png_read_png(png, info, PNG_TRANSFORM_EXPAND | PNG_TRANSFORM_STRIP_16 | PNG_TRANSFORM_GRAY_TO_RGB, NULL);

    pn_error error;
    pni_image* image = decode(file.data, file.size, &error);
    assert_non_null(image);
    assert_int_equal(image->width, png_get_image_width(png, info));
    assert_int_equal(image->height, png_get_image_height(png, info));
    for (int y = 0; y < image->height; y++) {
        const pn_color* row = image->pixels + y * image->width;
        if (memcmp(row, png_get_rows(png, info)[y], (size_t)image->width * sizeof *row) != 0) {
            fail_msg("row %d of %s is wrong", y, name);
        }
    }
    pni_image_reader.release(image);
    png_destroy_read_struct(&png, &info, NULL);
    fclose(stream);
}

static void every_kind_of_png_decodes(void** state)
{
    (void)state;
    static const struct {
        const char* name;
        int color_type, least_depth, most_depth;
    } kinds[] = {
        {"grey", PNG_COLOR_TYPE_GRAY, 1, 16},      {"grey with alpha", PNG_COLOR_TYPE_GA, 8, 16},
        {"palette", PNG_COLOR_TYPE_PALETTE, 1, 8}, {"RGB", PNG_COLOR_TYPE_RGB, 8, 16},
        {"RGBA", PNG_COLOR_TYPE_RGBA, 8, 16},
    };
    for (size_t i = 0; i < PNI_COUNT(kinds); i++) {
        for (int depth = kinds[i].least_depth; depth <= kinds[i].most_depth; depth *= 2) {
            for (int interlaced = 0; interlaced < 2; interlaced++) {
                pni_bytes file = make_png((png_format){kinds[i].color_type, depth, interlaced});
                assert_decodes_as_libpng_does(file, kinds[i].name);
                free(file.data);
            }
        }
    }
}

static void the_sample_pngs_decode(void** state)
{
    (void)state;
    pni_project samples = {.root = getenv("PINION_SAMPLES")};
    if (!samples.root) {
        skip();
    }
    samples.root = pni_copy_text(samples.root);
    pni_names names = pni_project_list(&samples, &(pni_shelf){.folder = "png", .extensions = {".png"}});
    assert_true(names.count > 0);
    for (size_t i = 0; i < names.count; i++) {
        char* path = pni_format("png/%s", names.items[i]);
        pni_bytes file;
        pn_error error;
        assert_true(pni_project_read(&samples, path, PNI_MEBIBYTE, &file, &error));
        assert_decodes_as_libpng_does(file, path);
        free(file.data);
        free(path);
    }
    pni_names_free(&names);
    pni_project_free(&samples);
}

static void write_to_stream(void* stream, void* data, int size)
{
    fwrite(data, 1, (size_t)size, stream);
}

static pni_bytes make_orange_jpeg(void)
{
    pn_color pixels[WIDTH * HEIGHT];
    for (size_t i = 0; i < PNI_COUNT(pixels); i++) {
        pixels[i] = (pn_color){250, 120, 10, 255};
    }
    pni_bytes file;
    FILE* stream = open_memstream(&file.data, &file.size);
    assert_true(stbi_write_jpg_to_func(write_to_stream, stream, WIDTH, HEIGHT, 4, pixels, 90));
    fclose(stream);
    return file;
}

static void a_jpeg_decodes(void** state)
{
    fixture* test = *state;
    pni_bytes file = make_orange_jpeg();
    fixture_write_bytes(test, "resources/images/photo.JPG", file.data, file.size);
    free(file.data);
    const pni_image* image = pni_asset_use(test->world, PN_ASSET_IMAGE, "photo")->data;
    assert_true(image->width == WIDTH && image->height == HEIGHT);
    assert_in_range(image->pixels[0].g, 117, 123);
    assert_int_equal(image->pixels[0].a, 255);
}

static void assert_refused_when_cut(pni_bytes file, size_t needless_tail)
{
    for (size_t size = 0; size < file.size - needless_tail; size++) {
        pn_error error;
        assert_null(decode(file.data, size, &error));
        assert_contains(error.message, "cut off");
    }
    free(file.data);
}

static void an_image_cut_anywhere_is_refused(void** state)
{
    (void)state;
    const size_t last_checksum = 4;
    assert_refused_when_cut(make_png(palette_format), last_checksum);
    assert_refused_when_cut(make_orange_jpeg(), 0);
}

static void assert_survives_damage(pni_bytes file)
{
    uint64_t random = 1;
    for (int i = 0; i < 3000; i++) {
        char* byte = &file.data[pni_random(&random) % file.size];
        char original = *byte;
        *byte = (char)pni_random(&random);
        pn_error error = {0};
        pni_image* image = decode(file.data, file.size, &error);
        assert_true(image ? image->width > 0 && image->height > 0 : error.message[0]);
        if (image) {
            pni_image_reader.release(image);
        }
        *byte = original;
    }
    free(file.data);
}

static void a_damaged_image_decodes_or_is_refused(void** state)
{
    (void)state;
    assert_survives_damage(make_png(palette_format));
    assert_survives_damage(make_orange_jpeg());
}

// A table counts its codes of each length in 16 bytes. These give it 257 codes of 15 and 16 bits.
static void a_jpeg_with_too_many_huffman_codes_is_refused(void** state)
{
    (void)state;
    enum {
        START_MARKER_SIZE = 2,
        SEGMENT_LENGTH = 2 + 1 + 16 + 257,
    };
    const uint8_t segment[2 + SEGMENT_LENGTH] = {
        0xFF, 0xC4, SEGMENT_LENGTH >> 8, SEGMENT_LENGTH & 0xFF, 0x13, [19] = 255, [20] = 2};
    pni_bytes good = make_orange_jpeg();
    pni_bytes bad;
    FILE* stream = open_memstream(&bad.data, &bad.size);
    fwrite(good.data, 1, START_MARKER_SIZE, stream);
    fwrite(segment, 1, sizeof segment, stream);
    fwrite(good.data + START_MARKER_SIZE, 1, good.size - START_MARKER_SIZE, stream);
    fclose(stream);
    pn_error error;
    assert_null(decode(bad.data, bad.size, &error));
    assert_contains(error.message, "damaged");
    free(good.data);
    free(bad.data);
}

static void assert_size_refused(uint32_t width, uint32_t height, const char* cause)
{
    enum {
        WIDTH_OFFSET = 16,
        HEIGHT_OFFSET = 20
    };
    pni_bytes file = make_png(palette_format);
    png_save_uint_32((png_bytep)file.data + WIDTH_OFFSET, width);
    png_save_uint_32((png_bytep)file.data + HEIGHT_OFFSET, height);
    pn_error error;
    assert_null(decode(file.data, file.size, &error));
    assert_contains(error.message, cause);
    free(file.data);
}

static void the_header_alone_refuses_a_huge_image(void** state)
{
    (void)state;
    assert_size_refused(16385, 1, "the image is 16385 x 1; the limit is 16384 on a side");
    assert_size_refused(8192, 8193, "and 67108864 pixels in all");
    assert_size_refused(UINT32_MAX, UINT32_MAX, "the image is 4294967295 x 4294967295");
    assert_size_refused(0, 5, "damaged");
}

static void the_widest_image_is_written_and_read_back(void** state)
{
    fixture* test = *state;
    pni_image wide = {PNI_MAX_IMAGE_SIDE, 1, pni_alloc(PNI_MAX_IMAGE_SIDE * sizeof(pn_color))};
    wide.pixels[PNI_MAX_IMAGE_SIDE - 1] = (pn_color){1, 2, 3, 4};
    char* path = pni_format("%s/resources/images/wide.png", test->folder);
    pn_error error;
    assert_true(pni_image_write_png(&wide, path, &error));
    const pni_image* read = pni_asset_use(test->world, PN_ASSET_IMAGE, "wide")->data;
    assert_memory_equal(read->pixels, wide.pixels, PNI_MAX_IMAGE_SIDE * sizeof(pn_color));
    free(wide.pixels);
    free(path);
}

static void a_cut_off_file_is_named_once(void** state)
{
    fixture* test = *state;
    pni_bytes file = make_png(palette_format);
    fixture_write_bytes(test, "resources/images/Hero.png", file.data, file.size / 2);
    free(file.data);
    assert_null(pni_asset_use(test->world, PN_ASSET_IMAGE, "hero")->data);
    assert_null(pni_asset_use(test->world, PN_ASSET_IMAGE, "Hero")->data);
    assert_contains(test->log, "resources/images/Hero.png: warning: the image is cut off");
    assert_int_equal(count_occurrences(test->log, "\n"), 1);
}

static void the_empty_name_is_a_white_square(void** state)
{
    const pni_image* image = pni_asset_use(((fixture*)*state)->world, PN_ASSET_IMAGE, "")->data;
    assert_true(image->width == 8 && image->height == 8);
    assert_memory_equal(&image->pixels[63], &PN_WHITE, sizeof(pn_color));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kind_of_png_decodes),
        cmocka_unit_test(the_sample_pngs_decode),
        FIXTURE_TEST(a_jpeg_decodes),
        cmocka_unit_test(an_image_cut_anywhere_is_refused),
        cmocka_unit_test(a_damaged_image_decodes_or_is_refused),
        cmocka_unit_test(a_jpeg_with_too_many_huffman_codes_is_refused),
        cmocka_unit_test(the_header_alone_refuses_a_huge_image),
        FIXTURE_TEST(the_widest_image_is_written_and_read_back),
        FIXTURE_TEST(a_cut_off_file_is_named_once),
        FIXTURE_TEST(the_empty_name_is_a_white_square),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
