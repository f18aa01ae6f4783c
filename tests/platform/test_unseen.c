#include "platform/desk.h"

#include <SDL.h>
#include <SDL_opengl.h>
#include <unistd.h>

static GLint gl_integer(GLenum name)
{
    void (*get)(GLenum, GLint*) = (void (*)(GLenum, GLint*))SDL_GL_GetProcAddress("glGetIntegerv");
    GLint value = 0;
    get(name, &value);
    return value;
}

static void without_a_display_there_is_a_core_context_and_no_chatter(void** state)
{
    (void)state;
    FILE* chatter = tmpfile();
    int saved = dup(STDERR_FILENO);
    dup2(fileno(chatter), STDERR_FILENO);
    pn_error error;
    pni_window* window = pni_window_open(&(pni_window_def){.width = 1920, .height = 1080}, &error);
    dup2(saved, STDERR_FILENO);
    close(saved);
    assert_int_equal(lseek(fileno(chatter), 0, SEEK_END), 0);
    fclose(chatter);

    assert_non_null(window);
    assert_false(pni_window_is_seen(window));
    assert_int_equal(pni_window_size(window).width, 1920);
    assert_int_equal(pni_window_size(window).height, 1080);
    assert_true(gl_integer(GL_MAJOR_VERSION) * 10 + gl_integer(GL_MINOR_VERSION) >= 33);
    assert_int_equal(gl_integer(GL_CONTEXT_PROFILE_MASK), GL_CONTEXT_CORE_PROFILE_BIT);
    pni_window_close(window);
    assert_int_equal(SDL_WasInit(0), 0);
}

static void a_hidden_window_needs_no_display_and_looks_for_no_pads(void** state)
{
    (void)state;
    setenv("SDL_VIDEODRIVER", "x11", 1);
    pn_error error;
    pni_window* window = pni_window_open(&(pni_window_def){.width = 8, .height = 8, .hidden = true}, &error);
    assert_non_null(window);
    pni_window_present(window);
    pn_input_event event;
    assert_false(pni_window_poll(window, &event));
    assert_false(SDL_WasInit(SDL_INIT_JOYSTICK));
    pni_window_close(window);
}

static void a_driver_that_cannot_work_is_an_error_with_its_cause(void** state)
{
    (void)state;
    pni_window_def def = {.width = 8, .height = 8};
    pn_error error;
    setenv("SDL_VIDEODRIVER", "x11", 1);
    assert_null(pni_window_open(&def, &error));
    assert_string_equal(error.message, "cannot use the display: x11 not available");
    setenv("SDL_VIDEODRIVER", "dummy", 1);
    assert_null(pni_window_open(&def, &error));
    assert_contains(error.message, "cannot open a window with OpenGL 3.3: ");
    assert_int_equal(SDL_WasInit(0), 0);
}

int main(void)
{
    display_leave_desktop();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(without_a_display_there_is_a_core_context_and_no_chatter),
        cmocka_unit_test(a_hidden_window_needs_no_display_and_looks_for_no_pads),
        cmocka_unit_test(a_driver_that_cannot_work_is_an_error_with_its_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
