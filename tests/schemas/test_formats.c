// Each format's schema and its reader agree on files that are odd but sound, and on broken ones.
// The texts here have ' for ".
#include "assets/sheet.h"
#include "cli/shell.h"
#include "pinion/actions.h"
#include "pinion/input.h"
#include "schemas/validator.h"

#define ACTOR(keys) "{'actors': [{'id': 'a', " keys "}]}"
#define COMPONENTS(keys) ACTOR("'components': {" keys "}")
#define JUMP(bindings) "{'actions': {'jump': " bindings "}}"
#define TRACK(keys) "{'tracks': [{'field': 'x', " keys "}]}"
#define FRAME "'frame': {'x': 0, 'y': 0, 'w': 8, 'h': 8}"
#define DIGITS(number) #number
#define SPELLED(number) DIGITS(number)
#define EIGHT_KEYS "'a', 'b', 'c', 'd', 'e', 'f', 'g', 'h', "
#define MOST_BINDINGS EIGHT_KEYS EIGHT_KEYS EIGHT_KEYS EIGHT_KEYS

typedef struct format {
    const char* schema;
    const char* path; // in resources/, with # for a number where a game may have many
    const char* const* sound;
    const char* const* broken;
} format;

#define TEXTS(...) ((const char* const[]){__VA_ARGS__, NULL})

// NOLINTBEGIN(bugprone-suspicious-missing-comma)
static const format formats[] = {
    {"scene", "scenes/#.scene",
     TEXTS(
         "{}", "{'version': '1.2', 'actors': [], 'resources': {}}",
         ACTOR("'name': 'n', 'tag': 't', 'enabled': false, 'kept': true, 'transform': null"),
         ACTOR("'transform': {'position': [1, 2], 'rotation': [1, 2, 3], 'scale': null, 'x': 3}"),
         ACTOR("'template': 'Cart', 'overrides': {'wheel': {'components': {'Shape': {'radius': 2}}}, "
               "'flag': null},"
               " 'child_order': ['wheel'], 'components': {'Shape': null, 'paint': {'color': '#00ff00'}}"),
         "{'actors': [{'id': 'a'}, {'parent': 'a', 'children': [{'children': [{}]}]}]}",
         COMPONENTS("'Main': {'any': {'$vector': [1, 2]}, 'of': {'$actor': 'a', '$component': 'Main'}}"),
         COMPONENTS("'Health': {'hearts': 'three'}, 'second': {'type': 'Health', 'max': []}"),
         COMPONENTS("'Shape': {'type': 'Main', 'radius': 'wide'}"),
         COMPONENTS("'Label': {'type': 'Shape', 'kind': 'CIRCLE', 'enabled': false, 'color': [1, 2, 3]}"),
         COMPONENTS("'Shape': {'radius': null, 'gone': null, 'enabled': null, 'color': '#ff000080'}"),
         COMPONENTS(
             "'Signals': {'connections': [{'signal': 'S', 'target': {'$actor': 'a'}, 'method': 'Burst'}]}")),
     TEXTS("[]", "{'version': 2}", "{'actor': []}", "{'actors': {'a': {}}}", "{'actors': [null]}",
           "{'resources': {'Shape': 1}}", ACTOR("'nmae': 'n'"), ACTOR("'name': 1"), ACTOR("'enabled': 0"),
           ACTOR("'transform': {'position': [1]}"), ACTOR("'transform': {'size': [1, 1]}"),
           ACTOR("'children': [{'children': [{'tag': []}]}]"), ACTOR("'components': []"),
           ACTOR("'template': 'Cart', 'overrides': {'wheel': {'components': {'Shape': {'radius': 'wide'}}}}"),
           COMPONENTS("'Main': 1"), COMPONENTS("'Shape': {'type': 1}"),
           COMPONENTS("'Shape': {'kind': 'round'}"), COMPONENTS("'Shape': {'colour': '#ff0000'}"),
           COMPONENTS("'Shape': {'enabled': 'no'}"),
           COMPONENTS("'body': {'type': 'Rigidbody', 'density': 'high'}"),
           COMPONENTS("'Main': {'type': 'Rigidbody', 'radius': -1}"),
           COMPONENTS("'Signals': {'connections': [{'target': 'a'}]}"),
           COMPONENTS("'Signals': {'connections': [{'target': {'$actor': 1}}]}"))},
    {"template", "actor_templates/#.prefab", TEXTS("{'version': 1, 'template': 'Cart'}"),
     TEXTS("{'actors': []}", "{'template': 1}")},
    {"animation", "animations/#.anim",
     TEXTS("{'length': 1e6, 'loop': true, 'yoyo': null, 'events': [{'time': 1, 'signal': 'S'}]}",
           TRACK("'path': 'arm', 'component': null, 'easing': 'easeOutQuad', 'shortest': false,"
                 " 'keys': [[0, 1], [1, 2, 'In-Out Sine']]"),
           TRACK("'interpolation': 'Cubic', 'keys': [{'time': 0, 'value': 1, 'easing': null, 'in': 1, 'out': "
                 "[1]}]")),
     TEXTS("{'version': 2}", "{'length': 1000001}", "{'loops': true}", "{'events': [{'time': 1}]}",
           "{'tracks': [{'keys': [[0, 1]]}]}", TRACK("'keys': []"), TRACK("'keys': [[0]]"),
           TRACK("'keys': [[-1, 1]]"), TRACK("'keys': [{'time': 0}]"),
           TRACK("'keys': [[0, [1, 2, 3, 4, 5]]]"), TRACK("'keys': [[0, 1, 'slowly']]"),
           TRACK("'interpolation': 'smooth', 'keys': [[0, 1]]"))},
    {"sheet", "images/#.json",
     TEXTS("{'frames': {'a.png': {" FRAME
           ", 'trimmed': false}}, 'animations': {'walk': ['a']}, 'meta': {'app': 1}}",
           "{'frames': [{" FRAME "}], 'meta': {'frameTags': [{'from': 0, 'to': 0, 'repeat': '2'}]}}",
           "{'textures': [{'frames': [{'frame': {'x': 16384, 'y': '0', 'w': 8, 'h': 8}}]}]}"),
     TEXTS("{'meta': {}}", "{'frames': [{}]}",
           "{'frames': [{'frame': {'x': 16385, 'y': 0, 'w': 8, 'h': 8}}]}",
           "{'frames': [{" FRAME "}], 'meta': {'frameTags': [{'from': 0}]}}")},
    {"game", "game.config",
     TEXTS(
         "{'initial_scene': 'main', 'gravity': [0, 0], 'states': {'g': ['a']}, 'network': {'port': 65535}}"),
     TEXTS("{'initial_scene': 'main', 'title': ''}", "{'initial_scene': 'main', 'game_title': null}",
           "{'initial_scene': 'main', 'states': {'g': []}}",
           "{'initial_scene': 'main', 'network': {'port': 65536}}")},
    {"rendering", "rendering.config",
     TEXTS("{'x_resolution': 64, 'clear_color_r': 255.5, 'background': '#000000'}"),
     TEXTS("{'clear_color_b': 256}", "{'resolution': 64}", "{'fullscreen': 'yes'}")},
    {"theme", "theme.json",
     TEXTS("{'radius': 2, 'Button': {'color': [1, 2, 3]}, 'Container': {}, 'classes': {'big': {'font_size': "
           "40}}}"),
     TEXTS("{'Sprite': {}}", "{'Button': {'size': 1}}", "{'classes': {'big': {'font_size': 'huge'}}}")},
    {"input", "input.json",
     TEXTS("{'version': 1, 'Axes': [], 'actions': {'none': {}, 'one': 'SPACE', 'many': [" MOST_BINDINGS "]}}",
           JUMP("[{'Key': 1, 'with': 'lctrl'}, {'key': '\\\\', 'with': ['a', {'pad': 'b'}, 'leftx-']}, "
                "{'mouse': 5},"
                " {'mouse': 'wheelup'}, {'pad': '+lefty', 'dead_zone': 0, 'player': " SPELLED(
                    PN_MAX_PLAYERS) "},"
                                    " {'touch': 'Any', 'area': [0, 0, 1, 1]}, {'touch': " SPELLED(
                                        PN_MAX_FINGERS) "},"
                                                        " {'negative': 'a', 'positive': {'mouse': 1}, "
                                                        "'invert': true}, {'negative': 'dpleft'}]")),
     TEXTS("{'action': {}}", JUMP("'spacebar'"), JUMP("[{}]"), JUMP("[" MOST_BINDINGS "'z']"),
           JUMP("{'button': 'a'}"), JUMP("{'key': 'a', 'pad': 'a'}"),
           JUMP("{'key': 'a', 'area': [0, 0, 1, 1]}"), JUMP("{'key': 'leftx'}"),
           JUMP("{'key': 'a', 'with': ['b', 'c', 'd', 'e']}"), JUMP("{'mouse': 6}"), JUMP("{'touch': 11}"),
           JUMP("{'pad': 'a', 'player': 9}"), JUMP("{'pad': 'leftx', 'dead_zone': 1}"))},
    {"strings", "strings/en.json",
     TEXTS("{'$name': 'English', '$note': 1, 'a': {'b': ['c', null], '$d': true}, 'e': {'one': 'f', 'other': "
           "'g'}}",
           "{'version': 1}", "{'version': 'Version {n}'}"),
     TEXTS("{'$name': 1}", "{'version': 2}", "{'a': {'version': 1}}", "{'a': {'b': [1]}}")},
};
// NOLINTEND(bugprone-suspicious-missing-comma)

static const char* with_quotes(batch* all, const char* text)
{
    char* copy = pni_copy_text(text);
    for (char* mark = strchr(copy, '\''); mark; mark = strchr(mark, '\'')) {
        *mark = '"';
    }
    return batch_keep(all, copy);
}

static void write_game(shell* self, batch* all)
{
    shell_write_game(self, "game", "");
    shell_write(self, "game", "component_types/Health.lua", "Health = {}");
    shell_write(
        self, "game", "actor_templates/Cart.template",
        with_quotes(all, "{'components': {'Shape': {}, 'paint': {'type': 'Shape'}},"
                         " 'children': [{'id': 'wheel', 'components': {'Shape': {}}}, {'name': 'flag'}]}"));
}

// The text of a format for one round, or NULL once it has no more.
static const char* text_at(const format* kind, size_t index, bool* is_sound)
{
    for (const char* const* list = kind->sound; list; list = list == kind->sound ? kind->broken : NULL) {
        for (const char* const* text = list; *text; text++) {
            if (index-- == 0) {
                *is_sound = list == kind->sound;
                return *text;
            }
        }
    }
    return NULL;
}

static const char* path_at(batch* all, const format* kind, size_t index)
{
    const char* mark = strchr(kind->path, '#');
    return mark ? batch_keep(all,
                             pni_format("%.*s%zu%s", (int)(mark - kind->path), kind->path, index, mark + 1))
                : kind->path;
}

// `pinion check` looks at no sheet that a scene does not name.
static bool engine_takes(shell* self, batch* all, const format* kind, const char* path)
{
    if (strcmp(kind->schema, "sheet") != 0) {
        return !strstr(self->last.err, batch_keep(all, pni_format("resources/%s:", path)));
    }
    void* sheet = pni_asset_decode(self->files->world, &pni_sheet_reader,
                                   batch_keep(all, pni_format("game/resources/%s", path)), &(pn_error){0});
    if (sheet) {
        pni_sheet_reader.release(sheet);
    }
    return sheet != NULL;
}

// Puts the text of that number of each format into the game. False if there is none.
static bool play_round(shell* self, batch* all, size_t index)
{
    bool is_sound = false, has_any = false;
    for (const format* kind = formats; kind < formats + PNI_COUNT(formats); kind++) {
        const char* text = text_at(kind, index, &is_sound);
        if (text) {
            shell_write(self, "game", path_at(all, kind, index), with_quotes(all, text));
            has_any = true;
        }
    }
    program_run(&self->last, self->files->folder, "check", "game");
    for (const format* kind = formats; kind < formats + PNI_COUNT(formats); kind++) {
        const char* text = text_at(kind, index, &is_sound);
        if (text && engine_takes(self, all, kind, path_at(all, kind, index)) != is_sound) {
            fail_msg("the engine does not agree on %s:\n%s", text, self->last.err);
        }
        if (text) {
            const char* schema =
                batch_keep(all, pni_format("game/.pinion/schemas/%s.schema.json", kind->schema));
            batch_expect(all, is_sound, schema, batch_parse(all, with_quotes(all, text)), text);
        }
    }
    return has_any;
}

static void a_schema_flags_what_check_does(void** state)
{
    shell* self = *state;
    batch all = {.files = self->files};
    write_game(self, &all);
    pinion(self, 0, "build", "game");
    for (size_t round = 0; play_round(self, &all, round); round++) {
    }

    // Only the editor reads these.
    const char* inspector = "game/.pinion/schemas/inspector.schema.json";
    const char* const rows[] = {"{'rows': [{'field': 'f', 'asset': 'image'}, {'button': 'b', 'set': {}}]}",
                                "{}", "{'rows': [{'button': 'b'}]}"};
    for (size_t i = 0; i < PNI_COUNT(rows); i++) {
        batch_expect(&all, i == 0, inspector, batch_parse(&all, with_quotes(&all, rows[i])), rows[i]);
    }
    batch_judge(&all);
}

int main(void)
{
    const struct CMUnitTest tests[] = {SHELL_TEST(a_schema_flags_what_check_does)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
