#include "progress.hpp"

#include <fmt/format.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <system_error>

#include "interrupt.hpp"

namespace cutset::cli {
namespace {

using namespace std::chrono_literals;

constexpr auto kDelay = 1s;
constexpr auto kFrame = 100ms;
constexpr int kBarWidth = 24;

// A line that wrapped could not be wiped.
std::size_t usable_columns() {
  constexpr std::size_t kUsualColumns = 80;
  winsize size{};
  ioctl(STDERR_FILENO, TIOCGWINSZ, &size);
  return (size.ws_col > 0 ? size.ws_col : kUsualColumns) - 1;
}

void show(std::string_view line) {
  fmt::memory_buffer text;  // On the stack, so that the line can be wiped with no memory left.
  text.append(kWipeLine);
  text.append(line.substr(0, usable_columns()));
  std::fwrite(text.data(), 1, text.size(), stderr);
}

}  // namespace

bool ProgressBar::can_show() {
  if (isatty(STDERR_FILENO) == 0) return false;
  const char* terminal = std::getenv("TERM");
  const pid_t in_front = tcgetpgrp(STDERR_FILENO);
  return (terminal == nullptr || std::string_view(terminal) != "dumb") &&
         (in_front < 0 || in_front == getpgrp());
}

ProgressBar::ProgressBar() {
  try {
    painter_ = std::thread([this] { draw_until_done(); });
  } catch (const std::system_error&) {  // NOLINT(*-empty-catch): the job goes on unseen.
  }
}

ProgressBar::~ProgressBar() {
  {
    const std::lock_guard lock(mutex_);
    done_ = true;
  }
  wake_.notify_one();
  if (painter_.joinable()) painter_.join();
}

void ProgressBar::update(std::string_view stage, std::optional<double> fraction) {
  const std::lock_guard lock(mutex_);
  stage_ = stage;
  fraction_ = fraction && *fraction > 0 ? fraction : std::nullopt;
}

void ProgressBar::draw_until_done() {
  std::unique_lock lock(mutex_);
  const auto done = [&] { return done_; };
  if (wake_.wait_for(lock, kDelay, done)) return;
  set_progress_shown(true);
  int frame = 0;
  do {
    try {
      show(line(frame++));
    } catch (const std::bad_alloc&) {  // NOLINT(*-empty-catch): that is for the job to report.
    }
  } while (!wake_.wait_for(lock, kFrame, done));
  show("");
  set_progress_shown(false);
}

std::string ProgressBar::line(int frame) const {
  constexpr std::string_view kShuttle = "<=>";
  constexpr int kTravel = kBarWidth - kShuttle.size();
  const std::string bar =
      fraction_
          ? std::string(std::lround(*fraction_ * kBarWidth), '=')
          : std::string(kTravel - std::abs(frame % (2 * kTravel) - kTravel), ' ').append(kShuttle);
  const std::string percent = fraction_ ? fmt::format("{:.0f}%", 100 * *fraction_) : "";
  const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start_;
  return fmt::format("[{:<{}}] {:>4} {:4.0f} s  {}", bar, kBarWidth, percent, elapsed.count(),
                     stage_);
}

}  // namespace cutset::cli
