// Changing JSON as text, so that all which is not changed stays as it was typed: comments, spacing and
// commas.
//
// Every text here has been parsed without an error.
#pragma once

#include "base/json.h"

/// Keys, from the outermost object in, and then NULL.
typedef const char* const* ed_path;

#define ED_PATH(...) ((const char* const[]){__VA_ARGS__, NULL})

/// How a file is laid out, for what is added to it.
typedef struct ed_style {
    const char* newline;
    char step[9]; ///< One level of indentation.
} ed_style;

ed_style ed_style_of(const char* text);

/// A path of both, which borrows their keys. The caller frees the list.
const char** ed_path_join(ed_path outer, ed_path inner);
size_t ed_path_length(ed_path path);

/// One item of a list or member of an object, as places in its text.
typedef struct ed_item {
    size_t lead; ///< The spaces and comments before it.
    size_t key;  ///< Equal to `value` in a list.
    size_t value;
    size_t end;    ///< Of the value.
    size_t remark; ///< After its comma, if it has one: a comment on the same line.
    size_t next;
    bool has_comma;
} ed_item;

/// Past spaces, comments and a byte-order mark.
size_t ed_json_skip(const char* text, size_t at);

/// Start with `next` just after the opening bracket. At the end it gives false, with `lead` at the spaces
/// before the closing bracket and `value` at that.
bool ed_json_next(const char* text, ed_item* item);

/// Start with `next` outside any string. The comment, which starts before `end`, is from `value` up to
/// `next`.
bool ed_json_next_comment(const char* text, size_t end, ed_item* comment);

/// The last member with this key, of the object at `object`.
bool ed_json_find(const char* text, size_t object, const char* key, ed_item* item);

/// The string that starts here, or NULL for another value. The caller frees it.
char* ed_json_string(const char* text, size_t at);

/// The spaces that start the line which holds `at`, after `indent` if that is the first. The caller frees
/// them.
char* ed_json_indent_at(const char* text, size_t at, const char* indent);

/// Takes an item out of the list or object at `object`, in place. Comments around it stay.
void ed_json_cut(char* text, size_t object, const ed_item* item);

// The caller frees the text that each of these gives. `indent` is that of the line on which `text` starts.

/// Makes the objects that lead there. Comments in the old value stay with their items, or else go before it.
char* ed_json_set(const char* text, ed_path path, const pni_value* value, const ed_style* style,
                  const char* indent);

/// Also removes the objects that this leaves empty, but for the outermost `kept`.
char* ed_json_remove(const char* text, ed_path path, size_t kept);

char* ed_json_format(const pni_value* value, const ed_style* style, const char* indent);

/// Replaces the bytes from `from` up to `to`.
char* ed_json_splice(const char* text, size_t from, size_t to, const char* with);

/// Replaces `from` with `to` at the start of each line but the first.
char* ed_json_reindent(const char* text, const char* from, const char* to);

/// Returns the id that a reference is to have, which the caller frees; or NULL to make it null.
typedef char* ed_redirect_fn(void* context, const char* id);

/// Changes each {"$actor": id} within an actor's text.
char* ed_json_redirect(const char* text, ed_redirect_fn* redirect, void* context);
