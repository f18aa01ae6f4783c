// Files as they are saved, broken ones, and those that would never end.
#include "svg/reading.h"

#define DECLARED "<?xml version='1.0'?>"

static void encodings_and_line_ends_change_nothing(void** state)
{
    (void)state;
    static const char latin[] = "<svg>\r\n<!-- a -->\r\n<text/>" SQUARE("id='caf\xe9'") "</svg>";
    const example expected = {latin, "café", "3: <text>"};
    for (size_t low = 0; low < 2; low++) {
        char wide[2 * sizeof latin] = {0};
        wide[low] = '\xff';
        wide[!low] = '\xfe';
        for (size_t i = 0; latin[i]; i++) {
            wide[2 + 2 * i + low] = latin[i];
        }
        reading made = read_bytes(wide, sizeof wide, 0);
        assert_told(&made, expected, tell_id);
        close_drawing(&made);
    }
    static const char marked[] = "\xef\xbb\xbf<svg>\r\r<text/>" SQUARE("id='café'") "</svg>";
    reading made = read_bytes(marked, strlen(marked), 0);
    assert_told(&made, expected, tell_id);
    close_drawing(&made);
}

static void a_file_that_is_no_drawing_says_why(void** state)
{
    (void)state;
    static const char* const cases[][2] = {
        {"", "the file is empty"},
        {"\x1f\x8b\x08", "compressed"},
        {"\x89PNG", "it does not start as XML does"},
        {"<html/>", "it starts with <html>"},
        {"<svg xmlns='urn:other'/>", "its xmlns should be"},
        {"\n" DECLARED "<svg/>", "nothing may come before <?xml"},
        {"<?xml version='1.0' encoding='koi8-r'?><svg/>", "save it as UTF-8"},
        {"<svg>\n<g></svg>", "2: the XML cannot be read at column 6"},
    };
    for (size_t i = 0; i < PNI_COUNT(cases); i++) {
        reading made = read_bytes(cases[i][0], strlen(cases[i][0]), 0);
        assert_told(&made, (example){cases[i][0], NULL, cases[i][1]}, tell_id);
        close_drawing(&made);
    }
}

static void a_half_written_file_is_cut_off_wherever_it_ends(void** state)
{
    (void)state;
    static const char text[] =
        DECLARED "<svg><!-- a --><style><![CDATA[a{}]]></style>" SQUARE("id='é&amp;'") "</svg>";
    for (size_t size = 1; size < strlen(text); size++) {
        reading made = read_bytes(text, size, 0);
        assert_told(&made, (example){text + size, NULL, "the drawing is cut off"}, tell_id);
        close_drawing(&made);
    }
}

static void other_files_are_never_read(void** state)
{
    const fixture* self = *state;
    fixture_write(self, "part.xml", SQUARE(""));
    fixture_write(self, "part.dtd", "<!ATTLIST rect id CDATA 'read'>");
    char* entity = pni_format(DECLARED "<!DOCTYPE svg [<!ENTITY a SYSTEM '%s/part.xml'>]>\n<svg>&a;</svg>",
                              self->folder);
    char* types = pni_format(
        DECLARED "<!DOCTYPE svg SYSTEM '%s/part.dtd' [<!ENTITY %% a SYSTEM '%s/part.dtd'>%%a;]><svg>" SQUARE(
            "") "</svg>",
        self->folder, self->folder);
    const example examples[] = {
        {entity, "", "2: the external entity"},
        {types, "shape1"},
        {DECLARED "<?xml-stylesheet href='a.css'?><svg/>", "", "a style sheet in another file is not read"},
    };
    assert_examples(examples, tell_id);
    free(entity);
    free(types);
}

static void what_contains_itself_is_refused(void** state)
{
    (void)state;
    static const example examples[] = {
        {"<use id='a' href='#a'/>", NULL, "2: <use> makes \"#a\" contain itself"},
        {"<g id='a'>" SQUARE("") "<use href='#b'/></g>\n<symbol id='b'><use href='#a'/></symbol>", NULL,
         "3: <use> makes \"#a\" contain itself"},
        {DECLARED "<!DOCTYPE svg [<!ENTITY a '&b;'><!ENTITY b '&a;'>]><svg>&a;</svg>", NULL,
         "recursive entity"},
    };
    assert_examples(examples, tell_id);
}

// Each of the levels holds this many copies of the one before, and the first holds `element`.
static void assert_copies(const char* element, int levels, int copies, const char* shapes,
                          const char* message)
{
    pni_buffer text = {0};
    pni_buffer_print(&text, "<use href='#%d'/><defs><g id='0'>%s</g>", levels, element);
    for (int level = 0; level < levels; level++) {
        pni_buffer_print(&text, "<g id='%d'>", level + 1);
        for (int i = 0; i < copies; i++) {
            pni_buffer_print(&text, "<use href='#%d'/>", level);
        }
        pni_buffer_print(&text, "</g>");
    }
    pni_buffer_print(&text, "</defs>");
    char* drawing = pni_buffer_finish(&text).data;
    assert_example((example){drawing, shapes, message}, tell_box);
    free(drawing);
}

static void copies_are_refused_past_their_limits(void** state)
{
    (void)state;
    assert_copies(SQUARE(""), 126, 1, "0,0 1,1", NULL);
    assert_copies(SQUARE(""), 127, 1, NULL, "2: <use> makes its elements nest more than 256 deep");
    assert_copies("", 20, 10, NULL, "<use> expands it to more than 1000000 elements");
    assert_copies(SQUARE(""), 20, 10, NULL, "more than 100000 shapes, with the copies that <use> makes");
    assert_copies("<path d='M0 0h1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1'/>", 20, 10, NULL,
                  "more than 2000000 points");
    char* wordy = pni_format("<g class='%*s'/>", 10000, "");
    assert_copies(wordy, 20, 10, NULL, "<use> expands it to more than 128 MiB");
    free(wordy);
}

static void assert_entities(int levels, int copies, const char* message)
{
    pni_buffer text = {0};
    pni_buffer_print(&text, DECLARED "<!DOCTYPE svg [<!ENTITY e0 '%*s'>", 1000, "");
    for (int level = 0; level < levels; level++) {
        pni_buffer_print(&text, "<!ENTITY e%d '", level + 1);
        for (int i = 0; i < copies; i++) {
            pni_buffer_print(&text, "&e%d;", level);
        }
        pni_buffer_print(&text, "'>");
    }
    pni_buffer_print(&text, "]><svg class='&e%d;'/>", levels);
    char* drawing = pni_buffer_finish(&text).data;
    assert_example((example){drawing, message ? NULL : "", message}, tell_id);
    free(drawing);
}

static void entities_are_refused_past_their_limits(void** state)
{
    (void)state;
    assert_entities(256, 1, NULL);
    assert_entities(257, 1, "more than 256 entities that hold other entities");
    assert_entities(20, 10, "its entities expand to too much text");
}

static void assert_nesting(int groups, const char* shapes, const char* message)
{
    pni_buffer text = {0};
    for (int i = 0; i <= 2 * groups; i++) {
        pni_buffer_print(&text, "%s", i < groups ? "<g>" : i == groups ? SQUARE("") : "</g>");
    }
    char* drawing = pni_buffer_finish(&text).data;
    assert_example((example){drawing, shapes, message}, tell_id);
    free(drawing);
}

static void elements_nest_up_to_their_limit(void** state)
{
    (void)state;
    assert_nesting(254, "shape1", NULL);
    assert_nesting(255, NULL, "its elements nest more than 256 deep");
    assert_nesting(100000, NULL, "its elements nest more than 256 deep");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(encodings_and_line_ends_change_nothing),
        cmocka_unit_test(a_file_that_is_no_drawing_says_why),
        cmocka_unit_test(a_half_written_file_is_cut_off_wherever_it_ends),
        FIXTURE_TEST(other_files_are_never_read),
        cmocka_unit_test(what_contains_itself_is_refused),
        cmocka_unit_test(copies_are_refused_past_their_limits),
        cmocka_unit_test(entities_are_refused_past_their_limits),
        cmocka_unit_test(elements_nest_up_to_their_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
