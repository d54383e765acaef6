#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "cutset/graph.hpp"

namespace cutset {

/// Edge i joins sources[i] and targets[i]. Without weights every edge weighs 1.
struct EdgeList {
  NodeId nodes = 0;
  std::span<const NodeId> sources;
  std::span<const NodeId> targets;
  std::span<const double> weights;
  /// Empty, or for each edge whether it has no direction. In a directed graph it is then two arcs.
  std::span<const bool> undirected;
};

/// A square matrix in compressed rows, as SciPy keeps it. Columns may come in any order and more
/// than once. Without values every entry is 1. A diagonal entry is the weight of a loop.
template <class Index, class Offset = Index>
struct MatrixView {
  std::span<const Offset> offsets;
  std::span<const Index> columns;
  std::span<const double> values;
};

/// What to do with several records of one pair. They add up, except that under `kAuto` an
/// undirected list in which every edge has its mirror counts each edge once.
enum class Repeats { kAuto, kSum, kMax };
constexpr auto choice_names(Repeats /*tag*/) { return words("auto", "sum", "max"); }

struct BuildOptions {
  /// By default a list is undirected, and a matrix is directed unless it is symmetric.
  std::optional<bool> directed;
  Repeats repeats = Repeats::kAuto;
  bool unweighted = false;   ///< Every record weighs 1, before repeats are merged.
  bool abs_weights = false;  ///< Negative weights lose their sign.
  bool positive = false;     ///< Edges of negative weight are dropped; their nodes stay.
};

/// Builds a graph whose nodes are named 0, 1, ... Throws InvalidArgument for a node out of range,
/// a weight that is negative or not finite, or, under `Repeats::kAuto`, undirected edges of which
/// over 99% but not all have a mirror.
[[nodiscard]] Graph make_graph(const EdgeList& edges, const BuildOptions& options = {},
                               const Execution& execution = {});
[[nodiscard]] Graph make_graph(const MatrixView<std::int32_t>& matrix,
                               const BuildOptions& options = {}, const Execution& execution = {});
[[nodiscard]] Graph make_graph(const MatrixView<std::int64_t>& matrix,
                               const BuildOptions& options = {}, const Execution& execution = {});

/// The graph of `make_graph`, after the same checks, but without a copy of what is fit for use:
/// 64-bit offsets, 32-bit columns and the values, if the rows ascend and hold no loop and no zero.
/// The caller's arrays are never written to. They must outlive the graph and stay as they are.
/// Each type is std::int32_t or std::int64_t, and Offset is at least as wide as Index.
template <class Index, class Offset>
[[nodiscard]] Graph borrow_graph(const MatrixView<Index, Offset>& matrix,
                                 const BuildOptions& options = {}, const Execution& execution = {});

}  // namespace cutset
