#pragma once

// Most of a large GraphML or GEXF file is short elements without entities, comments or other
// special syntax. These are split here, several times as fast as expat would; whatever else,
// faults included, is left to expat.

#include <string_view>
#include <vector>

#include "io/formats/xml.hpp"

namespace cutset::io {

class PlainElement {
 public:
  struct Event {
    enum Kind { kOpen, kText, kClose } kind;
    std::string_view text;  ///< Or the element's name.
    std::size_t lines;      ///< Line feeds between the start of the split text and here.
    std::size_t first_attribute = 0;
    std::size_t end_attribute = 0;
  };

  /// Splits blank space and one whole element off the start of `text`. Returns their length, or 0
  /// if the element is not plain, not well-formed, or not all there.
  std::size_t split(std::string_view text);

  [[nodiscard]] const std::vector<Event>& events() const { return events_; }
  [[nodiscard]] std::span<const XmlAttribute> attributes(const Event& event) const {
    return {attributes_.data() + event.first_attribute, attributes_.data() + event.end_attribute};
  }
  /// Whether it has bytes past ASCII, which are not checked.
  [[nodiscard]] bool needs_decoding() const { return (all_bits_ & 0x80) != 0; }

 private:
  bool take(char c) { return at_ != end_ && *at_ == c && (++at_, true); }
  bool take_space();
  std::string_view take_name();
  std::string_view take_characters();
  bool take_attribute(std::size_t first);
  bool take_start_tag();
  bool take_end_tag();
  bool take_text();

  const char* at_ = nullptr;
  const char* end_ = nullptr;
  std::size_t lines_ = 0;
  unsigned all_bits_ = 0;
  std::vector<Event> events_;
  std::vector<XmlAttribute> attributes_;
  std::vector<std::string_view> open_;
};

}  // namespace cutset::io
