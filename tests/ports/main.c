#include "base/blocks.h"
#include "base/jobs.h"
#include "base/system.h"
#include "base/task.h"
#include "ports/ports.h"

#include <locale.h>

static int passed, failed;

bool note_check(bool holds, const char* condition, const char* file, int line)
{
    if (!holds) {
        fprintf(stderr, "%s:%d: this does not hold: %s\n", file, line, condition);
    }
    ++*(holds ? &passed : &failed);
    return holds;
}

bool is_text(char* actual, const char* expected)
{
    bool same = actual && strcmp(actual, expected) == 0;
    if (!same) {
        fprintf(stderr, "\"%s\" is not \"%s\"\n", actual ? actual : "(null)", expected);
    }
    free(actual);
    return same;
}

static void sleep_is_never_short(void)
{
    double start = pni_now();
    pni_sleep(0.02);
    check(pni_now() - start > 0.019);
}

static void reservations_are_aligned_and_come_back(void)
{
    const size_t span = (size_t)1 << 32;
    char* first = pni_addresses_reserve(span);
    char* second = pni_addresses_reserve(span);
    check(first != second && (uintptr_t)first % span == 0 && (uintptr_t)second % span == 0);
    char* last = second + span - PNI_MEBIBYTE;
    check(pni_addresses_commit(last, PNI_MEBIBYTE) && last[PNI_MEBIBYTE - 1]++ == 0);
    pni_addresses_release(second, span);
    pni_addresses_release(first, span);
    check(pni_addresses_reserve(span) == first);
    pni_addresses_release(first, span);
}

static void a_block_keeps_its_bytes_and_counts_as_memory(void)
{
    const size_t size = 4 * PNI_MEBIBYTE;
    char* block = memset(pni_block_grow(NULL, 0, size), 'a', size);
    block = pni_block_grow(block, size, 2 * size);
    check(block[size - 1] == 'a');
    check(pni_peak_memory() > size && pni_peak_memory() < 1000 * size);
    pni_block_free(block, 2 * size);
}

static void square(void* squares, size_t index)
{
    ((size_t*)squares)[index] = index * index;
}

static void use_a_large_stack(void* number)
{
    volatile char bytes[3 * PNI_MEBIBYTE];
    bytes[0] = 2;
    *(int*)number *= bytes[0];
}

static void threads_do_their_work(void)
{
    check(pni_core_count() > 0);
    size_t squares[1000] = {0};
    pni_jobs* jobs = pni_jobs_create(4);
    pni_jobs_run(jobs, PNI_COUNT(squares), square, squares);
    pni_jobs_destroy(jobs);
    size_t right = 0;
    for (size_t i = 0; i < PNI_COUNT(squares); i++) {
        right += squares[i] == i * i;
    }
    check(right == PNI_COUNT(squares));

    pni_task* task = pni_task_start(use_a_large_stack, &(int){21}, sizeof(int));
    while (!pni_task_result(task)) {
        pni_sleep(0.001);
    }
    check(*(int*)pni_task_result(task) == 42);
    pni_task_release(task);
}

static void the_c_locale_is_lent(void)
{
    const char* outer = setlocale(LC_ALL, "German") ? "0,5" : "0.5"; // only Windows has one of that name
    void* saved = pni_locale_use_c();
    check(is_text(pni_format("%.1f", 0.5), "0.5"));
    pni_locale_restore(saved);
    check(is_text(pni_format("%.1f", 0.5), outer));
    setlocale(LC_ALL, "C");
}

int main(int count, char** arguments)
{
    if (count > 1) {
        return play_role(arguments + 1);
    }
    check_isolation();
    sleep_is_never_short();
    reservations_are_aligned_and_come_back();
    a_block_keeps_its_bytes_and_counts_as_memory();
    threads_do_their_work();
    the_c_locale_is_lent();

    pn_error error;
    char* folder = pni_folder_make_temporary(&error);
    if (check(folder && pni_folder_enter(folder, &error))) {
        check_files();
        check_processes();
        check(pni_folder_enter("..", &error));
        pni_folder_remove(folder);
        check(pni_file_stamp(folder).kind == PNI_FILE_ABSENT);
    }
    free(folder);
    printf("%d passed, %d failed\n", passed, failed);
    return failed > 0;
}
