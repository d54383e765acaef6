#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "cutset/score.hpp"

namespace cutset {

enum class PartitionObjective { kCut, kNcut, kRatio };
constexpr auto choice_names(PartitionObjective /*tag*/) { return words("cut", "ncut", "ratio"); }

enum class PartitionMethod { kMultilevel, kSpectral };
constexpr auto choice_names(PartitionMethod /*tag*/) { return words("multilevel", "spectral"); }

struct PartitionOptions {
  PartId k = 2;
  /// By default the cut, or the normalized cut under the spectral method.
  std::optional<PartitionObjective> objective;
  /// No part weighs more than 1 + imbalance even shares. By default 0.03 for the cut, and no limit
  /// for the other objectives.
  std::optional<double> imbalance;
  PartitionMethod method = PartitionMethod::kMultilevel;
  bool connected = false;  ///< Whether every part must be connected.
  Effort effort = Effort::kDefault;
  std::uint64_t seed = 0;
  /// No part weighs less than an even share over 1 + shortfall; infinity lifts that limit. By
  /// default the cut comes as near as it can to a shortfall equal to the imbalance, and the other
  /// objectives have no lower limit.
  std::optional<double> shortfall;
};

struct Partitioning : Partition {
  PartitionOptions options;         ///< With the objective and the limits that applied.
  std::vector<double> eigenvalues;  ///< The k smallest, under the spectral method.
  std::vector<double> residuals;
  bool falls_short = false;  ///< Whether no answer within the default lower limit was found.
};

/// Splits the graph into exactly k non-empty parts, numbered in order of their first node;
/// docs/partition.md gives the method. The limits hold for each of the graph's node
/// weights. Memory: O(nodes + edges), and O(k nodes) more under the spectral method.
/// Throws InvalidArgument if no such partition exists or none was found, and says which.
[[nodiscard]] Partitioning partition(const Graph& graph, const PartitionOptions& options = {},
                                     const Execution& execution = {});

[[nodiscard]] Summary summarize(const Graph& graph, const Partitioning& result);

}  // namespace cutset
