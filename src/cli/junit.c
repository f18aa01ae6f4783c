#include "cli/junit.h"

#include "base/file.h"

#include <math.h>
#include <string.h>

// XML 1.0 cannot hold the others, not even as references.
static bool is_allowed(int32_t character)
{
    return (character >= ' ' && character != 0xfffe && character != 0xffff) || character == '\t' ||
           character == '\n' || character == '\r';
}

static const char* entity_for(int32_t character)
{
    static const char* const entities[] = {
        ['<'] = "&lt;",  ['>'] = "&gt;",   ['&'] = "&amp;",  ['"'] = "&quot;",
        ['\t'] = "&#9;", ['\n'] = "&#10;", ['\r'] = "&#13;",
    };
    if (!is_allowed(character)) {
        return "\xef\xbf\xbd";
    }
    return (size_t)character < PNI_COUNT(entities) ? entities[character] : NULL;
}

// Good in an attribute and between tags alike.
static void add_escaped(pni_buffer* xml, const char* text, size_t size)
{
    for (size_t at = 0, length; at < size; at += length) {
        const char* entity = entity_for(pni_utf8_next(text + at, size - at, &length));
        pni_buffer_add(xml, entity ? entity : text + at, entity ? strlen(entity) : length);
    }
}

static void add_attribute(pni_buffer* xml, const char* name, const char* text, size_t size)
{
    pni_buffer_print(xml, " %s=\"", name);
    add_escaped(xml, text, size);
    pni_buffer_print(xml, "\"");
}

// With a point in every locale.
static void add_time(pni_buffer* xml, double seconds)
{
    long long milliseconds = llround(seconds * 1000);
    pni_buffer_print(xml, " time=\"%lld.%03lld\"", milliseconds / 1000, milliseconds % 1000);
}

static void add_totals(pni_buffer* xml, const pni_test_outcome* outcomes, size_t count)
{
    size_t failures = 0;
    double seconds = 0;
    for (size_t i = 0; i < count; i++) {
        failures += outcomes[i].failure != NULL;
        seconds += outcomes[i].seconds;
    }
    pni_buffer_print(xml, " tests=\"%zu\" failures=\"%zu\" errors=\"0\"", count, failures);
    add_time(xml, seconds);
    pni_buffer_print(xml, ">\n");
}

static void add_case(pni_buffer* xml, const pni_test_outcome* outcome)
{
    pni_buffer_print(xml, "    <testcase");
    add_attribute(xml, "name", outcome->name, strlen(outcome->name));
    add_attribute(xml, "classname", outcome->file, strlen(outcome->file));
    add_attribute(xml, "file", outcome->file, strlen(outcome->file));
    pni_buffer_print(xml, " line=\"%d\"", outcome->line);
    add_time(xml, outcome->seconds);
    if (!outcome->failure) {
        pni_buffer_print(xml, "/>\n");
        return;
    }
    pni_buffer_print(xml, ">\n      <failure");
    add_attribute(xml, "message", outcome->failure, strcspn(outcome->failure, "\n"));
    pni_buffer_print(xml, ">");
    add_escaped(xml, outcome->failure, strlen(outcome->failure));
    pni_buffer_print(xml, "</failure>\n    </testcase>\n");
}

bool pni_junit_write(const pni_test_outcomes* outcomes, const char* path, pn_error* error)
{
    pni_buffer xml = {0};
    pni_buffer_print(&xml, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites");
    add_totals(&xml, outcomes->items, outcomes->count);
    for (size_t first = 0, end = 0; first < outcomes->count; first = end) {
        const char* file = outcomes->items[first].file;
        while (end < outcomes->count && outcomes->items[end].file == file) {
            end++;
        }
        pni_buffer_print(&xml, "  <testsuite");
        add_attribute(&xml, "name", file, strlen(file));
        add_totals(&xml, outcomes->items + first, end - first);
        for (size_t i = first; i < end; i++) {
            add_case(&xml, &outcomes->items[i]);
        }
        pni_buffer_print(&xml, "  </testsuite>\n");
    }
    pni_buffer_print(&xml, "</testsuites>\n");
    bool written = pni_file_write(path, xml.items, xml.count, error);
    free(xml.items);
    return written;
}
