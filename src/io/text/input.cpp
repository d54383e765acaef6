#include "io/text/input.hpp"

#include <algorithm>
#include <exception>
#include <mutex>

#include "graph/records.hpp"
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

std::size_t Input::fetch(std::span<char> buffer) {
  if (ended_) return 0;
  const std::size_t size = source_.read(buffer);
  ended_ = size < buffer.size();
  if (lone_returns_) std::replace(buffer.data(), buffer.data() + size, '\r', '\n');
  context_.report("reading", source_.progress());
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
  if (head().starts_with("PK\3\4"))
    refuse(0, "this is a ZIP archive or a workbook; unpack it, or save the sheet as CSV");
  if (const std::size_t zero = head().find('\0'); zero != std::string_view::npos)
    check_utf8(head().substr(0, zero + 1), line_);
}

std::size_t Input::read(std::span<char> buffer) {
  const std::size_t size = head().copy(buffer.data(), buffer.size());
  start_ += size;
  return size + (size < buffer.size() ? fetch(buffer.subspan(size)) : 0);
}

bool Input::next(TextChunk& chunk, WholeRecords whole) {
  Array<char>& buffer = chunk.buffer;
  buffer.assign(carried_.begin(), carried_.end());
  std::size_t size = buffer.size();
  std::size_t length = 0;
  while (length == 0) {
    if (size >= limits_.line_bytes) refuse_long_line();
    const std::size_t expected = ended_ ? head().size() + 1 : SIZE_MAX;
    const std::size_t wanted = std::min(std::max(limits_.chunk_bytes, size), expected);
    buffer.resize(size + wanted + TextChunk::kPadding);
    const std::size_t added = read({buffer.data() + size, wanted});
    size += added;
    if (size == 0) return false;
    if (added < wanted && buffer[size - 1] != '\n') buffer[size++] = '\n';
    length = added < wanted ? size : whole({buffer.data(), size});
  }
  carried_.assign(buffer.data() + length, size - length);
  std::fill_n(buffer.data() + length, TextChunk::kPadding, '\n');
  chunk.text = {buffer.data(), length};
  chunk.first_line = std::exchange(line_, line_ + count_lines(chunk.text));
  chunk.index = chunks_++;
  return true;
}

void Input::for_chunks(FunctionRef<void(const TextChunk&, int)> parse, WholeRecords whole) {
  std::mutex mutex;
  std::exception_ptr error;
  std::size_t error_index = SIZE_MAX;
  const auto work = [&](std::size_t, int worker) {
    TextChunk chunk;
    std::unique_lock lock(mutex);
    try {
      while (!error) {
        chunk.index = chunks_;
        if (!next(chunk, whole)) return;
        lock.unlock();
        parse(chunk, worker);
        lock.lock();
      }
    } catch (...) {
      if (!lock.owns_lock()) lock.lock();
      if (chunk.index > error_index) return;
      error = std::current_exception();
      error_index = chunk.index;
    }
  };
  const bool one_chunk = ended_ && head().size() < limits_.chunk_bytes;
  context_.run(one_chunk ? 1 : context_.threads(), work);
  if (error) std::rethrow_exception(error);
}

}  // namespace cutset::io
