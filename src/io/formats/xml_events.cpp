#include "io/formats/xml_events.hpp"

#include <expat.h>

#include "graph/records.hpp"
#include "io/text/strings.hpp"

namespace cutset::io {
namespace {

const char* local_name(const char* name) {
  for (const char* at = name; *at != '\0'; ++at)
    if (*at == ':') return at + 1;
  return name;
}

}  // namespace

void refuse_long_xml(std::uint64_t line, std::size_t most_bytes) {
  refuse(line, "a tag or text is longer than the limit of {} MiB", most_bytes >> 20);
}

// An exception must not pass through expat, which is C.
template <auto kMethod, class... Arguments>
void XmlEvents::guarded(void* state, Arguments... arguments) {
  auto& self = *static_cast<XmlEvents*>(state);
  try {
    if (!self.error_) (self.*kMethod)(arguments...);
  } catch (...) {
    self.error_ = std::current_exception();
    XML_StopParser(self.parser_.get(), XML_FALSE);
  }
}

XmlEvents::XmlEvents(std::size_t most_bytes)
    : most_bytes_(most_bytes), parser_(XML_ParserCreate(nullptr), XML_ParserFree) {
  if (!parser_) throw std::bad_alloc();
}

void XmlEvents::start(const char* encoding, int text_depth) {
  XML_Parser parser = parser_.get();
  XML_ParserReset(parser, encoding);
  XML_SetUserData(parser, this);
  XML_SetElementHandler(parser, guarded<&XmlEvents::open>, guarded<&XmlEvents::close>);
  XML_SetXmlDeclHandler(parser, guarded<&XmlEvents::declare_xml>);
  XML_SetStartDoctypeDeclHandler(parser, guarded<&XmlEvents::declare_type>);
  XML_SetEntityDeclHandler(parser, guarded<&XmlEvents::declare_entity>);
  transcoded_ = encoding != nullptr;
  text_depth_ = text_depth;
  depth_ = 0;
  fed_ = 0;
  tag_end_ = -1;
  plain_ = true;
  error_ = nullptr;
}

bool XmlEvents::parse(std::initializer_list<std::string_view> pieces, bool last) {
  events_.clear();
  text_.clear();
  sizes_.clear();
  int size = 0;
  for (const std::string_view piece : pieces) size += static_cast<int>(piece.size());
  auto* buffer = static_cast<char*>(XML_GetBuffer(parser_.get(), size + 1));
  if (buffer == nullptr) throw std::bad_alloc();
  for (const std::string_view piece : pieces) buffer += piece.copy(buffer, piece.size());
  fed_ += size;
  const bool sound = XML_ParseBuffer(parser_.get(), size, last) == XML_STATUS_OK;

  strings_.resize(sizes_.size());
  const char* next = text_.view().data();
  for (std::size_t i = 0; i < sizes_.size(); next += sizes_[i++]) strings_[i] = {next, sizes_[i]};
  return sound;
}

std::uint64_t XmlEvents::line() const { return XML_GetCurrentLineNumber(parser_.get()); }

std::size_t XmlEvents::unfinished() const {
  return fed_ - std::max<std::int64_t>(XML_GetCurrentByteIndex(parser_.get()), 0);
}

// Names and values are short, and calls of the C library would cost more than this loop.
inline void XmlEvents::keep(const char* text) {
  const std::size_t start = text_.size();
  for (; *text != '\0'; ++text) text_.add(*text);
  sizes_.push_back(text_.size() - start);
}

// Entities can make much of little.
inline void XmlEvents::add(Kind kind, std::uint32_t strings, std::uint64_t start) {
  if (text_.size() + sizes_.size() * sizeof(Event) > 2 * most_bytes_)
    refuse_long_xml(line(), most_bytes_);
  events_.emplace_back() = {kind, strings, start};
}

void XmlEvents::note_tag() {
  tag_end_ = XML_GetCurrentByteIndex(parser_.get()) + XML_GetCurrentByteCount(parser_.get());
}

void XmlEvents::open(const char* name, const char** attributes) {
  keep(local_name(name));
  std::uint32_t count = 0;
  for (; attributes[count] != nullptr; ++count) keep(attributes[count]);
  add(Kind::kOpen, 1 + count, line());
  note_tag();
  if (++depth_ == text_depth_)
    XML_SetCharacterDataHandler(parser_.get(), guarded<&XmlEvents::add_text>);
}

void XmlEvents::close(const char* name) {
  keep(local_name(name));
  add(Kind::kClose, 1, 0);
  note_tag();
  if (depth_-- == text_depth_) XML_SetCharacterDataHandler(parser_.get(), nullptr);
}

void XmlEvents::add_text(const char* text, int size) {
  text_.add(std::string_view(text, size));
  sizes_.push_back(size);
  add(Kind::kText, 1, 0);
}

void XmlEvents::declare_xml(const char* /*version*/, const char* encoding, int /*standalone*/) {
  plain_ &= transcoded_ || encoding == nullptr || lowercase(encoding) == "utf-8";
}

void XmlEvents::declare_type(const char* /*name*/, const char* /*system_id*/,
                             const char* /*public_id*/, int has_subset) {
  plain_ &= has_subset == 0;
}

// Expat itself stops internal entities that multiply the text a hundredfold.
void XmlEvents::declare_entity(const char* name, int /*is_parameter*/, const char* value,
                               int /*size*/, const char* /*base*/, const char* /*system_id*/,
                               const char* /*public_id*/, const char* /*notation*/) {
  if (value == nullptr)
    refuse(line(), "the entity {} is in another file, and cutset reads only this one", shown(name));
}

void XmlEvents::fail(std::uint64_t skipped_lines) const {
  try {
    if (error_) std::rethrow_exception(error_);
  } catch (const BadRecord& fault) {
    throw BadRecord(fault.line() + skipped_lines, fault.message());
  }
  const std::uint64_t place = line() + skipped_lines;
  const XML_Error code = XML_GetErrorCode(parser_.get());
  if (code == XML_ERROR_NO_MEMORY) throw std::bad_alloc();
  if (code == XML_ERROR_AMPLIFICATION_LIMIT_BREACH)
    refuse(place, "XML entities multiply the text by more than the limit of 100");
  if (code == XML_ERROR_NO_ELEMENTS || code == XML_ERROR_UNCLOSED_TOKEN)
    refuse(place, "the file ends before its XML does");
  const bool encoding = code == XML_ERROR_INVALID_TOKEN || code == XML_ERROR_UNKNOWN_ENCODING ||
                        code == XML_ERROR_INCORRECT_ENCODING || code == XML_ERROR_PARTIAL_CHAR;
  refuse(place, "bad XML: {}{}", XML_ErrorString(code),
         encoding ? say("; if the text is not UTF-8, name its encoding with {}", Option{"encoding"})
                  : "");
}

}  // namespace cutset::io
