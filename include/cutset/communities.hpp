#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "cutset/score.hpp"

namespace cutset {

/// At most one of `resolution`, `k` and `scan` may be given.
struct CommunityOptions {
  double resolution = 1;           ///< Higher values give more and smaller communities.
  std::optional<PartId> k;         ///< Find exactly this many communities.
  bool scan = false;               ///< Try a range of resolutions and answer with a stable one.
  std::optional<NodeId> max_size;  ///< Communities with more nodes are split again.
  bool significance = false;       ///< Compare with random graphs of the same degrees.
  /// An earlier answer to continue from, with a negative label for each new node; or empty.
  std::span<const PartId> initial;
  Effort effort = Effort::kDefault;
  std::uint64_t seed = 0;
};

/// One resolution of a scan.
struct ScanRow {
  double resolution = 1;
  PartId parts = 0;
  double modularity = 0;  ///< At resolution 1, so that rows can be compared.
  double agreement = 0;   ///< The mean adjusted Rand index between runs with different seeds.
  /// Consecutive rows with nearly the same communities share a number, from 0; otherwise -1.
  int stable_range = -1;
};

/// The modularity found in the graph, beside that found in rewirings which keep every degree.
struct Significance {
  int samples = 0;
  double modularity = 0;  ///< Of the graph, by the same search that each rewiring gets.
  double random_mean = 0;
  double random_deviation = 0;
  double z_score = 0;
  double p_value = 1;  ///< (1 + rewirings that score as much) / (1 + samples).
  bool significant = false;
};

struct Communities : Partition {
  double resolution = 1;  ///< Of `scores.modularity`: the option's, or the one that a scan chose.
  std::vector<ScanRow> scan;
  std::optional<Significance> significance;
  /// With `max_size`, each community's place in the splitting: {3, 0, 2} is piece 2 of piece 0 of
  /// the unlimited answer's community 3. One that was never split has a chain of one number.
  std::vector<std::vector<PartId>> chains;
  /// With `initial`, how many nodes have the number that they had there.
  std::optional<NodeId> unchanged;
};

/// Finds connected communities of high modularity by the Leiden method (Traag, Waltman and van Eck
/// 2019), numbered by falling size; with `initial` they keep its numbers where they can. An
/// isolated node is its own community. Time and memory: about O(nodes + edges).
/// Throws InvalidArgument for a resolution that is negative or not finite, a `k` below the number
/// of components or above that of nodes, and options that contradict each other.
[[nodiscard]] Communities communities(const Graph& graph, const CommunityOptions& options = {},
                                      const Execution& execution = {});

[[nodiscard]] Summary summarize(const Graph& graph, const Communities& result,
                                const Execution& execution = {});

}  // namespace cutset
