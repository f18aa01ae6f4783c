#include "cli/script_tokens.h"

#include <ctype.h>
#include <string.h>

static void advance(pni_scanner* self)
{
    self->line += self->at[0] == '\n' || (self->at[0] == '\r' && self->at[1] != '\n');
    self->at++;
}

static bool is_long_bracket(const char* text, char bracket, size_t level)
{
    return text[0] == bracket && strspn(text + 1, "=") == level && text[level + 1] == bracket;
}

static bool skip_long_string(pni_scanner* self)
{
    size_t level = self->at[0] == '[' ? strspn(self->at + 1, "=") : 0;
    if (!is_long_bracket(self->at, '[', level)) {
        return false;
    }
    while (*self->at && !is_long_bracket(self->at, ']', level)) {
        advance(self);
    }
    self->at += *self->at ? level + 2 : 0;
    return true;
}

static void skip_blanks_and_comments(pni_scanner* self)
{
    for (;;) {
        if (isspace((unsigned char)*self->at)) {
            advance(self);
        } else if (self->at[0] == '-' && self->at[1] == '-') {
            self->at += 2;
            if (!skip_long_string(self)) {
                self->at += strcspn(self->at, "\r\n");
            }
        } else {
            return;
        }
    }
}

static pni_token_kind skip_quoted_string(pni_scanner* self)
{
    pni_token_kind kind = PNI_TOKEN_PLAIN_STRING;
    char quote = *self->at++;
    while (*self->at && *self->at != quote) {
        if (self->at[0] == '\\' && self->at[1]) {
            kind = PNI_TOKEN_OTHER;
            self->at++;
        }
        advance(self);
    }
    if (!*self->at) {
        return PNI_TOKEN_OTHER;
    }
    self->at++;
    return kind;
}

static bool is_word_character(char character)
{
    return isalnum((unsigned char)character) || character == '_';
}

pni_token pni_token_next(pni_scanner* self)
{
    skip_blanks_and_comments(self);
    pni_token result = {*self->at ? PNI_TOKEN_OTHER : PNI_TOKEN_END, self->at, 0, self->line};
    if (is_word_character(*self->at)) {
        result.kind = PNI_TOKEN_WORD;
        while (is_word_character(*self->at)) {
            self->at++;
        }
    } else if (*self->at == '"' || *self->at == '\'') {
        result.kind = skip_quoted_string(self);
    } else if (*self->at && !skip_long_string(self)) {
        self->at += self->at[0] == '.' ? strspn(self->at, ".") : 1;
    }
    result.length = (size_t)(self->at - result.text);
    return result;
}

bool pni_token_is(pni_token candidate, const char* text)
{
    return candidate.length == strlen(text) && memcmp(candidate.text, text, candidate.length) == 0;
}

bool pni_token_is_one_of(pni_token candidate, const char* symbols)
{
    return candidate.length == 1 && strchr(symbols, candidate.text[0]);
}

int pni_token_block_step(pni_token word)
{
    return (pni_token_is(word, "function") || pni_token_is(word, "if") || pni_token_is(word, "do") ||
            pni_token_is(word, "repeat")) -
           (pni_token_is(word, "end") || pni_token_is(word, "until"));
}
