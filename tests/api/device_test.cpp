// The choice of instruction set and threads, and running out of memory.
#include <sys/resource.h>
#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <optional>
#include <thread>

#include "tests/api/rig.hpp"

namespace tessera::test {

namespace {

/// Sets TESSERA_ISA while it lives.
class IsaVariable {
public:
    explicit IsaVariable(std::string_view value) {
        if (const char* old = std::getenv(name)) old_ = old;
        setenv(name, std::string(value).c_str(), 1);
    }
    ~IsaVariable() { old_ ? setenv(name, old_->c_str(), 1) : unsetenv(name); }
    IsaVariable(const IsaVariable&) = delete;
    IsaVariable& operator=(const IsaVariable&) = delete;

private:
    static constexpr const char* name = "TESSERA_ISA";
    std::optional<std::string> old_;
};

std::string device_error(const DeviceDescriptor& descriptor = {}) {
    try {
        const Device device(descriptor);
    } catch (const Error& error) {
        return error.what();
    }
    return "no error";
}

}  // namespace

TEST_CASE("TESSERA_ISA chooses the instruction set, unless the descriptor does") {
    for (const Isa isa : supported_isas()) {
        const IsaVariable variable(isa_name(isa));
        CHECK(Device().isa() == isa);
        CHECK(Device({.isa = Isa::Portable}).isa() == Isa::Portable);
    }
    const IsaVariable empty("");
    CHECK(Device().isa() == supported_isas().back());
}

TEST_CASE("an instruction set that is unknown or missing is an error") {
    const IsaVariable unknown("sse9");
    expect(device_error(), {"TESSERA_ISA is \"sse9\"", "portable"});

    const Isa missing = std::ranges::count(supported_isas(), Isa::Neon) > 0 ? Isa::Avx2 : Isa::Neon;
    expect(device_error({.isa = missing}), {"isa is", isa_name(missing), "lacks", "portable"});
    const IsaVariable lacking(isa_name(missing));
    expect(device_error(), {"TESSERA_ISA is", isa_name(missing), "lacks", "portable"});
}

TEST_CASE("a device has the threads that it was asked for, within reason") {
    CHECK(Device({.threads = 7}).threads() == 7);
    CHECK(Device().threads() >= 1);
    expect(device_error({.threads = 100000}), {"100000", "1024"});
}

TEST_CASE_FIXTURE(Rig, "an idle device's threads go to sleep") {
    draw({{{texture("large", Format::Rgba8Unorm, {300, 200})}}}, pipeline()).wait();
    const auto others_asleep = [] {
        int running = 0;
        for (const auto& task : std::filesystem::directory_iterator("/proc/self/task")) {
            std::string line;
            std::getline(std::ifstream(task.path() / "stat"), line);
            running += line.find(") R ") == std::string::npos ? 0 : 1;
        }
        return running <= 1;
    };
    // The limit is only there to end a test that fails.
    for (int tries = 0; tries < 3000 && !others_asleep(); ++tries) {
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }
    CHECK(others_asleep());
}

TEST_CASE_FIXTURE(Rig, "running out of memory is an error that names the resource" * doctest::skip(sanitized)) {
    rlimit old{};
    REQUIRE(getrlimit(RLIMIT_AS, &old) == 0);
    const rlimit tight{std::min(old.rlim_cur, rlim_t{8} << 30), old.rlim_max};
    REQUIRE(setrlimit(RLIMIT_AS, &tight) == 0);
    CHECK_THROWS_WITH_AS((void)texture("huge", Format::Rgba32Float, {16384, 16384, 4}),
                         "texture \"huge\": out of memory: the system refused 17179869184 bytes", Error);
    REQUIRE(setrlimit(RLIMIT_AS, &old) == 0);
}

}  // namespace tessera::test
