#include "assets/plurals.h"

#include "base/memory.h"

#include <string.h>

const char* const pni_plural_names[PNI_PLURAL_COUNT] = {"zero", "one", "two", "few", "many", "other"};

enum {
    MILLION = 1000000
};

// A number as it is written. No rule looks further than its last six digits, and whether there are more.
typedef struct amount {
    int units;    // before the point
    int fraction; // after it, as a whole number
    int decimals;
    bool is_whole; // as "2.0" is
} amount;

static int read_digits(const char* digits, size_t count)
{
    int number = 0;
    for (size_t i = 0; i < count; i++) {
        number = number * 10 + (digits[i] - '0');
        number = number < MILLION ? number : MILLION + number % MILLION;
    }
    return number;
}

static bool read_amount(const char* text, amount* result)
{
    const char* units = text + strspn(text, " +-");
    size_t count = strspn(units, "0123456789");
    const char* fraction = units + count + (units[count] == '.' || units[count] == ',');
    size_t decimals = strspn(fraction, "0123456789");
    *result = (amount){read_digits(units, count), read_digits(fraction, decimals), (int)decimals};
    result->is_whole = result->fraction == 0;
    return count > 0 && !fraction[decimals];
}

static bool within(int number, int low, int high)
{
    return number >= low && number <= high;
}

static bool equals(amount n, int number)
{
    return n.is_whole && n.units == number;
}

static pni_plural one_if(bool condition)
{
    return condition ? PNI_PLURAL_ONE : PNI_PLURAL_OTHER;
}

static pni_plural many_if_millions(amount n, pni_plural otherwise)
{
    return n.decimals == 0 && n.units == MILLION ? PNI_PLURAL_MANY : otherwise;
}

// 1, 21 and 101 but not 11; and 2 to 4 in the same way.
static pni_plural by_last_digit(int number, pni_plural otherwise)
{
    if (within(number % 100, 11, 14) || !within(number % 10, 1, 4)) {
        return otherwise;
    }
    return number % 10 == 1 ? PNI_PLURAL_ONE : PNI_PLURAL_FEW;
}

static pni_plural english(amount n)
{
    return one_if(n.units == 1 && n.decimals == 0);
}

static pni_plural turkish(amount n)
{
    return one_if(equals(n, 1));
}

static pni_plural chinese(amount n)
{
    (void)n;
    return PNI_PLURAL_OTHER;
}

static pni_plural hindi(amount n)
{
    return one_if(n.units == 0 || equals(n, 1));
}

static pni_plural punjabi(amount n)
{
    return one_if(equals(n, 0) || equals(n, 1));
}

static pni_plural sinhala(amount n)
{
    return n.units == 0 && n.fraction == 1 ? PNI_PLURAL_ONE : punjabi(n);
}

static pni_plural armenian(amount n)
{
    return one_if(n.units <= 1);
}

static pni_plural danish(amount n)
{
    return one_if(n.units == 1 || (n.units == 0 && !n.is_whole));
}

static pni_plural french(amount n)
{
    return many_if_millions(n, armenian(n));
}

static pni_plural italian(amount n)
{
    return many_if_millions(n, english(n));
}

static pni_plural spanish(amount n)
{
    return many_if_millions(n, turkish(n));
}

static pni_plural russian(amount n)
{
    return n.decimals ? PNI_PLURAL_OTHER : by_last_digit(n.units, PNI_PLURAL_MANY);
}

static pni_plural belarusian(amount n)
{
    return n.is_whole ? by_last_digit(n.units, PNI_PLURAL_MANY) : PNI_PLURAL_OTHER;
}

static pni_plural polish(amount n)
{
    pni_plural form = russian(n);
    return form == PNI_PLURAL_ONE && n.units != 1 ? PNI_PLURAL_MANY : form;
}

static pni_plural croatian(amount n)
{
    return by_last_digit(n.decimals ? n.fraction : n.units, PNI_PLURAL_OTHER);
}

static pni_plural macedonian(amount n)
{
    return one_if(croatian(n) == PNI_PLURAL_ONE);
}

static pni_plural icelandic(amount n)
{
    while (n.fraction && n.fraction % 10 == 0) {
        n.fraction /= 10;
    }
    n.decimals = !n.is_whole;
    return macedonian(n);
}

static pni_plural czech(amount n)
{
    if (n.decimals) {
        return PNI_PLURAL_MANY;
    }
    return within(n.units, 2, 4) ? PNI_PLURAL_FEW : english(n);
}

static pni_plural slovene(amount n)
{
    if (n.decimals || within(n.units % 100, 3, 4)) {
        return PNI_PLURAL_FEW;
    }
    return n.units % 100 == 2 ? PNI_PLURAL_TWO : one_if(n.units % 100 == 1);
}

static pni_plural romanian(amount n)
{
    bool is_few = n.decimals || n.units == 0 || (n.units != 1 && within(n.units % 100, 1, 19));
    return is_few ? PNI_PLURAL_FEW : english(n);
}

static pni_plural lithuanian(amount n)
{
    if (!n.is_whole) {
        return PNI_PLURAL_MANY;
    }
    if (n.units % 10 == 0 || within(n.units % 100, 11, 19)) {
        return PNI_PLURAL_OTHER;
    }
    return n.units % 10 == 1 ? PNI_PLURAL_ONE : PNI_PLURAL_FEW;
}

static pni_plural latvian(amount n)
{
    int number = n.is_whole ? n.units : n.fraction;
    bool is_teen = (n.is_whole || n.decimals == 2) && within(number % 100, 11, 19);
    return is_teen || (n.is_whole && number % 10 == 0) ? PNI_PLURAL_ZERO : one_if(number % 10 == 1);
}

static pni_plural filipino(amount n)
{
    int digit = (n.decimals ? n.fraction : n.units) % 10;
    return one_if(digit != 4 && digit != 6 && digit != 9);
}

static pni_plural hebrew(amount n)
{
    if (n.decimals) {
        return one_if(n.units == 0);
    }
    return n.units == 2 ? PNI_PLURAL_TWO : english(n);
}

static pni_plural arabic(amount n)
{
    if (n.is_whole && n.units <= 2) {
        return (pni_plural)(PNI_PLURAL_ZERO + n.units);
    }
    if (!n.is_whole || n.units % 100 <= 2) {
        return PNI_PLURAL_OTHER;
    }
    return n.units % 100 <= 10 ? PNI_PLURAL_FEW : PNI_PLURAL_MANY;
}

static pni_plural irish(amount n)
{
    if (!n.is_whole || !within(n.units, 1, 10)) {
        return PNI_PLURAL_OTHER;
    }
    if (n.units <= 2) {
        return (pni_plural)(PNI_PLURAL_ZERO + n.units);
    }
    return n.units <= 6 ? PNI_PLURAL_FEW : PNI_PLURAL_MANY;
}

static pni_plural welsh(amount n)
{
    if (n.is_whole && n.units <= 3) {
        return (pni_plural)(PNI_PLURAL_ZERO + n.units);
    }
    return equals(n, 6) ? PNI_PLURAL_MANY : PNI_PLURAL_OTHER;
}

typedef pni_plural rule_fn(amount n);

static const struct {
    const char* languages;
    rule_fn* rule;
} families[] = {
    {"ar", arabic},
    {"hy", armenian},
    {"be", belarusian},
    {"bo id ig ja jv km ko lo ms my su th vi yo yue zh", chinese},
    {"bs hr sr", croatian},
    {"cs sk", czech},
    {"da", danish},
    {"ceb fil tl", filipino},
    {"fr pt", french},
    {"he", hebrew},
    {"am as bn fa gu hi kn zu", hindi},
    {"is", icelandic},
    {"ga", irish},
    {"ca it pt-pt", italian},
    {"lv", latvian},
    {"lt", lithuanian},
    {"mk", macedonian},
    {"pl", polish},
    {"mg pa ti", punjabi},
    {"ro", romanian},
    {"ru uk", russian},
    {"si", sinhala},
    {"sl", slovene},
    {"es", spanish},
    {"af az bg el eo eu hu ka kk ky ml mn mr nb ne nn no sq ta te tr uz", turkish},
    {"cy", welsh},
};

static rule_fn* find_rule(const char* language, size_t length)
{
    for (size_t i = 0; i < PNI_COUNT(families); i++) {
        for (const char* at = families[i].languages; *at; at += *at == ' ') {
            size_t known = strcspn(at, " ");
            if (known == length && strncmp(at, language, length) == 0) {
                return families[i].rule;
            }
            at += known;
        }
    }
    return NULL;
}

pni_plural pni_plural_of(const char* language, const char* number)
{
    amount n;
    if (!read_amount(number, &n)) {
        return PNI_PLURAL_OTHER;
    }
    rule_fn* rule = find_rule(language, strlen(language));
    rule = rule ? rule : find_rule(language, strcspn(language, "-"));
    return rule ? rule(n) : english(n);
}
