// The table comes from Penner's equations in their usual form, one for each easing, worked out in Python.
#include "base/easing.h"
#include "base/memory.h"
#include "base/numbers.h"
#include "base/series.h"
#include "support/fixture.h"

#include <math.h>

static const double progresses[] = {0.07, 0.21, 0.43, 0.62, 0.84, 0.96};

static const struct {
    const char* name;
    pn_easing easing;
    double shares[PNI_COUNT(progresses)];
} expected[] = {
    {"linear", PN_EASE_LINEAR, {0.07000000, 0.21000000, 0.43000000, 0.62000000, 0.84000000, 0.96000000}},
    {"in_sine", PN_EASE_IN_SINE, {0.00603904, 0.05391464, 0.21956959, 0.43791662, 0.75131011, 0.93720948}},
    {"out_sine", PN_EASE_OUT_SINE, {0.10973431, 0.32391742, 0.62524266, 0.82708057, 0.96858316, 0.99802673}},
    {"in_out_sine",
     PN_EASE_IN_OUT_SINE,
     {0.01204162, 0.10492249, 0.39092838, 0.68406228, 0.93815334, 0.99605735}},
    {"in_quad", PN_EASE_IN_QUAD, {0.00490000, 0.04410000, 0.18490000, 0.38440000, 0.70560000, 0.92160000}},
    {"out_quad", PN_EASE_OUT_QUAD, {0.13510000, 0.37590000, 0.67510000, 0.85560000, 0.97440000, 0.99840000}},
    {"in_out_quad",
     PN_EASE_IN_OUT_QUAD,
     {0.00980000, 0.08820000, 0.36980000, 0.71120000, 0.94880000, 0.99680000}},
    {"in_cubic", PN_EASE_IN_CUBIC, {0.00034300, 0.00926100, 0.07950700, 0.23832800, 0.59270400, 0.88473600}},
    {"out_cubic",
     PN_EASE_OUT_CUBIC,
     {0.19564300, 0.50696100, 0.81480700, 0.94512800, 0.99590400, 0.99993600}},
    {"in_out_cubic",
     PN_EASE_IN_OUT_CUBIC,
     {0.00137200, 0.03704400, 0.31802800, 0.78051200, 0.98361600, 0.99974400}},
    {"in_quart", PN_EASE_IN_QUART, {0.00002401, 0.00194481, 0.03418801, 0.14776336, 0.49787136, 0.84934656}},
    {"out_quart",
     PN_EASE_OUT_QUART,
     {0.25194799, 0.61049919, 0.89443999, 0.97914864, 0.99934464, 0.99999744}},
    {"in_out_quart",
     PN_EASE_IN_OUT_QUART,
     {0.00019208, 0.01555848, 0.27350408, 0.83318912, 0.99475712, 0.99997952}},
    {"in_quint", PN_EASE_IN_QUINT, {0.00000168, 0.00040841, 0.01470084, 0.09161328, 0.41821194, 0.81537270}},
    {"out_quint",
     PN_EASE_OUT_QUINT,
     {0.30431163, 0.69229436, 0.93983079, 0.99207648, 0.99989514, 0.99999990}},
    {"in_out_quint",
     PN_EASE_IN_OUT_QUINT,
     {0.00002689, 0.00653456, 0.23521351, 0.87322373, 0.99832228, 0.99999836}},
    {"in_expo", PN_EASE_IN_EXPO, {0.00158643, 0.00418662, 0.01923663, 0.07179365, 0.32987698, 0.75785828}},
    {"out_expo", PN_EASE_OUT_EXPO, {0.38442779, 0.76674175, 0.94923423, 0.98639765, 0.99703962, 0.99871142}},
    {"in_out_expo",
     PN_EASE_IN_OUT_EXPO,
     {0.00128858, 0.00897421, 0.18946457, 0.90526771, 0.99551290, 0.99914985}},
    {"in_circ", PN_EASE_IN_CIRC, {0.00245301, 0.02229861, 0.09717111, 0.21539819, 0.45741360, 0.72000000}},
    {"out_circ", PN_EASE_OUT_CIRC, {0.36755952, 0.61310684, 0.82164469, 0.92498649, 0.98711701, 0.99919968}},
    {"in_out_circ",
     PN_EASE_IN_OUT_CIRC,
     {0.00492425, 0.04623795, 0.24485298, 0.82496154, 0.97370877, 0.99839743}},
    {"in_back",
     PN_EASE_IN_BACK,
     {-0.00741110, -0.05002035, -0.09982762, -0.01022519, 0.40060242, 0.82200895}},
    {"out_back", PN_EASE_OUT_BACK, {0.29866176, 0.72997178, 1.05252964, 1.09746705, 1.03249478, 1.00254963}},
    {"in_out_back",
     PN_EASE_IN_OUT_BACK,
     {-0.02049790, -0.09570119, 0.18368435, 0.96037037, 1.07396037, 1.00738341}},
    {"in_elastic",
     PN_EASE_IN_ELASTIC,
     {0.00128345, -0.00280139, 0.01556276, -0.00750448, -0.32266837, 0.50710617}},
    {"out_elastic",
     PN_EASE_OUT_ELASTIC,
     {0.93565518, 1.07208076, 1.04637684, 0.98757363, 0.99908519, 0.99960181}},
    {"in_out_elastic",
     PN_EASE_IN_OUT_ELASTIC,
     {0.00109278, -0.00217106, -0.07097468, 1.09266216, 1.00447617, 0.99918279}},
    {"in_bounce",
     PN_EASE_IN_BOUNCE,
     {0.01106875, 0.05649375, 0.24544375, 0.04297500, 0.80640000, 0.98790000}},
    {"out_bounce",
     PN_EASE_OUT_BOUNCE,
     {0.03705625, 0.33350625, 0.85080625, 0.79202500, 0.94110000, 0.98460000}},
    {"in_out_bounce",
     PN_EASE_IN_OUT_BOUNCE,
     {0.02463750, 0.12048750, 0.42588750, 0.71780000, 0.94345000, 0.99670000}},
};

static void each_has_its_known_values_and_exact_ends(void** state)
{
    (void)state;
    assert_null(pni_easing_names[PNI_COUNT(expected)]);
    for (size_t i = 0; i < PNI_COUNT(expected); i++) {
        pn_easing easing = expected[i].easing;
        assert_string_equal(pni_easing_names[easing], expected[i].name);
        for (size_t j = 0; j < PNI_COUNT(progresses); j++) {
            if (!(fabs(pn_ease(easing, progresses[j]) - expected[i].shares[j]) < 1e-8)) {
                fail_msg("%s of %g is %.9f", expected[i].name, progresses[j], pn_ease(easing, progresses[j]));
            }
        }
        assert_true(pn_ease(easing, 0) == 0 && pn_ease(easing, -1) == 0 && pn_ease(easing, NAN) == 0);
        assert_true(pn_ease(easing, 1) == 1 && pn_ease(easing, INFINITY) == 1);
    }
}

static void names_are_found_as_people_spell_them(void** state)
{
    (void)state;
    static const char* const spellings[] = {"in_out_back", "InOutBack", "easeInOutBack", "ease-in-out-back"};
    pn_error error;
    pn_easing easing = PN_EASE_LINEAR;
    for (size_t i = 0; i < PNI_COUNT(spellings); i++) {
        assert_true(pni_easing_find(spellings[i], &easing, &error));
        assert_int_equal(easing, PN_EASE_IN_OUT_BACK);
    }
    assert_false(pni_easing_find("", &easing, &error));
    assert_false(pni_easing_find("in_out_backs", &easing, &error));
    assert_contains(error.message, "did you mean \"in_out_back\"?");
}

static void the_series_agree_with_the_c_library(void** state)
{
    (void)state;
    uint64_t random = 1;
    for (int i = 0; i < 100000; i++) {
        double x = pni_random_between(&random, -1000, 1000);
        double y = pni_random_between(&random, -1000, 1000);
        assert_true(fabs(pni_sine(x) - sin(x * M_PI / 180)) < 1e-13);
        assert_true(fabs(pni_cosine(x) - cos(x * M_PI / 180)) < 1e-13);
        assert_true(fabs(pni_direction(x, y) * M_PI / 180 - atan2(y, x)) < 1e-13);
        assert_true(fabs(pni_power_of_two(x) / exp2(x) - 1) < 1e-13);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_has_its_known_values_and_exact_ends),
        cmocka_unit_test(names_are_found_as_people_spell_them),
        cmocka_unit_test(the_series_agree_with_the_c_library),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
