#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "base/context.hpp"
#include "cutset/graph.hpp"
#include "io/text/bytes.hpp"

namespace cutset::io {

/// Tests lower these, to reach with small files what large ones do.
struct Limits {
  std::size_t chunk_bytes = 128 << 10;
  std::size_t line_bytes = 256 << 20;
  NodeId unlisted_nodes = 100'000'000;  ///< That a header declares and no line mentions.
};

constexpr int kMaxNesting = 1000;

/// Whole lines. The last ends in a line feed, after which kPadding more bytes may be read.
struct TextChunk {
  static constexpr std::size_t kPadding = 8;
  std::string_view text;
  std::uint64_t first_line = 1;
  std::size_t index = 0;         ///< Ascending, with gaps.
  bool line_feed_added = false;  ///< The input ended without one.
  Array<char> buffer;
};

/// The length of the longest run of whole records at the start of a text.
using WholeRecords = FunctionRef<std::size_t(std::string_view)>;
inline constexpr auto kWholeLines = [](std::string_view text) { return text.rfind('\n') + 1; };

using ChunkStep = FunctionRef<void(const TextChunk&, int worker)>;

/// A text that is read once: first its head, which can be looked at, then the rest in chunks. No
/// more than a chunk for each thread is in memory at a time.
class Input {
 public:
  Input(const std::string& path, const std::string& encoding, const Context& context,
        const Limits& limits = {});

  [[nodiscard]] const Limits& limits() const { return limits_; }
  /// The line at which the unread text starts.
  [[nodiscard]] std::uint64_t line() const { return line_; }

  /// The start of the unread text, without a byte-order mark.
  [[nodiscard]] std::string_view head() const { return std::string_view(head_).substr(start_); }
  /// Whole lines of the head: at least one, unless nothing is left.
  [[nodiscard]] std::string_view head_lines();
  [[nodiscard]] bool head_is_all() const { return ended_; }
  /// Doubles the head, which moves it.
  void extend_head();
  void skip(std::size_t bytes);
  /// Valid until the next call.
  std::optional<std::string_view> next_line();
  /// Throws BadRecord if the head shows that this is no text in UTF-8 or a like encoding.
  void require_text() const;

  /// After either of these, the head is not to be used.
  bool next(TextChunk& chunk, WholeRecords whole = kWholeLines);
  /// Parses the chunks on all threads. Each is then given to `merge`, in their order and on the
  /// same worker. Of several errors, the first in the text is thrown.
  void for_chunks(ChunkStep parse, WholeRecords whole = kWholeLines,
                  std::optional<ChunkStep> merge = {});

 private:
  struct Block;

  std::size_t fetch(std::span<char> buffer, std::optional<std::uint64_t> skipped = {});
  [[nodiscard]] std::size_t useful_workers() const;
  Block read_block(std::size_t index, Array<char>& buffer);
  bool cut(const Block& block, WholeRecords whole, TextChunk& chunk);
  [[noreturn]] void refuse_long_line() const;

  const Context& context_;
  Limits limits_;
  ByteSource source_;
  std::string head_;
  std::size_t start_ = 0;
  std::string carried_;       // The start of a record that the last chunk did not hold whole.
  std::size_t searched_ = 0;  // So much of it is known to hold no whole record.
  std::uint64_t line_ = 1;
  std::size_t blocks_ = 0;
  bool all_cut_ = false;
  bool ended_ = false;
  bool lone_returns_ = false;  // Lines end as on the old Macintosh.
};

}  // namespace cutset::io
