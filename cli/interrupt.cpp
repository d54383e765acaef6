#include "interrupt.hpp"

#include <poll.h>
#include <unistd.h>

#include <atomic>
#include <csignal>
#include <tuple>

#include "progress.hpp"

namespace cutset::cli {
namespace {

std::atomic<bool> cleanup_first = false;
std::atomic<bool> progress_shown = false;
std::atomic<int> waiting_signal = 0;

void say(std::string_view text) { std::ignore = write(STDERR_FILENO, text.data(), text.size()); }

// By the signal itself, which is how a shell learns that it should leave a loop too.
void end_program(int signal) {
  std::signal(signal, SIG_DFL);
  // Unless that would wait: the reader of a full pipe may be what the user is giving up on.
  pollfd messages{STDERR_FILENO, POLLOUT, 0};
  if (poll(&messages, 1, 0) > 0) {
    if (progress_shown) say(kWipeLine);
    say("cutset: interrupted\n");
  }
  std::raise(signal);
}

void on_signal(int signal) {
  waiting_signal = signal;
  if (!cleanup_first) end_program(signal);
}

}  // namespace

void handle_interrupts() {
  // Without SA_RESTART, so that a write to a full pipe gives up as well.
  struct sigaction handler = {};
  handler.sa_handler = on_signal;
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    struct sigaction inherited = {};
    sigaction(signal, nullptr, &inherited);
    // nohup and background jobs ask for a signal to be ignored.
    if (inherited.sa_handler != SIG_IGN) sigaction(signal, &handler, nullptr);
  }
}

bool interrupted() { return waiting_signal != 0; }

void set_progress_shown(bool shown) { progress_shown = shown; }

CleanupFirst::CleanupFirst() { cleanup_first = true; }

CleanupFirst::~CleanupFirst() {
  cleanup_first = false;
  if (interrupted()) end_program(waiting_signal);
}

}  // namespace cutset::cli
