#include "bench/startup.hpp"

#include <algorithm>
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
        if (mkdtemp(path_.data()) == nullptr)
            throw std::system_error(errno, std::generic_category(), "cannot make a folder for shader caches");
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

Startup time_startup(const Peer& peer, const std::string& workload, const Options& options) {
    Startup startup{peer.name};
    for (unsigned round = 0; round < options.rounds; ++round) {
        const CacheFolder cache;
        for (std::optional<double>* best : {&startup.cold_ms, &startup.warm_ms}) {
            const double milliseconds = RemotePeer(options, cache.given_to(peer), workload).await_startup_time();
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
