#pragma once

#include <fmt/compile.h>

#include <concepts>
#include <string_view>
#include <vector>

namespace cutset::io {

/// Text in the making. Numbers get the fewest digits that read back as the same value.
class Text {
 public:
  template <class... Items>
  void add(const Items&... items) {
    (add_one(items), ...);
  }
  [[nodiscard]] std::string_view view() const { return {buffer_.data(), size_}; }
  [[nodiscard]] std::size_t size() const { return size_; }
  void clear() { size_ = 0; }

 private:
  char* room(std::size_t bytes) {
    if (size_ + bytes > buffer_.size()) buffer_.resize((size_ + bytes) * 9 / 8);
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

  std::vector<char> buffer_;  // An Array would take a huge page for each thread.
  std::size_t size_ = 0;
};

}  // namespace cutset::io
