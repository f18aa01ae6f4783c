#include "support/program.h"

#include "base/file.h"
#include "base/system.h"

#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

static int create_in(const char* folder, const char* name)
{
    char* path = pni_format("%s/%s", folder, name);
    int file = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
    free(path);
    assert_true(file >= 0);
    return file;
}

static void read_into(char** text, const char* folder, const char* name)
{
    char* path = pni_format("%s/%s", folder, name);
    pni_bytes bytes;
    pn_error error;
    assert_true(pni_file_read(path, 64 * PNI_MEBIBYTE, &bytes, &error));
    free(path);
    free(*text);
    *text = bytes.data;
}

static void read_output(program* self)
{
    read_into(&self->out, self->folder, "stdout");
    read_into(&self->err, self->folder, "stderr");
}

void program_start(program* self, const char* folder, const char* const* arguments)
{
    program_free(self);
    PNI_ARRAY(const char*) words = {0};
    pni_push(words, PROGRAM_PATH);
    do {
        pni_push(words, *arguments);
    } while (*arguments++);

    int out = create_in(folder, "stdout");
    int err = create_in(folder, "stderr");
    *self = (program){.process = fork()};
    if (self->process == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        if (chdir(folder) == 0 && dup2(out, STDOUT_FILENO) >= 0 && dup2(err, STDERR_FILENO) >= 0) {
            execv(PROGRAM_PATH, (char* const*)words.items);
        }
        _exit(127);
    }
    self->folder = pni_copy_text(folder);
    close(out);
    close(err);
    free(words.items);
    assert_true(self->process > 0);
}

void program_await(program* self, const char* text)
{
    for (int patience = 6000; read_output(self), !strstr(self->out, text) && !strstr(self->err, text);) {
        if (--patience == 0) {
            fail_msg("\"%s\" was never printed:\n%s\n%s", text, self->out, self->err);
        }
        pni_sleep(0.01);
    }
}

int program_finish(program* self)
{
    int status = 0;
    assert_int_equal(waitpid(self->process, &status, 0), self->process);
    self->process = 0;
    self->status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
    read_output(self);
    return self->status;
}

void program_free(program* self)
{
    if (self->process > 0) {
        kill(self->process, SIGKILL);
        waitpid(self->process, NULL, 0);
    }
    free(self->out);
    free(self->err);
    free(self->folder);
    *self = (program){0};
}
