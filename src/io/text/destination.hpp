#pragma once

#include <filesystem>
#include <string>

namespace cutset::io {

/// The file that writing to `path` makes or replaces: the end of its links, which need not exist
/// yet. Throws FileError if they go in a circle.
[[nodiscard]] std::filesystem::path destination_of(const std::string& path);

}  // namespace cutset::io
