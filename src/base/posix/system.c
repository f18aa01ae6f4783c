#include "base/system.h"

#include "base/posix/posix.h"

#include <errno.h>
#include <fcntl.h>
#include <locale.h>
#include <pwd.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <time.h>
#include <unistd.h>

#if defined(__APPLE__)
#include <xlocale.h>
#endif

double pni_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

void pni_sleep(double seconds)
{
    if (!(seconds > 0)) {
        return;
    }
    struct timespec left = {.tv_sec = (time_t)seconds};
    left.tv_nsec = (long)((seconds - (double)left.tv_sec) * 1e9);
    while (nanosleep(&left, &left) != 0 && errno == EINTR) {
    }
}

int pni_core_count(void)
{
    return (int)sysconf(_SC_NPROCESSORS_ONLN);
}

bool pni_is_terminal(FILE* stream)
{
    return isatty(fileno(stream));
}

void pni_keep_from_children(int socket)
{
    fcntl(socket, F_SETFD, FD_CLOEXEC);
}

const char* pni_socket_failure(void)
{
    return strerror(errno);
}

void pni_environment_set(const char* name, const char* value)
{
    setenv(name, value, 1);
}

void* pni_locale_use_c(void)
{
    return uselocale(newlocale(LC_ALL_MASK, "C", (locale_t)0));
}

void pni_locale_restore(void* saved)
{
    freelocale(uselocale(saved));
}

int pni_stderr_mute(void)
{
    fflush(stderr);
    int saved = fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, 0);
    int nowhere = open("/dev/null", O_WRONLY | O_CLOEXEC);
    if (saved >= 0 && nowhere >= 0) {
        dup2(nowhere, STDERR_FILENO);
    }
    if (nowhere >= 0) {
        close(nowhere);
    }
    return saved;
}

void pni_stderr_restore(int saved)
{
    if (saved >= 0) {
        fflush(stderr);
        dup2(saved, STDERR_FILENO);
        close(saved);
    }
}

void* pni_addresses_reserve(size_t size)
{
    void* usual = (void*)((uintptr_t)1 << 45); // NOLINT(performance-no-int-to-ptr)
    char* wide = mmap(usual, 2 * size, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (wide == MAP_FAILED) {
        fprintf(stderr, "pinion: cannot reserve %zu MiB of addresses; is `ulimit -v` set?\n", 2 * size >> 20);
        exit(1);
    }
    size_t before = -(uintptr_t)wide % size;
    if (before > 0) {
        munmap(wide, before);
    }
    munmap(wide + before + size, size - before);
    return wide + before;
}

bool pni_addresses_commit(void* start, size_t size)
{
    return mprotect(start, size, PROT_READ | PROT_WRITE) == 0;
}

void pni_addresses_release(void* start, size_t size)
{
    munmap(start, size);
}

const char* pni_home(void)
{
    const struct passwd* user = getenv("HOME") ? NULL : getpwuid(getuid());
    return user ? user->pw_dir : getenv("HOME");
}
