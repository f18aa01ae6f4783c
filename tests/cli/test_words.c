// Languages, typing and the clipboard, through the command.
#include "cli/shell.h"

static void check_lists_what_each_language_lacks(void** state)
{
    shell* self = *state;
    shell_write_game(
        self, ".",
        "function Main:OnStart() Strings.Get('menu.plya') Strings.SetLanguage('ruu')\n"
        "self.label.text = '@assigned' self:Show({'@first', '@menu.play'}, '@passed')\n"
        "self.a = '@menu.' .. self.b if self.a == '@compared' then Strings.Has('maybe') end end");
    shell_write(self, ".", "game.config", "{\"initial_scene\": \"main\", \"default_language\": \"de\"}");
    shell_write(self, ".", "strings/de.json",
                "{\"menu\": {\"play\": \"Spielen\", \"quit\": \"Ende\"}, \"hi\": \"Hallo {name}\",\n"
                "\"coins\": {\"one\": \"eine\", \"other\": \"{count}\"}}");
    shell_write(self, ".", "strings/de-AT.json", "{\"hi\": \"Servus {name}\"}");
    shell_write(self, ".", "strings/ru.json",
                "{\"menu.play\": \"a\", \"menu.qiut\": \"b\",\n\"hi\": \"{имя}\",\n"
                "\"coins\": {\"one\": \"c\", \"few\": \"d\", \"other\": \"e\"},\n\"age\": 3,\n\"menu\": "
                "{\"play\": \"f\"}}");
    shell_write(self, ".", "strings/sv.json", "{\n]");
    shell_write(
        self, ".", "actor_templates/Sign.template",
        "{\"components\": {\"Label\": {\"text\": \"@@home\"},\n\"Button\": {\"text\": \"@menu.stop\"}}}");
    static const char* const faults[] = {
        "ru.json: warning: \"menu.quit\" is missing, so it is shown in de",
        "ru.json:1: warning: \"menu.qiut\" is not in the default language, de; did you mean \"menu.quit\"?",
        "ru.json:2: warning: \"hi\" lacks {name}",
        "ru.json:2: warning: \"hi\" has {имя}",
        "ru.json:3: warning: \"coins\" lacks the form \"many\", which ru uses for 5",
        "ru.json:4: warning: \"age\" must be text in quotes",
        "ru.json:5: warning: \"menu.play\" is given on line 1 too",
        "sv.json:2: ",
        "Sign.template:2: warning: there is no string \"menu.stop\"",
        "Main.lua:1: warning: there is no string \"menu.plya\"",
        "Main.lua:1: warning: there is no language \"ruu\"",
        "Main.lua:2: warning: there is no string \"assigned\"",
        "Main.lua:2: warning: there is no string \"first\"",
        "Main.lua:2: warning: there is no string \"passed\"",
    };
    pinion(self, 1, "check");
    for (size_t i = 0; i < PNI_COUNT(faults); i++) {
        assert_contains(self->last.err, faults[i]);
    }
    assert_contains(self->last.err, "1 error, 13 warnings");
}

static void check_says_why_a_plural_is_not_one(void** state)
{
    shell* self = *state;
    shell_write_game(self, ".", "");
    shell_write(self, ".", "strings/en.json", "{\"coins\": {\"one\": \"a\", \"other\": \"b\"}}");
    shell_write(self, ".", "strings/de.json", "{}");
    shell_write(self, ".", "strings/fr.json", "{\"coins\": {\"on\": \"a\", \"other\": \"b\"}}");
    shell_write(self, ".", "strings/ru.json",
                "{\"coins\": {\"one\": \"a\", \"few\": \"b\", \"many\": \"c\"}}");
    pinion(self, 0, "check");
    assert_contains(self->last.err, "de.json: warning: \"coins\" is missing, so it is shown in en\n");
    assert_contains(self->last.err, "fr.json: warning: \"coins\" is missing, so it is shown in en; a plural");
    assert_contains(self->last.err, "ru.json: warning: \"coins\" is missing, so it is shown in en; a plural");
}

static void check_takes_no_typed_text_for_a_key(void** state)
{
    shell* self = *state;
    shell_write_game(self, ".", "");
    shell_write(self, ".", "strings/en.json", "{}");
    shell_write(
        self, ".", "actor_templates/Form.template",
        "{\"components\": {\"TextEdit\": {\"text\": \"@ada\", \"placeholder\": \"@handle\"}},"
        "\"children\": [{\"components\": {\"field\": {\"type\": \"TextEdit\", \"text\": \"@bob\"}}}]}");
    pinion(self, 0, "check");
    assert_contains(self->last.err, "there is no string \"handle\"");
    assert_contains(self->last.err, "0 errors, 1 warning");
}

static void a_replay_has_the_language_that_the_player_preferred(void** state)
{
    shell* self = *state;
    shell_write_game(self, ".", "function Main:OnStart() print(Strings.GetPreferredLanguage()) end");
    shell_write(self, ".", "strings/de.json", "{}");
    shell_write(self, ".", "strings/en.json", "{}");
    shell_write(self, ".", "strings/pt.json", "{}");
    unsetenv("LANGUAGE");
    setenv("LANG", "pt_BR.UTF-8", 1);
    pinion(self, 0, "run", "--headless", "--frames", "2", "--record", "a.rec");
    assert_string_equal(self->last.out, "pt\n");
    setenv("LANG", "C.UTF-8", 1);
    pinion(self, 0, "run", "--headless", "--replay", "a.rec");
    assert_string_equal(self->last.out, "pt\n");
    pinion(self, 0, "run", "--headless", "--frames", "2");
    assert_string_equal(self->last.out, "en\n");
}

static void put_on_clipboard(const shell* self, const char* text)
{
    fixture_write(self->files, "clip.txt", text);
    char* command = pni_format("xclip -selection clipboard %s/clip.txt", self->files->folder);
    display_run(command);
    free(command);
}

static void assert_clipboard_holds(const shell* self, const char* text)
{
    char* script = pni_format("test \"$(xclip -selection clipboard -out)\" = '%s'", text);
    fixture_write(self->files, "holds.sh", script);
    char* command = pni_format("sh %s/holds.sh", self->files->folder);
    display_run(command);
    free(command);
    free(script);
}

// On a French keyboard A and Z are not where a US one has them.
static void real_typing_and_pasting_replay_without_the_desktop(void** state)
{
    shell* self = *state;
    self->screen = display_start();
    shell_write_game(self, ".",
                     "function Main:OnUpdate() if Application.GetFrame() == 1 then print('ready') end\n"
                     "    if Input.GetKeyDown('escape') then Application.Quit() end end\n"
                     "function Main:OnSubmit() print(self.actor:GetComponent('TextEdit').text) end");
    shell_write(self, ".", "scenes/main.scene",
                "{\"actors\": [{\"components\": {\"Main\": {}, \"TextEdit\": {}, \"Layout\": {\"autofocus\": "
                "true}}}]}");
    put_on_clipboard(self, "日本\n");
    display_run("setxkbmap fr");
    program_start(&self->last, self->files->folder, (const char* const[]){"run", "--record", "a.rec", NULL});
    program_await(&self->last, "ready");
    display_xdotool("search --sync --name PinionGame windowfocus --sync");
    display_xdotool("key a eacute ctrl+v x ctrl+z ctrl+a ctrl+c Return");
    program_await(&self->last, "本\n");
    assert_clipboard_holds(self, "aé日本");
    display_xdotool("key Escape");
    assert_int_equal(program_finish(&self->last), 0);
    assert_string_equal(self->last.out, "ready\naé日本\n");

    put_on_clipboard(self, "mine");
    pinion(self, 0, "run", "--replay", "a.rec");
    assert_string_equal(self->last.out, "ready\naé日本\n");
    assert_contains(self->last.err, "and they match");
    assert_clipboard_holds(self, "mine");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SHELL_TEST(check_lists_what_each_language_lacks),
        SHELL_TEST(check_says_why_a_plural_is_not_one),
        SHELL_TEST(check_takes_no_typed_text_for_a_key),
        SHELL_TEST(a_replay_has_the_language_that_the_player_preferred),
        SHELL_TEST(real_typing_and_pasting_replay_without_the_desktop),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
