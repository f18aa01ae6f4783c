#include "app/picture_check.h"

#include "base/log.h"

#include <stdio.h>

typedef struct files {
    char *stored, *actual, *difference;
} files;

static files files_named(pn_world* world, const char* name)
{
    pni_project* project = pni_project_of(world);
    int length = (int)(strlen(name) - (pni_has_suffix(name, ".png") ? strlen(".png") : 0));
    char* tests = pni_project_resolve(project, "tests");
    char* wanted = pni_format("%s/screenshots/%.*s.png", tests, length, name);
    char* found = pni_project_resolve(project, wanted);
    char* stored = pni_project_full_path(project, found ? found : wanted);
    int stem = (int)(strlen(stored) - strlen(".png"));
    free(found);
    free(wanted);
    free(tests);
    return (files){stored, pni_format("%.*s.actual.png", stem, stored),
                   pni_format("%.*s.diff.png", stem, stored)};
}

static int distance(pn_color a, pn_color b)
{
    return PNI_MAX(PNI_MAX(abs(a.r - b.r), abs(a.g - b.g)), abs(a.b - b.b));
}

static pn_color faded(pn_color color)
{
    uint8_t grey = (uint8_t)(192 + (color.r + color.g + color.b) / 12);
    return (pn_color){grey, grey, grey, 255};
}

typedef struct comparison {
    pni_image difference; // the picture in pale grey, and red where it differs
    size_t count;
    int largest;
} comparison;

// Where the sizes differ, so does every pixel that only one of them has.
static comparison compare(const pni_image* picture, const pni_image* stored, double tolerance)
{
    pni_image both = {PNI_MAX(picture->width, stored->width), PNI_MAX(picture->height, stored->height)};
    both.pixels = pni_alloc((size_t)both.width * (size_t)both.height * sizeof(pn_color));
    comparison result = {both};
    for (int y = 0; y < both.height; y++) {
        for (int x = 0; x < both.width; x++) {
            bool is_shared =
                x < PNI_MIN(picture->width, stored->width) && y < PNI_MIN(picture->height, stored->height);
            pn_color own = is_shared ? picture->pixels[y * picture->width + x] : PN_WHITE;
            int apart = is_shared ? distance(own, stored->pixels[y * stored->width + x]) : UINT8_MAX + 1;
            result.count += apart > tolerance;
            result.largest = PNI_MAX(result.largest, apart);
            both.pixels[y * both.width + x] = apart > tolerance ? (pn_color){255, 0, 0, 255} : faded(own);
        }
    }
    return result;
}

static bool judge(const pni_image* picture, const pni_image* stored, const pni_picture_check* check,
                  const files* paths, pn_error* error)
{
    comparison found = compare(picture, stored, check->tolerance);
    bool is_same_size = picture->width == stored->width && picture->height == stored->height;
    bool matches = check->updates ? found.largest == 0 : is_same_size && (double)found.count <= check->pixels;
    if (!matches && !check->updates && pni_image_write_png(picture, paths->actual, error) &&
        pni_image_write_png(&found.difference, paths->difference, error)) {
        is_same_size
            ? pni_fail(error, "the screenshot differs from %s in %zu pixels, by up to %d; see %s",
                       paths->stored, found.count, found.largest, paths->difference)
            : pni_fail(error, "the screenshot is %d x %d, and %s is %d x %d; see %s", picture->width,
                       picture->height, paths->stored, stored->width, stored->height, paths->difference);
    }
    free(found.difference.pixels);
    return matches;
}

static bool matches_file(const pni_image* picture, const pni_picture_check* check, const files* paths,
                         pn_error* error)
{
    if (pni_file_stamp(paths->stored).kind != PNI_FILE_REGULAR) {
        if (pni_image_write_png(picture, paths->actual, error)) {
            pni_fail(error, "there is no %s yet; if %s is right, `pinion test --update` stores it",
                     paths->stored, paths->actual);
        }
        return false;
    }
    pni_bytes bytes;
    if (!pni_file_read(paths->stored, pni_image_reader.shelf.size_limit, &bytes, error)) {
        return false;
    }
    pn_error cause = {0};
    pni_image* stored = pni_image_reader.decode(&bytes, &cause);
    free(bytes.data);
    if (!stored) {
        return pni_fail_at(error, paths->stored, 0, "%s", cause.message);
    }
    bool matches = judge(picture, stored, check, paths, error);
    pni_image_reader.release(stored);
    return matches;
}

bool pni_check_picture(pn_world* world, const pni_image* picture, const pni_picture_check* check,
                       pn_error* error)
{
    if (!check->name[0] || strstr(check->name, "..")) {
        return pni_fail(error, "\"%.100s\" cannot name a picture in tests/screenshots", check->name);
    }
    files paths = files_named(world, check->name);
    bool passes = matches_file(picture, check, &paths, error);
    if (!passes && check->updates) {
        passes = pni_image_write_png(picture, paths.stored, error);
        if (passes) {
            pn_log_at(world, PN_LOG_NOTE, paths.stored, 0, "stored");
        }
    }
    if (passes) {
        remove(paths.actual);
        remove(paths.difference);
    }
    free(paths.stored);
    free(paths.actual);
    free(paths.difference);
    return passes;
}
