#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

struct zip;
struct zip_file;

namespace cutset::io {

constexpr std::string_view kZipSignature = "PK\3\4";

/// Reads one member at a time of a zip archive in memory. Throws BadRecord if that is damaged.
class ZipReader {
 public:
  explicit ZipReader(std::string_view archive);

  [[nodiscard]] std::vector<std::string> names() const;
  void open(const std::string& name);
  /// Fills `buffer` unless the member ends first, where its checksum is verified.
  std::size_t read(std::span<char> buffer);

 private:
  std::unique_ptr<zip, void (*)(zip*)> archive_;
  std::unique_ptr<zip_file, int (*)(zip_file*)> member_;
};

}  // namespace cutset::io
