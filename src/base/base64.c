#include "base/base64.h"

#include <string.h>

static int base64_digit(char letter)
{
    if (letter >= 'A' && letter <= 'Z') {
        return letter - 'A';
    }
    if (letter >= 'a' && letter <= 'z') {
        return letter - 'a' + 26;
    }
    if (letter >= '0' && letter <= '9') {
        return letter - '0' + 52;
    }
    return letter == '+' ? 62 : letter == '/' ? 63 : -1;
}

bool pni_decode_base64(const char* text, size_t size, pni_bytes* bytes)
{
    pni_bytes decoded = {pni_alloc(size + 1), 0};
    uint32_t bits = 0;
    int bit_count = 0;
    for (size_t i = 0; i < size; i++) {
        int digit = base64_digit(text[i]);
        if (digit < 0 && text[i] && strchr(" \n\r\t=", text[i])) {
            continue;
        }
        if (digit < 0) {
            free(decoded.data);
            decoded = (pni_bytes){0};
            break;
        }
        bits = bits << 6 | (uint32_t)digit;
        bit_count += 6;
        if (bit_count >= 8) {
            bit_count -= 8;
            decoded.data[decoded.size++] = (char)(bits >> bit_count & 0xff);
        }
    }
    *bytes = decoded;
    return decoded.data != NULL;
}
