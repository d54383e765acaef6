#pragma once

// What the readers of NumPy's and SciPy's files share.

#include "io/formats/formats.hpp"
#include "io/text/numpy_array.hpp"

namespace cutset::io {

/// The graph of one array: a matrix, rows of edges, or sources above targets.
[[nodiscard]] GraphData read_array(const Reading& reading, NumpyArray& array);

/// A matrix whose rows and columns are numbered from 0.
class NumberedMatrix {
 public:
  /// Refuses a shape or a type that the options make no graph of.
  NumberedMatrix(const Reading& reading, std::uint64_t rows, std::uint64_t columns,
                 const ItemType& type);

  [[nodiscard]] NodeId rows() const { return rows_; }
  [[nodiscard]] NodeId columns() const { return columns_; }
  /// The weight that the options make of an entry.
  [[nodiscard]] double weight(NodeId row, NodeId column, double value) const {
    try {
      return reading_.weight(value, 0);
    } catch (const BadRecord& fault) {
      refuse(0, "at ({}, {}), {}", row, column, fault.message());
    }
  }
  /// Refuses far more nodes than the file, with so many numbers, speaks of.
  void check_unlisted(EdgeId mentions) const;
  [[nodiscard]] GraphData finish(Records records) const;

 private:
  const Reading& reading_;
  NodeId rows_;
  NodeId columns_;
};

}  // namespace cutset::io
