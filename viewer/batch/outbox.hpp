// Encodes and sends a worker's frames while it draws the next, and keeps its other news in order with them.
#pragma once

#include <deque>
#include <future>

#include "batch/worker.hpp"

namespace tessera::viewer {

class Outbox {
public:
    /// With one thread, each call does all its work itself.
    Outbox(const SendNews& send, unsigned threads) : send_(send), most_pending_(threads / 2) {}

    /// `make` may run on another thread, and must not throw.
    void post(std::function<News()> make);
    /// Unlike a frame, this does not make the caller wait for the frame before.
    void post(News news);
    /// Waits until all is sent.
    void finish() { wait_down_to(0); }

private:
    void start(std::function<News()> make);
    void wait_down_to(size_t count);

    const SendNews& send_;
    size_t most_pending_;
    std::deque<std::shared_future<void>> pending_;
};

}  // namespace tessera::viewer
