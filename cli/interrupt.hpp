#pragma once

// Ctrl-C, and requests to end from the system. They end the program at once, whatever it is doing,
// unless it has an unfinished file to remove.

namespace cutset::cli {

void handle_interrupts();

/// Whether an interrupt is waiting for the end of a CleanupFirst.
[[nodiscard]] bool interrupted();

/// Whether an interrupt has to wipe a progress bar off the terminal.
void set_progress_shown(bool shown);

/// While one exists an interrupt waits, and work that polls `interrupted` unwinds.
class CleanupFirst {
 public:
  CleanupFirst();
  ~CleanupFirst();
  CleanupFirst(const CleanupFirst&) = delete;
  CleanupFirst& operator=(const CleanupFirst&) = delete;
};

}  // namespace cutset::cli
