#if __has_include(<malloc.h>)
#include <malloc.h>
#endif

#include <csignal>
#include <cstdio>
#include <new>

#include "commands/commands.hpp"
#include "interrupt.hpp"
#include "program.hpp"

namespace {

constexpr int kBadInput = 1;
constexpr int kBadUsage = 2;

int fail(int status, const char* message) {
  std::fprintf(stderr, "cutset: %s\n", message);
  return status;
}

// Multilevel jobs free and allocate arrays of middling size all the time. By default glibc hands
// their pages back at once, and faulting them in again costs a twentieth of such a job.
void keep_freed_pages() {
#ifdef M_TRIM_THRESHOLD
  mallopt(M_TRIM_THRESHOLD, 8 << 20);
  mallopt(M_MMAP_THRESHOLD, 1 << 20);
#endif
}

}  // namespace

int main(int count, char** arguments) {
  using namespace cutset::cli;
  // A closed pipe or a file size limit then fails the write, which has a message and cleans up.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  keep_freed_pages();
  handle_interrupts();
  try {
    Job job;
    std::vector<Command> commands = all_commands();
    for (Command& command : commands) job.add_options_to(command);
    if (const Command* command = parse_arguments(commands, count, arguments))
      job.run(*command, command_line(count, arguments));
    return 0;
  } catch (const UsageError& error) {
    return fail(kBadUsage, error.what());
  } catch (const cutset::InvalidOption& error) {
    return fail(kBadUsage, error.what());
  } catch (const std::bad_alloc&) {
    return fail(kBadInput, "out of memory");
  } catch (const std::exception& error) {
    return fail(kBadInput, error.what());
  }
}
