#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace cutset::io {

constexpr std::string_view kZipSignature = "PK\3\4";

/// Reads one member at a time of a zip archive in memory. Throws BadRecord if that is damaged.
class ZipReader {
 public:
  explicit ZipReader(std::string_view archive);
  ZipReader(const ZipReader&) = delete;
  ZipReader& operator=(const ZipReader&) = delete;

  [[nodiscard]] std::vector<std::string> names();
  void open(const std::string& name);
  /// Fills `buffer` unless the member ends first, where its checksum is verified.
  std::size_t read(std::span<char> buffer);

 private:
  std::string_view archive_;
  std::uint64_t position_ = 0;
  bool open_ = false;
  std::unique_ptr<void, int (*)(void*)> zip_;
};

}  // namespace cutset::io
