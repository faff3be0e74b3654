#include "harness/executor/cores.hpp"
#include "harness/prepare/reach.hpp"
#include "tests/harness/store/scratch_record.hpp"

namespace arbiter {
namespace {

using Machine = ScratchRecord;

TEST_F(Machine, TheTightestCpuQuotaOfAGroupAndItsAncestorsCounts) {
    fs::create_directories(folder / "jobs/mine");
    write_file(folder / "jobs/mine/cpu.max", "max 100000\n");
    EXPECT_EQ(cpu_quota("0::/jobs/mine\n", folder), std::nullopt);
    write_file(folder / "cpu.max", "800000 100000\n");
    write_file(folder / "jobs/cpu.max", "350000 100000\n");
    EXPECT_EQ(cpu_quota("0::/jobs/mine\n", folder), 3);

    fs::create_directories(folder / "cpu,cpuacct");
    write_file(folder / "cpu,cpuacct/cpu.cfs_quota_us", "50000\n");
    write_file(folder / "cpu,cpuacct/cpu.cfs_period_us", "100000\n");
    EXPECT_EQ(cpu_quota("4:memory:/\n3:cpu,cpuacct:/docker/1\n", folder), 1);
    EXPECT_EQ(cpu_quota("", folder), std::nullopt);
}

TEST_F(Machine, APrivatePathInsideAReadableFolderIsRefusedEvenBehindALink) {
    fs::create_directories(folder / "runtime/class");
    fs::create_directory_symlink(folder / "runtime/class", folder / "link");
    const Config config{.path = folder / "runtime-2"};
    EXPECT_NO_THROW(check_reach(config, {folder}, {folder / "runtime/"}));
    EXPECT_THROW(check_reach(config, {folder / "link"}, {folder / "runtime/"}), InputError);
}

}  // namespace
}  // namespace arbiter
