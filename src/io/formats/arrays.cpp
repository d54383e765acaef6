// The graph of a .npy file, laid out as Python's `read` takes the same array.

#include "io/formats/arrays.hpp"

#include <array>

#include "base/wording.hpp"
#include "io/formats/pairs.hpp"
#include "io/layout/layout.hpp"
#include "io/nodes/name_tokens.hpp"
#include "io/nodes/numbering.hpp"
#include "io/nodes/sides.hpp"
#include "io/text/raw_bytes.hpp"
#include "io/text/scanner.hpp"

namespace cutset::io {
namespace {

constexpr double kExactIntegers = 0x1p53;

enum class Shape { kMatrix, kEdgeRows, kEdgeColumns };

bool is_whole(double value) {
  return std::abs(value) <= kExactIntegers && value == std::floor(value);
}

// Records are numbered in place of lines, which mean nothing to the user here.
GraphData finish_without_lines(const Reading& reading, GraphData data, NodeId nodes,
                               Records records, Listing listing) {
  try {
    return reading.finish(std::move(data), nodes, std::move(records), listing);
  } catch (const BadRecord& fault) {
    throw BadRecord(0, fault.message());
  }
}

bool is_symmetric_with_zero_diagonal(std::span<const double> values, std::size_t size) {
  for (std::size_t i = 0; i < size; ++i)
    for (std::size_t j = 0; j <= i; ++j)
      if (values[i * size + j] != (i == j ? 0 : values[j * size + i])) return false;
  return true;
}

Shape shape_of(NumpyArray& array, const ReadOptions& options) {
  if (array.shape().size() != 2)
    refuse(0, "an array must have two dimensions, but this has the shape {}", array.shown_shape());
  const std::uint64_t rows = array.shape()[0];
  const std::uint64_t columns = array.shape()[1];
  const bool edge_rows = columns == 2 || columns == 3;
  const Shape edges = edge_rows ? Shape::kEdgeRows : Shape::kEdgeColumns;
  if (options.format == Format::kMatrix) return Shape::kMatrix;
  if (options.format == Format::kEdgeList || array.type().is_text()) {
    if (!edge_rows && rows != 2)
      refuse(0, "an array of shape {} is not a list of edges", array.shown_shape());
    return edges;
  }
  if (array.type().kind == 'b' || (!edge_rows && rows != 2)) return Shape::kMatrix;
  if (rows == columns && is_symmetric_with_zero_diagonal(array.reals(), rows))
    return Shape::kMatrix;
  if (rows == columns || options.two_mode)
    refuse(0, "a {} by {} array could be edges or a matrix; use {} or {}", rows, columns,
           Option{"format", "edgelist"}, Option{"format", "matrix"});
  if (rows == 2 && columns == 3 && std::ranges::all_of(array.reals(), is_whole))
    refuse(0,
           "a 2 by 3 array could be two edges with weights, or the sources above the targets of "
           "three; use {} for the first, and for the second save the transpose",
           Option{"format", "edgelist"});
  return edges;
}

// The row and the column of each item in turn.
class Place {
 public:
  explicit Place(const NumpyArray& array)
      : fast_(array.by_columns() ? 0 : 1), length_(array.shape()[fast_]) {}

  std::uint64_t operator[](std::size_t axis) const { return axis == fast_ ? inner_ : outer_; }
  void operator++() {
    if (++inner_ < length_) return;
    inner_ = 0;
    ++outer_;
  }

 private:
  std::size_t fast_;
  std::uint64_t length_;
  std::uint64_t inner_ = 0;
  std::uint64_t outer_ = 0;
};

GraphData read_matrix(const Reading& reading, NumpyArray& array) {
  const NumberedMatrix matrix(reading, array.shape()[0], array.shape()[1], array.type());
  matrix.check_unlisted(array.size());
  RecordStore store;
  EdgeId records = 0;
  for (Place place(array); array.items() > 0; array.next()) {
    for (const double value : array.reals()) {
      const auto row = static_cast<NodeId>(place[0]);
      const auto column = static_cast<NodeId>(place[1]);
      if (value != 0) store.add(row, column, matrix.weight(row, column, value), records++);
      ++place;
    }
  }
  return matrix.finish(store.finish());
}

// An edge's items may lie far apart in the file, so each of its three columns is gathered first.
class EdgeReader {
 public:
  EdgeReader(const Reading& reading, NumpyArray& array, Shape shape)
      : reading_(reading),
        array_(array),
        axis_(shape == Shape::kEdgeRows ? 0 : 1),
        indices_(shape == Shape::kEdgeColumns && !array.type().is_text()) {}

  GraphData read() {
    if (array_.type().kind == 'b' || array_.type().kind == 'c')
      refuse(0, "the nodes of edges cannot be truth values or complex numbers");
    for (Place place(array_); array_.items() > 0; array_.next()) read_block(place);
    if (ends_[0].empty()) refuse(0, "the array has no edges");
    if (!weights_.empty() && reading_.options.format != Format::kEdgeList) check_layout();

    auto pool = std::make_unique<NamePool>();
    Records records = pair_up(*pool);
    Numbering numbering{largest_ + 1, Names::counting_from(0)};
    if (indices_) reading_.check_unlisted(numbering.nodes, array_.size(), 0);
    if (!indices_) numbering = Numberer(records, std::move(pool), reading_.context).finish(records);
    GraphData data{.notes = {indices_ ? "The array has sources above targets, numbered from 0."
                                      : "The array is a list of edges."}};
    NodeId nodes = numbering.nodes;
    if (reading_.options.two_mode) {
      nodes = split_sides(data, std::move(numbering), records, {}, reading_.context);
    } else {
      data.names = std::move(numbering.names);
    }
    return finish_without_lines(reading_, std::move(data), nodes, std::move(records),
                                Listing::kEdges);
  }

 private:
  // Three columns are source, target and weight only where a table's would be.
  void check_layout() const {
    Sample sample{.whole = weights_.size() <= kSampleRows, .declared = true};
    const auto name = [&](NodeId end) {
      return end < kPooled ? std::to_string(end) : std::string(texts_[end - kPooled]);
    };
    for (std::size_t i = 0; i < std::min(weights_.size(), kSampleRows); ++i)
      sample.rows.push_back(
          {{name(ends_[0][i]), name(ends_[1][i]), fmt::format("{}", weights_[i])}, 3});
    Message cause = "the first two columns may not be the ends of the edges";
    try {
      if (const Layout layout = decide_layout(sample, {.header = false}); layout.target == 1)
        return;
    } catch (const Doubt& doubt) {
      cause = doubt.message();
    }
    const Option edges{"format", "edgelist"};
    refuse(0,
           "{}; if each row is source, target and weight use {}, or without its weight {}; "
           "otherwise save the columns in that order",
           cause, edges, Advice{edges, flag("unweighted")});
  }

  void read_block(Place& place) {
    const auto read_each = [&](const auto& item) {
      try {
        for (std::size_t i = 0, items = array_.items(); i < items; ++i, ++place) {
          const std::uint64_t field = place[1 - axis_];
          field < 2 ? ends_[field].push_back(end_of(item(i)))
                    : append_weight(weights_, place[axis_], weight_of(item(i)));
        }
      } catch (const BadRecord& fault) {
        refuse(0, "at ({}, {}), {}", place[0], place[1], fault.message());
      }
    };
    if (array_.type().is_text()) return read_each([&](std::size_t i) { return array_.text(i); });
    if (array_.type().is_integer())
      return read_each([items = array_.integers()](std::size_t i) { return items[i]; });
    read_each([items = array_.reals()](std::size_t i) { return items[i]; });
  }

  [[nodiscard]] bool is_unsigned() const { return array_.type().kind == 'u'; }

  NodeId end_of(std::int64_t number) {
    if (number >= 0 && number < kMaxNodes) {
      largest_ = std::max(largest_, static_cast<NodeId>(number));
      return static_cast<NodeId>(number);
    }
    const std::string name =
        is_unsigned() ? std::to_string(static_cast<std::uint64_t>(number)) : std::to_string(number);
    if (indices_)
      refuse(0, "{} is no index of a node; save the transpose if the numbers are names", name);
    return end_of(name);
  }
  NodeId end_of(double number) {
    if (!is_whole(number))
      refuse(0, "{} is not a whole number, so the array is no list of edges", number);
    return end_of(static_cast<std::int64_t>(number));
  }
  // Other names than small integers wait in a table of their own.
  NodeId end_of(const std::string& name) {
    if (name.empty()) refuse(0, "a node's name is empty");
    if (texts_.size() == kMaxNodes)
      refuse(0, "there are more nodes than the limit of {}", kMaxNodes);
    return kPooled | texts_.add(name);
  }

  [[nodiscard]] double weight_of(double number) const { return reading_.weight(number, 0); }
  [[nodiscard]] double weight_of(std::int64_t number) const {
    return weight_of(is_unsigned() ? static_cast<double>(static_cast<std::uint64_t>(number))
                                   : static_cast<double>(number));
  }
  [[nodiscard]] double weight_of(const std::string& text) const {
    return parse_weight(text, reading_.options, 0);
  }

  Records pair_up(NamePool& pool) {
    const auto add = [&](const Chunk& chunk, RecordBuffer& buffer) {
      for (std::size_t i = chunk.begin; i < chunk.end; ++i)
        buffer.add(ends_[0][i], ends_[1][i], weights_.empty() ? 1 : weights_[i], i);
      if (texts_.size() == 0) return;
      NamePool::Batch batch;
      for (std::size_t i = 0; i < buffer.ends.size(); ++i)
        if (NodeId& end = buffer.ends[i]; end >= kPooled)
          end = token_of(texts_[end - kPooled], i, batch);
      pool.resolve(batch, buffer.ends, position_of(buffer.lines));
    };
    Records records =
        make_records(ends_[0].size(), NamePool::kBatchNames / 2, add, reading_.context);
    ends_ = {};
    weights_ = Array<double>();
    return records;
  }

  const Reading& reading_;
  NumpyArray& array_;
  std::size_t axis_;  // Along which the edges follow each other.
  bool indices_;      // The nodes are 0 to the largest, with an edge or without.
  std::array<Array<NodeId>, 2> ends_;
  Array<double> weights_;
  NameTable texts_;
  NodeId largest_ = 0;
};

}  // namespace

NumberedMatrix::NumberedMatrix(const Reading& reading, std::uint64_t rows, std::uint64_t columns,
                               const ItemType& type)
    : reading_(reading),
      rows_(parse_node_count(std::to_string(rows), 0)),
      columns_(parse_node_count(std::to_string(columns), 0)) {
  const ReadOptions& options = reading.options;
  if (rows != columns && !options.two_mode)
    refuse(0,
           "the matrix is {} by {}, but that of a graph is square; use {} if its rows and columns "
           "are different kinds of thing",
           rows, columns, flag("two_mode"));
  if (type.kind == 'c' && !ignores_weights(options) && !options.abs_weights)
    refuse(0, "the entries of a complex matrix are not weights of 0 or more; use {} or {}",
           flag("unweighted"), flag("abs_weights"));
}

void NumberedMatrix::check_unlisted(EdgeId mentions) const {
  reading_.check_unlisted(rows_ + (reading_.options.two_mode ? columns_ : 0), mentions, 0);
}

GraphData NumberedMatrix::finish(Records records) const {
  GraphData data;
  if (!reading_.options.two_mode)
    return finish_without_lines(reading_, {}, rows_, std::move(records), Listing::kMatrix);
  const NodeId nodes = join_sides(data, {rows_}, {columns_}, records, {}, reading_.context);
  return finish_without_lines(reading_, std::move(data), nodes, std::move(records),
                              Listing::kEdges);
}

GraphData read_array(const Reading& reading, NumpyArray& array) {
  const Shape shape = shape_of(array, reading.options);
  return shape == Shape::kMatrix ? read_matrix(reading, array)
                                 : EdgeReader(reading, array, shape).read();
}

GraphData read_npy(const Reading& reading) {
  NumpyArray array([&](std::span<char> buffer) { return take_bytes(reading.input, buffer); });
  return read_array(reading, array);
}

}  // namespace cutset::io
