// Vulkan's declarations for the platforms that the driver serves.
#pragma once

#include <vulkan/vulkan_core.h>
#include <xcb/xcb.h>

// Xlib's header would define None, Always and Bool as macros.
using Display = struct _XDisplay;
using Window = unsigned long;
using VisualID = unsigned long;

#include <vulkan/vulkan_xcb.h>
#include <vulkan/vulkan_xlib.h>

static_assert(sizeof(void*) == sizeof(uint64_t), "every handle must be a pointer");
