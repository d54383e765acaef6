#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "cutset/graph.hpp"
#include "cutset/summary.hpp"

namespace cutset {

/// Defined in docs/scores.md.
struct Scores {
  double cut = 0;
  double ratio_cut = 0;
  double normalized_cut = 0;
  double quotient_cut = 0;
  double modularity = 0;
  double imbalance = 0;
  double shortfall = 0;
};

/// No partition into as many parts has `score` below `value`.
struct Bound {
  enum class Kind {
    kExact,         ///< The optimum itself.
    kSpectral,      ///< Holds provided that the eigensolver found the smallest eigenvalues.
    kProbabilistic  ///< Wrong with probability at most `failure`.
  };
  std::string score;
  double value = 0;
  Kind kind = Kind::kExact;
  double failure = 0;
};
constexpr auto choice_names(Bound::Kind /*tag*/) {
  return words("exact", "spectral", "probabilistic");
}

/// What every job that divides the nodes returns, or extends.
struct Partition {
  std::vector<PartId> labels;  ///< In node order, from 0 to parts - 1.
  PartId parts = 0;
  std::vector<NodeId> sizes;  ///< Nodes in each part.
  Scores scores;
  std::optional<Bound> bound;
};

struct PartFigures {
  std::string name;  ///< The part's label as it was given.
  NodeId size = 0;
  double volume = 0;
  double cut = 0;
  double conductance = 0;
  double modularity = 0;  ///< The part's term of the sum.
  bool connected = true;
};

/// Both are 1 for equal groupings. The index is 0 by chance; the information is divided by the
/// arithmetic mean of the two entropies.
struct Agreement {
  double adjusted_rand_index = 0;
  double normalized_mutual_information = 0;
};

struct ScoreOptions {
  double resolution = 1;
  std::span<const PartId> truth;  ///< Known groups to compare with, or empty.
};

struct ScoredPartition : Partition {
  std::vector<PartFigures> part_figures;
  std::optional<Agreement> truth;
};

/// Scores any integer labels; parts are the distinct labels, in ascending order.
/// Cost: O(nodes + edges). Throws InvalidArgument unless there is one label for each node and the
/// resolution is finite and not negative.
[[nodiscard]] ScoredPartition score(const Graph& graph, std::span<const PartId> labels,
                                    const ScoreOptions& options = {},
                                    const Execution& execution = {});

/// Compares two labellings of the same nodes (Hubert and Arabie's index, and mutual information).
[[nodiscard]] Agreement agreement(std::span<const PartId> first, std::span<const PartId> second,
                                  const Execution& execution = {});

[[nodiscard]] Summary summarize(const Graph& graph, const ScoredPartition& result,
                                const Execution& execution = {});

}  // namespace cutset
