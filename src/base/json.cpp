// RapidJSON reads the syntax; the values go straight into a pni_document.
extern "C" {
#include "base/json.h"

#include "base/log.h"
#include "base/text.h"
}

#include <rapidjson/reader.h>
#include <rapidjson/stringbuffer.h>
#include <rapidjson/writer.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstring>
#include <string_view>
#include <vector>

#if defined(__APPLE__)
#include <string>
#include <xlocale.h>
#endif

namespace
{

class line_counting_stream
{
public:
    using Ch = char;

    line_counting_stream(const char* text, size_t size) : begin(text), at(text), end(text + size)
    {
    }

    Ch Peek() const
    {
        return at < end ? *at : '\0';
    }

    Ch Take()
    {
        Ch taken = Peek();
        at += at < end;
        line += taken == '\n';
        return taken;
    }

    size_t Tell() const
    {
        return static_cast<size_t>(at - begin);
    }

    // Only parsing in place writes to its stream, but the reader needs these to compile.
    Ch* PutBegin()
    {
        return nullptr;
    }

    void Put(Ch)
    {
    }

    size_t PutEnd(Ch*)
    {
        return 0;
    }

    int line = 1;

private:
    const char* begin;
    const char* at;
    const char* end;
};

template <typename T> bool parse_all(const char* text, size_t length, T* number)
{
    std::from_chars_result result = std::from_chars(text, text + length, *number);
    return result.ec == std::errc() && result.ptr == text + length;
}

#if defined(__APPLE__)
// Apple's from_chars reads fractions only from macOS 26. This takes what that would, but for "inf" and "nan".
bool parse_all(const char* text, size_t length, double* number)
{
    std::string digits(text, length);
    char* end;
    errno = 0;
    *number = strtod_l(digits.c_str(), &end, LC_C_LOCALE);
    bool is_decimal =
        length > 0 && text[0] != '+' && digits.find_first_not_of("0123456789+-.eE") == digits.npos;
    return is_decimal && !*end && (errno == 0 || std::fpclassify(*number) == FP_SUBNORMAL);
}
#endif

// Values wait on a stack until their container ends, and then move to the arena in one piece.
class tree_builder : public rapidjson::BaseReaderHandler<rapidjson::UTF8<>, tree_builder>
{
public:
    tree_builder(pni_document* target, const line_counting_stream* source) : document(target), stream(source)
    {
    }

    bool Null()
    {
        push(PNI_NULL);
        return true;
    }

    bool Bool(bool boolean)
    {
        push(PNI_BOOLEAN).boolean = boolean;
        return true;
    }

    bool RawNumber(const char* text, rapidjson::SizeType length, bool)
    {
        int64_t integer = 0;
        if (parse_all(text, length, &integer)) {
            push(PNI_INTEGER).integer = integer;
            return true;
        }
        document->has_rounded_numbers |= std::string_view(text, length).find_first_of(".eE") >= length;
        refusal = "this number is too large or too small";
        return parse_all(text, length, &push(PNI_NUMBER).number);
    }

    bool String(const char* text, rapidjson::SizeType length, bool)
    {
        pni_value& value = push(PNI_STRING);
        value.string = keep(text, length);
        value.count = length;
        return true;
    }

    bool Key(const char* text, rapidjson::SizeType length, bool)
    {
        key = keep(text, length);
        refusal = "a key cannot hold a zero byte";
        return std::strlen(key) == length;
    }

    bool StartObject()
    {
        return open(PNI_OBJECT);
    }

    bool StartArray()
    {
        return open(PNI_LIST);
    }

    bool EndObject(rapidjson::SizeType count)
    {
        return EndArray(count);
    }

    bool EndArray(rapidjson::SizeType count)
    {
        auto* items = static_cast<pni_value*>(pni_arena_alloc(&document->arena, count * sizeof(pni_value)));
        std::copy(stack.end() - count, stack.end(), items);
        stack.resize(stack.size() - count);
        stack.back().items = items;
        stack.back().count = count;
        depth--;
        return true;
    }

    std::vector<pni_value> stack;
    const char* refusal = "";

private:
    pni_value& push(pni_value_kind kind)
    {
        pni_value& value = stack.emplace_back();
        value.kind = kind;
        value.line = stream->line;
        value.key = key;
        key = nullptr;
        return value;
    }

    bool open(pni_value_kind kind)
    {
        static_assert(PNI_MAX_JSON_DEPTH == 128, "the message gives the limit");
        push(kind);
        refusal = "lists and objects are nested more than 128 deep";
        return ++depth <= PNI_MAX_JSON_DEPTH;
    }

    const char* keep(const char* text, size_t length)
    {
        bool is_ascii = std::all_of(text, text + length, [](unsigned char byte) { return byte < 0x80; });
        if (!is_ascii && !document->first_non_utf8_line && !pni_is_utf8(text, length)) {
            document->first_non_utf8_line = stream->line;
        }
        return pni_arena_text(&document->arena, text, length);
    }

    pni_document* document;
    const line_counting_stream* stream;
    const char* key = nullptr;
    int depth = 0;
};

const char* describe(rapidjson::ParseErrorCode code)
{
    switch (code) {
    case rapidjson::kParseErrorDocumentEmpty:
        return "the file is empty; it should hold a JSON object";
    case rapidjson::kParseErrorDocumentRootNotSingular:
        return "there is more text after the closing bracket";
    case rapidjson::kParseErrorObjectMissName:
        return "expected a key in straight double quotes, or '}'";
    case rapidjson::kParseErrorObjectMissColon:
        return "expected ':' after the key";
    case rapidjson::kParseErrorObjectMissCommaOrCurlyBracket:
        return "expected ',' or '}'; is a comma missing before this?";
    case rapidjson::kParseErrorArrayMissCommaOrSquareBracket:
        return "expected ',' or ']'; is a comma missing before this?";
    case rapidjson::kParseErrorStringUnicodeEscapeInvalidHex:
    case rapidjson::kParseErrorStringUnicodeSurrogateInvalid:
        return "this \\u escape is not valid";
    case rapidjson::kParseErrorStringEscapeInvalid:
    case rapidjson::kParseErrorStringInvalidEncoding:
        return "this string lacks its closing quote, or holds a tab or a lone backslash (write \\t and \\\\)";
    case rapidjson::kParseErrorStringMissQuotationMark:
        return "this string lacks its closing quote";
    case rapidjson::kParseErrorNumberTooBig:
        return "this number is too large";
    case rapidjson::kParseErrorNumberMissFraction:
    case rapidjson::kParseErrorNumberMissExponent:
        return "this number is not complete";
    case rapidjson::kParseErrorUnspecificSyntaxError:
        return "this comment is not complete; write // or /* */";
    default:
        return "expected a value: a number such as 0.5, text in straight double quotes, true, false, null, "
               "a list or an object";
    }
}

bool is_conflict_marker(std::string_view text)
{
    std::string_view start = text.substr(0, std::strlen("<<<<<<<"));
    return start == "<<<<<<<" || start == "=======" || start == ">>>>>>>";
}

void write(rapidjson::Writer<rapidjson::StringBuffer>& writer, const pni_value& value)
{
    switch (value.kind) {
    case PNI_NULL:
        writer.Null();
        break;
    case PNI_BOOLEAN:
        writer.Bool(value.boolean);
        break;
    case PNI_INTEGER:
        writer.Int64(value.integer);
        break;
    case PNI_NUMBER:
        std::isfinite(value.number) ? writer.Double(value.number) : writer.Null();
        break;
    case PNI_STRING:
        writer.String(value.string, static_cast<rapidjson::SizeType>(value.count));
        break;
    case PNI_LIST:
        writer.StartArray();
        for (size_t i = 0; i < value.count; i++) {
            write(writer, value.items[i]);
        }
        writer.EndArray();
        break;
    case PNI_OBJECT:
        writer.StartObject();
        for (size_t i = 0; i < value.count; i++) {
            writer.Key(value.items[i].key);
            write(writer, value.items[i]);
        }
        writer.EndObject();
        break;
    }
}

} // namespace

bool pni_json_parse(const char* text, size_t size, pni_document* document, pn_error* error)
{
    *document = {};
    if (pni_is_utf16(text, size)) {
        return pni_fail_at(error, nullptr, 1, "the file is UTF-16; save it as UTF-8");
    }

    std::string_view json(text, size);
    json.remove_prefix(pni_bom_length(text, size));

    constexpr unsigned flags = rapidjson::kParseCommentsFlag | rapidjson::kParseTrailingCommasFlag |
                               rapidjson::kParseNumbersAsStringsFlag;
    line_counting_stream stream(json.data(), json.size());
    tree_builder builder(document, &stream);
    rapidjson::ParseResult result = rapidjson::Reader().Parse<flags>(stream, builder);
    bool at_end = stream.Tell() == json.size();
    if (result && at_end) {
        document->root = builder.stack.front();
        return true;
    }

    const char* cause = describe(result.Code());
    if (result.Code() == rapidjson::kParseErrorTermination) {
        cause = builder.refusal;
    } else if (is_conflict_marker(json.substr(stream.Tell()))) {
        cause = "a merge left a conflict here; keep one side of it, and delete the lines of markers";
    } else if (!at_end && stream.Peek() == '\0') {
        cause = "there is a zero byte here; save the file as UTF-8 text";
    } else if (at_end && json.find('\r') != json.npos && json.find('\n') == json.npos &&
               json.find("//") != json.npos) {
        cause = "a // comment needs a line feed to end it, and these lines end in CR; save with LF or CRLF";
    } else if (at_end && !builder.stack.empty() &&
               result.Code() != rapidjson::kParseErrorUnspecificSyntaxError) {
        cause = "the file ends too early; is a closing bracket or quote missing?";
    }
    pni_document_free(document);

    // An error at the end belongs to the last line that has anything on it.
    size_t offset = at_end ? json.find_last_not_of(" \t\r\n") + 1 : stream.Tell();
    int line = 1 + static_cast<int>(std::count(json.begin(), json.begin() + offset, '\n'));
    return pni_fail_at(error, nullptr, line, "%s", cause);
}

void pni_document_free(pni_document* document)
{
    pni_arena_free(&document->arena);
}

char* pni_json_write(const pni_value* value)
{
    rapidjson::StringBuffer buffer;
    rapidjson::Writer<rapidjson::StringBuffer> writer(buffer);
    write(writer, *value);
    return pni_copy_text(buffer.GetString());
}

pni_digits pni_json_digits(const pni_value* number)
{
    pni_digits digits = {};
    char* limit = std::end(digits.text) - 1;
    if (number->kind == PNI_INTEGER) {
        std::to_chars(digits.text, limit, number->integer);
        return digits;
    }
    // Left to itself, to_chars writes 100000 as 1e+05.
    double magnitude = std::fabs(number->number);
    bool plain = magnitude == 0 || (magnitude >= 1e-6 && magnitude < 1e15);
    std::chars_format format = plain ? std::chars_format::fixed : std::chars_format::scientific;
    char* end = std::to_chars(digits.text, limit, number->number, format).ptr;
    if (!std::strpbrk(digits.text, ".e")) {
        std::memcpy(end, ".0", sizeof ".0");
    }
    return digits;
}

char* pni_put_float(char* to, float number)
{
    return std::to_chars(to, to + sizeof(pni_digits) - 1, number).ptr;
}

bool pni_parse_number(const char* text, double* number)
{
    return parse_all(text, std::strlen(text), number) && std::isfinite(*number);
}

double pni_shortest_float(float number)
{
    char digits[32];
    double shortest = number;
    char* end = std::to_chars(digits, digits + sizeof digits, number).ptr;
    parse_all(digits, static_cast<size_t>(end - digits), &shortest);
    // Rounding twice, to a double and then to a float, can land on a neighbour.
    return static_cast<float>(shortest) == number ? shortest : number;
}
