// Enumerates the EGL devices, and creates the OpenGL context of the selected one.
#pragma once

#include "core/gpu/context.h"

#define EGL_NO_X11
#define GL_GLEXT_PROTOTYPES
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GL/glcorearb.h>

namespace raygrove::inline gpu {

struct DeviceContext {
    EGLDisplay display = EGL_NO_DISPLAY;
    EGLContext context = EGL_NO_CONTEXT;
    std::string renderer; ///< GL_RENDERER, with a number appended if an earlier device has the same one.
    bool isSoftware = true;
    Gpu gpu;

    bool makeCurrent() const
    {
        return eglBindAPI(EGL_OPENGL_API) && eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context);
    }
};

/// Returns the device that `selectGpu()` specifies. Throws `Error` if there is none.
DeviceContext& getDeviceContext();

} // namespace raygrove::inline gpu
