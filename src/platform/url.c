#include "platform/url.h"

#include "base/log.h"
#include "platform/window.h"

bool pni_open_url(const char* url, pn_error* error)
{
    if (!url[0]) {
        return pni_fail(error, "cannot open an empty URL");
    }
    if (url[0] == '-') {
        return pni_fail(
            error, "cannot open \"%.200s\": a URL that starts with \"-\" would be read as an option", url);
    }
    return pni_browse(url, error);
}
