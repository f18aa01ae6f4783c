#include "transport/lookup.h"

#include "base/text.h"

#include <enet/enet.h>
#include <string.h>

bool pni_address_parse(const char* text, uint32_t* address)
{
    ENetAddress parsed;
    if (enet_address_set_host_ip(&parsed, pni_same_word(text, "localhost") ? "127.0.0.1" : text) < 0) {
        return false;
    }
    *address = ENET_NET_TO_HOST_32(parsed.host);
    return true;
}

static void resolve(void* data)
{
    pni_lookup* lookup = data;
    ENetAddress found = {0};
    lookup->status = enet_address_set_host(&found, lookup->name) == 0 ? PNI_LOOKUP_FOUND : PNI_LOOKUP_FAILED;
    lookup->address = ENET_NET_TO_HOST_32(found.host);
}

pni_lookup pni_lookup_start(const char* name)
{
    pni_lookup lookup = {PNI_LOOKUP_FAILED};
    size_t length = strlen(name);
    if (length > 0 && length < sizeof lookup.name) {
        memcpy(lookup.name, name, length + 1);
        lookup.task = pni_task_start(resolve, &lookup, sizeof lookup);
    }
    if (lookup.task) {
        lookup.status = PNI_LOOKUP_PENDING;
    }
    return lookup;
}

void pni_lookup_check(pni_lookup* lookup)
{
    const pni_lookup* result = lookup->task ? pni_task_result(lookup->task) : NULL;
    if (result) {
        lookup->status = result->status;
        lookup->address = result->address;
    }
}
