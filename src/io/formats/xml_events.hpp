#pragma once

#include <exception>
#include <initializer_list>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "io/text/text.hpp"

struct XML_ParserStruct;

namespace cutset::io {

/// An element's start tag. Its name comes without a namespace prefix.
struct XmlElement {
  std::string_view name;
  std::span<const std::string_view> attributes;  ///< Name, value, name, ...
  std::uint64_t line;

  /// Empty if the attribute is absent.
  [[nodiscard]] std::string_view operator[](std::string_view attribute) const {
    for (std::size_t i = 0; i < attributes.size(); i += 2)
      if (attributes[i] == attribute) return attributes[i + 1];
    return {};
  }
};

/// What expat finds in a text, kept so that another step can go through it later.
class XmlEvents {
 public:
  enum class Kind : std::uint8_t { kOpen, kClose, kText };
  struct Event {
    Kind kind;
    std::uint32_t strings;  ///< The text, or the name and then any attributes.
    std::uint64_t line;     ///< Of a start tag, from 1.
  };

  /// No more than `most_bytes` of names and text are kept at a time.
  explicit XmlEvents(std::size_t most_bytes);

  /// Starts a document, whose own declaration counts if `encoding` is null. Text is kept from this
  /// depth of elements on.
  void start(const char* encoding, int text_depth);
  /// Replaces the events by those of the document's next `pieces`. False if it has a fault, which
  /// comes after these events.
  bool parse(std::initializer_list<std::string_view> pieces, bool last);
  /// Throws BadRecord for that fault, with `skipped_lines` added to its line.
  [[noreturn]] void fail(std::uint64_t skipped_lines) const;

  [[nodiscard]] std::span<const Event> events() const { return events_; }
  /// Those of all events, one after another.
  [[nodiscard]] std::span<const std::string_view> strings() const { return strings_; }
  /// The line at the end of what has been parsed.
  [[nodiscard]] std::uint64_t line() const;
  /// The bytes of a tag or the like that the document so far leaves unfinished.
  [[nodiscard]] std::size_t unfinished() const;
  /// Whether the document so far ends with a tag, so not in a comment or the like.
  [[nodiscard]] bool ends_with_tag() const { return tag_end_ == fed_; }
  /// Whether it is in UTF-8 and declares no entities or defaults, as far as it says itself.
  [[nodiscard]] bool is_plain() const { return plain_; }

 private:
  template <auto kMethod, class... Arguments>
  static void guarded(void* state, Arguments... arguments);
  void open(const char* name, const char** attributes);
  void close(const char* name);
  void add_text(const char* text, int size);
  void declare_xml(const char* version, const char* encoding, int standalone);
  void declare_type(const char* name, const char* system_id, const char* public_id, int has_subset);
  void declare_entity(const char* name, int is_parameter, const char* value, int size,
                      const char* base, const char* system_id, const char* public_id,
                      const char* notation);
  void keep(const char* text);
  void add(Kind kind, std::uint32_t strings, std::uint64_t start);
  void note_tag();

  std::size_t most_bytes_;
  std::unique_ptr<XML_ParserStruct, void (*)(XML_ParserStruct*)> parser_;
  bool transcoded_ = false;
  int text_depth_ = 0;
  int depth_ = 0;
  std::int64_t fed_ = 0;
  std::int64_t tag_end_ = -1;
  bool plain_ = true;
  std::exception_ptr error_;

  std::vector<Event> events_;
  Text text_;
  std::vector<std::size_t> sizes_;
  std::vector<std::string_view> strings_;
};

[[noreturn]] void refuse_long_xml(std::uint64_t line, std::size_t most_bytes);

}  // namespace cutset::io
