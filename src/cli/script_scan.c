#include "cli/script_scan.h"

#include "base/memory.h"
#include "cli/script_tokens.h"

#include <stdio.h>
#include <string.h>

/// An open bracket, which may be that of a call.
typedef struct bracket {
    char function[64];
    int position;
} bracket;

enum {
    HISTORY = 5
};

// `before` has the newest token first.
static bracket call_ending_with(const pni_token* before)
{
    bracket call = {.position = 1};
    int name = (int)PNI_MIN(before[0].length, sizeof call.function);
    int table = (int)PNI_MIN(before[2].length, sizeof call.function);
    if (before[0].kind != PNI_TOKEN_WORD) {
        return call;
    }
    if (pni_token_is(before[1], ":")) {
        snprintf(call.function, sizeof call.function, ":%.*s", name, before[0].text);
    } else if (!pni_token_is(before[1], ".")) {
        snprintf(call.function, sizeof call.function, "%.*s", name, before[0].text);
    } else if (before[2].kind == PNI_TOKEN_WORD && !pni_token_is(before[3], ".")) {
        snprintf(call.function, sizeof call.function, "%.*s.%.*s", table, before[2].text, name,
                 before[0].text);
    }
    return call;
}

static void report(const bracket* call, pni_token string, pni_literal_fn* found, void* context)
{
    char* text = pni_copy_span(string.text + 1, string.length - 2);
    found(context, &(pni_literal_argument){call->function, call->position, text, string.line});
    free(text);
}

// Of the token before the newest. The "=" of a comparison has another symbol before it.
static bool is_whole_value(const pni_token* recent)
{
    bool is_assigned = pni_token_is(recent[2], "=") && !pni_token_is_one_of(recent[3], "=~<>");
    return recent[1].kind == PNI_TOKEN_PLAIN_STRING && !pni_token_is(recent[0], "..") &&
           (is_assigned || pni_token_is(recent[2], "{"));
}

void pni_script_find_literals(const char* script, pni_literal_fn* found, void* context)
{
    pni_scanner self = {script, 1};
    pni_token recent[HISTORY] = {{0}};
    PNI_ARRAY(bracket) open = {0};
    do {
        memmove(recent + 1, recent, sizeof recent - sizeof *recent);
        recent[0] = pni_token_next(&self);
        bracket* call = open.count > 0 ? &open.items[open.count - 1] : NULL;
        if (is_whole_value(recent)) {
            report(&(bracket){0}, recent[1], found, context);
        }
        if (recent[0].kind == PNI_TOKEN_PLAIN_STRING && recent[1].kind == PNI_TOKEN_WORD) {
            bracket bare = call_ending_with(recent + 1);
            report(&bare, recent[0], found, context);
        } else if (pni_token_is_one_of(recent[0], "({[")) {
            pni_push(open, pni_token_is(recent[0], "(") ? call_ending_with(recent + 1) : (bracket){0});
        } else if (call && pni_token_is_one_of(recent[0], ",)}]")) {
            if (recent[1].kind == PNI_TOKEN_PLAIN_STRING && pni_token_is_one_of(recent[2], "(,")) {
                report(call, recent[1], found, context);
            }
            call->position++;
            open.count -= !pni_token_is(recent[0], ",");
        }
    } while (recent[0].kind != PNI_TOKEN_END);
    free(open.items);
}

bool pni_script_may_define(const char* script, const char* name)
{
    static const char* const indirect[] = {"_G", "_ENV", "require", "dofile", "load", "loadfile"};
    pni_scanner self = {script, 1};
    int depth = 0;
    bool is_local = false;
    pni_token last = {0};
    for (pni_token next = pni_token_next(&self); next.kind != PNI_TOKEN_END;
         last = next, next = pni_token_next(&self)) {
        depth += pni_token_block_step(next);
        is_local |= depth == 0 && pni_token_is(last, "local") && pni_token_is(next, name);
        if ((pni_token_is(next, name) && !is_local) || (depth == 0 && pni_token_is(next, "return"))) {
            return true;
        }
        for (size_t i = 0; i < PNI_COUNT(indirect); i++) {
            if (pni_token_is(next, indirect[i])) {
                return true;
            }
        }
    }
    return false;
}

bool pni_script_has_word(const char* script, pni_nearest* nearest)
{
    pni_scanner self = {script, 1};
    pni_token last = {0};
    for (pni_token next = pni_token_next(&self); next.kind != PNI_TOKEN_END;
         last = next, next = pni_token_next(&self)) {
        if (pni_token_is(next, nearest->wanted)) {
            return true;
        }
        if (last.kind == PNI_TOKEN_WORD && pni_token_is(next, "=")) {
            char* name = pni_copy_span(last.text, last.length);
            pni_nearest_offer(nearest, name);
            free(name);
        }
    }
    return false;
}
