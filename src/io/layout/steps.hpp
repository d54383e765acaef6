#pragma once

#include "io/layout/layout.hpp"

namespace cutset::io {

/// Wider tables are matrices, or have their edges among the first columns.
constexpr std::size_t kMostColumns = 64;

/// The columns that a header's names point to.
struct Convention {
  std::size_t source = 0;
  std::size_t target = 1;
  bool sure = false;        ///< Unlike x1 and x2, which could be nodes, or other things.
  std::string_view weight;  ///< Of an export whose other numbers are known to be no weights.
};
[[nodiscard]] std::optional<Convention> convention_of(const SampleRow& header);
/// Whether most rows under `header` have the name of one of its columns, and then numbers.
[[nodiscard]] bool heads_matrix(const SampleRow& header, SampleRows body, bool whole);

// The steps of `decide_layout`, in their order.
void find_start(Layout& layout, const ReadOptions& options);
void find_matrix(Layout& layout, const ReadOptions& options);
void find_direction(Layout& layout, const ReadOptions& options);
void find_roles(Layout& layout, const ReadOptions& options);

}  // namespace cutset::io
