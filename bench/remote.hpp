// A peer in a process of its own. There it has its own LLVM, C++ library and heap, and its crash ends only itself.
// The process gets this one's command line, and builds the same frame from it.
#pragma once

#include <tessera/image.hpp>

#include "bench/options.hpp"
#include "bench/process.hpp"
#include "bench/timing.hpp"

namespace tessera::bench {

/// Its functions throw what the peer threw, as Unsupported or std::runtime_error. None may be called after that.
class RemotePeer {
public:
    /// Returns at once, while the process loads the peer and, unless `workload` is empty, draws its first frame.
    RemotePeer(const Options& options, const Peer& peer, const std::string& workload);

    /// Waits for that, and gives the peer's description of itself. It comes before the other calls.
    std::string await_start();
    /// In place of that with Options::startup, when the peer may be Tessera itself: the milliseconds from opening the
    /// renderer to the end of its first frame.
    double await_startup_time();
    Timing take_turn();
    /// `shape` is Tessera's picture.
    Image picture(const Image& shape);

private:
    std::string reply();

    ChildProcess process_;
};

/// Is the other process.
void serve_parent(const Options& options);

}  // namespace tessera::bench
