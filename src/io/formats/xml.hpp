#pragma once

#include <string>
#include <string_view>

#include "io/formats/writing.hpp"
#include "io/formats/xml_events.hpp"

namespace cutset::io {

class XmlHandler {
 public:
  enum class Content {
    kElements,  ///< `open` is called for each child, and then `close`.
    kText,      ///< `close` gets the text; children are passed over.
    kIgnored,   ///< Nothing more is called for this element.
  };

  virtual ~XmlHandler() = default;
  virtual Content open(const XmlElement& element) = 0;
  virtual void close(std::string_view name, std::string_view text, bool had_children) = 0;
};

/// Streams a document whose root is `root` through expat. Nothing outside the file is ever read.
/// The handler is called in the order of the text, by one thread at a time.
void parse_xml(const Reading& reading, std::string_view root, XmlHandler& handler);

/// For an attribute's value or an element's text. Throws InvalidArgument if XML cannot hold it.
[[nodiscard]] std::string xml_escaped(std::string_view text);

/// An edge's start tag, without its closing bracket.
inline void add_edge_tag(Text& text, const Spelling& names, NodeId source, NodeId target) {
  text.add("    <edge source=\"");
  names.add(text, source);
  text.add("\" target=\"");
  names.add(text, target);
  text.add('"');
}

}  // namespace cutset::io
