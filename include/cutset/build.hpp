#pragma once

#include <span>

#include "cutset/graph.hpp"

namespace cutset {

/// Edge i joins sources[i] and targets[i]. Without weights every edge weighs 1.
struct EdgeList {
  NodeId nodes = 0;
  std::span<const NodeId> sources;
  std::span<const NodeId> targets;
  std::span<const double> weights;
};

/// What to do with several records of one pair. They add up, except that under `kAuto` an
/// undirected list in which every edge has its mirror counts each edge once.
enum class Repeats { kAuto, kSum, kMax };
constexpr auto choice_names(Repeats /*tag*/) { return words("auto", "sum", "max"); }

struct BuildOptions {
  bool directed = false;
  Repeats repeats = Repeats::kAuto;
};

/// Builds a graph whose nodes are named 0, 1, ...
/// Throws InvalidArgument for a node out of range or a weight that is negative or not finite.
[[nodiscard]] Graph make_graph(const EdgeList& edges, const BuildOptions& options = {},
                               const Execution& execution = {});

}  // namespace cutset
