// What each system calls its things.
#pragma once

#if defined(_WIN32)

#define PNI_PROGRAM_SUFFIX ".exe"
#define PNI_MODULE_SUFFIX ".dll"
#define PNI_LIBRARY(name, version) "lib" name "-" version ".dll"
#define PNI_OPENER "rundll32 url.dll,FileProtocolHandler"
#define PNI_NOT_INHERITED "N"
#define PNI_SLASHES "/\\"
#define PNI_CAN_EXPORT 0

#elif defined(__APPLE__)

#define PNI_PROGRAM_SUFFIX ""
#define PNI_MODULE_SUFFIX ".so"
#define PNI_LIBRARY(name, version) "lib" name "." version ".dylib"
#define PNI_OPENER "open"
#define PNI_NOT_INHERITED "e"
#define PNI_SLASHES "/"
#define PNI_CAN_EXPORT 0

#else

#define PNI_PROGRAM_SUFFIX ""
#define PNI_MODULE_SUFFIX ".so"
#define PNI_LIBRARY(name, version) "lib" name ".so." version
#define PNI_OPENER "xdg-open" ///< The command that opens a file as a double click would.
#define PNI_NOT_INHERITED "e" ///< Ends a mode of fopen, to keep the file from programs that this one starts.
#define PNI_SLASHES "/"       ///< Each parts the names in a path.
#define PNI_CAN_EXPORT 1

#endif
