// Labels, where they come from, and the ids of shapes.
#include "svg/reading.h"

static void tell_names(pni_buffer* text, const char* before, const char* const* names, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        pni_buffer_print(text, "%s%s", before, names[i]);
    }
}

static void tell_label(pni_buffer* text, const pni_svg_shape* shape)
{
    static const char* const roles[] = {"solid", "spatch", "vpatch"};
    const pni_svg_label* label = &shape->label;
    pni_buffer_print(text, "%s%s", roles[label->role], label->is_trigger ? " trigger" : "");
    if (label->has_y) {
        pni_buffer_print(text, " y=%g", label->y);
    }
    if (label->has_h) {
        pni_buffer_print(text, " h=%g", label->h);
    }
    for (size_t i = 0; i < label->profile_count; i++) {
        pni_buffer_print(text, " (%g,%g)", label->profile[i].fraction, label->profile[i].ratio);
    }
    if (label->has_color) {
        pni_buffer_print(text, " color=");
        tell_color(text, label->color);
    }
    tell_names(text, " #", label->groups, label->group_count);
    tell_names(text, " only ", label->only.names, label->only.count);
    tell_names(text, " except ", label->except.names, label->except.count);
    tell_names(text, " template=", &label->template_name, label->template_name != NULL);
}

#define LABELLED(words) SQUARE("label='" words "'")
#define GROUP(words, contents) "<g label='" words "'>" contents "</g>"
#define TITLED(attributes) "<rect width='1' height='1' " attributes "><title>\n h=4\n</title></rect>"

static void the_first_source_that_has_a_label_gives_it(void** state)
{
    (void)state;
    static const example examples[] = {
        {TITLED("label='h=3' data-label='h=2 y=2' inkscape:label='h=1'"), "solid h=1"},
        {TITLED("label='h=3' data-label='h=2' inkscape:label=' '"), "solid h=2"},
        {TITLED("label='h=3'") TITLED("data-name='h=5'"), "solid h=3; solid h=4"},
        {SQUARE("xmlns:ns1='http://www.inkscape.org/namespaces/inkscape' ns1:label='h=1'"), "solid h=1"},
        {"<title>Trigger test #2</title>" SQUARE(""), "solid"},

        // The names of layers in Illustrator, Affinity and Figma.
        {SQUARE("id='wall_h_5' data-name='wall h=5'"), "solid h=5"},
        {"<g xmlns:serif='http://www.serif.com/' id='h-6' serif:id='h=6'>" SQUARE("") "</g>", "solid h=6"},
        {SQUARE("id='wall h=7'") SQUARE("id='wall h=7_2'"), "solid h=7; solid h=7"},
        {SQUARE("id='template=Key_2'") SQUARE("id='trigger'"), "solid template=Key_2; solid"},
    };
    assert_examples(examples, tell_label);
}

static void words_are_read_as_people_type_them(void** state)
{
    (void)state;
    static const example examples[] = {
        {LABELLED("North wall y=-1.5 wide h=.5e1 #a #b"), "solid y=-1.5 h=5 #a #b"},
        {LABELLED("H = 2, Y=1; Trigger,\xc2\xa0#é"), "solid trigger y=1 h=2 #é"},
        {LABELLED("e=(1,0)(0.5,1)(0.5,0.6)"), "solid (0.5,1) (0.5,0.6) (1,0)"},
        {LABELLED("e=(0, 2) (1 3), (1,4) h=2"), "solid h=2 (0,2) (1,3) (1,4)"},
        {LABELLED("color=#FF8000") LABELLED("color=#ff800040"), "solid color=#ff8000; solid color=#ff800040"},
        {LABELLED("color=255,128,0") LABELLED("color=(255,128,0)"),
         "solid color=#ff8000; solid color=#ff8000"},
        {LABELLED("color=1, 2, 3 #a") LABELLED("color=tan"), "solid color=#010203 #a; solid color=#d2b48c"},
        {LABELLED("vpatch only=(#a @b) except=#c"), "vpatch only #a only @b except #c"},
        {LABELLED("template=Coin") LABELLED("triggers vpatched"), "solid template=Coin; solid"},
    };
    assert_examples(examples, tell_label);
}

static void a_bad_value_warns_with_its_element_and_line(void** state)
{
    (void)state;
    static const example examples[] = {
        {"\n" SQUARE("id='a' label='h=abc y=1'"), "solid y=1",
         "3: <rect id=\"a\">: \"h=abc\" in its label is ignored"},
        {GROUP("h=3", LABELLED("h=2,5")), "solid h=3",
         "\"h=2,5\" in its label is ignored: h takes a number with a point"},
        {GROUP("y=2m", SQUARE("") SQUARE("")), "solid; solid", "2: <g>: \"y=2m\""},
        {LABELLED("height=3 y=1"), "solid y=1", "\"height=\" in its label is ignored: a label takes y, h"},
        {LABELLED("h= y=1"), "solid y=1", "\"h=\""},
        {LABELLED("h=1e7"), "solid", "between -1000000 and 1000000"},
        {LABELLED("h=nan"), "solid", "h takes a number"},
        {LABELLED("e=(0,5,1)"), "solid", "e takes pairs"},
        {LABELLED("e=(2,1)"), "solid", "fractions from 0 to 1"},
        {LABELLED("e=(1,-1)"), "solid", "ratios from 0 to 1000"},
        {LABELLED("color=1,0.5,0"), "solid", "whole numbers from 0 to 255"},
        {LABELLED("color=#12345"), "solid", "color takes"},
        {LABELLED("spatch only=(walls)"), "spatch", "only takes groups and ids"},
        {LABELLED("template="), "solid", "the name of a template"},
    };
    assert_examples(examples, tell_label);
}

static void labels_are_inherited_but_a_patch_takes_no_values_of_solids(void** state)
{
    (void)state;
    static const example examples[] = {
        {GROUP("y=1 h=2 #a", GROUP("h=3 e=(1,0) #b", LABELLED("#c"))) SQUARE(""),
         "solid y=1 h=3 (1,0) #c #b #a; solid"},
        {GROUP("y=1 h=2 e=(1,0) color=red", LABELLED("spatch h=4")), "spatch h=4"},
        {GROUP("y=9", GROUP("vpatch h=2 only=#a", SQUARE("") LABELLED("y=1 only=#b"))),
         "vpatch h=2 only #a; vpatch y=1 h=2 only #b"},
        {GROUP("template=Coin", SQUARE("")) GROUP("trigger", SQUARE("")),
         "solid template=Coin; solid trigger"},
        {GROUP("#a", SQUARE("id='r' label='h=2'")) "<use href='#r' label='y=1 h=5 #b'/>",
         "solid h=2 #a; solid y=1 h=2 #b"},
    };
    assert_examples(examples, tell_label);
}

static void each_shape_has_an_id_of_its_own(void** state)
{
    (void)state;
    static const example examples[] = {
        {SQUARE("id='a' label='@b'") SQUARE("id='c'") SQUARE(""), "b; c; shape3"},
        {SQUARE("id='a'") LABELLED("@a") SQUARE("id='a-2'"), "a-3; a; a-2"},
        {"<use href='#a'/><use id='b' href='#a'/><use href='#a' label='@c'/>" SQUARE("id='a'"),
         "a-2; b; c; a"},
        {GROUP("@door", SQUARE("id='rect7'")), "door"},
        {GROUP("@door", SQUARE("") SQUARE("") SQUARE("id='knob'")), "door; door-2; knob"},
    };
    assert_examples(examples, tell_id);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_first_source_that_has_a_label_gives_it),
        cmocka_unit_test(words_are_read_as_people_type_them),
        cmocka_unit_test(a_bad_value_warns_with_its_element_and_line),
        cmocka_unit_test(labels_are_inherited_but_a_patch_takes_no_values_of_solids),
        cmocka_unit_test(each_shape_has_an_id_of_its_own),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
