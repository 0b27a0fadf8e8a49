// The whole public API. A file that only defines shaders needs <tessera/shader.hpp> alone, and one that defines none
// compiles faster with <tessera/device.hpp>.
#pragma once

#include <tessera/device.hpp>
#include <tessera/image.hpp>
#include <tessera/shader.hpp>
