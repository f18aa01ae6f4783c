// Sounds that belong to an actor.
#pragma once

#include "pinion/world.h"
