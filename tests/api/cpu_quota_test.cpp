// Reading a container's CPU quota, from files laid out as the kernel's are.
#include "pipeline/executor/cpu_quota.hpp"

#include <doctest/doctest.h>
#include <unistd.h>

#include <fstream>
#include <string>

namespace tessera::test {

namespace {

struct MockSystem {
    MockSystem() = default;
    MockSystem(const MockSystem&) = delete;
    MockSystem& operator=(const MockSystem&) = delete;
    ~MockSystem() { remove_all(root); }

    void write(const std::string& name, const std::string& text) const {
        create_directories((root / name).parent_path());
        std::ofstream(root / name) << text << '\n';
    }
    /// 0 for none.
    [[nodiscard]] unsigned quota() const { return executor::cpu_quota(root).value_or(0); }

    std::filesystem::path root = std::filesystem::temp_directory_path() / ("tessera-quota-" + std::to_string(getpid()));
};

}  // namespace

TEST_CASE_FIXTURE(MockSystem, "CPU quota: cgroup v2 gives the least on the way down, rounded up") {
    CHECK(quota() == 0);
    write("proc/self/mountinfo",
          "22 1 8:1 / / rw - ext4 /dev/sda1 rw\n30 22 0:26 / /sys/fs/cgroup rw shared:4 - cgroup2 cgroup2 rw");
    write("proc/self/cgroup", "0::/pods/one:two");
    write("sys/fs/cgroup/pods/other/cpu.max", "100000 100000");
    write("sys/fs/cgroup/pods/one:two/cpu.max", "max 100000");
    CHECK(quota() == 0);
    write("sys/fs/cgroup/pods/one:two/cpu.max", "800000 100000");
    CHECK(quota() == 8);
    write("sys/fs/cgroup/pods/cpu.max", "125000 50000");
    CHECK(quota() == 3);
    write("sys/fs/cgroup/cpu.max", "1000 100000");
    CHECK(quota() == 1);
}

TEST_CASE_FIXTURE(MockSystem, "CPU quota: in a namespace of its own, the group is the top of the mount") {
    write("proc/self/mountinfo", "30 22 0:26 / /control\\040groups ro - cgroup2 cgroup rw");
    write("proc/self/cgroup", "0::/");
    write("control groups/cpu.max", "400000 100000");
    CHECK(quota() == 4);
    write("proc/self/cgroup", "0::/../elsewhere");
    CHECK(quota() == 0);
    write("proc/self/cgroup", "0::/");
    for (const char* nonsense : {"", "400000", "400000 0", "-5 -1", "99999999999999999999999 1"}) {
        write("control groups/cpu.max", nonsense);
        CHECK(quota() == 0);
    }
}

TEST_CASE_FIXTURE(MockSystem, "CPU quota: cgroup v1 has it under the cpu controller alone") {
    write("proc/self/mountinfo",
          "31 22 0:27 /docker/abc /sys/fs/cgroup/cpuset ro - cgroup cgroup rw,cpuset\n"
          "32 22 0:28 /docker/abc /sys/fs/cgroup/cpu,cpuacct ro - cgroup cgroup rw,cpu,cpuacct\n"
          "33 22 0:29 / /sys/fs/cgroup/unified ro - cgroup2 cgroup2 rw");
    write("proc/self/cgroup", "5:cpuset:/other\n4:cpu,cpuacct:/docker/abc\n0::/");
    for (const std::string controller : {"cpuset", "cpu,cpuacct"}) {
        write("sys/fs/cgroup/" + controller + "/cpu.cfs_period_us", "100000");
        write("sys/fs/cgroup/" + controller + "/cpu.cfs_quota_us", controller == "cpuset" ? "100000" : "-1");
    }
    CHECK(quota() == 0);
    write("sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us", "150000");
    CHECK(quota() == 2);
}

}  // namespace tessera::test
