// Plays a Frame on Mesa's llvmpipe, through OpenGL 4.5 and surfaceless EGL.
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <fmt/core.h>

#include <cstdlib>
#include <stdexcept>

#include "bench/frames/backend.hpp"
#include "bench/frames/gl/objects.hpp"
#include "bench/frames/gl/script.hpp"

namespace tessera::bench {

namespace {

EGLDisplay open_display(unsigned threads) {
    // NOLINTBEGIN(concurrency-mt-unsafe): see make_llvmpipe_backend().
    setenv("LIBGL_ALWAYS_SOFTWARE", "1", 1);
    setenv("GALLIUM_DRIVER", "llvmpipe", 1);
    setenv("LP_NUM_THREADS", std::to_string(threads).c_str(), 1);
    // NOLINTEND(concurrency-mt-unsafe)
    EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr);
    if (eglInitialize(display, nullptr, nullptr) == EGL_FALSE || eglBindAPI(EGL_OPENGL_API) == EGL_FALSE) {
        throw std::runtime_error(
            "llvmpipe is not available: EGL has no surfaceless display (Debian: libegl-mesa0 and libgl1-mesa-dri)");
    }
    return display;
}

/// Each player has its own, so that none disturbs another's state and destroying it frees every object.
class Context {
public:
    explicit Context(EGLDisplay display) : display_(display) {
        constexpr std::array<EGLint, 5> version{EGL_CONTEXT_MAJOR_VERSION, 4, EGL_CONTEXT_MINOR_VERSION, 5, EGL_NONE};
        context_ = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, version.data());
        if (context_ == EGL_NO_CONTEXT) throw std::runtime_error("llvmpipe is not available: EGL has no OpenGL 4.5");
        make_current();
    }
    Context(const Context&) = delete;
    Context& operator=(const Context&) = delete;
    ~Context() {
        eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
        eglDestroyContext(display_, context_);
    }

    void make_current() const {
        if (eglGetCurrentContext() != context_) eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, context_);
    }

private:
    EGLDisplay display_;
    EGLContext context_ = EGL_NO_CONTEXT;
};

void check_errors(std::string_view activity) {
    if (const GLenum error = glGetError(); error != GL_NO_ERROR) {
        throw std::runtime_error(fmt::format("llvmpipe reports OpenGL error {:#06x} while {}", error, activity));
    }
}

std::string gl_string(GLenum name) { return reinterpret_cast<const char*>(glGetString(name)); }

class LlvmpipePlayer final : public Player {
public:
    LlvmpipePlayer(EGLDisplay display, const Frame& frame)
        : context_(display), objects_(frame), scripts_(gl::write_scripts(frame, objects_)) {
        check_errors("loading the frame");
    }

    void render() override {
        context_.make_current();
        for (const auto& call : has_drawn_ ? scripts_.again : scripts_.first) call();
        has_drawn_ = true;
        glFinish();
        check_errors("drawing");
    }

    Image read(const Slice& slice, Aspect aspect) override {
        context_.make_current();
        Image image = objects_.read(slice, aspect);
        check_errors("reading a texture");
        return image;
    }

    Bytes read(BufferId buffer) override {
        context_.make_current();
        return objects_.read(buffer);
    }

private:
    Context context_;
    gl::Objects objects_;
    gl::Scripts scripts_;
    bool has_drawn_ = false;
};

class LlvmpipeBackend final : public Backend {
public:
    explicit LlvmpipeBackend(unsigned threads) : display_(open_display(threads)) {
        const Context context(display_);
        const std::string renderer = gl_string(GL_RENDERER);
        if (!renderer.starts_with("llvmpipe")) {
            throw std::runtime_error("EGL chose " + renderer +
                                     ", not llvmpipe: set __EGL_VENDOR_LIBRARY_FILENAMES to Mesa's 50_mesa.json");
        }
        description_ = renderer + ", OpenGL " + gl_string(GL_VERSION);
    }

    [[nodiscard]] std::string name() const override { return "llvmpipe"; }
    [[nodiscard]] std::string description() const override { return description_; }
    [[nodiscard]] std::unique_ptr<Player> load(const Frame& frame) const override {
        return std::make_unique<LlvmpipePlayer>(display_, frame);
    }

private:
    EGLDisplay display_;
    std::string description_;
};

}  // namespace

std::unique_ptr<Backend> make_llvmpipe_backend(unsigned threads) { return std::make_unique<LlvmpipeBackend>(threads); }

}  // namespace tessera::bench
