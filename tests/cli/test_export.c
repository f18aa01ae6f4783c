#include "audio/clips.h"
#include "cli/shell.h"

#include <stdio.h>
#include <sys/wait.h>

#define GAME "mon jeu é"
#define PROGRAM "mon_jeu_é"
#define PLAY "env -i out/" PROGRAM " --headless --strict --frames 2"

// Runs the line in the test's folder, where $pinion is the command, and expects its output to hold `printed`.
static void sh(const shell* self, int status, const char* line, const char* printed)
{
    char* whole = pni_format("cd '%s' && pinion='" PROGRAM_PATH "' && { %s\n} >printed 2>&1",
                             self->files->folder, line);
    int ending = system(whole); // NOLINT(cert-env33-c)
    char* output = fixture_read(self->files, "printed");
    if (!WIFEXITED(ending) || WEXITSTATUS(ending) != status || !strstr(output, printed)) {
        fail_msg("%s\nended with %d, not %d, or lacks \"%s\":\n%s", line, WEXITSTATUS(ending), status,
                 printed, output);
    }
    free(output);
    free(whole);
}

static shell* export_game(void** state, const char* start)
{
    shell* self = *state;
    char* script = pni_format("function Main:OnStart() %s end", start);
    shell_write_game(self, GAME, script);
    free(script);
    pinion(self, 0, "export", GAME, "-o", "out");
    return self;
}

static void it_plays_when_moved_and_the_project_is_gone(void** state)
{
    shell* self = export_game(state, "print(arg[1], Input.GetKey('a'))");
    assert_contains(self->last.out, "The program is out/" PROGRAM);
    fixture_write(self->files, "elsewhere/keys", "0 key_down a");
    sh(self, 0,
       "rm -r '" GAME "' && mv out 'a $b' && cd elsewhere && ln -s '../a $b/" PROGRAM "' link && "
       "env -i ./link --headless --frames 2 --input keys --screenshot shot.png -- word && test -s shot.png",
       "word\ttrue");
    sh(self, 2, "'a $b/" PROGRAM "' folder", "arguments go after --");
    sh(self, 1, "truncate -s 200 'a $b/resources.zip' && 'a $b/" PROGRAM "' --headless",
       "cut off or damaged");
}

static void it_opens_a_window(void** state)
{
    shell* self = export_game(state, "print('seen') Application.Quit()");
    self->screen = display_start();
    sh(self, 0, "env -i DISPLAY=$DISPLAY ALSOFT_DRIVERS=sndio,null out/" PROGRAM, "seen");
}

static void scripts_read_and_write_their_files(void** state)
{
    shell* self = *state;
    shell_write(self, GAME, "data/Lines.txt", "one\ntwo\n");
    shell_write(self, GAME, "data/table.lua", "return 3");
    shell_write(self, GAME, "util/init.lua", "return 4");
    fixture_write(self->files, GAME "/vendor/class.lua", "return 5");
    export_game(state,
                "local file = io.open('resources/data/lines.txt') file:seek('set', 4)\n"
                "io.input('./resources/data/Lines.txt')\n"
                "local count = 0 for _ in io.lines('resources/data/Lines.txt') do count = count + 1 end\n"
                "print(io.read(), file:read(), dofile('resources/data/table.lua'), (require 'util'),\n"
                "      (require 'vendor.class'), count, io.open('resources/none'))\n"
                "io.open('resources/data/Lines.txt', 'a'):write('more\\n'):close()\n"
                "io.open('resources/util/new.txt', 'w'):close()");
    sh(self, 0, PLAY, "one\ttwo\t3\t4\t5\t2\tnil\tresources/none: No such file");
    sh(self, 0, PLAY, "one\ttwo\t3\t4\t5\t3\t");
    pinion(self, 0, "export", GAME, "-o", "out");
    assert_contains(self->last.err, "reads these files before its archive");
    assert_file_holds(self->files, "out/resources/data/Lines.txt", "one\ntwo\nmore\nmore\n");
}

static void a_players_recording_replays_in_the_project(void** state)
{
    shell_write(*state, GAME, "word", "hello");
    shell_write(*state, GAME, "images/hero.xcf", "left out");
    shell* self =
        export_game(state, "self.word = io.open('resources/word'):read('a') self.table = tostring({})");
    sh(self, 0, PLAY " --record bug.rec --full", "");
    pinion(self, 0, "run", GAME, "--headless", "--replay", "bug.rec");
    assert_contains(self->last.err, "and they match");
    assert_int_equal(count_occurrences(self->last.err, "warning"), 0);
}

static void saves_keep_the_projects_name(void** state)
{
    shell* self = export_game(state, "Save.Write('slot', {1})");
    shell_write(self, GAME, "game.config", "{\"initial_scene\": \"main\"}");
    pinion(self, 0, "export", GAME, "-o", "out");
    sh(self, 0, "XDG_DATA_HOME=$PWD/data out/" PROGRAM " --headless --frames 1 && ls data/pinion", GAME);
}

static void only_what_is_needed_goes_in(void** state)
{
    shell* self = *state;
    shell_write(self, GAME, "images/hero.xcf", "");
    shell_write(self, GAME, ".DS_Store", "");
    fixture_write(self->files, GAME "/tests/test_hero.lua", "");
    fixture_write(self->files, GAME "/notes.txt", "");
    export_game(state, "");
    sh(self, 1, "grep -a -e xcf -e DS_Store -e test_hero -e notes out/resources.zip", "");
    sh(self, 1, "ls out/lib out/licenses | grep -i -e jolt -e sndfile -e vorbis", "");
    sh(self, 0, "test -s out/licenses/pinion.txt && head -1 out/licenses/libopenal*",
       "source package openal-soft");
    sh(self, 1, "ldd out/" PROGRAM " | grep -e asound -e pulse -e wayland -e 'not found'", "");
    sh(self, 0, "ldd out/" PROGRAM " | grep freetype", "out/lib/");
#ifndef __SANITIZE_ADDRESS__
    sh(self, 0, "test $(du -sb out | cut -f1) -lt 16000000", "");
#endif
}

static void sounds_bring_their_decoders(void** state)
{
    shell* self = *state;
    write_tone(self->files, "tone.ogg", (tone){OGG, 48000, 1, 24000, 440, {0.5f}});
    sh(self, 0, "mkdir '" GAME "' && mv resources '" GAME "'", "");
    export_game(state, "Audio.Play(0, 'tone', false)");
    sh(self, 0, "LD_DEBUG=libs out/" PROGRAM " --headless --strict --frames 2", "out/lib/libvorbis.so");
}

static void physics_in_3d_brings_jolt(void** state)
{
#ifndef HAS_JOLT
    skip();
#endif
    shell* self = *state;
    pinion(self, 0, "new", GAME, "--template", "3d");
    pinion(self, 0, "export", GAME, "-o", "out", "--server");
    sh(self, 0, "LD_DEBUG=libs out/" PROGRAM " --strict --frames 5 2>&1 | grep 'init: .*libJolt'",
       "out/lib/");
    sh(self, 0, PLAY " && cat out/licenses/jolt*", "Jorrit Rouwe");
}

static void a_server_has_no_window_and_serves(void** state)
{
    shell* self = export_game(state, "print('role', Net.GetPlayer()) Application.Quit()");
    pinion(self, 0, "export", GAME, "-o", "out", "--server");
    sh(self, 1, "{ ldd out/" PROGRAM "; ls out/lib; } | grep -e SDL -e GL -e epoxy -e openal -e libX", "");
    sh(self, 0, "env -i out/" PROGRAM " --bind 127.0.0.1 --port 0", "role\tnil");
    sh(self, 0, "env -i out/" PROGRAM " --frames 1", "role\t1");
}

static void c_code_is_built_in_with_its_libraries(void** state)
{
    shell* self = *state;
    fixture_write(self->files, "extra.c", "int answer(void) { return 42; }");
    fixture_write(self->files, GAME "/system/ask.c",
                  "#include <pinion/pinion.h>\n#include <stdio.h>\nint answer(void);\n"
                  "static void build(pn_world* world) { printf(\"answer %d\\n\", answer()); }\n"
                  "const pn_plugin ask_plugin = {\"ask\", build};\n");
    shell_write_game(self, GAME, "");
    sh(self, 0,
       "export CC='" COMPILER
       "' LDLIBS=\"-L$PWD -lextra\" LD_LIBRARY_PATH=$PWD && $CC -shared extra.c -o libextra.so && "
       "$pinion export '" GAME "' -o out && $pinion export '" GAME "' -o served --server && "
       "mkdir far && cp -r '" GAME "' far && cd far/* && rm -r .pinion && $pinion export -o ../../again",
       "brings libextra.so along");
    sh(self, 0,
       PLAY " --record bug.rec && CC='" COMPILER
            "' LDLIBS=\"-L$PWD -lextra\" LD_LIBRARY_PATH=$PWD $pinion run '" GAME
            "' --headless --replay bug.rec 2>said; cat said; ! grep warning said",
       "and they match");
    sh(self, 0, "rm libextra.so && diff -r out again && " PLAY, "answer 42");
    sh(self, 0, "env -i served/" PROGRAM " --frames 1", "answer 42");
}

static void the_same_project_gives_the_same_bytes(void** state)
{
    shell* self = export_game(state, "");
    sh(self, 0,
       "mkdir far && cp -r '" GAME
       "' far && cd far/* && find . -exec touch -d 2001-02-03 {} + && ln -s . loop && "
       "TZ=Asia/Tokyo $pinion export -o dist && $pinion export -o dist && diff -r dist ../../out",
       "Exported");
}

static void it_replaces_only_its_own(void** state)
{
    shell* self = export_game(state, "");
    fixture_write(self->files, "mine/letter", "dear");
    pinion(self, 1, "export", GAME, "-o", "mine");
    assert_contains(self->last.err, "neither empty nor an export");
    pinion(self, 1, "export", GAME, "-o", "mine/letter");
    pinion(self, 1, "export", GAME, "-o", GAME);
    pinion(self, 1, "export", GAME, "-o", (GAME "/resources/new/out"));
    assert_contains(self->last.err, "cannot go into resources/");
    pinion(self, 2, "export", GAME);

    fixture_write(self->files, "out/lib/libsteam.so", "kept");
    sh(self, 0, "printf '../mine/letter\\nlib/../../mine/letter\\n' >>out/.pinion-export", "");
    pinion(self, 0, "export", GAME, "-o", "out", "--server");
    sh(self, 2, "ls out/lib/libopenal*", "");
    assert_file_holds(self->files, "out/lib/libsteam.so", "kept");
    sh(self, 0, "ls -A mine | xargs echo is", "is letter\n");

    sh(self, 0, "ln -s ../mine out/.pinion-export-work", "");
    pinion(self, 0, "export", GAME, "-o", "out", "--server");
    assert_file_holds(self->files, "mine/letter", "dear");

    fixture_write(self->files, "out/lib/libopenal.so.1", "mine");
    pinion(self, 1, "export", GAME, "-o", "out");
    assert_contains(self->last.err, "libopenal.so.1: no export wrote this");
}

static void a_failure_leaves_the_earlier_export_whole(void** state)
{
    shell* self = export_game(state, "");
    sh(self, 0, "cp -r out before", "");
    sh(self, 1, "trap '' XFSZ; ulimit -f 2000; $pinion export '" GAME "' -o out --server",
       "cannot be written");
    sh(self, 1, "trap '' XFSZ; ulimit -f 2000; $pinion export '" GAME "' -o new", "cannot be written");
    shell_write(self, GAME, "scenes/broken.scene", "{");
    pinion(self, 1, "export", GAME, "-o", "out");
    assert_contains(self->last.err, "broken.scene:1:");
    assert_contains(self->last.err, "nothing was exported");
    sh(self, 0, "diff -r out before && test ! -e new", "");

    // The limit's signal kills it.
    sh(self, 0,
       "rm '" GAME "'/resources/scenes/broken.scene; (ulimit -c 0; ulimit -f 2000; $pinion export '" GAME
       "' -o out); " PLAY,
       "");
    pinion(self, 0, "export", GAME, "-o", "out");
    sh(self, 0, "diff -r out before", "");
}

static void a_map_may_keep_its_tileset_anywhere_in_the_project(void** state)
{
    shell* self = *state;
    const char* map = "<map orientation='orthogonal' width='1' height='1' tilewidth='8' tileheight='8'>"
                      "<tileset firstgid='1' source='%s/set.tsx'/></map>";
    const char* set = "<tileset name='set' tilewidth='8' tileheight='8' tilecount='0' columns='0'/>";
    fixture_write(self->files, GAME "/art/set.tsx", set);
    fixture_write(self->files, "set.tsx", set);
    char* inside = pni_format(map, "../../art");
    char* outside = pni_format(map, "../../..");
    shell_write(self, GAME, "maps/level.tmx", inside);
    fixture_write(self->files, GAME "/art/Orc.prefab",
                  "{\"name\": \"orc\", \"template\": \"art/Foe.prefab\"}");
    fixture_write(self->files, GAME "/art/Foe.prefab", "{}");
    export_game(state,
                "print(io.open('art/set.tsx'):read(8) .. Actor.Instantiate('art/Orc.prefab'):GetName())");
    sh(self, 0, PLAY, "<tilesetorc");
    shell_write(self, GAME, "maps/level.tmx", outside);
    pinion(self, 1, "export", GAME, "-o", "out");
    assert_contains(self->last.err, "../set.tsx: the game uses this file, which is outside its folder");
    free(inside);
    free(outside);
}

static void a_file_that_a_script_names_is_not_left_out_unsaid(void** state)
{
    shell* self = *state;
    const char* const files[] = {GAME "/levels/map1.txt",  GAME "/Words.txt", GAME "/ui/button.psd",
                                 GAME "/vendor/class.lua", GAME "/LICENSE",   GAME "/resources/a.txt"};
    for (size_t i = 0; i < PNI_COUNT(files); i++) {
        fixture_write(self->files, files[i], "");
    }
    fixture_write(self->files, GAME "/lore.txt", "");
    shell_write(self, GAME, "actor_templates/Book.template",
                "{\"components\": {\"Main\":\n{\"text\": \"lore.txt\"}}}");
    export_game(state,
                "io.open(('levels/map%d.txt'):format(1))\nio.open('./words.txt')\n"
                "print('ui/button', 'vendor/class', 'LICENSE', 'resources/a.txt', 'resources/', '/', '.')");
    assert_contains(self->last.err, "Main.lua:1: warning: levels/map1.txt is left out of the export");
    assert_contains(self->last.err, "Main.lua:2: warning: Words.txt is left out of the export");
    assert_contains(self->last.err, "Book.template:2: warning: lore.txt is left out of the export");
    assert_int_equal(count_occurrences(self->last.err, "warning"), 3);
}

// Root may read and write anything, until it gives that up.
#define PLAINLY "$([ $(id -u) = 0 ] && echo setpriv --bounding-set -dac_override,-dac_read_search) $pinion"

static void a_forbidden_folder_is_named(void** state)
{
    shell_write(*state, GAME, "levels/1.txt", "");
    shell* self = export_game(state, "");
    sh(self, 1, "chmod 555 out; " PLAINLY " export '" GAME "' -o out; status=$?; chmod 755 out; exit $status",
       "out: cannot be written: Permission denied");
    sh(self, 1,
       "cd '" GAME "'; chmod 0 resources/levels; " PLAINLY " export -o ../out; status=$?; "
       "chmod 755 resources/levels; exit $status",
       "resources/levels/: cannot be read: Permission denied");
}

static void too_many_files_are_refused(void** state)
{
    shell_write_game(*state, GAME, "");
    sh(*state, 1,
       "cd '" GAME "' && mkdir lib more && touch $(seq -f lib/%g.lua 650) && "
       "for i in $(seq 99); do ln -s ../lib more/$i; done && $pinion export -o ../out",
       "an export holds up to 65000");
    sh(*state, 1,
       "cd '" GAME "' && rm -r more && truncate -s 4001MB resources/film && $pinion export -o ../out",
       "have 4001 MB, and an export holds up to 4000");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SHELL_TEST(it_plays_when_moved_and_the_project_is_gone),
        SHELL_TEST(it_opens_a_window),
        SHELL_TEST(scripts_read_and_write_their_files),
        SHELL_TEST(a_players_recording_replays_in_the_project),
        SHELL_TEST(saves_keep_the_projects_name),
        SHELL_TEST(only_what_is_needed_goes_in),
        SHELL_TEST(sounds_bring_their_decoders),
        SHELL_TEST(physics_in_3d_brings_jolt),
        SHELL_TEST(a_server_has_no_window_and_serves),
        SHELL_TEST(c_code_is_built_in_with_its_libraries),
        SHELL_TEST(the_same_project_gives_the_same_bytes),
        SHELL_TEST(it_replaces_only_its_own),
        SHELL_TEST(a_file_that_a_script_names_is_not_left_out_unsaid),
        SHELL_TEST(a_forbidden_folder_is_named),
        SHELL_TEST(too_many_files_are_refused),
        SHELL_TEST(a_failure_leaves_the_earlier_export_whole),
        SHELL_TEST(a_map_may_keep_its_tileset_anywhere_in_the_project),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
