#include "base/process.h"
#include "base/system.h"
#include "platform/interrupt.h"
#include "ports/ports.h"

#include <signal.h>

enum {
    PATIENCE = 60, // the seconds after which a process that was overlooked ends by itself
};

static pn_error error;

static const char* own_program(void)
{
    static char path[1024];
    char* home = pni_process_home(&error);
    snprintf(path, sizeof path, "%s/ports" PNI_PROGRAM_SUFFIX, home);
    free(home);
    return path;
}

static pni_child start(const char* role, bool leads_group)
{
    pni_child child = {0};
    check(pni_child_start(&child, (const char*[]){own_program(), role, NULL}, leads_group, &error));
    return child;
}

// Until it has printed `wanted`, or has ended.
static char* read_until(pni_child* child, const char* wanted)
{
    pni_buffer output = {0};
    for (bool is_done = false; !is_done; pni_sleep(0.001)) {
        is_done = pni_child_has_ended(child);
        char bytes[256];
        for (size_t size; (size = pni_child_read(child, bytes, sizeof bytes)) > 0;) {
            pni_buffer_add(&output, bytes, size);
        }
        is_done |= wanted && output.count >= strlen(wanted);
    }
    return pni_buffer_finish(&output).data;
}

static bool says(pni_child* child, const char* text)
{
    return is_text(read_until(child, text), text);
}

static bool ends_with(pni_child* child, const char* text, int status)
{
    bool same = is_text(read_until(child, NULL), text);
    pni_child_close(child);
    return same && child->ending.status == status && child->ending.signal == 0;
}

// The roles

static void say(const char* text)
{
    fputs(text, stdout);
    fflush(stdout);
}

static int wait_for_interrupt(void)
{
    pni_interrupts_catch();
    say("waiting");
    while (!pni_interrupts_heed()) {
        pni_sleep(0.001);
    }
    return pni_interrupts_heed();
}

int play_role(char** arguments)
{
    pni_process_end_in(PATIENCE);
    const char* role = arguments[0];
    if (strcmp(role, "echo") == 0) {
        while (*++arguments) {
            printf("<%s>\n", *arguments);
        }
        return 7;
    }
    if (strcmp(role, "mute") == 0) {
        int saved = pni_stderr_mute();
        fputs("hidden\n", stderr);
        pni_stderr_restore(saved);
        fputs(pni_is_terminal(stderr) ? "a terminal\n" : "shown\n", stderr);
        return 0;
    }
    if (strcmp(role, "deaf") == 0) {
        say("sleeping");
        pni_sleep(PATIENCE);
    }
    if (strcmp(role, "become") == 0) {
        pni_process_lock(".", &error);
        pni_process_become((const char*[]){own_program(), "hold", NULL}, &error);
        return 1;
    }
    if (strcmp(role, "lock") == 0 || strcmp(role, "hold") == 0) {
        say(pni_process_lock(".", &error) ? "locked" : error.message);
    }
    if (strcmp(role, "parent") == 0) {
        pni_child child = start("hold", false);
        says(&child, "lockedwaiting");
    }
    return strcmp(role, "lock") == 0 ? 5 : wait_for_interrupt();
}

// The checks

static void words_arrive_as_they_were_given(void)
{
    static const char* const pieces[] = {"\\",  "\\", "\"",     " ", "\t", "a",
                                         "é日", "*",  "%PATH%", "&", "'",  "\n"};
    pni_names words = {0};
    pni_push(words, pni_copy_text(own_program()));
    pni_push(words, pni_copy_text("echo"));
    pni_buffer expected = {0};
    uint32_t random = 1;
    for (int i = 0; i < 300; i++) {
        pni_buffer word = {0};
        for (int left = i % 7; left > 0; left--) {
            random = random * 1664525 + 1013904223;
            pni_buffer_print(&word, "%s", pieces[(random >> 16) % PNI_COUNT(pieces)]);
        }
        pni_push(words, pni_buffer_finish(&word).data);
        pni_buffer_print(&expected, "<%s>\n", word.items);
    }
    pni_push(words, NULL);
    pni_child child;
    check(pni_child_start(&child, (const char* const*)words.items, false, &error) &&
          ends_with(&child, pni_buffer_finish(&expected).data, 7));
    free(expected.items);
    pni_names_free(&words);
}

static void a_failure_names_the_program(void)
{
    check(!pni_process_run((const char*[]){own_program(), "echo", NULL}, &error));
    check(strstr(error.message, "ended with status 7"));
    check(!pni_process_run((const char*[]){"no-such-program", NULL}, &error));
    check(strstr(error.message, "cannot start no-such-program: "));
    check(!pni_child_start(&(pni_child){0}, (const char*[]){"./absent", NULL}, false, &error));
    check(strstr(error.message, "cannot start ") && strstr(error.message, "absent"));
#if defined(_WIN32)
    check(pni_process_run((const char*[]){"hostname", NULL}, &error));
    check(!pni_process_run((const char*[]){"code.CMD", NULL}, &error) && strstr(error.message, "batch file"));
#endif
}

static void stderr_can_be_muted(void)
{
    pni_child child = start("mute", false);
    check(ends_with(&child, "shown\n", 0));
}

static void a_process_becomes_another_and_lets_go_of_its_lock(void)
{
    pni_child child = start("become", false);
    check(says(&child, "lockedwaiting"));
    pni_child_end(&child, false);
    check(ends_with(&child, "", SIGTERM));
}

static void a_request_ends_a_child_that_does_not_catch_it(void)
{
    pni_child child = start("deaf", true);
    check(says(&child, "sleeping"));
    pni_child_end(&child, false);
    check(is_text(read_until(&child, NULL), "") && child.ending.signal == SIGTERM);
    pni_child_close(&child);
}

static void a_lock_waits_for_its_holder_who_is_asked_to_end(void)
{
    pni_child holder = start("hold", false);
    check(says(&holder, "lockedwaiting"));
    pni_child second = start("lock", false);
    pni_sleep(0.2);
    check(!pni_child_has_ended(&second));
    pni_child_end(&holder, false);
    check(ends_with(&holder, "", SIGTERM));
    check(ends_with(&second, "locked", 5));
}

// The orphan holds the lock for as long as it lives.
static void a_child_ends_with_a_parent_that_is_killed(void)
{
    double began = pni_now();
    pni_child parent = start("parent", false);
    check(says(&parent, "waiting"));
    pni_child_close(&parent);
    check(is_text(pni_copy_text(pni_signal_name(parent.ending.signal)), "Killed"));
    pni_child next = start("lock", false);
    check(ends_with(&next, "locked", 5) && pni_now() - began < PATIENCE);
}

static void a_library_is_found_by_name(void)
{
#if defined(_WIN32)
    const char* library = "ucrtbase.dll";
#else
    const char* library = PNI_LIBRARY("m", "6");
#endif
    double (*root)(double) = NULL;
    check(pni_module_find(library, "sqrt", (void**)&root, &error) && root(9) == 3);
    check(!pni_module_find("absent" PNI_MODULE_SUFFIX, "sqrt", (void**)&root, &error));
    check(strstr(error.message, "absent"));
}

void check_processes(void)
{
    words_arrive_as_they_were_given();
    a_failure_names_the_program();
    stderr_can_be_muted();
    a_process_becomes_another_and_lets_go_of_its_lock();
    a_request_ends_a_child_that_does_not_catch_it();
    a_lock_waits_for_its_holder_who_is_asked_to_end();
    a_child_ends_with_a_parent_that_is_killed();
    a_library_is_found_by_name();
}

// Isolation

typedef enum fate {
    RETURNS,
    EXITS,
    ABORTS,
    CRASHES,
    HANGS,
} fate;

typedef struct errand {
    fate fate;
    int number;
} errand;

static void run_errand(void* data, const void* factor)
{
    errand* self = data;
    self->number *= *(const int*)factor;
    if (self->fate == EXITS) {
        exit(3);
    } else if (self->fate == ABORTS) {
        abort();
    } else if (self->fate == CRASHES) {
        *(volatile char*)pni_addresses_reserve(PNI_MEBIBYTE) = 1;
    } else if (self->fate == HANGS) {
        pni_process_end_in(1);
        pni_sleep(PATIENCE);
    }
}

static pni_ending isolate(fate chosen)
{
    errand data = {chosen, 10 + (int)chosen};
    pni_ending ending = {-1};
    check(pni_process_isolate(&(pni_isolated){run_errand, &data, sizeof data, &(int){2}}, &ending, &error));
    check(data.number == 20 + 2 * (int)chosen);
    return ending;
}

void check_isolation(void)
{
    pni_ending ending = isolate(RETURNS);
    check(ending.status == 0 && ending.signal == 0);
    ending = isolate(EXITS);
    check(ending.status == 3 && ending.signal == 0);
    ending = isolate(ABORTS);
    check(ending.signal == SIGABRT && !ending.was_late);
#if !defined(__SANITIZE_ADDRESS__) // which reports it, and ends with a status
    check(isolate(CRASHES).signal == SIGSEGV);
#endif
    check(isolate(HANGS).was_late);
}
