#include "cli/script_scan.h"

#include "base/memory.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

typedef enum token_kind {
    TOKEN_END,
    TOKEN_WORD,
    TOKEN_PLAIN_STRING, // in quotes, with no escape
    TOKEN_OTHER,
} token_kind;

typedef struct token {
    token_kind kind;
    const char* text;
    size_t length;
    int line;
} token;

typedef struct scanner {
    const char* at;
    int line;
} scanner;

static void advance(scanner* self)
{
    self->line += self->at[0] == '\n' || (self->at[0] == '\r' && self->at[1] != '\n');
    self->at++;
}

static bool is_long_bracket(const char* text, char bracket, size_t level)
{
    return text[0] == bracket && strspn(text + 1, "=") == level && text[level + 1] == bracket;
}

static bool skip_long_string(scanner* self)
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

static void skip_blanks_and_comments(scanner* self)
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

static token_kind skip_quoted_string(scanner* self)
{
    token_kind kind = TOKEN_PLAIN_STRING;
    char quote = *self->at++;
    while (*self->at && *self->at != quote) {
        if (self->at[0] == '\\' && self->at[1]) {
            kind = TOKEN_OTHER;
            self->at++;
        }
        advance(self);
    }
    if (!*self->at) {
        return TOKEN_OTHER;
    }
    self->at++;
    return kind;
}

static bool is_word_character(char character)
{
    return isalnum((unsigned char)character) || character == '_';
}

static token next_token(scanner* self)
{
    skip_blanks_and_comments(self);
    token result = {*self->at ? TOKEN_OTHER : TOKEN_END, self->at, 0, self->line};
    if (is_word_character(*self->at)) {
        result.kind = TOKEN_WORD;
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

static bool is(token candidate, const char* text)
{
    return candidate.length == strlen(text) && memcmp(candidate.text, text, candidate.length) == 0;
}

static bool is_one_of(token candidate, const char* symbols)
{
    return candidate.length == 1 && strchr(symbols, candidate.text[0]);
}

// How a token changes the depth of blocks.
static int block_step(token word)
{
    return (is(word, "function") || is(word, "if") || is(word, "do") || is(word, "repeat")) -
           (is(word, "end") || is(word, "until"));
}

/// An open bracket, which may be that of a call.
typedef struct bracket {
    char function[64];
    int position;
} bracket;

enum {
    HISTORY = 5
};

// `before` has the newest token first.
static bracket call_ending_with(const token* before)
{
    bracket call = {.position = 1};
    int name = (int)PNI_MIN(before[0].length, sizeof call.function);
    int table = (int)PNI_MIN(before[2].length, sizeof call.function);
    if (before[0].kind != TOKEN_WORD) {
        return call;
    }
    if (is(before[1], ":")) {
        snprintf(call.function, sizeof call.function, ":%.*s", name, before[0].text);
    } else if (!is(before[1], ".")) {
        snprintf(call.function, sizeof call.function, "%.*s", name, before[0].text);
    } else if (before[2].kind == TOKEN_WORD && !is(before[3], ".")) {
        snprintf(call.function, sizeof call.function, "%.*s.%.*s", table, before[2].text, name,
                 before[0].text);
    }
    return call;
}

static void report(const bracket* call, token string, pni_literal_fn* found, void* context)
{
    char* text = pni_copy_span(string.text + 1, string.length - 2);
    found(context, &(pni_literal_argument){call->function, call->position, text, string.line});
    free(text);
}

// Of the token before the newest. The "=" of a comparison has another symbol before it.
static bool is_whole_value(const token* recent)
{
    bool is_assigned = is(recent[2], "=") && !is_one_of(recent[3], "=~<>");
    return recent[1].kind == TOKEN_PLAIN_STRING && !is(recent[0], "..") &&
           (is_assigned || is(recent[2], "{"));
}

void pni_script_find_literals(const char* script, pni_literal_fn* found, void* context)
{
    scanner self = {script, 1};
    token recent[HISTORY] = {{0}};
    PNI_ARRAY(bracket) open = {0};
    do {
        memmove(recent + 1, recent, sizeof recent - sizeof *recent);
        recent[0] = next_token(&self);
        bracket* call = open.count > 0 ? &open.items[open.count - 1] : NULL;
        if (is_whole_value(recent)) {
            report(&(bracket){0}, recent[1], found, context);
        }
        if (recent[0].kind == TOKEN_PLAIN_STRING && recent[1].kind == TOKEN_WORD) {
            bracket bare = call_ending_with(recent + 1);
            report(&bare, recent[0], found, context);
        } else if (is_one_of(recent[0], "({[")) {
            pni_push(open, is(recent[0], "(") ? call_ending_with(recent + 1) : (bracket){0});
        } else if (call && is_one_of(recent[0], ",)}]")) {
            if (recent[1].kind == TOKEN_PLAIN_STRING && is_one_of(recent[2], "(,")) {
                report(call, recent[1], found, context);
            }
            call->position++;
            open.count -= !is(recent[0], ",");
        }
    } while (recent[0].kind != TOKEN_END);
    free(open.items);
}

bool pni_script_may_define(const char* script, const char* name)
{
    static const char* const indirect[] = {"_G", "_ENV", "require", "dofile", "load", "loadfile"};
    scanner self = {script, 1};
    int depth = 0;
    bool is_local = false;
    token last = {0};
    for (token next = next_token(&self); next.kind != TOKEN_END; last = next, next = next_token(&self)) {
        depth += block_step(next);
        is_local |= depth == 0 && is(last, "local") && is(next, name);
        if ((is(next, name) && !is_local) || (depth == 0 && is(next, "return"))) {
            return true;
        }
        for (size_t i = 0; i < PNI_COUNT(indirect); i++) {
            if (is(next, indirect[i])) {
                return true;
            }
        }
    }
    return false;
}

bool pni_script_has_word(const char* script, pni_nearest* nearest)
{
    scanner self = {script, 1};
    token last = {0};
    for (token next = next_token(&self); next.kind != TOKEN_END; last = next, next = next_token(&self)) {
        if (is(next, nearest->wanted)) {
            return true;
        }
        if (last.kind == TOKEN_WORD && is(next, "=")) {
            char* name = pni_copy_span(last.text, last.length);
            pni_nearest_offer(nearest, name);
            free(name);
        }
    }
    return false;
}
