#include "base/text.h"

#include <stdio.h>
#include <string.h>
#include <utf8proc.h>

// Only this much of a name is compared, which bounds the cost of a suggestion.
enum {
    COMPARED_LENGTH = 64
};

static int compare_names(const void* a, const void* b)
{
    return strcmp(*(char* const*)a, *(char* const*)b);
}

void pni_names_sort(pni_names* names)
{
    pni_sort(names->items, names->count, sizeof(char*), compare_names);
}

void pni_names_free(pni_names* names)
{
    for (size_t i = 0; i < names->count; i++) {
        free(names->items[i]);
    }
    free(names->items);
    *names = (pni_names){0};
}

bool pni_names_has(const pni_names* names, const char* name)
{
    for (size_t i = 0; i < names->count; i++) {
        if (strcmp(names->items[i], name) == 0) {
            return true;
        }
    }
    return false;
}

// Not tolower, which a script could change with os.setlocale.
static int lower(char c)
{
    return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c;
}

char* pni_compose(const char* text)
{
    char* composed = (char*)utf8proc_NFC((const utf8proc_uint8_t*)text);
    return composed ? composed : pni_copy_text(text);
}

char* pni_fold(const char* text)
{
    utf8proc_uint8_t* folded = NULL;
    utf8proc_map((const utf8proc_uint8_t*)text, 0, &folded,
                 UTF8PROC_NULLTERM | UTF8PROC_COMPOSE | UTF8PROC_CASEFOLD);
    if (folded) {
        return (char*)folded;
    }
    // An old archive may unpack to names that are not UTF-8.
    char* copy = pni_copy_text(text);
    for (char* c = copy; *c; c++) {
        *c = (char)lower(*c);
    }
    return copy;
}

bool pni_same_word(const char* a, const char* b)
{
    while (*a && lower(*a) == lower(*b)) {
        a++;
        b++;
    }
    return *a == *b;
}

bool pni_has_suffix(const char* text, const char* suffix)
{
    size_t length = strlen(text);
    size_t suffix_length = strlen(suffix);
    return length >= suffix_length && pni_same_word(text + length - suffix_length, suffix);
}

bool pni_has_any_suffix(const char* text, const char* const* suffixes)
{
    while (*suffixes && !pni_has_suffix(text, *suffixes)) {
        suffixes++;
    }
    return *suffixes != NULL;
}

size_t pni_bom_length(const char* text, size_t size)
{
    return size >= 3 && memcmp(text, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
}

int32_t pni_utf8_next(const char* text, size_t size, size_t* length)
{
    utf8proc_int32_t character;
    utf8proc_ssize_t used =
        utf8proc_iterate((const utf8proc_uint8_t*)text, (utf8proc_ssize_t)size, &character);
    *length = (size_t)PNI_MAX(used, 1);
    return used > 0 ? character : -1;
}

size_t pni_utf8_fit(const char* text, size_t limit)
{
    const size_t longest_tail = 3;
    size_t length = strnlen(text, limit);
    for (size_t i = 0; i < longest_tail && length > 0 && (text[length] & 0xC0) == 0x80; i++) {
        length--;
    }
    return length;
}

pni_character_class pni_class_of(uint32_t character)
{
    // The letters come first among the categories, then the marks and the numbers, and then "_" and its like.
    utf8proc_category_t category = utf8proc_category((int32_t)character);
    if (category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_PC) {
        return PNI_CLASS_WORD;
    }
    bool is_space = category >= UTF8PROC_CATEGORY_ZS && category <= UTF8PROC_CATEGORY_CC;
    return is_space ? PNI_CLASS_SPACE : PNI_CLASS_OTHER;
}

bool pni_starts_grapheme(uint32_t before, uint32_t character, int32_t* state)
{
    return utf8proc_grapheme_break_stateful((int32_t)before, (int32_t)character, state);
}

bool pni_is_utf8(const char* text, size_t size)
{
    return utf8proc_decompose((const utf8proc_uint8_t*)text, (utf8proc_ssize_t)size, NULL, 0, 0) >= 0;
}

bool pni_is_utf16(const char* text, size_t size)
{
    return size >= 2 && (memcmp(text, "\xFF\xFE", 2) == 0 || memcmp(text, "\xFE\xFF", 2) == 0);
}

static int edit_distance(const char* a, const char* b)
{
    int row[COMPARED_LENGTH + 1];
    int b_length = 0;
    row[0] = 0;
    while (b_length < COMPARED_LENGTH && b[b_length]) {
        b_length++;
        row[b_length] = b_length;
    }
    for (int i = 0; i < COMPARED_LENGTH && a[i]; i++) {
        int diagonal = row[0]++;
        for (int j = 0; j < b_length; j++) {
            int replaced = diagonal + (lower(a[i]) != lower(b[j]));
            int skipped = PNI_MIN(row[j], row[j + 1]) + 1;
            diagonal = row[j + 1];
            row[j + 1] = PNI_MIN(replaced, skipped);
        }
    }
    return row[b_length];
}

void pni_nearest_offer(pni_nearest* nearest, const char* known)
{
    // A name that is part of a longer one, as "nut" is of "wheel.nut", is nearer than its spelling says.
    int distance = edit_distance(nearest->wanted, known);
    bool is_part = strnlen(nearest->wanted, 3) == 3 && strstr(known, nearest->wanted);
    distance = is_part ? PNI_MIN(distance, 2) : distance;
    bool wins_tie = is_part && !strstr(nearest->hint, nearest->wanted);
    if (!nearest->hint[0] || distance < nearest->distance + wins_tie) {
        nearest->distance = distance;
        snprintf(nearest->hint, sizeof nearest->hint, "; did you mean \"%.128s\"?", known);
    }
}
