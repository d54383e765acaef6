#include "io/text/input.hpp"

#include <algorithm>

#include "base/parallel.hpp"
#include "graph/records.hpp"
#include "io/text/relay.hpp"
#include "io/text/strings.hpp"

namespace cutset::io {
namespace {

constexpr std::size_t kHeadBytes = 64 << 10;
constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

}  // namespace

Input::Input(const std::string& path, const std::string& encoding, const Context& context,
             const Limits& limits)
    : context_(context), limits_(limits), source_(path, encoding) {
  extend_head();
  if (head().starts_with(kByteOrderMark)) start_ = kByteOrderMark.size();
  const std::string_view text = trimmed(head());
  lone_returns_ =
      text.find('\n') == text.npos && text.find('\0') == text.npos && text.find('\r') != text.npos;
  if (lone_returns_) std::replace(head_.begin(), head_.end(), '\r', '\n');
}

// With `skipped`, from that far ahead in a plain file.
std::size_t Input::fetch(std::span<char> buffer, std::optional<std::uint64_t> skipped) {
  if (ended_) return 0;
  const std::size_t size = skipped ? source_.read_ahead(*skipped, buffer) : source_.read(buffer);
  if (!skipped) ended_ = size < buffer.size();
  if (lone_returns_) std::replace(buffer.data(), buffer.data() + size, '\r', '\n');
  context_.report("reading", source_.progress(skipped.value_or(0)));
  return size;
}

void Input::refuse_long_line() const {
  refuse(line_, "a line or quoted text is longer than the limit of {} MiB",
         limits_.line_bytes >> 20);
}

void Input::extend_head() {
  head_.erase(0, std::exchange(start_, 0));
  const std::size_t kept = head_.size();
  if (kept >= limits_.line_bytes) refuse_long_line();
  head_.resize(std::max(2 * kept, kHeadBytes));
  head_.resize(kept + fetch(std::span(head_).subspan(kept)));
}

std::string_view Input::head_lines() {
  while (!ended_ && kWholeLines(head()) == 0) extend_head();
  if (ended_ && !head().empty() && head_.back() != '\n') head_ += '\n';
  return head().substr(0, kWholeLines(head()));
}

void Input::skip(std::size_t bytes) {
  line_ += count_lines(head().substr(0, bytes));
  start_ += bytes;
}

std::optional<std::string_view> Input::next_line() {
  std::string_view text = head().find('\n') == std::string_view::npos ? head_lines() : head();
  if (text.empty()) return {};
  const std::string_view line = take_line(text);
  skip(line.size() + 1);
  return line;
}

void Input::require_text() const {
  if (const std::size_t zero = head().find('\0'); zero != std::string_view::npos)
    check_utf8(head().substr(0, zero + 1), line_);
}

// A fixed share of the unread bytes. All that can be learnt from it alone is learnt before its
// turn.
struct Input::Block {
  std::size_t index = 0;
  std::string_view text;
  std::uint64_t lines = 0;
  std::size_t first_line_end = 0;
  std::size_t records_end = 0;  // If a record ends where the first line does.

  void survey(WholeRecords whole) {
    lines = count_lines(text);
    first_line_end = text.find('\n') + 1;
    records_end = first_line_end + whole(text.substr(first_line_end));
  }
};

// The buffer gets room in front for the start of a record, and behind for a line feed.
Input::Block Input::read_block(std::size_t index, Array<char>& buffer) {
  const std::size_t wanted = limits_.chunk_bytes;
  const std::size_t room = wanted / 4;
  buffer.resize(room + wanted + 1 + TextChunk::kPadding);
  const std::span<char> bytes(buffer.data() + room, wanted);
  const std::uint64_t position = index * wanted;
  std::size_t size = position < head().size() ? head().copy(bytes.data(), wanted, position) : 0;
  std::optional<std::uint64_t> skipped;
  if (source_.is_plain_file()) skipped = position + size - head().size();
  if (size < wanted) size += fetch(bytes.subspan(size), skipped);
  return {index, {bytes.data(), size}};
}

// Makes the chunk of the whole records that end in `block`, which may be none. False at the end.
bool Input::cut(const Block& block, WholeRecords whole, TextChunk& chunk) {
  if (all_cut_) return false;
  all_cut_ = block.text.size() < limits_.chunk_bytes;
  chunk.text = {};
  const std::size_t carried = carried_.size();
  std::size_t size = carried + block.text.size();
  // A long record is searched for its end again only when it has doubled.
  if (size == 0 || (!all_cut_ && size < std::min(2 * searched_, limits_.line_bytes))) {
    carried_ += block.text;
    return true;
  }
  Array<char>& buffer = chunk.buffer;
  const std::size_t room = block.text.data() - buffer.data();
  if (room < carried) buffer.insert(buffer.begin(), carried - room, '\0');
  char* const text = buffer.data() + std::max(room, carried) - carried;
  carried_.copy(text, carried);

  chunk.line_feed_added = all_cut_ && text[size - 1] != '\n';
  if (chunk.line_feed_added) text[size++] = '\n';
  const std::size_t first_end = carried + block.first_line_end;
  const std::size_t length = all_cut_ ? size
                             : block.first_line_end > 0 && whole({text, first_end}) == first_end
                                 ? carried + block.records_end
                                 : whole({text, size});
  if (length == 0 && size >= limits_.line_bytes) refuse_long_line();
  searched_ = length == 0 ? size : 0;
  carried_.assign(text + length, size - length);
  const std::uint64_t lines =
      count_lines({text, carried}) + block.lines + chunk.line_feed_added - count_lines(carried_);
  std::fill_n(text + length, TextChunk::kPadding, '\n');
  chunk.text = {text, length};
  chunk.first_line = std::exchange(line_, line_ + lines);
  chunk.index = block.index;
  return true;
}

bool Input::next(TextChunk& chunk, WholeRecords whole) {
  do {
    Block block = read_block(blocks_++, chunk.buffer);
    block.survey(whole);
    if (!cut(block, whole, chunk)) return false;
  } while (chunk.text.empty());
  return true;
}

std::size_t Input::useful_workers() const {
  // A stream is read in turn, which keeps no more than these busy.
  constexpr std::size_t kMostForStream = 16;
  const std::optional<std::uint64_t> rest = ended_ ? 0 : source_.guess_rest();
  const std::size_t chunks = rest ? (head().size() + *rest) / limits_.chunk_bytes + 1 : SIZE_MAX;
  return source_.is_plain_file() ? chunks : std::min(chunks, kMostForStream);
}

void Input::for_chunks(ChunkStep parse, WholeRecords whole, std::optional<ChunkStep> merge) {
  // What waits to be merged may take eight times the memory of its text.
  if (merge) limits_.chunk_bytes -= limits_.chunk_bytes / 2;
  PerWorker<TextChunk> chunks(context_);
  Relay relay;
  Relay::Gate reading;
  Relay::Gate cutting;
  Relay::Gate merging;
  relay.run(context_, useful_workers(), [&](std::size_t index, int worker) {
    TextChunk& chunk = chunks.get(worker);
    Block block;
    const auto read = [&] { block = read_block(index, chunk.buffer); };
    source_.is_plain_file() ? read() : relay.in_turn(reading, index, read);
    block.survey(whole);
    bool more = false;
    relay.in_turn(cutting, index, [&] { more = cut(block, whole, chunk); });
    if (!more) return false;
    if (!chunk.text.empty()) parse(chunk, worker);
    if (merge)
      relay.in_turn(merging, index, [&] {
        if (!chunk.text.empty()) (*merge)(chunk, worker);
      });
    return true;
  });
}

}  // namespace cutset::io
