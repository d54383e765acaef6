#include "io/tables/edge_parser.hpp"

#include <algorithm>

#include "base/simd.hpp"
#include "io/nodes/name_tokens.hpp"
#include "io/nodes/numbering.hpp"
#include "io/text/scanner.hpp"

namespace cutset::io {
namespace {

// Each cell's number, if it is a plain one of up to eight digits, and else kPooled. A cell is given
// by its size, which is not 0, and its first eight bytes. Returns whether all are such numbers.
bool read_short_integers(std::span<const std::uint64_t> words, const std::uint32_t* sizes,
                         NodeId* __restrict numbers) {
  NodeId all = 0;
  for (std::size_t i = 0; i < words.size(); ++i) {
    const std::uint64_t size = sizes[i];
    const std::uint64_t word = words[i] ^ ('0' * kEachByte);
    const std::uint64_t digits = word << (64 - 8 * size) % 64;
    const std::uint64_t leading_zero = (word & 0xFF) == 0 ? size - 1 : 0;
    const std::uint64_t faults = above_nine(digits) | leading_zero | (size - 1) / kWordBytes;
    numbers[i] = static_cast<NodeId>(faults == 0 ? join_digits(digits) : kPooled);
    all |= numbers[i];
  }
  return all < kPooled;
}

// The value under `key` in a Python dictionary, which NumPy may have wrapped as np.float64(2.0).
std::optional<std::string_view> dictionary_value(std::string_view dictionary,
                                                 const std::string& key) {
  const std::size_t place = lowercase(dictionary).find(key);
  if (place == dictionary.npos) return {};
  std::string_view value = dictionary.substr(place + key.size());
  value = value.substr(0, value.find_first_of(",})"));
  return trimmed(value.substr(value.find('(') + 1));
}

}  // namespace

EdgeParser::EdgeParser(const Reading& reading, const Layout& layout, std::string header)
    : reading_(reading),
      layout_(layout),
      numbers_(numbers_of(layout, reading.options)),
      dictionaries_(layout.sample.has_dictionaries()),
      header_(std::move(header)),
      weight_key_(fmt::format("'{}':", lowercase(reading.weight_name()))) {}

RecordBuffer& EdgeParser::parse(const TextChunk& chunk, NamePool& pool) {
  check_utf8(chunk.text, chunk.first_line);
  RowReader reader(chunk.text, chunk.first_line, layout_.sample.delimiter);
  LikeRows like(chunk.text, layout_.sample.delimiter, reading_.context);
  const bool cells_are_names = layout_.source != layout_.target;
  while (!reader.done()) {
    const char* const start = reader.position();
    const std::uint64_t line = reader.line();
    if (read_row(reader) && cells_are_names && reader.line() == line + 1)
      read_like_rows({start, reader.position()}, like, reader);
    if (names_.is_full() || reader.done())
      pool.resolve(names_, records_.ends, position_of(records_.lines));
  }
  return records_;
}

bool EdgeParser::read_row(RowReader& reader) {
  const std::uint64_t line = reader.line();
  const char* const start = reader.position();
  if (reader.skip_empty_lines()) return false;
  if (reader.skip_comment(!layout_.sample.numbered)) {
    const std::string_view first(start,
                                 std::find(start, reader.position(), layout_.sample.delimiter));
    if (layout_.sample.delimiter != kSpaces &&
        is_one_of(first, "#N/A #REF! #NAME? #VALUE! #DIV/0! #NUM! #NULL!"))
      refuse(line,
             "{} is a spreadsheet's error; mend the cell, or put quotes around it if it is a name",
             shown(first));
    ++tally_.comments;
    if (could_be_row(trimmed({start, reader.position()})))
      tally_.comment_like_row = std::min(tally_.comment_like_row, line);
    return false;
  }
  reader.read(cells_);
  // Files that were joined repeat their header.
  if (cells_.empty() || trimmed({start, reader.position()}) == header_) return false;
  const std::optional<EndNames> ends = ends_of(cells_, layout_, reading_.options, line);
  tally_.endless += ends ? 0 : 1;
  if (!ends) return false;
  const auto [source, target] = *ends;
  tally_.marked_names |= target[0] == '#' || target[0] == '%';
  tally_.widest = std::max(tally_.widest, cells_.size());
  if (layout_.type != kNoColumn) count_direction(cell(layout_.type), records_.size());
  const std::size_t place = records_.ends.size();
  const NodeId source_token = token(source, place);
  records_.add(source_token, token(target, place + 1),
               layout_.weight == kNoColumn ? 1 : weight(cell(layout_.weight), line), line);
  return true;
}

void EdgeParser::read_like_rows(std::string_view model, LikeRows& like, RowReader& reader) {
  const std::size_t rows = like.before(header_, like.follow(model));
  if (rows == 0) return;
  const auto sources = like.column(cell(layout_.source));
  const auto targets = like.column(cell(layout_.target));
  const auto weights = like.column(cell(layout_.weight));
  const auto types = like.column(cell(layout_.type));
  if (!sources || !targets || (!weights && layout_.weight != kNoColumn) ||
      (!types && layout_.type != kNoColumn))
    return;

  // The lines follow the model's, so their index stays as it is.
  const std::size_t first = records_.size();
  read_ends(*sources, *targets, rows);
  if (weights) read_weights(*weights, first, reader.line());
  for (std::size_t row = 0; types && row < rows; ++row) count_direction((*types)[row], first + row);
  reader.jump(like.start_of(rows), rows);
}

void EdgeParser::read_ends(const LikeRows::Column sources, const LikeRows::Column targets,
                           std::size_t rows) {
  const std::size_t first = records_.ends.size();
  records_.ends.resize(first + 2 * rows);
  words_.resize(2 * rows);
  sizes_.resize(2 * rows);
  NodeId* const ends = &records_.ends[first];
  const auto for_names = [=](const auto& use) {
    for (std::size_t row = 0; row < rows; ++row) {
      use(2 * row, sources[row]);
      use(2 * row + 1, targets[row]);
    }
  };
  for_names([words = words_.data(), sizes = sizes_.data()](std::size_t i, std::string_view name) {
    words[i] = load_word(name.data());
    sizes[i] = static_cast<std::uint32_t>(name.size());
  });
  if (vectorized(reading_.context,
                 [&] { return read_short_integers(words_, sizes_.data(), ends); }))
    return;
  for_names([&](std::size_t i, std::string_view name) {
    if (ends[i] == kPooled) ends[i] = token(name, first + i);
  });
}

void EdgeParser::read_weights(const LikeRows::Column cells, std::size_t first,
                              std::uint64_t first_line) {
  const bool as_c = !dictionaries_ && numbers_.reads_as_c();
  const BuildOptions options = reading_.build_options();
  for (std::size_t row = 0, rows = records_.size() - first; row < rows; ++row) {
    const std::string_view text = cells[row];
    const char* const end = text.data() + text.size();
    double value = 0;
    append_weight(records_.weights, first + row,
                  as_c && parse_real(text.data(), end, value) == end
                      ? checked_weight(value, options, first_line + row)
                      : weight(text, first_line + row));
  }
}

bool EdgeParser::could_be_row(std::string_view comment) const {
  if (comment.size() < 2 || is_space(comment[1]) || comment[1] == comment[0] || comment == header_)
    return false;
  return layout_.width ==
         (layout_.sample.delimiter == kSpaces
              ? split_words(comment).size()
              : 1U + std::count(comment.begin(), comment.end(), layout_.sample.delimiter));
}

[[gnu::always_inline]] inline NodeId EdgeParser::token(std::string_view name, std::size_t place) {
  return token_of(layout_.sample.delimiter == kSpaces ? name : without_guard(name), place, names_);
}

double EdgeParser::weight(std::string_view text, std::uint64_t line) {
  if (!dictionaries_) return reading_.weight(numbers_.parse(text, line), line);
  const std::optional<std::string_view> value = dictionary_value(text, weight_key_);
  tally_.weight_key |= value.has_value();
  return value ? parse_weight(*value, reading_.options, line) : 1;
}

void EdgeParser::count_direction(std::string_view type, std::size_t record) {
  const bool is_arc = type == "Directed" || lowercase(type) == "directed";
  tally_.directions.add(is_arc);
  if (!is_arc) records_.undirected.add(record);
}

}  // namespace cutset::io
