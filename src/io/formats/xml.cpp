#include "io/formats/xml.hpp"

#include <expat.h>

#include <exception>

#include "io/text/strings.hpp"

namespace cutset::io {
namespace {

std::string_view local_name(std::string_view name) { return name.substr(name.find(':') + 1); }

class XmlParser {
 public:
  XmlParser(const Reading& reading, std::string_view root, XmlHandler& handler)
      : input_(reading.input),
        root_(root),
        handler_(handler),
        // With --encoding the text is UTF-8 by now, whatever its declaration says.
        parser_(XML_ParserCreate(reading.options.encoding.empty() ? nullptr : "UTF-8"),
                XML_ParserFree) {
    if (!parser_) throw std::bad_alloc();
    XML_SetUserData(parser_.get(), this);
    XML_SetElementHandler(parser_.get(), guarded<&XmlParser::open>, guarded<&XmlParser::close>);
    XML_SetEntityDeclHandler(parser_.get(), guarded<&XmlParser::declare_entity>);
  }

  void parse() {
    if (const std::size_t start = input_.head().find_first_not_of(" \t\r\n");
        start != std::string_view::npos && input_.head()[start] == '<')
      input_.skip(start);
    first_line_ = input_.line();
    XML_Index fed = 0;
    for (bool last = false; !last;) {
      // Expat scans an unfinished tag again with each block, so the blocks grow with it.
      const auto unfinished = static_cast<std::size_t>(
          fed - std::max<XML_Index>(XML_GetCurrentByteIndex(parser_.get()), 0));
      if (unfinished > input_.limits().line_bytes) refuse_length();
      const auto wanted = static_cast<int>(std::max(input_.limits().chunk_bytes, unfinished));
      void* const buffer = XML_GetBuffer(parser_.get(), wanted);
      if (buffer == nullptr) throw std::bad_alloc();
      const auto size =
          static_cast<int>(input_.read({static_cast<char*>(buffer), std::size_t(wanted)}));
      fed += size;
      last = size < wanted;
      if (XML_ParseBuffer(parser_.get(), size, last) != XML_STATUS_OK) fail();
    }
  }

 private:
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
    return first_line_ - 1 + XML_GetCurrentLineNumber(parser_.get());
  }

  void open(const char* name, const char** attributes) {
    if (++depth_ > kMaxNesting)
      refuse(line(), "elements are nested over {} deep, the limit", kMaxNesting);
    had_children_ = leaf_depth_ > 0;
    if (leaf_depth_ > 0) return;
    if (depth_ == 1 && local_name(name) != root_)
      refuse(line(), "the document is {}, not '{}'", shown(name), root_);
    content_ = depth_ == 1 ? XmlHandler::Content::kElements
                           : handler_.open({local_name(name), attributes, line()});
    if (content_ != XmlHandler::Content::kElements) leaf_depth_ = depth_;
    if (content_ == XmlHandler::Content::kText)
      XML_SetCharacterDataHandler(parser_.get(), guarded<&XmlParser::add_text>);
  }

  void close(const char* name) {
    const int depth = depth_--;
    if (leaf_depth_ == 0) return handler_.close(local_name(name), {}, false);
    if (depth > leaf_depth_) return;
    leaf_depth_ = 0;
    if (content_ == XmlHandler::Content::kIgnored) return;
    XML_SetCharacterDataHandler(parser_.get(), nullptr);
    handler_.close(local_name(name), text_, had_children_);
    text_.clear();
  }

  void add_text(const char* text, int size) {
    if (text_.append(text, size).size() > input_.limits().line_bytes) refuse_length();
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
  std::unique_ptr<XML_ParserStruct, void (*)(XML_Parser)> parser_;
  std::exception_ptr error_;
  std::uint64_t first_line_ = 1;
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
