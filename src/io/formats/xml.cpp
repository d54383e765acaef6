#include "io/formats/xml.hpp"

#include <expat.h>

#include <exception>

#include "io/formats/xml_shortcut.hpp"
#include "io/text/strings.hpp"

namespace cutset::io {
namespace {

std::string_view local_name(std::string_view name) {
  for (std::size_t i = 0; i < name.size(); ++i)
    if (name[i] == ':') return name.substr(i + 1);
  return name;
}

// Where the next node or edge starts, past the first character of `text` that is not blank.
std::size_t next_record(std::string_view text) {
  std::size_t at = text.find_first_not_of(" \t\r\n");
  while (at != text.npos && (at = text.find('<', at + 1)) != text.npos)
    if (text.substr(at + 1, 4) == "edge" || text.substr(at + 1, 4) == "node") return at;
  return text.size();
}

class XmlParser {
 public:
  XmlParser(const Reading& reading, std::string_view root, XmlHandler& handler)
      : input_(reading.input),
        root_(root),
        handler_(handler),
        recoded_(!reading.options.encoding.empty()),
        // With --encoding the text is UTF-8 by now, whatever its declaration says.
        parser_(XML_ParserCreate(recoded_ ? "UTF-8" : nullptr), XML_ParserFree) {
    if (!parser_) throw std::bad_alloc();
    XML_SetUserData(parser_.get(), this);
    XML_SetElementHandler(parser_.get(), guarded<&XmlParser::start_tag>,
                          guarded<&XmlParser::end_tag>);
    XML_SetCharacterDataHandler(parser_.get(), guarded<&XmlParser::characters>);
    XML_SetEntityDeclHandler(parser_.get(), guarded<&XmlParser::declare_entity>);
    XML_SetXmlDeclHandler(parser_.get(), guarded<&XmlParser::declare_document>);
    XML_SetStartDoctypeDeclHandler(parser_.get(), guarded<&XmlParser::declare_type>);
    XML_SetCdataSectionHandler(parser_.get(), guarded<&XmlParser::toggle_cdata>,
                               guarded<&XmlParser::toggle_cdata>);
  }

  void parse() {
    const std::string_view head = input_.head();
    shortcuts_ = head.find('\0') == head.npos;  // Not UTF-16.
    if (const std::size_t start = head.find_first_not_of(" \t\r\n");
        start != head.npos && head[start] == '<')
      input_.skip(start);
    unseen_lines_ = input_.line() - 1;
    Array<char> block;
    do {
      if (unfinished() > input_.limits().line_bytes) refuse_length();
      // Expat scans an unfinished tag again with each block, so the blocks grow with it.
      block.resize(std::max(input_.limits().chunk_bytes, unfinished()));
      block.resize(input_.read(block));
      parse_block({block.data(), block.size()});
    } while (!block.empty());
    if (XML_Parse(parser_.get(), nullptr, 0, XML_TRUE) != XML_STATUS_OK) fail();
  }

 private:
  void parse_block(std::string_view text) {
    for (bool first = true; !text.empty(); first = false) {
      const bool between_tags = unfinished() == 0 && !in_cdata_;
      if (shortcuts_ && between_tags && depth_ > 0 && leaf_depth_ == 0) take_plain_elements(text);
      const std::size_t length =
          shortcuts_ && (between_tags || first) ? next_record(text) : text.size();
      if (length > 0 && XML_Parse(parser_.get(), text.data(), static_cast<int>(length),
                                  XML_FALSE) != XML_STATUS_OK)
        fail();
      fed_ += length;
      text.remove_prefix(length);
    }
  }

  // Whole elements that expat never sees leave it in the state that it would have had.
  void take_plain_elements(std::string_view& text) {
    const std::uint64_t expat_line = XML_GetCurrentLineNumber(parser_.get());
    while (const std::size_t length = plain_.split(text)) {
      const std::uint64_t first_line = expat_line + unseen_lines_;
      if (plain_.needs_decoding() && !utf8_) return;
      if (plain_.needs_decoding()) check_utf8(text.substr(0, length), first_line);
      for (const PlainElement::Event& event : plain_.events()) {
        if (event.kind == PlainElement::Event::kOpen)
          open({local_name(event.text), plain_.attributes(event), first_line + event.lines});
        if (event.kind == PlainElement::Event::kText) add_text(event.text);
        if (event.kind == PlainElement::Event::kClose) close(event.text);
      }
      unseen_lines_ += plain_.events().back().lines;
      text.remove_prefix(length);
    }
  }

  // Bytes that expat has been given and has not yet made sense of.
  [[nodiscard]] std::size_t unfinished() const {
    return fed_ - std::max<XML_Index>(XML_GetCurrentByteIndex(parser_.get()), 0);
  }

  // An exception must not pass through expat, which is C.
  template <auto kMethod, class... Arguments>
  static void guarded(void* state, Arguments... arguments) {
    auto& self = *static_cast<XmlParser*>(state);
    try {
      if (!self.error_) (self.*kMethod)(arguments...);
    } catch (...) {
      self.error_ = std::current_exception();
      XML_StopParser(self.parser_.get(), XML_FALSE);
    }
  }

  [[nodiscard]] std::uint64_t line() const {
    return unseen_lines_ + XML_GetCurrentLineNumber(parser_.get());
  }

  void start_tag(const char* name, const char** pairs) {
    attributes_.clear();
    for (; *pairs != nullptr; pairs += 2) attributes_.push_back({pairs[0], pairs[1]});
    open({local_name(name), attributes_, line()});
  }
  void end_tag(const char* name) { close(name); }
  void characters(const char* text, int size) { add_text({text, static_cast<std::size_t>(size)}); }
  void toggle_cdata() { in_cdata_ = !in_cdata_; }

  void declare_document(const char* /*version*/, const char* encoding, int /*standalone*/) {
    utf8_ = recoded_ || encoding == nullptr || lowercase(encoding) == "utf-8";
  }

  // A document type can give attributes defaults, which only expat knows.
  void declare_type(const char* /*name*/, const char* /*system_id*/, const char* /*public_id*/,
                    int has_declarations) {
    if (has_declarations != 0) shortcuts_ = false;
  }

  void open(const XmlElement& element) {
    if (++depth_ > kMaxNesting)
      refuse(element.line, "elements are nested over {} deep, the limit", kMaxNesting);
    had_children_ = leaf_depth_ > 0;
    if (leaf_depth_ > 0) return;
    if (depth_ == 1 && element.name != root_)
      refuse(element.line, "the document is {}, not '{}'", shown(element.name), root_);
    content_ = depth_ == 1 ? XmlHandler::Content::kElements : handler_.open(element);
    if (content_ != XmlHandler::Content::kElements) leaf_depth_ = depth_;
  }

  void close(std::string_view name) {
    const int depth = depth_--;
    if (leaf_depth_ == 0) return handler_.close(local_name(name), {}, false);
    if (depth > leaf_depth_) return;
    leaf_depth_ = 0;
    if (content_ == XmlHandler::Content::kText)
      handler_.close(local_name(name), text_, had_children_);
    text_.clear();
  }

  void add_text(std::string_view text) {
    if (leaf_depth_ == 0 || content_ != XmlHandler::Content::kText) return;
    if (text_.append(text).size() > input_.limits().line_bytes) refuse_length();
  }

  // Expat itself stops internal entities that multiply the text a hundredfold.
  void declare_entity(const char* name, int /*is_parameter*/, const char* value, int /*size*/,
                      const char* /*base*/, const char* /*system_id*/, const char* /*public_id*/,
                      const char* /*notation*/) {
    if (value == nullptr)
      refuse(line(), "the entity {} is in another file, and cutset reads only this one",
             shown(name));
  }

  [[noreturn]] void refuse_length() const {
    refuse(line(), "a tag or text is longer than the limit of {} MiB",
           input_.limits().line_bytes >> 20);
  }

  [[noreturn]] void fail() const {
    if (error_) std::rethrow_exception(error_);
    const XML_Error code = XML_GetErrorCode(parser_.get());
    if (code == XML_ERROR_NO_MEMORY) throw std::bad_alloc();
    if (code == XML_ERROR_AMPLIFICATION_LIMIT_BREACH)
      refuse(line(), "XML entities multiply the text by more than the limit of 100");
    if (code == XML_ERROR_NO_ELEMENTS || code == XML_ERROR_UNCLOSED_TOKEN)
      refuse(line(), "the file ends before its XML does");
    const bool encoding = code == XML_ERROR_INVALID_TOKEN || code == XML_ERROR_UNKNOWN_ENCODING ||
                          code == XML_ERROR_INCORRECT_ENCODING || code == XML_ERROR_PARTIAL_CHAR;
    refuse(line(), "bad XML: {}{}", XML_ErrorString(code),
           encoding ? "; if the text is not UTF-8, name its encoding with --encoding" : "");
  }

  Input& input_;
  std::string_view root_;
  XmlHandler& handler_;
  bool recoded_;
  std::unique_ptr<XML_ParserStruct, void (*)(XML_Parser)> parser_;
  std::exception_ptr error_;
  std::size_t fed_ = 0;
  std::uint64_t unseen_lines_ = 0;  // By expat.
  std::vector<XmlAttribute> attributes_;
  PlainElement plain_;
  bool shortcuts_ = true;
  bool utf8_ = true;
  bool in_cdata_ = false;
  int depth_ = 0;
  int leaf_depth_ = 0;  // Of the open element whose children the handler does not see.
  XmlHandler::Content content_ = XmlHandler::Content::kElements;
  std::string text_;
  bool had_children_ = false;
};

}  // namespace

void parse_xml(const Reading& reading, std::string_view root, XmlHandler& handler) {
  XmlParser(reading, root, handler).parse();
}

std::string xml_escaped(std::string_view text) {
  std::string escaped;
  for (std::string_view rest = text; !rest.empty();) {
    const char* const start = rest.data();
    const char32_t code = take_character(rest);
    const bool line_or_tab = code == '\n' || code == '\r' || code == '\t';
    if ((code < ' ' && !line_or_tab) || code == 0xFFFE || code == 0xFFFF)
      throw InvalidArgument("XML cannot hold the control character in " + shown(text));
    if (line_or_tab) {
      escaped += fmt::format("&#{};", static_cast<int>(code));
    } else {
      escaped += code == '&'   ? "&amp;"
                 : code == '<' ? "&lt;"
                 : code == '>' ? "&gt;"
                 : code == '"' ? "&quot;"
                               : std::string_view(start, rest.data());
    }
  }
  return escaped;
}

}  // namespace cutset::io
