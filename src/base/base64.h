#pragma once

#include "base/file.h"

/// It passes over white space. On failure `bytes` is all zeros.
bool pni_decode_base64(const char* text, size_t size, pni_bytes* bytes);
