#include "app/agones.h"

#include "base/log.h"
#include "base/process.h"
#include "base/system.h"
#include "base/system_names.h"
#include "base/ticker.h"

#include <curl/curl.h>
#include <stdatomic.h>

#define PORT_VARIABLE "AGONES_SDK_HTTP_PORT"
#define CURL_FILE PNI_LIBRARY("curl", "4")

// Parts of the time between two posts of /health.
#define PATIENCE (1.0 / 2)
#define RETRY (1.0 / 8)
#define REST (1.0 / 64)

// Linking libcurl would make every game load some thirty libraries as it starts.
typedef struct curl_functions {
    CURL* (*init)(void);
    CURLcode (*set)(CURL*, CURLoption, ...);
    CURLcode (*perform)(CURL*);
    CURLcode (*get)(CURL*, CURLINFO, ...);
    const char* (*explain)(CURLcode);
    void (*cleanup)(CURL*);
} curl_functions;

struct pni_agones {
    int port;
    double health_seconds;
    pni_ticker* ticker;
    atomic_bool has_ticked;

    // The thread's, until it stops.
    curl_functions curl;
    CURL* handle; ///< NULL if libcurl is missing.
    bool has_loaded;
    bool is_ready;
    bool is_failing;
    double next_post;
};

static void complain(const char* message)
{
    fprintf(stderr, "pinion: Agones: %s\n", message);
}

static bool find_curl(curl_functions* curl, pn_error* error)
{
    const struct {
        const char* name;
        void* function;
    } wanted[] = {
        {"curl_easy_init", &curl->init},        {"curl_easy_setopt", &curl->set},
        {"curl_easy_perform", &curl->perform},  {"curl_easy_getinfo", &curl->get},
        {"curl_easy_strerror", &curl->explain}, {"curl_easy_cleanup", &curl->cleanup},
    };
    for (size_t i = 0; i < PNI_COUNT(wanted); i++) {
        void* symbol;
        if (!pni_module_find(CURL_FILE, wanted[i].name, &symbol, error)) {
            return false;
        }
        memcpy(wanted[i].function, &symbol, sizeof symbol);
    }
    return true;
}

static size_t ignore_body(char* data, size_t size, size_t count, void* context)
{
    (void)data;
    (void)context;
    return size * count;
}

static void load_curl(pni_agones* self)
{
    static struct curl_slist headers = {"Content-Type: application/json"};
    pn_error error = {.message = "libcurl cannot start"};
    self->has_loaded = true;
    self->handle = find_curl(&self->curl, &error) ? self->curl.init() : NULL;
    if (!self->handle) {
        complain(error.message);
        return;
    }
    self->curl.set(self->handle, CURLOPT_PROXY, ""); // Or http_proxy would apply even to this machine.
    self->curl.set(self->handle, CURLOPT_NOSIGNAL, 1L);
    self->curl.set(self->handle, CURLOPT_HTTPHEADER, &headers);
    self->curl.set(self->handle, CURLOPT_POSTFIELDS, "{}");
    self->curl.set(self->handle, CURLOPT_WRITEFUNCTION, ignore_body);
}

static bool request(const pni_agones* self, const char* path, double seconds, pn_error* error)
{
    char url[64];
    snprintf(url, sizeof url, "http://127.0.0.1:%d%s", self->port, path);
    self->curl.set(self->handle, CURLOPT_URL, url);
    self->curl.set(self->handle, CURLOPT_TIMEOUT_MS, PNI_MAX(1L, (long)(seconds * 1000)));
    CURLcode result = self->curl.perform(self->handle);
    if (result != CURLE_OK) {
        return pni_fail(error, "%s failed: %s", url, self->curl.explain(result));
    }
    long status = 0;
    self->curl.get(self->handle, CURLINFO_RESPONSE_CODE, &status);
    return status / 100 == 2 || pni_fail(error, "%s failed with status %ld", url, status);
}

// A run of failures gets one line.
static bool post(pni_agones* self, const char* path, double seconds)
{
    pn_error error;
    bool has_worked = request(self, path, seconds, &error);
    if (!has_worked && !self->is_failing) {
        complain(error.message);
    } else if (has_worked && self->is_failing) {
        complain("the sidecar answers now");
    }
    self->is_failing = !has_worked;
    return has_worked;
}

static void report(void* context)
{
    pni_agones* self = context;
    if (!self->has_loaded) {
        load_curl(self);
    }
    double now = pni_now();
    if (!self->handle || now < self->next_post) {
        return;
    }
    double period = self->health_seconds;
    if (!self->is_ready) {
        self->is_ready = post(self, "/ready", period * PATIENCE);
        self->next_post = self->is_ready ? now : now + period * RETRY;
    } else if (atomic_exchange(&self->has_ticked, false)) {
        self->next_post = now + (post(self, "/health", period * PATIENCE) ? period : period * RETRY);
    }
}

pni_agones* pni_agones_open_paced(double health_seconds)
{
    const char* text = getenv(PORT_VARIABLE);
    if (!text || !*text) {
        return NULL;
    }
    char* end;
    long port = strtol(text, &end, 10);
    if (*end || port < 1 || port > UINT16_MAX) {
        complain(PORT_VARIABLE " must be a port from 1 to 65535");
        return NULL;
    }
    pni_agones* self = pni_alloc(sizeof *self);
    self->port = (int)port;
    self->health_seconds = health_seconds;
    self->ticker = pni_ticker_start(report, self, health_seconds * REST);
    if (!self->ticker) {
        complain("no thread can start");
    }
    return self;
}

pni_agones* pni_agones_open(void)
{
    return pni_agones_open_paced(PNI_AGONES_HEALTH_SECONDS);
}

void pni_agones_tick(pni_agones* agones)
{
    if (agones) {
        agones->has_ticked = true;
    }
}

static void post_shutdown(pni_agones* self)
{
    double deadline = pni_now() + self->health_seconds * PATIENCE;
    double retry = self->health_seconds * RETRY;
    self->is_failing = false;
    while (!post(self, "/shutdown", deadline - pni_now()) && pni_now() + retry < deadline) {
        pni_sleep(retry);
    }
}

void pni_agones_close(pni_agones* agones)
{
    if (!agones) {
        return;
    }
    pni_ticker_stop(agones->ticker);
    if (!agones->has_loaded) {
        load_curl(agones);
    }
    if (agones->handle) {
        post_shutdown(agones);
        agones->curl.cleanup(agones->handle);
    }
    free(agones);
}
