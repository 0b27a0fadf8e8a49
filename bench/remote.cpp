#include "bench/remote.hpp"

#include <algorithm>
#include <chrono>

#include "bench/frames/backend.hpp"
#include "bench/frames/vulkan/spirv.hpp"
#include "bench/subjects.hpp"

namespace tessera::bench {

namespace {

// The parent sends a peer's name, a workload's name and the thread count, and then requests.
constexpr std::string_view turn_request = "turn";
constexpr std::string_view picture_request = "picture";
// A reply is one of these, and then its content.
constexpr std::string_view done = "done";
constexpr std::string_view unsupported = "unsupported";
constexpr std::string_view failed = "failed";

void answer(std::string_view outcome, std::string_view content) {
    Channel::to_parent().send(outcome);
    Channel::to_parent().send(content);
}

std::string_view as_text(const void* bytes, size_t size) { return {static_cast<const char*>(bytes), size}; }

std::vector<std::string> child_arguments(std::vector<std::string> arguments) {
    arguments.emplace(arguments.begin() + 1, serve_flag);
    return arguments;
}

std::unique_ptr<Backend> open_backend(const Options& options, const std::string& name, unsigned threads) {
    if (name == own_name) return own_backend(Device({.threads = threads}), options);
    if (name == driver_name) return make_vulkan_backend(options.driver->manifest, threads);
    const std::vector<Peer>& peers = options.peers;
    const Peer& peer = peers.at(std::ranges::find(peers, name, &Peer::name) - peers.begin());
    return peer.api == Peer::Api::OpenGl ? make_llvmpipe_backend(threads) : make_vulkan_backend(peer.manifest, threads);
}

void serve_startup(const Options& options, const std::string& name, const std::string& workload, unsigned threads) {
    std::vector<std::string> warnings;
    const Frame frame = build_frame(workload, options, warnings);
    // Programs ship their SPIR-V ready-made.
    for (const Pipeline& pipeline : frame.pipelines) vulkan::compile_to_spirv(pipeline);
    const auto start = std::chrono::steady_clock::now();
    const auto backend = open_backend(options, name, threads);
    const Subject subject = load(*backend, frame);
    const std::chrono::duration<double, std::milli> span = std::chrono::steady_clock::now() - start;
    const double milliseconds = span.count();
    answer(done, as_text(&milliseconds, sizeof(milliseconds)));
}

void serve(const Options& options) {
    const Channel parent = Channel::to_parent();
    const std::string name = parent.receive().value();
    const std::string workload = parent.receive().value();
    const auto threads = unsigned(std::stoul(parent.receive().value()));
    if (options.startup && !workload.empty()) return serve_startup(options, name, workload, threads);
    const auto backend = open_backend(options, name, threads);
    if (workload.empty()) return answer(done, backend->description());

    std::vector<std::string> warnings;  // The parent has the same ones.
    const Subject subject = load(*backend, build_frame(workload, options, warnings));
    answer(done, "");
    while (const auto request = parent.receive()) {
        if (*request == turn_request) {
            const Timing timing = time_turn(subject.render, options.seconds);
            answer(done, as_text(&timing, sizeof(timing)));
        } else {
            const Image picture = subject.picture();
            answer(done, as_text(picture.bytes.data(), picture.bytes.size()));
        }
    }
}

}  // namespace

RemotePeer::RemotePeer(const Options& options, const Peer& peer, const std::string& workload)
    : process_(child_arguments(options.command_line), peer.environment) {
    for (const std::string& part : {peer.name, workload, std::to_string(options.threads)}) {
        process_.channel().send(part);
    }
}

std::string RemotePeer::await_start() { return reply(); }

double RemotePeer::await_startup_time() {
    double milliseconds = 0;
    reply().copy(reinterpret_cast<char*>(&milliseconds), sizeof(milliseconds));
    return milliseconds;
}

Timing RemotePeer::take_turn() {
    process_.channel().send(turn_request);
    Timing timing;
    reply().copy(reinterpret_cast<char*>(&timing), sizeof(timing));
    return timing;
}

Image RemotePeer::picture(const Image& shape) {
    process_.channel().send(picture_request);
    const std::string bytes = reply();
    return {shape.width, shape.height, shape.format, Bytes(bytes.begin(), bytes.end())};
}

std::string RemotePeer::reply() {
    const auto outcome = process_.channel().receive();
    auto content = process_.channel().receive();
    if (!content) throw std::runtime_error("its process ended with " + process_.finish());
    if (outcome == unsupported) throw Unsupported(*content);
    if (outcome == failed) throw std::runtime_error(*content);
    return std::move(*content);
}

void serve_parent(const Options& options) {
    try {
        serve(options);
    } catch (const Unsupported& error) {
        answer(unsupported, error.what());
    } catch (const std::exception& error) {
        answer(failed, error.what());
    }
}

}  // namespace tessera::bench
