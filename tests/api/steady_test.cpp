// A frame like the one before it takes no memory for each draw, and no fresh pages for its uploads.
#include <sys/resource.h>

#include <atomic>
#include <cstdlib>
#include <new>

#include "tests/api/rig.hpp"

namespace {

std::atomic<int64_t> allocations{0};

}  // namespace

// The sanitizers bring their own.
#ifndef TESSERA_TEST_SANITIZED
void* operator new(size_t size) {
    ++allocations;
    if (void* block = std::malloc(std::max<size_t>(size, 1))) return block;
    throw std::bad_alloc();
}
void* operator new(size_t size, std::align_val_t alignment) {
    ++allocations;
    if (void* block = std::aligned_alloc(size_t(alignment), (size / size_t(alignment) + 1) * size_t(alignment))) {
        return block;
    }
    throw std::bad_alloc();
}
void operator delete(void* block) noexcept { std::free(block); }
void operator delete(void* block, size_t /*size*/) noexcept { std::free(block); }
void operator delete(void* block, std::align_val_t /*alignment*/) noexcept { std::free(block); }
void operator delete(void* block, size_t /*size*/, std::align_val_t /*alignment*/) noexcept { std::free(block); }
#endif

namespace tessera::test {

namespace {

int64_t page_faults() {
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    return usage.ru_minflt;
}

/// The least that `count` rises by in a frame, since a worker takes its memory in whichever frame it first joins.
int64_t steady_rise(const std::function<int64_t()>& count, const std::function<void()>& frame) {
    int64_t least = INT64_MAX;
    for (int round = 0; round < 8; ++round) {
        const int64_t before = count();
        frame();
        least = std::min(least, count() - before);
    }
    return least;
}

}  // namespace

TEST_CASE_FIXTURE(Rig, "a steady frame makes no heap allocation for each draw" * doctest::skip(sanitized)) {
    const std::array pipelines{pipeline(uniform_color(), pass_position()), pipeline(pushed_color(), pass_position())};
    const Buffer colors = buffer("colors", 1024, BufferUsage::Uniform);
    const BindGroup bound = group(colors.slice(0, sizeof(Color)), true);
    RenderPassDescriptor descriptor{{{texture("picture", Format::Rgba8Unorm, {200, 100})}}};
    descriptor.occlusion_queries = device.create_query_set(10000);

    const auto allocations_with = [&](uint32_t draws) {
        return steady_rise(
            [] { return allocations.load(); },
            [&] {
                encode([&](CommandEncoder& encoder) {
                    encoder.render_pass(descriptor, [&](RenderPass& pass) {
                        for (uint32_t i = 0; i < draws; ++i) {
                            pass.set_pipeline(pipelines[i % 2]);
                            pass.set_vertex_buffer(0, encoder.upload(covering));
                            pass.set_bind_group(0, bound, {i % 64 * 16});
                            pass.set_push_constants(red);
                            pass.set_scissor_rect({int32_t(i % 200), int32_t(i / 200), 1, 1});
                            pass.set_draw_label("a label that is too long for a string to hold in place");
                            pass.occlusion_query(i, [&] { pass.draw(3); });
                        }
                    });
                }).wait();
            });
    };
    const int64_t few = allocations_with(100), many = allocations_with(10000);
    CHECK(few > 0);
    CHECK(few < 60);
    // A few lists double in length, and each 64 KB of uploads is a buffer.
    CHECK(many - few < 100);
}

TEST_CASE_FIXTURE(Rig, "large uploads and waiting writes use the same pages again" * doctest::skip(sanitized)) {
    // Under 2 MB, so that no huge page hides the faults.
    Bytes data(1'700'000, 7);
    const Buffer kept = buffer("kept", 2'000'000);
    const int64_t faults = steady_rise(page_faults, [&] {
        data.pop_back();
        close_gate();
        queue.write_buffer(kept, 0, data);
        encode([&](CommandEncoder& encoder) { encoder.copy_buffer_to_buffer(encoder.upload(data), kept); });
        open_gate();
        queue.wait_idle();
    });
    CHECK(faults < 40);
    CHECK((device.read(kept.slice(0, data.size())) == data));
}

TEST_CASE_FIXTURE(Rig, "an upload shows nothing of the one that had its memory before") {
    for (const size_t size : {20'000, 100'000}) {
        encode([&](CommandEncoder& encoder) { (void)encoder.upload(Bytes(size, 1)); }).wait();
        CommandEncoder encoder = device.create_command_encoder();
        const Bytes shorter(size - 10, 0);
        const Bytes whole = device.read(encoder.upload(shorter).buffer);
        CHECK(whole.size() >= shorter.size());
        CHECK((whole == Bytes(whole.size(), 0)));
    }
}

}  // namespace tessera::test
