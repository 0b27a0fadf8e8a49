// Preloaded into the command, to make it fail as an import library or a file system might. Files' names choose how.
#undef _FORTIFY_SOURCE
#include <dlfcn.h>
#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdarg>
#include <cstdio>
#include <cstdlib>
#include <string_view>

namespace {

template <class Function>
Function* original(const char* name) {
    return reinterpret_cast<Function*>(dlsym(RTLD_NEXT, name));
}

void before_reading(std::string_view path) {
    static bool damaged = false;
    if (path.ends_with("crash.obj") || (damaged && path.ends_with(".obj"))) raise(SIGSEGV);
    if (path.ends_with("exit.obj")) _exit(0);
    while (path.ends_with("hang.obj")) pause();
    damaged = damaged || path.ends_with("damage.obj");
}

}  // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): the C library's names are reserved.
extern "C" std::FILE* fopen(const char* path, const char* mode) {
    before_reading(path);
    return original<std::FILE*(const char*, const char*)>("fopen")(path, mode);
}

extern "C" int open(const char* path, int flags, ...) {
    const bool unnamed = (flags & O_TMPFILE) == O_TMPFILE;
    va_list rest;
    va_start(rest, flags);
    const mode_t mode = unnamed || (flags & O_CREAT) != 0 ? va_arg(rest, mode_t) : 0;
    va_end(rest);
    before_reading(path);
    if (unnamed && std::getenv("FAULT_LIKE_NFS") != nullptr) {
        errno = EOPNOTSUPP;
        return -1;
    }
    return original<int(const char*, int, ...)>("open")(path, flags, mode);
}

/// FAULT_KILL_AT=N is a kill half-way through the Nth picture.
extern "C" ssize_t write(int file, const void* bytes, size_t size) {
    static int pictures = 0;
    const char* const fatal = std::getenv("FAULT_KILL_AT");
    const bool is_picture = std::string_view(static_cast<const char*>(bytes), size).starts_with("\x89PNG");
    const bool dies = fatal != nullptr && is_picture && ++pictures == std::atoi(fatal);
    const ssize_t count = original<ssize_t(int, const void*, size_t)>("write")(file, bytes, dies ? size / 2 : size);
    if (dies) raise(SIGKILL);
    return count;
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
