#include <algorithm>
#include <bit>

#include "base/parallel.hpp"
#include "base/simd.hpp"
#include "graph/radix_sort.hpp"
#include "graph/rows.hpp"
#include "graph/view.hpp"

namespace cutset {
namespace {

struct UnitEntry {
  NodeId owner;
  NodeId target;
};
struct WeightedEntry : UnitEntry {
  double weight;
};

// Sorts a run of rows at once: all entries by their targets, and then back into their rows. That
// takes no branches, and the same time for rows of any length.
template <class Entry>
class RowSorter {
 public:
  void sort(Adjacency& rows, const Chunk& chunk, std::span<const NodeId> owners,
            const Context& context) {
    constexpr bool kWeighted = std::is_same_v<Entry, WeightedEntry>;
    NodeId* const targets = rows.targets.data();
    double* const weights = rows.weights.data();
    const EdgeId begin = rows.offsets[chunk.begin];
    entries_.resize(owners.size());
    for (std::size_t i = 0; i < owners.size(); ++i) {
      entries_[i].owner = owners[i];
      entries_[i].target = targets[begin + i];
      if constexpr (kWeighted) entries_[i].weight = weights[begin + i];
    }
    radix_sort(entries_, spare_, std::bit_width(rows.nodes()), std::mem_fn(&Entry::target),
               context.serial());
    next_.assign(&rows.offsets[chunk.begin], &rows.offsets[chunk.end]);
    const std::size_t first = chunk.begin;
    for (const Entry& entry : entries_) {
      const EdgeId place = next_[entry.owner - first]++;
      targets[place] = entry.target;
      if constexpr (kWeighted) weights[place] = entry.weight;
    }
  }

 private:
  Array<Entry> entries_;
  Array<Entry> spare_;
  Array<EdgeId> next_;
};

struct Scratch {
  Array<NodeId> owners;
  RowSorter<UnitEntry> unit;
  RowSorter<WeightedEntry> weighted;
};

// So that their sum does not depend on the order in which they came.
void sort_weights_of_repeats(std::span<const NodeId> owners, const NodeId* targets,
                             double* weights) {
  for (std::size_t first = 0, end = 0; first < owners.size(); first = end) {
    while (end < owners.size() && owners[end] == owners[first] && targets[end] == targets[first])
      ++end;
    if (end - first > 1) std::sort(weights + first, weights + end);
  }
}

// How many entries of a range of rows are out of the ordinary.
struct Oddities {
  EdgeId repeats = 0;
  EdgeId loops = 0;
  EdgeId zeros = 0;

  Oddities operator+(const Oddities& other) const {
    return {repeats + other.repeats, loops + other.loops, zeros + other.zeros};
  }
};

Oddities sort_rows(Adjacency& rows, const Chunk& chunk, Scratch& scratch, const Context& context) {
  list_owners(rows, chunk.begin, chunk.end, scratch.owners, context);
  const std::span<const NodeId> owners = scratch.owners;
  const NodeId* const targets = rows.targets.data() + rows.offsets[chunk.begin];
  const auto count = [&](std::size_t first, const auto& holds) {
    return vectorized(context, [&] {
      EdgeId sum = 0;
      for (std::size_t i = first; i < owners.size(); ++i) sum += holds(i);
      return sum;
    });
  };
  const auto count_neighbors = [&](const auto& relation) {
    return count(1, [=](std::size_t i) {
      return NodeId{owners[i - 1] == owners[i]} & NodeId{relation(targets[i - 1], targets[i])};
    });
  };
  Oddities found{.loops = count(0, [=](std::size_t i) { return targets[i] == owners[i]; })};
  if (count_neighbors(std::greater_equal<>()) > 0) {
    rows.weighted() ? scratch.weighted.sort(rows, chunk, owners, context)
                    : scratch.unit.sort(rows, chunk, owners, context);
    found.repeats = count_neighbors(std::equal_to<>());
  }
  if (!rows.weighted()) return found;
  double* const weights = rows.weights.data() + rows.offsets[chunk.begin];
  found.zeros = count(0, [=](std::size_t i) { return weights[i] == 0; });
  if (found.repeats > 0) sort_weights_of_repeats(owners, targets, weights);
  return found;
}

// Calls visit(target, merged weight) for each run of equal targets in a sorted row.
template <class View, class Visit>
void for_each_run(const View& view, NodeId u, Repeats repeats, const Visit& visit) {
  for (EdgeId i = view.begin(u), end = view.end(u); i < end;) {
    const NodeId v = view.target(i);
    double weight = view.weight(i);
    for (++i; i < end && view.target(i) == v; ++i)
      weight = view.weight(i) + (repeats == Repeats::kMax ? 0 : weight);  // Weights ascend.
    visit(v, weight);
  }
}

template <class View>
Adjacency merge_runs(const View& view, std::size_t grain, Repeats repeats, const Oddities& found,
                     Leftovers& leftovers, const Context& context) {
  const NodeId nodes = view.nodes();
  Adjacency merged;
  merged.offsets.resize(nodes + std::size_t{1});
  if (found.loops > 0) leftovers.loops.resize(nodes);
  std::vector<std::vector<std::pair<NodeId, NodeId>>> weightless(chunk_count(nodes, grain));
  const auto count_chunk = [&](const Chunk& chunk) {
    EdgeId not_one = 0;
    for (auto u = static_cast<NodeId>(chunk.begin); u < chunk.end; ++u) {
      EdgeId kept = 0;
      if (found.loops > 0) leftovers.loops[u] = 0;
      for_each_run(view, u, repeats, [&](NodeId v, double weight) {
        if (weight == 0) {
          weightless[chunk.index].emplace_back(u, v);
        } else if (v == u) {
          leftovers.loops[u] = weight;
        } else {
          ++kept;
          not_one += weight != 1;
        }
      });
      merged.offsets[u] = kept;
    }
    return not_one;
  };
  const bool weighted = reduce_chunks(context, nodes, grain, EdgeId{0}, count_chunk) > 0;
  for (const auto& pairs : weightless)
    leftovers.weightless.insert(leftovers.weightless.end(), pairs.begin(), pairs.end());

  counts_to_offsets(context, merged.offsets);
  merged.targets.resize(merged.offsets.back());
  if (weighted) merged.weights.resize(merged.offsets.back());
  const auto fill_row = [&](NodeId u) {
    EdgeId next = merged.offsets[u];
    for_each_run(view, u, repeats, [&](NodeId v, double weight) {
      if (weight == 0 || v == u) return;
      if (weighted) merged.weights[next] = weight;
      merged.targets[next++] = v;
    });
  };
  for_each_index(context, nodes, fill_row, grain);
  return merged;
}

bool has_nonzero(const Array<double>& values) {
  return std::any_of(values.begin(), values.end(), [](double value) { return value != 0; });
}

}  // namespace

Leftovers tidy(Adjacency& rows, Repeats repeats, const Context& context) {
  PerWorker<Scratch> scratch(context);
  const auto sort_chunk = [&](const Chunk& chunk) {
    return sort_rows(rows, chunk, scratch.get(chunk.worker), context);
  };
  const Oddities found =
      reduce_chunks(context, rows.nodes(), row_grain(rows), Oddities{}, sort_chunk);
  Leftovers leftovers{.repeats = found.repeats};
  if (found.repeats + found.loops + found.zeros > 0) {
    rows = with_view(rows, [&](const auto& view) {
      return merge_runs(view, row_grain(rows), repeats, found, leftovers, context);
    });
    if (!has_nonzero(leftovers.loops)) leftovers.loops = Array<double>();
  } else if (std::all_of(rows.weights.begin(), rows.weights.end(),
                         [](double weight) { return weight == 1; })) {
    rows.weights = Array<double>();
  }
  return leftovers;
}

}  // namespace cutset
