#pragma once

#include <algorithm>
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
  /// The highest number in the earlier answer, which `initial` lacks if its nodes are all gone.
  /// New communities are numbered above both.
  PartId highest_initial = -1;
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
  /// The figures are of the graph with its weights divided by a factor for each end, so that no
  /// node's edges are heavier than another's throughout. The rewirings shuffle those weights.
  bool weights_evened = false;
};

struct Communities : Partition {
  double resolution = 1;  ///< Of the search: the option's, or the one that a scan chose.
  std::vector<ScanRow> scan;
  std::optional<Significance> significance;
  /// With `max_size`, each community's place in the splitting: {3, 0, 2} is piece 2 of piece 0 of
  /// the unlimited answer's community 3. One that was never split has a chain of one number.
  std::vector<std::vector<PartId>> chains;
  /// With `initial`, how many nodes have the number that they had there.
  std::optional<NodeId> unchanged;
  /// With `initial`, the numbers that `labels` holds, ascending. They may have gaps: `sizes[i]` and
  /// `chains[i]` are of the community `numbers[i]`, and `parts` is how many there are.
  std::vector<PartId> numbers;

  /// The label of the community that `sizes[place]` counts.
  [[nodiscard]] PartId number(std::size_t place) const {
    return numbers.empty() ? static_cast<PartId>(place) : numbers[place];
  }
  /// Where `sizes` and `chains` have the community with this label.
  [[nodiscard]] std::size_t place(PartId label) const {
    if (numbers.empty()) return static_cast<std::size_t>(label);
    return std::lower_bound(numbers.begin(), numbers.end(), label) - numbers.begin();
  }
  /// Of `scores.modularity`. A scan's answer is scored at 1, like its rows and the default answer.
  [[nodiscard]] double scored_resolution() const { return scan.empty() ? resolution : 1; }
};

/// Finds connected communities of high modularity by the Leiden method (Traag, Waltman and van Eck
/// 2019), numbered by falling size; with `initial` they keep its numbers, gaps and all. An
/// isolated node is its own community. Time and memory: about O(nodes + edges).
/// Throws InvalidArgument for a resolution that is negative or not finite, a `k` below the number
/// of components or above that of nodes, and options that contradict each other.
[[nodiscard]] Communities communities(const Graph& graph, const CommunityOptions& options = {},
                                      const Execution& execution = {});

[[nodiscard]] Summary summarize(const Graph& graph, const Communities& result,
                                const Execution& execution = {});

}  // namespace cutset
