#include "base/process.hpp"

#include <gtest/gtest.h>

#include <climits>
#include <filesystem>
#include <fstream>
#include <map>

namespace cutset::testing {
namespace {

// `groups` are the lines of /proc/self/cgroup, and `files` lie under /sys/fs/cgroup.
int quota_with(const std::string& groups, const std::map<std::string, std::string>& files) {
  std::string root = ::testing::TempDir() + "cutset-XXXXXX";
  if (mkdtemp(root.data()) == nullptr) return -1;
  const auto write = [](const std::filesystem::path& path, const std::string& text) {
    std::filesystem::create_directories(path.parent_path());
    std::ofstream(path) << text << '\n';
  };
  write(root + "/proc/self/cgroup", groups);
  const std::filesystem::path mount = root + "/sys/fs/cgroup";
  for (const auto& [name, text] : files) write(mount / name, text);
  const int cores = quota_of_cores(root);
  std::filesystem::remove_all(root);
  return cores;
}

TEST(Quota, IsTheTightestOnTheWayUpAndRoundsUp) {
  EXPECT_EQ(quota_with("0::/", {{"cpu.max", "250000 100000"}}), 3);
  EXPECT_EQ(quota_with("0::/", {{"cpu.max", "1000 100000"}}), 1);
  EXPECT_EQ(quota_with("0::/pod/job",
                       {{"pod/cpu.max", "400000 100000"}, {"pod/job/cpu.max", "800000 100000"}}),
            4);
  EXPECT_EQ(quota_with("0::/pod", {{"pod/cpu.max", "max 100000"}, {"other/cpu.max", "1 1"}}),
            INT_MAX);
}

TEST(Quota, OfTheFirstVersionNeedsItsController) {
  const std::string period = "cpu/cpu.cfs_period_us";
  const std::string quota = "cpu/cpu.cfs_quota_us";
  EXPECT_EQ(
      quota_with("3:cpuset:/\n2:cpu,cpuacct:/docker/1f", {{period, "50000"}, {quota, "300000"}}),
      6);
  EXPECT_EQ(quota_with("2:cpu:/", {{period, "50000"}, {quota, "-1"}}), INT_MAX);
  EXPECT_EQ(quota_with("3:cpuset:/", {{period, "50000"}, {quota, "300000"}}), INT_MAX);
}

}  // namespace
}  // namespace cutset::testing
