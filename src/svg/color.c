// Colours as CSS writes them.
#include "svg/scan.h"

#include <math.h>
#include <string.h>

static const struct {
    const char* name;
    uint32_t rgb;
} named[] = {
    {"aliceblue", 0xf0f8ff},
    {"antiquewhite", 0xfaebd7},
    {"aqua", 0x00ffff},
    {"aquamarine", 0x7fffd4},
    {"azure", 0xf0ffff},
    {"beige", 0xf5f5dc},
    {"bisque", 0xffe4c4},
    {"black", 0x000000},
    {"blanchedalmond", 0xffebcd},
    {"blue", 0x0000ff},
    {"blueviolet", 0x8a2be2},
    {"brown", 0xa52a2a},
    {"burlywood", 0xdeb887},
    {"cadetblue", 0x5f9ea0},
    {"chartreuse", 0x7fff00},
    {"chocolate", 0xd2691e},
    {"coral", 0xff7f50},
    {"cornflowerblue", 0x6495ed},
    {"cornsilk", 0xfff8dc},
    {"crimson", 0xdc143c},
    {"cyan", 0x00ffff},
    {"darkblue", 0x00008b},
    {"darkcyan", 0x008b8b},
    {"darkgoldenrod", 0xb8860b},
    {"darkgray", 0xa9a9a9},
    {"darkgreen", 0x006400},
    {"darkgrey", 0xa9a9a9},
    {"darkkhaki", 0xbdb76b},
    {"darkmagenta", 0x8b008b},
    {"darkolivegreen", 0x556b2f},
    {"darkorange", 0xff8c00},
    {"darkorchid", 0x9932cc},
    {"darkred", 0x8b0000},
    {"darksalmon", 0xe9967a},
    {"darkseagreen", 0x8fbc8f},
    {"darkslateblue", 0x483d8b},
    {"darkslategray", 0x2f4f4f},
    {"darkslategrey", 0x2f4f4f},
    {"darkturquoise", 0x00ced1},
    {"darkviolet", 0x9400d3},
    {"deeppink", 0xff1493},
    {"deepskyblue", 0x00bfff},
    {"dimgray", 0x696969},
    {"dimgrey", 0x696969},
    {"dodgerblue", 0x1e90ff},
    {"firebrick", 0xb22222},
    {"floralwhite", 0xfffaf0},
    {"forestgreen", 0x228b22},
    {"fuchsia", 0xff00ff},
    {"gainsboro", 0xdcdcdc},
    {"ghostwhite", 0xf8f8ff},
    {"gold", 0xffd700},
    {"goldenrod", 0xdaa520},
    {"gray", 0x808080},
    {"green", 0x008000},
    {"greenyellow", 0xadff2f},
    {"grey", 0x808080},
    {"honeydew", 0xf0fff0},
    {"hotpink", 0xff69b4},
    {"indianred", 0xcd5c5c},
    {"indigo", 0x4b0082},
    {"ivory", 0xfffff0},
    {"khaki", 0xf0e68c},
    {"lavender", 0xe6e6fa},
    {"lavenderblush", 0xfff0f5},
    {"lawngreen", 0x7cfc00},
    {"lemonchiffon", 0xfffacd},
    {"lightblue", 0xadd8e6},
    {"lightcoral", 0xf08080},
    {"lightcyan", 0xe0ffff},
    {"lightgoldenrodyellow", 0xfafad2},
    {"lightgray", 0xd3d3d3},
    {"lightgreen", 0x90ee90},
    {"lightgrey", 0xd3d3d3},
    {"lightpink", 0xffb6c1},
    {"lightsalmon", 0xffa07a},
    {"lightseagreen", 0x20b2aa},
    {"lightskyblue", 0x87cefa},
    {"lightslategray", 0x778899},
    {"lightslategrey", 0x778899},
    {"lightsteelblue", 0xb0c4de},
    {"lightyellow", 0xffffe0},
    {"lime", 0x00ff00},
    {"limegreen", 0x32cd32},
    {"linen", 0xfaf0e6},
    {"magenta", 0xff00ff},
    {"maroon", 0x800000},
    {"mediumaquamarine", 0x66cdaa},
    {"mediumblue", 0x0000cd},
    {"mediumorchid", 0xba55d3},
    {"mediumpurple", 0x9370db},
    {"mediumseagreen", 0x3cb371},
    {"mediumslateblue", 0x7b68ee},
    {"mediumspringgreen", 0x00fa9a},
    {"mediumturquoise", 0x48d1cc},
    {"mediumvioletred", 0xc71585},
    {"midnightblue", 0x191970},
    {"mintcream", 0xf5fffa},
    {"mistyrose", 0xffe4e1},
    {"moccasin", 0xffe4b5},
    {"navajowhite", 0xffdead},
    {"navy", 0x000080},
    {"oldlace", 0xfdf5e6},
    {"olive", 0x808000},
    {"olivedrab", 0x6b8e23},
    {"orange", 0xffa500},
    {"orangered", 0xff4500},
    {"orchid", 0xda70d6},
    {"palegoldenrod", 0xeee8aa},
    {"palegreen", 0x98fb98},
    {"paleturquoise", 0xafeeee},
    {"palevioletred", 0xdb7093},
    {"papayawhip", 0xffefd5},
    {"peachpuff", 0xffdab9},
    {"peru", 0xcd853f},
    {"pink", 0xffc0cb},
    {"plum", 0xdda0dd},
    {"powderblue", 0xb0e0e6},
    {"purple", 0x800080},
    {"rebeccapurple", 0x663399},
    {"red", 0xff0000},
    {"rosybrown", 0xbc8f8f},
    {"royalblue", 0x4169e1},
    {"saddlebrown", 0x8b4513},
    {"salmon", 0xfa8072},
    {"sandybrown", 0xf4a460},
    {"seagreen", 0x2e8b57},
    {"seashell", 0xfff5ee},
    {"sienna", 0xa0522d},
    {"silver", 0xc0c0c0},
    {"skyblue", 0x87ceeb},
    {"slateblue", 0x6a5acd},
    {"slategray", 0x708090},
    {"slategrey", 0x708090},
    {"snow", 0xfffafa},
    {"springgreen", 0x00ff7f},
    {"steelblue", 0x4682b4},
    {"tan", 0xd2b48c},
    {"teal", 0x008080},
    {"thistle", 0xd8bfd8},
    {"tomato", 0xff6347},
    {"turquoise", 0x40e0d0},
    {"violet", 0xee82ee},
    {"wheat", 0xf5deb3},
    {"white", 0xffffff},
    {"whitesmoke", 0xf5f5f5},
    {"yellow", 0xffff00},
    {"yellowgreen", 0x9acd32},
};

static uint8_t to_byte(double channel)
{
    return (uint8_t)(PNI_CLAMP(channel, 0, 255) + 0.5);
}

static bool scan_hex(const char** at, pn_color* color)
{
    size_t digits = strspn(*at, "0123456789abcdefABCDEF");
    if (digits != 3 && digits != 4 && digits != 6 && digits != 8) {
        return false;
    }
    size_t width = digits < 6 ? 1 : 2;
    uint8_t channels[4] = {0, 0, 0, 255};
    for (size_t i = 0; i < digits / width; i++, *at += width) {
        channels[i] = (uint8_t)strtol((char[]){(*at)[0], (*at)[width - 1], 0}, NULL, 16);
    }
    memcpy(color, channels, sizeof channels);
    return true;
}

static bool scan_channel(const char** at, double whole, double* channel)
{
    pni_svg_scan_mark(at, ',');
    return pni_svg_scan_share(at, whole, channel);
}

static bool scan_ending(const char** at, const double rgb[3], pn_color* color)
{
    double alpha = 1;
    if ((pni_svg_scan_mark(at, ',') || pni_svg_scan_mark(at, '/')) && !pni_svg_scan_share(at, 1, &alpha)) {
        return false;
    }
    *color = (pn_color){to_byte(rgb[0]), to_byte(rgb[1]), to_byte(rgb[2]), to_byte(alpha * 255)};
    return pni_svg_scan_mark(at, ')');
}

static bool scan_rgb(const char** at, pn_color* color)
{
    double rgb[3];
    return pni_svg_scan_share(at, 255, &rgb[0]) && scan_channel(at, 255, &rgb[1]) &&
           scan_channel(at, 255, &rgb[2]) && scan_ending(at, rgb, color);
}

static bool scan_hsl(const char** at, pn_color* color)
{
    double hue, saturation, lightness;
    if (!pni_svg_scan_degrees(at, &hue) || !scan_channel(at, 100, &saturation) ||
        !scan_channel(at, 100, &lightness)) {
        return false;
    }
    lightness = PNI_CLAMP(lightness / 100, 0, 1);
    double swing = PNI_CLAMP(saturation / 100, 0, 1) * fmin(lightness, 1 - lightness);
    double rgb[3];
    for (int i = 0; i < 3; i++) {
        double hour = fmod(24 - 4 * i + hue / 30, 12);
        rgb[i] = 255 * (lightness - swing * PNI_CLAMP(fmin(hour - 3, 9 - hour), -1, 1));
    }
    return scan_ending(at, rgb, color);
}

static bool scan_color(const char** at, pn_color* color)
{
    if (pni_svg_scan_mark(at, '#')) {
        return scan_hex(at, color);
    }
    if (pni_svg_scan_word(at, "rgb") || pni_svg_scan_word(at, "rgba")) {
        return pni_svg_scan_mark(at, '(') && scan_rgb(at, color);
    }
    if (pni_svg_scan_word(at, "hsl") || pni_svg_scan_word(at, "hsla")) {
        return pni_svg_scan_mark(at, '(') && scan_hsl(at, color);
    }
    for (size_t i = 0; i < PNI_COUNT(named); i++) {
        if (pni_svg_scan_word(at, named[i].name)) {
            uint32_t rgb = named[i].rgb;
            *color = (pn_color){(uint8_t)(rgb >> 16), (uint8_t)(rgb >> 8), (uint8_t)rgb, 255};
            return true;
        }
    }
    *color = (pn_color){0};
    return pni_svg_scan_word(at, "transparent");
}

bool pni_svg_scan_color(const char** at, pn_color* color)
{
    const char* next = pni_svg_skip_spaces(*at);
    pn_color scanned;
    if (!scan_color(&next, &scanned)) {
        return false;
    }
    *at = next;
    *color = scanned;
    return true;
}
