#include "support/sidecar.h"

#include "base/system.h"
#include "base/text.h"
#include "support/fixture.h"

#include <arpa/inet.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#define REST 0.001
#define PATIENCE 20

struct sidecar {
    int listener, port, status;
    pni_ticker* ticker;
    pni_names requests;
    PNI_ARRAY(int) unanswered;
};

sidecar* sidecar_reserve(void)
{
    sidecar* self = pni_alloc(sizeof *self);
    self->listener = socket(AF_INET, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    socklen_t size = sizeof address;
    assert_int_equal(bind(self->listener, (struct sockaddr*)&address, size), 0);
    assert_int_equal(getsockname(self->listener, (struct sockaddr*)&address, &size), 0);
    self->port = ntohs(address.sin_port);
    char* port = pni_format("%d", self->port);
    setenv("AGONES_SDK_HTTP_PORT", port, true);
    free(port);
    return self;
}

static char* read_request(int connection)
{
    setsockopt(connection, SOL_SOCKET, SO_RCVTIMEO, &(struct timeval){.tv_sec = 1}, sizeof(struct timeval));
    char text[1024] = "";
    for (size_t size = 0; !strstr(text, "\r\n\r\n{}");) {
        ssize_t count = read(connection, text + size, sizeof text - 1 - size);
        if (count <= 0) {
            break;
        }
        size += (size_t)count;
    }
    return pni_copy_text(text);
}

static void serve(void* context)
{
    sidecar* self = context;
    int connection = accept(self->listener, NULL, NULL);
    if (connection < 0) {
        return;
    }
    pni_push(self->requests, read_request(connection));
    if (self->status == SIDECAR_HANGS) {
        pni_push(self->unanswered, connection);
        return;
    }
    char* answer =
        pni_format("HTTP/1.1 %d X\r\nContent-Length: 2\r\nConnection: close\r\n\r\n{}", self->status);
    send(connection, answer, strlen(answer), MSG_NOSIGNAL);
    free(answer);
    close(connection);
}

void sidecar_answer(sidecar* self, int status)
{
    pni_ticker_lock(self->ticker);
    self->status = status;
    pni_ticker_unlock(self->ticker);
    if (!self->ticker) {
        assert_int_equal(listen(self->listener, SOMAXCONN), 0);
        self->ticker = pni_ticker_start(serve, self, REST);
    }
}

void sidecar_free(sidecar* self)
{
    pni_ticker_stop(self->ticker);
    close(self->listener);
    for (size_t i = 0; i < self->unanswered.count; i++) {
        close(self->unanswered.items[i]);
    }
    free(self->unanswered.items);
    pni_names_free(&self->requests);
    free(self);
    unsetenv("AGONES_SDK_HTTP_PORT");
}

int sidecar_port(const sidecar* self)
{
    return self->port;
}

int sidecar_count(sidecar* self, const char* path)
{
    char* start = pni_format("POST %s HTTP/1.1\r\n", path);
    int count = 0;
    pni_ticker_lock(self->ticker);
    for (size_t i = 0; i < self->requests.count; i++) {
        const char* request = self->requests.items[i];
        count += !*path || (strstr(request, start) == request && pni_has_suffix(request, "\r\n\r\n{}") &&
                            strstr(request, "\r\nContent-Type: application/json\r\n"));
    }
    pni_ticker_unlock(self->ticker);
    free(start);
    return count;
}

void sidecar_await(sidecar* self, const char* path, int count)
{
    for (double deadline = pni_now() + PATIENCE; sidecar_count(self, path) < count; pni_sleep(REST)) {
        if (pni_now() > deadline) {
            fail_msg("%s was posted %d times, not %d", path, sidecar_count(self, path), count);
        }
    }
}
