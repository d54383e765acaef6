#pragma once

// From the names in a list of edges to nodes. Until all are known, a name is a token: a plain
// integer below kPooled stands for itself, and any other name is in a NamePool.

#include <memory>

#include "graph/assemble.hpp"
#include "io/nodes/name_pool.hpp"

namespace cutset::io {

/// Where the first end of a block stands among all ends; `lines` are those of its records.
[[nodiscard]] inline std::uint64_t position_of(const LineIndex& lines) { return 2 * lines[0]; }

/// Whether a later record has an end of the first.
[[nodiscard]] bool first_ends_recur(const Records& records);
/// Whether the ends of all records but the first are among `nodes` numbers from 0, or from 1.
[[nodiscard]] bool numbered_within(const Records& records, std::int64_t nodes);

/// Nodes are in ascending order if all names are plain integers, and otherwise in that of first
/// appearance.
class Numberer {
 public:
  /// Does what needs all the records.
  Numberer(Records& records, std::unique_ptr<NamePool> pool, const Context& context);
  /// Does the rest, for which mirrors may have been dropped.
  Numbering finish(Records& records);

 private:
  const Context& context_;
  NodeId largest_token_;
  std::optional<Numbering> numbering_;
};

}  // namespace cutset::io
