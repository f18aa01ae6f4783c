#include "input/names.h"

#include "base/log.h"
#include "base/text.h"

#include <string.h>

static const pni_input_name keys[] = {
    {"'", PN_KEY_APOSTROPHE},
    {",", PN_KEY_COMMA},
    {"-", PN_KEY_MINUS},
    {".", PN_KEY_PERIOD},
    {"/", PN_KEY_SLASH},
    {"0", PN_KEY_0},
    {"1", PN_KEY_1},
    {"2", PN_KEY_2},
    {"3", PN_KEY_3},
    {"4", PN_KEY_4},
    {"5", PN_KEY_5},
    {"6", PN_KEY_6},
    {"7", PN_KEY_7},
    {"8", PN_KEY_8},
    {"9", PN_KEY_9},
    {";", PN_KEY_SEMICOLON},
    {"=", PN_KEY_EQUALS},
    {"[", PN_KEY_LEFT_BRACKET},
    {"\\", PN_KEY_BACKSLASH},
    {"]", PN_KEY_RIGHT_BRACKET},
    {"`", PN_KEY_GRAVE},
    {"a", PN_KEY_A},
    {"b", PN_KEY_B},
    {"backspace", PN_KEY_BACKSPACE},
    {"c", PN_KEY_C},
    {"capslock", PN_KEY_CAPS_LOCK},
    {"d", PN_KEY_D},
    {"delete", PN_KEY_DELETE},
    {"down", PN_KEY_DOWN},
    {"e", PN_KEY_E},
    {"end", PN_KEY_END},
    {"enter", PN_KEY_RETURN},
    {"escape", PN_KEY_ESCAPE},
    {"f", PN_KEY_F},
    {"f1", PN_KEY_F1},
    {"f10", PN_KEY_F10},
    {"f11", PN_KEY_F11},
    {"f12", PN_KEY_F12},
    {"f2", PN_KEY_F2},
    {"f3", PN_KEY_F3},
    {"f4", PN_KEY_F4},
    {"f5", PN_KEY_F5},
    {"f6", PN_KEY_F6},
    {"f7", PN_KEY_F7},
    {"f8", PN_KEY_F8},
    {"f9", PN_KEY_F9},
    {"g", PN_KEY_G},
    {"h", PN_KEY_H},
    {"home", PN_KEY_HOME},
    {"i", PN_KEY_I},
    {"insert", PN_KEY_INSERT},
    {"j", PN_KEY_J},
    {"k", PN_KEY_K},
    {"kp_0", PN_KEY_KP_0},
    {"kp_1", PN_KEY_KP_1},
    {"kp_2", PN_KEY_KP_2},
    {"kp_3", PN_KEY_KP_3},
    {"kp_4", PN_KEY_KP_4},
    {"kp_5", PN_KEY_KP_5},
    {"kp_6", PN_KEY_KP_6},
    {"kp_7", PN_KEY_KP_7},
    {"kp_8", PN_KEY_KP_8},
    {"kp_9", PN_KEY_KP_9},
    {"kp_divide", PN_KEY_KP_DIVIDE},
    {"kp_enter", PN_KEY_KP_ENTER},
    {"kp_minus", PN_KEY_KP_MINUS},
    {"kp_multiply", PN_KEY_KP_MULTIPLY},
    {"kp_period", PN_KEY_KP_PERIOD},
    {"kp_plus", PN_KEY_KP_PLUS},
    {"l", PN_KEY_L},
    {"lalt", PN_KEY_LALT},
    {"lctrl", PN_KEY_LCTRL},
    {"left", PN_KEY_LEFT},
    {"lgui", PN_KEY_LGUI},
    {"lshift", PN_KEY_LSHIFT},
    {"m", PN_KEY_M},
    {"menu", PN_KEY_MENU},
    {"n", PN_KEY_N},
    {"nonusbackslash", PN_KEY_NON_US_BACKSLASH},
    {"numlock", PN_KEY_NUM_LOCK},
    {"o", PN_KEY_O},
    {"p", PN_KEY_P},
    {"pagedown", PN_KEY_PAGE_DOWN},
    {"pageup", PN_KEY_PAGE_UP},
    {"pause", PN_KEY_PAUSE},
    {"printscreen", PN_KEY_PRINT_SCREEN},
    {"q", PN_KEY_Q},
    {"r", PN_KEY_R},
    {"ralt", PN_KEY_RALT},
    {"rctrl", PN_KEY_RCTRL},
    {"return", PN_KEY_RETURN},
    {"rgui", PN_KEY_RGUI},
    {"right", PN_KEY_RIGHT},
    {"rshift", PN_KEY_RSHIFT},
    {"s", PN_KEY_S},
    {"scrolllock", PN_KEY_SCROLL_LOCK},
    {"space", PN_KEY_SPACE},
    {"t", PN_KEY_T},
    {"tab", PN_KEY_TAB},
    {"u", PN_KEY_U},
    {"up", PN_KEY_UP},
    {"v", PN_KEY_V},
    {"w", PN_KEY_W},
    {"x", PN_KEY_X},
    {"y", PN_KEY_Y},
    {"z", PN_KEY_Z},
};

static const pni_input_name pad_buttons[] = {
    {"a", PN_PAD_A},
    {"b", PN_PAD_B},
    {"back", PN_PAD_BACK},
    {"dpdown", PN_PAD_DOWN},
    {"dpleft", PN_PAD_LEFT},
    {"dpright", PN_PAD_RIGHT},
    {"dpup", PN_PAD_UP},
    {"guide", PN_PAD_GUIDE},
    {"leftshoulder", PN_PAD_LEFT_SHOULDER},
    {"leftstick", PN_PAD_LEFT_STICK},
    {"misc1", PN_PAD_MISC1},
    {"paddle1", PN_PAD_PADDLE1},
    {"paddle2", PN_PAD_PADDLE2},
    {"paddle3", PN_PAD_PADDLE3},
    {"paddle4", PN_PAD_PADDLE4},
    {"rightshoulder", PN_PAD_RIGHT_SHOULDER},
    {"rightstick", PN_PAD_RIGHT_STICK},
    {"start", PN_PAD_START},
    {"touchpad", PN_PAD_TOUCHPAD},
    {"x", PN_PAD_X},
    {"y", PN_PAD_Y},
};

static const pni_input_name pad_axes[] = {
    {"lefttrigger", PN_AXIS_LEFT_TRIGGER},   {"leftx", PN_AXIS_LEFT_X},   {"lefty", PN_AXIS_LEFT_Y},
    {"righttrigger", PN_AXIS_RIGHT_TRIGGER}, {"rightx", PN_AXIS_RIGHT_X}, {"righty", PN_AXIS_RIGHT_Y},
};

static const pni_input_name mouse[] = {
    {"back", PN_MOUSE_BACK},     {"forward", PN_MOUSE_FORWARD}, {"left", PN_MOUSE_LEFT},
    {"middle", PN_MOUSE_MIDDLE}, {"right", PN_MOUSE_RIGHT},     {"wheeldown", PNI_WHEEL_DOWN},
    {"wheelup", PNI_WHEEL_UP},
};

const pni_input_names pni_mouse_names = {"mouse button", mouse, PNI_COUNT(mouse)};
const pni_input_names pni_key_names = {"key", keys, PNI_COUNT(keys)};
const pni_input_names pni_pad_button_names = {"pad button", pad_buttons, PNI_COUNT(pad_buttons)};
const pni_input_names pni_pad_axis_names = {"pad axis", pad_axes, PNI_COUNT(pad_axes)};

// The first byte settles most comparisons without a call.
static int compare_names(const void* wanted, const void* item)
{
    const char* a = wanted;
    const char* b = ((const pni_input_name*)item)->name;
    return *a != *b ? (unsigned char)*a - (unsigned char)*b : strcmp(a, b);
}

static int code_named(const pni_input_names* names, const char* name, int none)
{
    const pni_input_name* found =
        name ? bsearch(name, names->items, names->count, sizeof *found, compare_names) : NULL;
    return found ? found->code : none;
}

pn_key pn_key_named(const char* name)
{
    return (pn_key)code_named(&pni_key_names, name, PN_KEY_NONE);
}

pn_pad_button pn_pad_button_named(const char* name)
{
    return (pn_pad_button)code_named(&pni_pad_button_names, name, PN_PAD_NONE);
}

pn_pad_axis pn_pad_axis_named(const char* name)
{
    return (pn_pad_axis)code_named(&pni_pad_axis_names, name, PN_AXIS_NONE);
}

bool pni_input_name_match(const pni_input_names* names, const char* word, int* code)
{
    for (size_t i = 0; i < names->count; i++) {
        if (pni_same_word(word, names->items[i].name)) {
            *code = names->items[i].code;
            return true;
        }
    }
    return false;
}

void pni_input_names_offer(const pni_input_names* names, pni_nearest* nearest)
{
    for (size_t i = 0; i < names->count; i++) {
        pni_nearest_offer(nearest, names->items[i].name);
    }
}

static bool refuse(const pni_input_names* names, const char* word, pn_error* error)
{
    pni_nearest nearest = {.wanted = word};
    pni_input_names_offer(names, &nearest);
    return pni_fail(error, "there is no %s \"%.64s\"%s", names->noun, word, nearest.hint);
}

bool pni_input_name_find(const pni_input_names* names, const char* word, int* code, pn_error* error)
{
    return pni_input_name_match(names, word, code) || refuse(names, word, error);
}

bool pni_input_name_find_exactly(const pni_input_names* names, const char* word, pn_error* error)
{
    return code_named(names, word, INT32_MIN) != INT32_MIN || refuse(names, word, error);
}

const char* pni_input_name_of(const pni_input_names* names, int code)
{
    for (size_t i = 0; i < names->count; i++) {
        if (names->items[i].code == code) {
            return names->items[i].name;
        }
    }
    return NULL;
}
