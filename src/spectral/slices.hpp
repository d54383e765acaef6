#pragma once

// A graph laid out for products with its Laplacian. Rows of like length lie side by side in slices
// of eight (sliced ELLPACK), so that a product runs in vector registers and its loops are
// predictable. Short rows are padded with their own index, which adds nothing to Σ w (xᵤ − xᵥ).

#include <span>
#include <vector>

#include "base/context.hpp"
#include "cutset/graph.hpp"

namespace cutset {

constexpr NodeId kSliceRows = 8;
/// The number of rows is a multiple of this, so that dense kernels need no remainder loops.
constexpr NodeId kRowMultiple = 64;

/// The nodes in an order that keeps neighbours near each other, cut into runs that must stay in
/// one window. Run i is nodes[starts[i], starts[i + 1]); without starts, each node is a run.
/// Without nodes, the order is the graph's own.
struct NodeOrder {
  Array<NodeId> nodes;
  Array<NodeId> starts;
};

struct Slice {
  EdgeId start;  ///< Entry j of the slice's row r is at start + 8j + r.
  NodeId length;
  bool hub;  ///< All eight rows hold the edges of the first, which is very long.
};

struct SliceLayout {
  SliceLayout(const Adjacency& graph, const NodeOrder& order, const Context& context);

  [[nodiscard]] NodeId rows() const { return static_cast<NodeId>(node_of.size()); }
  [[nodiscard]] std::size_t windows() const { return window_starts.size() - 1; }

  Array<NodeId> row_of;
  Array<NodeId> node_of;        ///< kNoNode for a row that only fills a slice.
  Array<NodeId> window_starts;  ///< In slices. Rows are sorted within a window, which is one task.
  Array<Slice> slices;
  Array<NodeId> targets;  ///< As rows.
};

/// The weights times `scale`, in the places of the layout's targets.
template <class Real>
[[nodiscard]] Array<Real> sliced_weights(const Adjacency& graph, const SliceLayout& layout,
                                         double scale, const Context& context);

}  // namespace cutset
