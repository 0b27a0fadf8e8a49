#include "bench/startup.hpp"

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <cstdlib>
#include <system_error>

#include "bench/frames/backend.hpp"
#include "bench/remote.hpp"

namespace tessera::bench {

namespace {

/// An empty folder, for as long as this lives.
class CacheFolder {
public:
    CacheFolder() : path_(std::filesystem::temp_directory_path() / "tessera-bench-XXXXXX") {
        if (mkdtemp(path_.data()) == nullptr) {
            throw std::system_error(errno, std::generic_category(), "cannot make a folder for shader caches");
        }
    }
    CacheFolder(const CacheFolder&) = delete;
    CacheFolder& operator=(const CacheFolder&) = delete;
    ~CacheFolder() {
        std::error_code ignored;
        std::filesystem::remove_all(path_, ignored);
    }

    [[nodiscard]] Peer given_to(Peer peer) const {
        std::erase_if(peer.environment,
                      [](const std::string& entry) { return entry.starts_with("MESA_SHADER_CACHE"); });
        peer.environment.insert(
            peer.environment.end(),
            {"MESA_SHADER_CACHE_DISABLE=false", "MESA_SHADER_CACHE_DIR=" + path_, "TESSERA_SHADER_CACHE=" + path_});
        return peer;
    }

private:
    std::string path_;
};

/// Peers load their libraries as they open, but Tessera's came with the process, among many that only the benchmark
/// needs. So it is charged the whole life of a program that loads its own and does nothing.
double time_loading() {
    std::string probe = std::filesystem::read_symlink("/proc/self/exe").replace_filename("tessera-bench-probe");
    const std::array<char*, 2> arguments{probe.data(), nullptr};
    const auto start = std::chrono::steady_clock::now();
    pid_t id = 0;
    if (const int error = posix_spawn(&id, probe.c_str(), nullptr, nullptr, arguments.data(), environ); error != 0) {
        throw std::system_error(error, std::generic_category(), "cannot start " + probe);
    }
    waitpid(id, nullptr, 0);
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
}

Startup time_startup(const Peer& peer, const std::string& workload, const Options& options) {
    Startup startup{peer.name};
    for (unsigned round = 0; round < options.rounds; ++round) {
        const CacheFolder cache;
        for (std::optional<double>* best : {&startup.cold_ms, &startup.warm_ms}) {
            const double loading = peer.name == own_name && options.glsl ? time_loading() : 0;
            const double milliseconds =
                loading + RemotePeer(options, cache.given_to(peer), workload).await_startup_time();
            *best = std::min(best->value_or(milliseconds), milliseconds);
        }
    }
    return startup;
}

}  // namespace

StartupResult measure_startup(const std::string& workload, const Options& options) {
    StartupResult result{workload, {time_startup({.name = std::string(own_name)}, workload, options)}};
    for (const Peer& peer : options.peers) {
        try {
            if (peer.absence.empty()) result.renderers.push_back(time_startup(peer, workload, options));
        } catch (const Unsupported& error) {
            result.renderers.push_back({.renderer = peer.name, .remark = error.what()});
        } catch (const std::runtime_error& error) {
            result.renderers.push_back({.renderer = peer.name, .remark = std::string("failed: ") + error.what()});
        }
    }
    return result;
}

}  // namespace tessera::bench
