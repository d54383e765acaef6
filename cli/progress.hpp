#pragma once

#include <chrono>
#include <condition_variable>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <thread>

namespace cutset::cli {

constexpr std::string_view kWipeLine = "\r\033[K";

/// One line on standard error, from a second after its making until its end, when it is wiped. A
/// thread of its own draws it, so it keeps moving while the work has nothing to report.
class ProgressBar {
 public:
  /// Whether standard error is a terminal that can redraw a line, with this program in front.
  [[nodiscard]] static bool can_show();

  ProgressBar();
  ~ProgressBar();

  void update(std::string_view stage, std::optional<double> fraction = {});

 private:
  void draw_until_done();
  [[nodiscard]] std::string line(int frame) const;

  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  std::mutex mutex_;
  std::condition_variable wake_;
  bool done_ = false;
  std::string stage_;
  std::optional<double> fraction_;
  std::thread painter_;
};

}  // namespace cutset::cli
