// XML on many threads. Each chunk is parsed on its own, inside a made-up element. Where that works,
// the chunk is a run of whole elements, and means the same after any tag of the document; then the
// document's own parser is spared it. That parser takes all other chunks, and so finds every fault.

#include "io/formats/xml.hpp"

#include <atomic>

#include "base/parallel.hpp"
#include "io/text/strings.hpp"

namespace cutset::io {
namespace {

using Kind = XmlEvents::Kind;
using Content = XmlHandler::Content;

// A guess, since any place is right: after the tag before the last node or edge.
std::size_t after_whole_elements(std::string_view text) {
  for (std::size_t at = text.rfind('<'); at != text.npos && at > 0; at = text.rfind('<', at - 1)) {
    const std::string_view start = text.substr(at, std::size("<edge"));
    if (start != "<edge " && start != "<node ") continue;
    const std::size_t tag_end = text.rfind('>', at);
    return tag_end == text.npos ? text.size() : tag_end + 1;
  }
  return text.size();
}

// Hands a document's events to the handler, but for those that it has no use for.
class Walk {
 public:
  Walk(std::string_view root, XmlHandler& handler, std::size_t most_bytes)
      : root_(root), handler_(handler), most_bytes_(most_bytes) {}

  /// Whether more elements may come here, and any text between them is of no use.
  [[nodiscard]] bool is_between_elements() const { return depth_ > 0 && leaf_depth_ == 0; }

  void follow(std::span<const XmlEvents::Event> events, std::span<const std::string_view> strings,
              std::uint64_t skipped_lines) {
    for (const auto [kind, count, line] : events) {
      if (kind == Kind::kOpen) {
        open({strings[0], strings.subspan(1, count - 1), line + skipped_lines});
      } else if (kind == Kind::kClose) {
        close(strings[0]);
      } else if (leaf_depth_ > 0 && content_ == Content::kText) {
        if (text_.append(strings[0]).size() > most_bytes_) refuse_long_xml(line_, most_bytes_);
      }
      strings = strings.subspan(count);
    }
  }

 private:
  void open(const XmlElement& element) {
    line_ = element.line;
    if (++depth_ > kMaxNesting)
      refuse(line_, "elements are nested over {} deep, the limit", kMaxNesting);
    had_children_ = leaf_depth_ > 0;
    if (leaf_depth_ > 0) return;
    if (depth_ == 1 && element.name != root_)
      refuse(line_, "the document is {}, not '{}'", shown(element.name), root_);
    content_ = depth_ == 1 ? Content::kElements : handler_.open(element);
    if (content_ != Content::kElements) leaf_depth_ = depth_;
  }

  void close(std::string_view name) {
    const int depth = depth_--;
    if (leaf_depth_ == 0) return handler_.close(name, {}, false);
    if (depth > leaf_depth_) return;
    leaf_depth_ = 0;
    if (content_ == Content::kIgnored) return;
    handler_.close(name, text_, had_children_);
    text_.clear();
  }

  std::string_view root_;
  XmlHandler& handler_;
  std::size_t most_bytes_;
  std::uint64_t line_ = 0;
  int depth_ = 0;
  int leaf_depth_ = 0;  // Of the open element whose children the handler does not see.
  Content content_ = Content::kElements;
  std::string text_;
  bool had_children_ = false;
};

// A chunk that has been parsed on its own.
struct Run {
  XmlEvents parsed;
  bool whole = false;

  explicit Run(std::size_t most_bytes) : parsed(most_bytes) {}

  void parse(std::string_view text) {
    parsed.start("UTF-8", 2);
    whole = text.ends_with('>') && parsed.parse({"<run>", text, "</run>"}, true);
  }
};

class XmlReader {
 public:
  XmlReader(const Reading& reading, std::string_view root, XmlHandler& handler)
      : reading_(reading),
        most_bytes_(reading.input.limits().line_bytes),
        document_(most_bytes_),
        walk_(root, handler, most_bytes_) {
    // With --encoding the text is UTF-8 by now, whatever its declaration says.
    document_.start(reading.options.encoding.empty() ? nullptr : "UTF-8", 1);
  }

  void read() {
    Input& input = reading_.input;
    if (const std::size_t start = input.head().find_first_not_of(" \t\r\n");
        start != std::string_view::npos && input.head()[start] == '<')
      input.skip(start);
    skipped_lines_ = input.line() - 1;
    // UTF-16 has zeros in its first tag.
    std::atomic<bool> plain = input.head().find('\0') == std::string_view::npos;

    PerWorker<Run> runs(reading_.context);
    const auto parse = [&](const TextChunk& chunk, int worker) {
      Run& run = runs.get(worker, most_bytes_);
      run.whole = false;
      if (plain && chunk.index > 0) run.parse(chunk.text);
    };
    const auto merge = [&](const TextChunk& chunk, int worker) {
      if (const Run& run = runs.get(worker, most_bytes_); plain && run.whole && takes_run())
        return add_run(run.parsed);
      pending_ += chunk.text.substr(0, chunk.text.size() - chunk.line_feed_added);
      // Expat scans an unfinished tag again with each piece, so the pieces grow with it.
      if (pending_.size() >= document_.unfinished()) parse_pending(false);
      if (!document_.is_plain()) plain = false;
    };
    input.for_chunks(parse, &after_whole_elements, merge);
    parse_pending(true);
  }

 private:
  [[nodiscard]] bool takes_run() const {
    return pending_.empty() && document_.ends_with_tag() && walk_.is_between_elements();
  }

  void add_run(const XmlEvents& run) {
    const auto events = run.events();
    walk_.follow(events.subspan(1, events.size() - 2), run.strings().subspan(1),
                 skipped_lines_ + document_.line() - 1);
    skipped_lines_ += run.line() - 1;
  }

  void parse_pending(bool last) {
    const bool sound = document_.parse({pending_}, last);
    pending_.clear();
    walk_.follow(document_.events(), document_.strings(), skipped_lines_);
    if (!sound) document_.fail(skipped_lines_);
    if (!last && document_.unfinished() > most_bytes_)
      refuse_long_xml(skipped_lines_ + document_.line(), most_bytes_);
  }

  const Reading& reading_;
  std::size_t most_bytes_;
  XmlEvents document_;
  Walk walk_;
  std::string pending_;
  std::uint64_t skipped_lines_ = 0;  // That the document's own parser has not seen.
};

}  // namespace

void parse_xml(const Reading& reading, std::string_view root, XmlHandler& handler) {
  XmlReader(reading, root, handler).read();
}

std::string xml_escaped(std::string_view text) {
  const auto is_special = [](char c) {
    return static_cast<signed char>(c) < ' ' || c == '&' || c == '<' || c == '>' || c == '"';
  };
  if (std::none_of(text.begin(), text.end(), is_special)) return std::string(text);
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
