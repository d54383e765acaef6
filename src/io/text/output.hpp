#pragma once

#include <fmt/compile.h>

#include <concepts>
#include <memory>
#include <string>
#include <string_view>

#include "base/context.hpp"
#include "cutset/names.hpp"

struct archive;

namespace cutset::io {

/// Text on its way out. Numbers get the fewest digits that read back as the same value.
class Text {
 public:
  template <class... Items>
  void add(const Items&... items) {
    (add_one(items), ...);
  }
  [[nodiscard]] std::string_view view() const { return {buffer_.data(), size_}; }
  void clear() { size_ = 0; }

 private:
  char* room(std::size_t bytes) {
    if (size_ + bytes > buffer_.size()) buffer_.resize(2 * (size_ + bytes));
    return buffer_.data() + size_;
  }

  template <class Item>
  void add_one(const Item& item) {
    constexpr std::size_t kLongestNumber = 32;
    if constexpr (std::same_as<Item, char>) {
      *room(1) = item;
      ++size_;
    } else if constexpr (std::is_arithmetic_v<Item>) {
      char* const start = room(kLongestNumber);
      size_ += fmt::format_to(start, FMT_COMPILE("{}"), item) - start;
    } else {
      const std::string_view text = item;
      size_ += text.copy(room(text.size()), text.size());
    }
  }

  Array<char> buffer_;
  std::size_t size_ = 0;
};

/// The extension in lower case, with its dot, and without one that names a compression.
[[nodiscard]] std::string extension_of(std::string_view path);
[[nodiscard]] std::string_view without_compression(std::string_view path);

/// A file that takes its name only in `commit`; until then an older one stays as it is. A device
/// or a pipe is written directly.
class Output {
 public:
  Output(const std::string& path, const Context& context);

  template <class... Items>
  void write(const Items&... items) {
    Text text;
    text.add(items...);
    put(text.view());
  }
  /// Writes what format(node, text) adds for each node, in order, formatting on all threads.
  /// `items` is about how many numbers or names that comes to in all.
  void write_nodes(NodeId nodes, std::uint64_t items, FunctionRef<void(NodeId, Text&)> format);
  void commit();

 private:
  struct Temporary {
    int descriptor = -1;
    std::string path;
    ~Temporary();
  };

  void open_file();
  void start_compression(int filter);
  void put(std::string_view text);
  [[noreturn]] void fail(int error) const;

  const Context& context_;
  std::string name_;
  std::string target_;
  Temporary file_;
  std::unique_ptr<archive, int (*)(archive*)> compressor_;
};

}  // namespace cutset::io
