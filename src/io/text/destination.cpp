#include "io/text/destination.hpp"

#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include "cutset/error.hpp"
#include "cutset/io.hpp"

namespace cutset {
namespace {

namespace fs = std::filesystem;

// Only a regular file can be lost; a terminal may well be both input and output.
bool is_same_file(const std::string& input, const std::string& output) {
  struct stat read{};
  struct stat written{};
  return (input == "-" ? fstat(STDIN_FILENO, &read) : stat(input.c_str(), &read)) == 0 &&
         stat(output.c_str(), &written) == 0 && S_ISREG(read.st_mode) &&
         read.st_dev == written.st_dev && read.st_ino == written.st_ino;
}

fs::path folder_of(const fs::path& file) {
  return file.has_parent_path() ? file.parent_path() : ".";
}

}  // namespace

fs::path io::destination_of(const std::string& path) {
  constexpr int kMostLinks = 40;  // As in Linux.
  fs::path file = path;
  for (int links = 0; links <= kMostLinks; ++links) {
    std::error_code no_link;
    const fs::path target = fs::read_symlink(file, no_link);
    if (no_link) return file;
    file = file.parent_path() / target;
  }
  throw FileError(fmt::format("cannot write {}: its links have no end", path));
}

void check_outputs(std::span<const std::string> outputs, std::span<const std::string> inputs) {
  std::vector<fs::path> taken;
  for (const std::string& output : outputs) {
    for (const std::string& input : inputs)
      if (is_same_file(input, output))
        throw FileError(fmt::format("{} is an input; choose another name for the output", output));
    const fs::path file = io::destination_of(output);
    std::error_code absent;
    if (!fs::is_directory(folder_of(file), absent))
      throw FileError(
          fmt::format("cannot write {}: there is no folder {}", output, folder_of(file).string()));
    if (fs::is_other(fs::status(output, absent))) continue;  // A device takes any number.
    for (const fs::path& other : taken)
      if (other.filename() == file.filename() &&
          fs::equivalent(folder_of(other), folder_of(file), absent))
        throw FileError(
            fmt::format("{} is given for two outputs; each needs its own name", output));
    taken.push_back(file);
  }
}

}  // namespace cutset
