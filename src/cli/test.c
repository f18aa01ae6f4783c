// pinion test
#include "app/test_case.h"

#include "base/json.h"
#include "base/log.h"
#include "cli/junit.h"
#include "cli/native.h"
#include "platform/interrupt.h"

#include <stdio.h>

enum {
    FILTER,
    JUNIT,
    UPDATE,
    TIMEOUT,
    SEED,
    STRICT,
    OPTION_COUNT,
};

enum {
    USUAL_TIMEOUT = 10,
    LONGEST_TIMEOUT = 86400,
};

static const pni_option options[OPTION_COUNT + 1] = {
    [FILTER] = {"--filter", "TEXT", "Run only the cases that have this in their name or their file's."},
    [JUNIT] = {"--junit", "FILE", "Also write the results as JUnit's XML."},
    [UPDATE] = {"--update", NULL, "Store screenshots, instead of comparing them."},
    [TIMEOUT] = {"--timeout", "S", "Fail a case after this many seconds without a tick; 10 by default."},
    [SEED] = {"--seed", "N", "The seed of every case; 1 by default."},
    [STRICT] = {"--strict", NULL, "A bad field or asset fails a case too."},
};

// Those in subfolders are modules, for the others to require.
static pni_names find_test_files(void)
{

    pni_project project = {0};
    char* folder = pni_project_resolve(&project, pni_test_shelf.folder);
    pni_names names = pni_project_list(&project, &pni_test_shelf);
    pni_names paths = {0};
    for (size_t i = 0; i < names.count; i++) {
        if (!strchr(names.items[i], '/')) {
            pni_push(paths, pni_format("%s/%s", folder, names.items[i]));
        }
    }
    pni_names_free(&names);
    free(folder);
    pni_project_free(&project);
    return paths;
}

static pni_test_outcome outcome_of(const char* path, const pni_case_result* result)
{
    pni_test_outcome outcome = {path, pni_copy_text(result->index < 0 ? "(the file itself)" : result->name),
                                result->line, NULL, result->seconds};
    int first_line = (int)strcspn(result->failure, "\n");
    if (result->failure[0]) {
        outcome.failure = pni_format("%.*s (at tick %lld)%s", first_line, result->failure,
                                     (long long)result->tick, result->failure + first_line);
    }
    return outcome;
}

static void print(FILE* stream, char* text)
{
    fprintf(stream, "%s\n", pni_make_printable(text));
    fflush(stream);
    free(text);
}

static void run_file(const char* path, const pni_test_settings* settings, pni_test_outcomes* outcomes)
{
    pni_case_result result;
    for (int next = 0; !pni_interrupts_heed() && pni_run_case(path, next, settings, &result);
         next = result.index + 1) {
        pni_test_outcome outcome = outcome_of(path, &result);
        pni_push(*outcomes, outcome);
        print(stdout, pni_format("%s  %s: %s", outcome.failure ? "FAIL" : "ok  ", path, outcome.name));
        if (outcome.failure) {
            print(stderr, pni_copy_text(outcome.failure));
        }
        if (result.index < 0) {
            break;
        }
    }
}

static bool check_any_ran(const pni_names* files, const pni_test_outcomes* outcomes, const char* filter,
                          pn_error* error)
{
    if (outcomes->count > 0) {
        return true;
    }
    if (files->count == 0) {
        return pni_fail(error, "no test was found: there is no tests/*.lua beside resources/");
    }
    return filter ? pni_fail(error, "no test was found that has \"%.100s\" in its name", filter)
                  : pni_fail(error, "no test was found: nothing in tests/*.lua calls Test.Case");
}

static int run_all(const pni_test_settings* settings, const char* junit)
{
    pni_names files = find_test_files();
    pni_test_outcomes outcomes = {0};
    unsigned caught = pni_interrupts_catch();
    for (size_t i = 0; i < files.count; i++) {
        run_file(files.items[i], settings, &outcomes);
    }
    int interrupt = pni_interrupts_heed();
    pni_interrupts_release(caught);
    pn_error error;
    int status = junit && !pni_junit_write(&outcomes, junit, &error) ? pni_command_failed(&error) : 0;
    if (!interrupt && !check_any_ran(&files, &outcomes, settings->filter, &error)) {
        status = pni_command_failed(&error);
    }
    size_t failed = 0;
    for (size_t i = 0; i < outcomes.count; i++) {
        failed += outcomes.items[i].failure != NULL;
        free(outcomes.items[i].name);
        free(outcomes.items[i].failure);
    }
    printf("%zu passed, %zu failed\n", outcomes.count - failed, failed);
    free(outcomes.items);
    pni_names_free(&files);
    return interrupt ? PNI_SIGNAL_STATUS + interrupt : failed > 0 ? PNI_EXIT_FAILURE : status;
}

static int run(const pni_invocation* invocation)
{
    const char* const* values = invocation->values;
    pni_test_settings settings = {
        .plugins = pni_native_plugins,
        .filter = values[FILTER],
        .timeout = USUAL_TIMEOUT,
        .seed = 1,
        .argument_count = invocation->rest_count,
        .arguments = invocation->rest,
        .strict = values[STRICT] != NULL,
        .updates = values[UPDATE] != NULL,
    };
    if (values[TIMEOUT] && (!pni_parse_number(values[TIMEOUT], &settings.timeout) || settings.timeout <= 0 ||
                            settings.timeout > LONGEST_TIMEOUT)) {
        return pni_usage_error(invocation->command,
                               "--timeout takes seconds above 0 and up to %d, not \"%s\"", LONGEST_TIMEOUT,
                               values[TIMEOUT]);
    }
    if (!pni_read_seed(invocation->command, values[SEED], &settings.seed)) {
        return PNI_EXIT_USAGE;
    }
    if (invocation->folder && pni_has_suffix(invocation->folder, ".lua")) {
        return pni_usage_error(invocation->command,
                               "DIR is the game's folder; to run one file, give its name to --filter");
    }
    // A build that fails must not leave the last run's results to be read as its own.
    if (values[JUNIT] && pni_file_stamp(values[JUNIT]).kind == PNI_FILE_REGULAR) {
        pni_file_write(values[JUNIT], "", 0, &(pn_error){0});
    }
    int status = pni_native_hand_over(invocation);
    if (status != 0) {
        return status;
    }
    char* junit = values[JUNIT] ? pni_path_absolute(values[JUNIT]) : NULL;
    pn_error error;
    status = !invocation->folder || pni_folder_enter(invocation->folder, &error) ? run_all(&settings, junit)
                                                                                 : pni_command_failed(&error);
    free(junit);
    return status;
}

const pni_command pni_test_command = {
    .name = "test",
    .usage = "[DIR] [options] [-- game arguments]",
    .doc = "Runs the game's tests/*.lua, headless.",
    .options = options,
    .takes_rest = true,
    .run = run,
};
