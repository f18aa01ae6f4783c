// Writes the test's JPEGs. Linking it also shows that a game may have a copy of stb beside the engine's.
#define STB_IMAGE_WRITE_IMPLEMENTATION
#include <stb_image_write.h>
