#include "batch/outbox.hpp"

namespace tessera::viewer {

void Outbox::post(std::function<News()> make) {
    if (most_pending_ == 0) return send_(make());
    start(std::move(make));
    wait_down_to(most_pending_);
}

void Outbox::post(News news) {
    const bool idle =
        pending_.empty() || pending_.back().wait_for(std::chrono::seconds(0)) == std::future_status::ready;
    if (idle) return send_(news);
    start([kept = std::move(news)] { return kept; });
    wait_down_to(most_pending_ + 1);
}

void Outbox::start(std::function<News()> make) {
    // It takes what it needs out of its arguments, or each job would keep all those before it in memory.
    const auto job = [&send = send_](std::function<News()>&& given_make, std::shared_future<void>&& given_turn) {
        const std::shared_future<void> turn = std::move(given_turn);
        const News news = std::function(std::move(given_make))();
        if (turn.valid()) turn.wait();
        send(news);
    };
    std::shared_future<void> turn = pending_.empty() ? std::shared_future<void>() : pending_.back();
    pending_.emplace_back(std::async(std::launch::async, job, std::move(make), std::move(turn)));
}

void Outbox::wait_down_to(size_t count) {
    for (; pending_.size() > count; pending_.pop_front()) pending_.front().get();
}

}  // namespace tessera::viewer
