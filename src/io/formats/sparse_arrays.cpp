// SciPy's save_npz: a zip archive of .npy files, with a sparse matrix's form, shape, values and
// indices. The matrix is what `toarray` shows: entries at one place add up, and 0 is no edge.

#include <algorithm>
#include <array>

#include "io/formats/arrays.hpp"
#include "io/formats/pairs.hpp"
#include "io/text/raw_bytes.hpp"
#include "io/text/strings.hpp"
#include "io/text/zip.hpp"

namespace cutset::io {
namespace {

constexpr std::size_t kGrowth = 8;  // Room that is not touched costs nothing, unlike a copy.

// One array of the archive. Several threads may read one each.
class Member {
 public:
  Member(std::string_view archive, const std::string& name, const Context& context)
      : zip_(archive), array_(open(name, context)), name_(name) {}

  NumpyArray& array() { return array_; }

  /// All the items, as change(item) makes them of those in each block.
  template <class Value, class Item, class Change = std::identity>
  Array<Value> all(std::span<const Item> (NumpyArray::*block)(), const Change& change = {}) {
    Array<Value> values;
    for (; array_.items() > 0; array_.next()) {
      const std::span<const Item> items = (array_.*block)();
      const std::size_t size = values.size() + items.size();
      if (size > values.capacity())
        values.reserve(std::min<std::uint64_t>(kGrowth * size, array_.size()));
      values.resize(size);
      std::transform(items.begin(), items.end(), values.end() - items.size(), change);
    }
    return values;
  }
  Array<std::int64_t> integers() { return all<std::int64_t>(&NumpyArray::integers); }
  Array<NodeId> indices() {
    return all<NodeId>(&NumpyArray::integers, [](std::int64_t index) {
      return static_cast<NodeId>(std::min<std::uint64_t>(index, kMaxNodes));
    });
  }

  void require_shape(bool fits) const {
    if (!fits)
      refuse(0, "the shape of {}, {}, does not fit the rest of the sparse matrix", shown(name_),
             array_.shown_shape());
  }

 private:
  ReadBytes open(const std::string& name, const Context& context) {
    if (std::ranges::count(zip_.names(), name + ".npy") == 0)
      refuse(0, "the sparse matrix lacks its array {}", shown(name));
    zip_.open(name + ".npy");
    return [this, &context](std::span<char> buffer) {
      context.check_cancelled();
      return zip_.read(buffer);
    };
  }

  ZipReader zip_;
  NumpyArray array_;
  std::string name_;
};

// As NumPy adds in the values' own type.
double sum_as(const ItemType& type, std::span<const double> values) {
  if (values.size() == 1) return values[0];
  if (type.kind == 'c')
    refuse(0, "the complex matrix has several entries at one place; call sum_duplicates first");
  double sum = 0;
  for (const double value : values) sum += value;
  if (type.kind == 'b') return 1;
  if (type.kind == 'f') return type.bytes == sizeof(float) ? static_cast<float>(sum) : sum;
  const double range = std::ldexp(1, 8 * static_cast<int>(type.bytes));
  return sum - range * std::floor(sum / range + (type.kind == 'i' ? 0.5 : 0));
}

class SparseReader {
 public:
  SparseReader(const Reading& reading, std::string_view archive,
               std::span<const std::int64_t> shape)
      : context_(reading.context),
        archive_(archive),
        data_(archive, "data", context_),
        matrix_(reading, shape[0], shape[1], data_.array().type()) {}

  GraphData read(std::string_view form, bool has_coords) {
    if (!is_one_of(form, "csr csc bsr coo dia"))
      refuse(0, "SciPy saves no sparse matrix in the form {}", shown(form));
    data_.require_shape(data_.array().shape().size() == (form == "bsr"   ? 3U
                                                         : form == "dia" ? 2U
                                                                         : 1U));
    return matrix_.finish(form == "dia"   ? read_diagonals()
                          : form == "coo" ? read_coordinates(has_coords)
                                          : read_compressed(form == "csc"));
  }

 private:
  [[nodiscard]] Member member(const std::string& name) const { return {archive_, name, context_}; }

  // Inflating takes most of the time, so the values are read beside the indices.
  void read_values_beside(FunctionRef<void()> read_indices) {
    context_.run(2, [&](std::size_t task, int) {
      if (task == 0) return read_indices();
      values_ = data_.all<double>(&NumpyArray::reals);
    });
  }

  // list(chunk, entry) calls entry(row, column, value) for each of its entries. Where two may be at
  // one place, they are added up before they are judged as weights.
  template <class List>
  Records to_records(std::size_t size, std::size_t grain, bool distinct, const List& list) {
    const auto add = [&](const Chunk& chunk, RecordBuffer& buffer) {
      list(chunk, [&](std::uint64_t row, std::uint64_t column, double value) {
        if (row >= matrix_.rows() || column >= matrix_.columns())
          refuse(0, "an entry lies outside the matrix of {} by {}", matrix_.rows(),
                 matrix_.columns());
        if (value != 0)
          buffer.add(row, column, distinct ? matrix_.weight(row, column, value) : value);
      });
    };
    Records records = make_records(size, grain, add, context_);
    values_ = Array<double>();
    if (distinct) return records;
    const auto add_sum = [&](NodeId u, NodeId v, std::span<const double> values,
                             RecordBuffer& buffer) {
      if (const double sum = sum_as(data_.array().type(), values); sum != 0)
        buffer.add(u, v, matrix_.weight(u, v, sum));
    };
    const NodeId nodes = std::max(matrix_.rows(), matrix_.columns());
    return merge_pairs(rows_by_source(nodes, std::move(records), context_), add_sum, context_);
  }

  // csr and csc are as bsr with blocks of one entry.
  Records read_compressed(bool by_columns) {
    const NumpyArray& data = data_.array();
    const bool blocks = data.shape().size() == 3;
    const std::uint64_t height = blocks ? data.shape()[1] : 1;
    const std::uint64_t width = blocks ? data.shape()[2] : 1;
    data_.require_shape(height > 0 && width > 0 && matrix_.rows() % height == 0 &&
                        matrix_.columns() % width == 0);
    const std::size_t lines = by_columns ? matrix_.columns() : matrix_.rows() / height;
    Member starts = member("indptr");
    Member places = member("indices");
    starts.require_shape(starts.array().shape() == std::vector<std::uint64_t>{lines + 1});
    places.require_shape(places.array().shape() == std::vector{data.shape()[0]});
    const Array<std::int64_t> offsets = starts.integers();
    Array<NodeId> indices;
    read_values_beside([&] { indices = places.indices(); });
    if (offsets[0] != 0 || !std::ranges::is_sorted(offsets) || offsets.back() > std::ssize(indices))
      refuse(0, "'indptr' must rise from 0 to the number of entries, {}", indices.size());
    matrix_.check_unlisted(lines + 2 * values_.size());

    const auto is_disordered = [&](std::size_t line) {
      const NodeId* const end = indices.data() + offsets[line + 1];
      return std::adjacent_find<const NodeId*>(indices.data() + offsets[line], end,
                                               std::greater_equal<>()) != end;
    };
    const std::array strides{data.stride(0), data.stride(1), data.stride(2)};
    const auto list = [&](const Chunk& chunk, const auto& entry) {
      for (std::size_t line = chunk.begin; line < chunk.end; ++line) {
        for (std::int64_t i = offsets[line]; i < offsets[line + 1]; ++i) {
          if (!blocks)
            by_columns ? entry(indices[i], line, values_[i]) : entry(line, indices[i], values_[i]);
          for (std::uint64_t k = 0; blocks && k < height * width; ++k)
            entry(line * height + k / width, indices[i] * width + k % width,
                  values_[i * strides[0] + k / width * strides[1] + k % width * strides[2]]);
        }
      }
    };
    const std::size_t grain = 1 + kLightGrain * lines / (values_.size() + lines + 1);
    return to_records(lines, grain, sum_over<NodeId>(context_, lines, is_disordered) == 0, list);
  }

  // SciPy means to replace the arrays `row` and `col` by the two rows of `coords`.
  Records read_coordinates(bool has_coords) {
    const std::uint64_t count = data_.array().size();
    Member first = member(has_coords ? "coords" : "row");
    first.require_shape(first.array().shape() == (has_coords ? std::vector<std::uint64_t>{2, count}
                                                             : data_.array().shape()));
    Array<NodeId> rows;
    Array<NodeId> columns;
    read_values_beside([&] {
      rows = first.indices();
      if (has_coords) return;
      Member second = member("col");
      second.require_shape(second.array().shape() == data_.array().shape());
      columns = second.indices();
    });
    matrix_.check_unlisted(2 * count);

    const std::uint64_t step = has_coords ? first.array().stride(1) : 1;
    const NodeId* const seconds =
        has_coords ? rows.data() + first.array().stride(0) : columns.data();
    const auto place = [&](std::size_t i) { return std::pair(rows[i * step], seconds[i * step]); };
    const auto is_disordered = [&](std::size_t i) { return i > 0 && place(i - 1) >= place(i); };
    const auto list = [&](const Chunk& chunk, const auto& entry) {
      for (std::size_t i = chunk.begin; i < chunk.end; ++i)
        entry(place(i).first, place(i).second, values_[i]);
    };
    return to_records(count, kLightGrain, sum_over<EdgeId>(context_, count, is_disordered) == 0,
                      list);
  }

  // Each row of the values is a diagonal, with each entry in its own column.
  Records read_diagonals() {
    const NumpyArray& data = data_.array();
    Member shifts = member("offsets");
    shifts.require_shape(shifts.array().shape() == std::vector{data.shape()[0]});
    Array<std::int64_t> offsets;
    read_values_beside([&] { offsets = shifts.integers(); });
    matrix_.check_unlisted(2 * values_.size());

    const std::array strides{data.stride(0), data.stride(1)};
    const auto list = [&](const Chunk& chunk, const auto& entry) {
      for (std::size_t i = chunk.begin; i < chunk.end; ++i) {
        const std::uint64_t diagonal = i / data.shape()[1];
        const std::uint64_t column = i % data.shape()[1];
        const std::uint64_t row = column - static_cast<std::uint64_t>(offsets[diagonal]);
        if (row < matrix_.rows() && column < matrix_.columns())
          entry(row, column, values_[diagonal * strides[0] + column * strides[1]]);
      }
    };
    Array<std::int64_t> sorted = offsets;
    std::ranges::sort(sorted);
    return to_records(values_.size(), kLightGrain,
                      std::ranges::adjacent_find(sorted) == sorted.end(), list);
  }

  const Context& context_;
  std::string_view archive_;
  Member data_;
  NumberedMatrix matrix_;
  Array<double> values_;
};

// A zip archive has its table of contents at the end, and a pipe cannot go back.
Array<char> read_whole(Input& input) {
  constexpr std::size_t kStep = 1 << 20;
  Array<char> bytes;
  for (std::size_t added = kStep; added == kStep; bytes.resize(bytes.size() - kStep + added)) {
    if (bytes.size() + kStep > bytes.capacity()) bytes.reserve(kGrowth * (bytes.size() + kStep));
    bytes.resize(bytes.size() + kStep);
    added = take_bytes(input, std::span(bytes).last(kStep));
  }
  return bytes;
}

}  // namespace

GraphData read_npz(const Reading& reading) {
  const Array<char> bytes = read_whole(reading.input);
  const std::string_view archive(bytes.data(), bytes.size());
  std::vector<std::string> names = ZipReader(archive).names();
  for (std::string& name : names)
    if (name.ends_with(".npy")) name.erase(name.rfind('.'));
  if (names.size() == 1) {
    Member only(archive, names[0], reading.context);
    return read_array(reading, only.array());
  }
  if (std::ranges::count(names, "format") == 0)
    refuse(
        0,
        "the archive has {}, and is not from scipy.sparse.save_npz; save the graph with that, or "
        "as one array",
        names.empty() ? "no array" : shown(names));

  Member form(archive, "format", reading.context);
  form.require_shape(form.array().size() == 1 && form.array().type().is_text());
  const Array<std::int64_t> shape = Member(archive, "shape", reading.context).integers();
  if (shape.size() != 2)
    refuse(0, "a matrix has two dimensions, but this sparse array has {}", shape.size());
  return SparseReader(reading, archive, shape)
      .read(form.array().text(0), std::ranges::count(names, "coords") > 0);
}

}  // namespace cutset::io
