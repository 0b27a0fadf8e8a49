// Occlusion queries and timestamps.
#include "tests/vulkan/rig/gpu.hpp"

namespace tessera::test {
namespace {

constexpr VkQueryResultFlags wide = VK_QUERY_RESULT_64_BIT, waiting = VK_QUERY_RESULT_WAIT_BIT,
                             with_availability = VK_QUERY_RESULT_WITH_AVAILABILITY_BIT;
constexpr uint32_t cell_area = cell * cell;

struct Queries : Gpu {
    Queries() { vkCmdResetQueryPool(cmd, queries, 0, 4); }

    void count(uint32_t query, const std::function<void()>& commands) const {
        vkCmdBeginQuery(cmd, queries, query, VK_QUERY_CONTROL_PRECISE_BIT);
        commands();
        vkCmdEndQuery(cmd, queries, query);
    }
    Words counts(uint32_t how_many) {
        finish();
        Words found(how_many);
        must(vkGetQueryPoolResults(device, queries, 0, how_many, 4 * found.size(), found.data(), 4, waiting));
        return found;
    }
    /// Gives query 1 a cell's worth of samples, and query 2 none.
    void count_two() {
        render(tested, [&] {
            count(1, [&] { draw(plain, {red, {0, 0, 1, 1}}); });
            count(2, [] {});
        });
    }

    VkQueryPool queries = create<VkQueryPool>({.queryType = VK_QUERY_TYPE_OCCLUSION, .queryCount = 4});
    Pass tested = pass({.attachments = {{image()}, {image({d32})}}});
    Pipeline plain = pipeline(tested);
};

TEST_CASE_FIXTURE(Queries, "a query counts the samples that pass, even those that are drawn over, but no clears") {
    const Pipeline discarding = pipeline(tested, {.fragment = paint("red; if (gl_FragCoord.y > 17) discard")});
    const VkClearAttachment clear{VK_IMAGE_ASPECT_COLOR_BIT, 0, clear_to(red)};
    const VkClearRect rectangle{cells(0, 0, 4, 4), 0, 1};
    render(tested, [&] {
        draw(plain, {red, {0, 0, 2, 4}, 0.3F});
        count(0, [&] { draw(plain, {red, {1, 0, 3, 1}}); });
        draw(plain, {red, {0, 3, 4, 1}});
        count(1, [&] {
            draw(plain, {red, {0, 0, 4, 4}, 0.2F});
            draw(plain, {red, {0, 0, 4, 4}, 0.1F});
        });
        count(2, [&] { draw(discarding, {red, {0, 0, 3, 4}, 0}); });
        count(3, [&] { vkCmdClearAttachments(cmd, 1, &clear, 1, &rectangle); });
    });
    const Words found = counts(4);
    CHECK(Words(found.begin(), found.end() - 1) == Words{2 * cell_area, 32 * cell_area, 3 * cell_area});
    // Vulkan lets a clear count.
    if (on_tessera()) CHECK(found[3] == 0);
}

TEST_CASE_FIXTURE(Queries, "a query spans passes, and counts samples and draws that write nothing") {
    const Pass samples = pass(image({.samples = four_samples})), empty = pass(PassDesc{});
    const Pipeline masked = pipeline(samples, {.change = [](State& state) { state.targets[0].colorWriteMask = 0; }}),
                   bare = pipeline(empty);
    count(0, [&] {
        render(samples, [&] { draw(masked, {red, {0, 0, 1, 1}}); });
        render(empty, [&] { draw(bare, {red, {0, 0, 1, 1}}); });
    });
    CHECK(counts(1) == Words{5 * cell_area});
}

TEST_CASE_FIXTURE(Queries, "a query in a secondary command buffer counts anew each time that it runs") {
    const VkCommandBufferInheritanceInfo inherited{VK_STRUCTURE_TYPE_COMMAND_BUFFER_INHERITANCE_INFO, nullptr,
                                                   tested.handle};
    VkCommandBuffer inner = record([&] { count(0, [&] { draw(plain, {red, {0, 0, 2, 1}}); }); },
                                   VK_COMMAND_BUFFER_USAGE_RENDER_PASS_CONTINUE_BIT, &inherited);
    finish();
    VkCommandBuffer outer = record([&] {
        vkCmdResetQueryPool(cmd, queries, 0, 1);
        render(
            tested, [&] { vkCmdExecuteCommands(cmd, 1, &inner); }, {}, VK_SUBPASS_CONTENTS_SECONDARY_COMMAND_BUFFERS);
    });
    for (int round = 0; round < 2; ++round) {
        submit({outer});
        CHECK(counts(1) == Words{2 * cell_area});
    }
}

TEST_CASE_FIXTURE(Queries, "under multiview a query takes an index for each view, whose sum is the count") {
    const Pass views = pass({.attachments = {{image({.layers = 4})}}, .subpasses = {{.colors = {0}, .views = 0b1101}}});
    render(views, [&] { count(0, [&] { draw(pipeline(views), {red, {0, 0, 1, 1}}); }); });
    finish();
    Words found(4 * 2, 99);
    CHECK(vkGetQueryPoolResults(device, queries, 0, 4, 4 * found.size(), found.data(), 8, with_availability) ==
          VK_NOT_READY);
    CHECK(found[0] + found[2] + found[4] == 3 * cell_area);
    CHECK(Words{found[1], found[3], found[5], found[7]} == Words{1, 1, 1, 0});
}

TEST_CASE_FIXTURE(Queries, "results are laid out as their flags say, for the host and in buffers") {
    struct Case {
        VkQueryResultFlags flags;
        uint32_t first, count, stride;
        Words expected;
    };
    count_two();
    for (const Case& each :
         std::vector<Case>{{waiting, 1, 2, 12, {cell_area, 9, 9, 0}},
                           {waiting | wide, 1, 2, 16, {cell_area, 0, 9, 9, 0, 0}},
                           {0, 0, 3, 4, {9, cell_area, 0}},
                           {with_availability, 0, 2, 12, {9, 0, 9, cell_area, 1}},
                           {with_availability | wide, 2, 2, 16, {0, 0, 1, 0, 9, 9, 0, 0}},
                           {with_availability | VK_QUERY_RESULT_PARTIAL_BIT, 0, 2, 8, {0, 0, cell_area, 1}}}) {
        CAPTURE(each.flags);
        Words found(each.expected.size(), 9), padded = found;
        padded.insert(padded.begin(), {9, 9});
        padded.resize(padded.size() + 4, 9);  // The validation layer wants room for whole strides.
        const Buffer copied = buffer(padded);
        vkCmdCopyQueryPoolResults(cmd, queries, each.first, each.count, copied.handle, 8, each.stride, each.flags);
        padded = read(copied);
        CHECK(Words(padded.begin() + 2, padded.end() - 4) == each.expected);
        CHECK(Words(padded.end() - 4, padded.end()) == Words(4, 9));
        CHECK(vkGetQueryPoolResults(device, queries, each.first, each.count, 4 * found.size(), found.data(),
                                    each.stride, each.flags) == (each.flags & waiting ? VK_SUCCESS : VK_NOT_READY));
        CHECK(found == each.expected);
    }
}

TEST_CASE_FIXTURE(Queries, "the host or a command resets just the queries that it names") {
    count_two();
    finish();
    const auto status = [&](uint32_t query) {
        uint32_t result = 0;
        return vkGetQueryPoolResults(device, queries, query, 1, 4, &result, 4, 0);
    };
    EXTENSION(vkResetQueryPoolEXT)(device, queries, 1, 1);
    CHECK(status(1) == VK_NOT_READY);
    vkCmdResetQueryPool(cmd, queries, 2, 2);
    CHECK(status(2) == VK_SUCCESS);
    finish();
    CHECK(status(2) == VK_NOT_READY);
}

TEST_CASE_FIXTURE(Queries, "waiting for a result needs no fence") {
    finish();
    submit({record([&] { count_two(); })});
    uint32_t result = 0;
    must(vkGetQueryPoolResults(device, queries, 1, 1, 4, &result, 4, waiting));
    CHECK(result == cell_area);
}

GPU_TEST("timestamps never go back, within a pass or outside it") {
    VkQueryPool stamps = create<VkQueryPool>({.queryType = VK_QUERY_TYPE_TIMESTAMP, .queryCount = 5});
    const Pass views = pass({.attachments = {{image({.layers = 2})}}, .subpasses = {{.colors = {0}, .views = 0b11}}});
    vkCmdResetQueryPool(cmd, stamps, 0, 5);
    vkCmdWriteTimestamp(cmd, VK_PIPELINE_STAGE_TOP_OF_PIPE_BIT, stamps, 0);
    render(views, [&] {
        draw(pipeline(views));
        vkCmdWriteTimestamp(cmd, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, stamps, 1);
    });
    vkCmdWriteTimestamp(cmd, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, stamps, 3);
    finish();
    vkCmdWriteTimestamp(cmd, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, stamps, 4);
    finish();
    std::vector<uint64_t> times(5);
    must(vkGetQueryPoolResults(device, stamps, 0, 5, 40, times.data(), 8, wide));
    // The second view's may be a time or zero.
    times.erase(times.begin() + 2);
    CHECK(std::ranges::is_sorted(times));
    CHECK(times.front() < times.back());
}

}  // namespace
}  // namespace tessera::test
