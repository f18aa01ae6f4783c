// Stands in for the drawing of 3D in a build without rendering, where nothing calls it.
#include "render/drawing.h"

const pni_solid_host pni_studio_host = {0};
