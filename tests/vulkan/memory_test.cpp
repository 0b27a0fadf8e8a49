// Running out of memory.
#include <sys/resource.h>
#include <unistd.h>

#include <fstream>
#include <map>
#include <mutex>
#include <utility>

#include "tests/vulkan/rig/gpu.hpp"
#include "tests/vulkan/rig/process.hpp"

namespace tessera::test {
namespace {

/// Allocation callbacks, of which one call fails.
class Allocator {
public:
    explicit Allocator(int failing_call) : calls_left_(failing_call) {}
    ~Allocator() { CHECK(blocks_.empty()); }
    Allocator(const Allocator&) = delete;
    Allocator& operator=(const Allocator&) = delete;

    [[nodiscard]] bool has_failed() const { return calls_left_ < 0; }

    const VkAllocationCallbacks callbacks{
        this,
        [](void* self, size_t size, size_t alignment, VkSystemAllocationScope) {
            return of(self).allocate(size, alignment);
        },
        [](void* self, void* block, size_t size, size_t alignment, VkSystemAllocationScope) {
            return of(self).reallocate(block, size, alignment);
        },
        [](void* self, void* block) { of(self).free(block); }};

private:
    static Allocator& of(void* self) { return *static_cast<Allocator*>(self); }

    void* allocate(size_t size, size_t alignment) {
        const std::scoped_lock lock(mutex_);
        if (calls_left_-- == 0) return nullptr;
        void* const block = std::aligned_alloc(alignment, (size + alignment - 1) / alignment * alignment);
        std::memset(block, 0xa5, size);
        blocks_[block] = size;
        return block;
    }
    void* reallocate(void* block, size_t size, size_t alignment) {
        const std::scoped_lock lock(mutex_);
        void* const moved = allocate(size, alignment);
        if (moved == nullptr || block == nullptr) return moved;
        std::memcpy(moved, block, std::min(size, blocks_.at(block)));
        free(block);
        return moved;
    }
    void free(void* block) {
        const std::scoped_lock lock(mutex_);
        if (block != nullptr && blocks_.erase(block) == 0) FAIL_CHECK("a block is freed that was not allocated here");
        std::free(block);
    }

    std::recursive_mutex mutex_;
    int calls_left_;
    std::map<void*, size_t> blocks_;
};

/// Makes an object of every kind, and draws.
void use_everything(Gpu& gpu) {
    gpu.create<VkFence>();
    gpu.create<VkSemaphore>();
    gpu.create<VkEvent>();
    gpu.create<VkQueryPool>({.queryCount = 1});
    const Set set = gpu.set({sampled(gpu.texture("g"), gpu.sampler()),
                             gpu.texel_buffer(VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER, gpu.buffer(Words{0}), r32)});
    const VkDescriptorUpdateTemplateEntry entry{0, 0, 1, VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER};
    gpu.create<VkDescriptorUpdateTemplate>(
        {.descriptorUpdateEntryCount = 1, .pDescriptorUpdateEntries = &entry, .descriptorSetLayout = set.layout});
    gpu.dispatch(gpu.compute_pipeline("void main() {}", {}));
    CHECK(
        gpu.picture_of({.fragment = paint("texture(source, vec2(0))", "layout(binding = 0) uniform sampler2D source;"),
                        .sets = {set},
                        .cache = gpu.create<VkPipelineCache>()}) == all('g'));
}

/// Tessera's promise, since Vulkan lets a driver leave callbacks unused.
TEST_CASE("whichever allocation fails, the error says so and nothing leaks" * doctest::skip(!on_tessera())) {
    for (int failing = 0;; ++failing) {
        CAPTURE(failing);
        Allocator allocator(failing);
        try {
            Gpu gpu({.validate = false, .callbacks = &allocator.callbacks});
            use_everything(gpu);
        } catch (const VulkanError& error) {
            CHECK(error.result == VK_ERROR_OUT_OF_HOST_MEMORY);
            REQUIRE(allocator.has_failed());
        }
        if (allocator.has_failed()) continue;
        CHECK(failing > 30);
        break;
    }
}

TESSERA_TEST("when one of several objects cannot be made, its handle is null") {
    const VkComputePipelineCreateInfo info{VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO, nullptr, 0,
                                           stage(VK_SHADER_STAGE_COMPUTE_BIT, "void main() {}"), layout({})};
    Allocator for_pipelines(1), for_buffers(2);
    std::array<VkPipeline, 3> pipelines{};
    std::memset(static_cast<void*>(pipelines.data()), 0xff, sizeof pipelines);
    CHECK(vkCreateComputePipelines(device, nullptr, 3, std::array{info, info, info}.data(), &for_pipelines.callbacks,
                                   pipelines.data()) == VK_ERROR_OUT_OF_HOST_MEMORY);
    CHECK(pipelines[1] == nullptr);
    for (VkPipeline made : pipelines) vkDestroyPipeline(device, made, &for_pipelines.callbacks);

    const VkCommandPoolCreateInfo pool_info{VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO};
    VkCommandBufferAllocateInfo three{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, .commandBufferCount = 3};
    must(vkCreateCommandPool(device, &pool_info, &for_buffers.callbacks, &three.commandPool));
    std::array buffers{cmd, cmd, cmd};
    CHECK(vkAllocateCommandBuffers(device, &three, buffers.data()) == VK_ERROR_OUT_OF_HOST_MEMORY);
    CHECK(std::ranges::count(buffers, nullptr) == 3);
    vkDestroyCommandPool(device, three.commandPool, &for_buffers.callbacks);
}

TEST_CASE("memory, buffers and images beyond all bounds are refused as too large" * doctest::skip(!on_tessera())) {
    Gpu gpu({.validate = false});
    const auto result_of = [](const std::function<void()>& creation) {
        try {
            creation();
        } catch (const VulkanError& error) {
            return error.result;
        }
        return VK_SUCCESS;
    };
    for (const VkDeviceSize size : {VkDeviceSize{1} << 50, VkDeviceSize{VK_WHOLE_SIZE - 9}}) {
        CHECK(result_of([&] { gpu.memory(size); }) == VK_ERROR_OUT_OF_DEVICE_MEMORY);
        CHECK(result_of([&] { gpu.unbound_buffer(size); }) == VK_ERROR_OUT_OF_DEVICE_MEMORY);
    }
    const uint32_t most = gpu.limits.maxImageDimension2D;
    CHECK(result_of([&] { gpu.unbound_image({rgba32f, {most, most, 1}, 1, gpu.limits.maxImageArrayLayers}); }) ==
          VK_ERROR_OUT_OF_DEVICE_MEMORY);
    CHECK(gpu.picture_of({}) == all('w'));
}

/// While it lives, the address space may grow by only so much, and the heap has no room to spare.
class Shortage {
public:
    explicit Shortage(size_t room) {
        getrlimit(RLIMIT_AS, &before_);
        size_t pages = 0;
        std::ifstream("/proc/self/statm") >> pages;
        rlimit cap{pages * sysconf(_SC_PAGE_SIZE), before_.rlim_max};
        setrlimit(RLIMIT_AS, &cap);
        for (const size_t size : {1U << 20, 1U << 14, 1U << 8}) {
            while (void* const block = std::malloc(size)) ballast_ = new (block) Block{ballast_};
        }
        cap.rlim_cur += room;
        setrlimit(RLIMIT_AS, &cap);
    }
    ~Shortage() {
        setrlimit(RLIMIT_AS, &before_);
        while (ballast_ != nullptr) std::free(std::exchange(ballast_, ballast_->next));
    }
    Shortage(const Shortage&) = delete;
    Shortage& operator=(const Shortage&) = delete;

private:
    struct Block {
        Block* next;
    };

    rlimit before_{};
    Block* ballast_ = nullptr;
};

/// AddressSanitizer needs more address space than any cap allows.
#define SHORTAGE_TEST(name) TEST_CASE(name* doctest::skip(!on_tessera() || is_sanitized()))

SHORTAGE_TEST("a command buffer that runs out of memory says so at its end and can be used again") {
    if (!in_own_process()) return;
    Gpu gpu({.validate = false});
    const Image color = gpu.image();
    const Pass only = gpu.pass(color);
    const Pipeline plain = gpu.pipeline(only);
    gpu.finish();
    const VkClearValue zeros{};
    const VkRenderPassBeginInfo pass_info{
        VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO, nullptr, only.handle, only.framebuffer, cells(0, 0, 4, 4), 1, &zeros};
    const VkCommandBufferBeginInfo again{VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
    for (const size_t room : {0U, 1U << 18, 1U << 22}) {
        VkResult result = VK_SUCCESS;
        const std::string printed = errors_printed_by([&] {
            const Shortage shortage(room);
            for (int i = 0; i < 1000; ++i) {
                vkCmdBeginRenderPass(gpu.cmd, &pass_info, VK_SUBPASS_CONTENTS_INLINE);
                for (int j = 0; j < 100; ++j) gpu.draw(plain, {.depth = float(j) / 100});
                vkCmdEndRenderPass(gpu.cmd);
            }
            result = vkEndCommandBuffer(gpu.cmd);
        });
        CHECK(result == VK_ERROR_OUT_OF_HOST_MEMORY);
        CHECK(printed.substr(0, 200) == "");
        must(vkResetCommandPool(gpu.device, gpu.pool, VK_COMMAND_POOL_RESET_RELEASE_RESOURCES_BIT));
        must(vkBeginCommandBuffer(gpu.cmd, &again));
    }
    gpu.render(only, [&] { gpu.draw(plain, {green}); });
    CHECK(gpu.picture(color) == all('g'));
}

SHORTAGE_TEST("a pipeline is made or runs out of memory however little room there is") {
    if (!in_own_process()) return;
    Gpu gpu({.validate = false});
    const Buffer number = gpu.buffer(Words{0});
    const std::vector sets{gpu.set({storage(number)})};
    uint32_t term = 0;
    const VkSpecializationMapEntry entry{0, 0, 4};
    const VkSpecializationInfo constants{1, &entry, 4, &term};
    const VkComputePipelineCreateInfo info{VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO, nullptr, 0,
                                           gpu.stage(VK_SHADER_STAGE_COMPUTE_BIT,
                                                     "layout(constant_id = 0) const uint term = 0; layout(binding = 0) "
                                                     "buffer N { uint n; }; void main() { n = term; }",
                                                     &constants),
                                           gpu.layout(sets)};
    // The first round also has to load the code generator.
    for (term = 1; term <= 2; ++term) {
        VkPipeline handle = nullptr;
        for (size_t room = 0; handle == nullptr; room += 16384 + room / 4) {
            CAPTURE(room);
            const VkResult result =
                (Shortage(room), vkCreateComputePipelines(gpu.device, nullptr, 1, &info, nullptr, &handle));
            REQUIRE(result == (handle != nullptr ? VK_SUCCESS : VK_ERROR_OUT_OF_HOST_MEMORY));
        }
        gpu.dispatch({gpu.own(handle, vkDestroyPipeline), info.layout, VK_PIPELINE_BIND_POINT_COMPUTE, sets});
        CHECK(gpu.read(number) == Words{term});
    }
}

SHORTAGE_TEST("work that runs out of memory loses the device and ends every wait") {
    if (!in_own_process()) return;
    Gpu gpu({.validate = false});
    const Pass only = gpu.pass(gpu.image());
    const Pipeline plain = gpu.pipeline(only);
    VkQueryPool queries = gpu.create<VkQueryPool>({.queryCount = 1});
    VkFence fence = gpu.create<VkFence>();
    VkEvent gate = gpu.create<VkEvent>();
    gpu.finish();
    gpu.submit({gpu.record([&] {
                   vkCmdWaitEvents(gpu.cmd, 1, &gate, VK_PIPELINE_STAGE_HOST_BIT, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0,
                                   nullptr, 0, nullptr, 0, nullptr);
                   vkCmdResetQueryPool(gpu.cmd, queries, 0, 1);
                   vkCmdBeginQuery(gpu.cmd, queries, 0, 0);
                   gpu.render(only, [&] { gpu.draw(plain, {red, {0, 0, 1, 1}}, 3, 300'000); });
                   vkCmdEndQuery(gpu.cmd, queries, 0);
               })},
               fence);
    std::array<VkResult, 3> results{};
    const std::string printed = errors_printed_by([&] {
        const Shortage shortage(0);
        uint32_t samples = 0;
        vkSetEvent(gpu.device, gate);
        results = {vkGetQueryPoolResults(gpu.device, queries, 0, 1, 4, &samples, 4, VK_QUERY_RESULT_WAIT_BIT),
                   vkWaitForFences(gpu.device, 1, &fence, VK_TRUE, UINT64_MAX), vkDeviceWaitIdle(gpu.device)};
    });
    CHECK(std::ranges::count(results, VK_ERROR_DEVICE_LOST) == 3);
    CHECK(printed.find("the device is lost") != std::string::npos);
}

#undef SHORTAGE_TEST

}  // namespace
}  // namespace tessera::test
