#include <algorithm>
#include <bit>

#include "base/containers.hpp"
#include "base/require.hpp"
#include "base/simd.hpp"
#include "graph/radix_sort.hpp"
#include "graph/rows.hpp"
#include "graph/view.hpp"

namespace cutset {
namespace {

// Sorts a run of rows at once: all entries by their targets, and then back into their rows. That
// takes no branches, and the same time for rows of any length.
void sort_targets(Adjacency& rows, const Chunk& chunk, std::span<const NodeId> owners,
                  const Context& context) {
  struct Entry {
    std::uint32_t index;
    NodeId target;
  };
  require(owners.size() <= UINT32_MAX, "a node has more than {} records", UINT32_MAX);
  const EdgeId begin = rows.offsets[chunk.begin];
  const auto entry_at = [&](std::uint32_t i) { return Entry{i, rows.targets[begin + i]}; };
  auto entries = tabulate<Entry>(context, owners.size(), entry_at);
  Array<Entry> spare;
  radix_sort(entries, spare, std::bit_width(rows.nodes()), std::mem_fn(&Entry::target), context);
  std::vector<double> weights;
  if (rows.weighted()) weights.assign_range(std::span(rows.weights).subspan(begin, owners.size()));
  std::vector<EdgeId> next(&rows.offsets[chunk.begin], &rows.offsets[chunk.end]);
  for (const auto [index, target] : entries) {
    const EdgeId place = next[owners[index] - chunk.begin]++;
    rows.targets[place] = target;
    if (!weights.empty()) rows.weights[place] = weights[index];
  }
}

template <class Holds>
EdgeId count_where(std::size_t first, std::size_t end, const Holds& holds, const Context& context) {
  return vectorized(context, [&] {
    EdgeId sum = 0;
    for (std::size_t i = first; i < end; ++i) sum += holds(i);
    return sum;
  });
}

// The targets that are in this relation to the one before them in their row.
template <class Relation>
EdgeId count_steps(std::span<const NodeId> owners, const NodeId* targets, const Context& context) {
  const auto holds = [=](std::size_t i) {
    return NodeId{owners[i - 1] == owners[i]} & NodeId{Relation()(targets[i], targets[i - 1])};
  };
  return count_where(1, owners.size(), holds, context);
}

// How many entries of a range of rows are out of the ordinary.
struct Oddities {
  EdgeId falls = 0;  // Or repeats.
  EdgeId loops = 0;  // That weigh more than 0.
  EdgeId zeros = 0;
  EdgeId not_one = 0;

  Oddities operator+(const Oddities& other) const {
    return {falls + other.falls, loops + other.loops, zeros + other.zeros, not_one + other.not_one};
  }
};

Oddities survey(const Adjacency& rows, const Chunk& chunk, const Context& context) {
  const Array<NodeId> owners = owners_of(rows, chunk, context);
  const NodeId* const targets = rows.targets.data() + rows.offsets[chunk.begin];
  const auto count = [&](auto holds) { return count_where(0, owners.size(), holds, context); };
  Oddities found{count_steps<std::less_equal<>>(owners, targets, context),
                 count([&](std::size_t i) { return targets[i] == owners[i]; })};
  if (!rows.weighted()) return found;
  const double* const weights = rows.weights.data() + rows.offsets[chunk.begin];
  found.zeros = count([=](std::size_t i) { return weights[i] == 0; });
  found.not_one = count([=](std::size_t i) { return weights[i] != 1; });
  if (found.zeros > 0)
    found.loops = count([&](std::size_t i) { return targets[i] == owners[i] && weights[i] > 0; });
  return found;
}

// Returns how many entries repeat the one before.
EdgeId sort_rows(Adjacency& rows, const Chunk& chunk, const Context& context) {
  const Array<NodeId> owners = owners_of(rows, chunk, context);
  const EdgeId begin = rows.offsets[chunk.begin];
  const NodeId* const targets = rows.targets.data() + begin;
  if (count_steps<std::less<>>(owners, targets, context) > 0)
    sort_targets(rows, chunk, owners, context.serial());
  const EdgeId repeats = count_steps<std::equal_to<>>(owners, targets, context);
  // The weights of a pair ascend, so that their sum does not depend on the order in which they
  // came.
  for (std::size_t i = 0, end = 0; repeats > 0 && rows.weighted() && i < owners.size(); i = end) {
    while (end < owners.size() && owners[end] == owners[i] && targets[end] == targets[i]) ++end;
    if (end - i > 1) std::ranges::sort(std::span(&rows.weights[begin + i], end - i));
  }
  return repeats;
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
Adjacency merge_runs(const Adjacency& rows, const View& view, Repeats repeats,
                     const Oddities& found, Leftovers& leftovers, const Context& context) {
  const NodeId nodes = view.nodes();
  Adjacency merged;
  merged.offsets.resize(nodes + std::size_t{1});
  if (found.loops > 0) leftovers.loops.resize(nodes);
  const std::size_t chunks = chunk_count(row_items(rows.offsets), kRowGrain);
  std::vector<std::vector<std::pair<NodeId, NodeId>>> weightless(chunks);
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
  const bool weighted = sum_rows(rows, context, count_chunk) > 0;
  for (const auto& pairs : weightless) leftovers.weightless.append_range(pairs);

  counts_to_offsets(context, merged.offsets);
  merged.targets.resize(merged.offsets.back());
  if (weighted) merged.weights.resize(merged.offsets.back());
  context.run(chunks, [&](std::size_t index, int) {
    const Chunk chunk = row_chunk(rows.offsets, index);
    EdgeId next = merged.offsets[chunk.begin];
    for (auto u = static_cast<NodeId>(chunk.begin); u < chunk.end; ++u)
      for_each_run(view, u, repeats, [&](NodeId v, double weight) {
        if (weight == 0 || v == u) return;
        if (weighted) merged.weights[next] = weight;
        merged.targets[next++] = v;
      });
  });
  return merged;
}

}  // namespace

Leftovers tidy(Adjacency& rows, Repeats repeats, const Context& context) {
  const Oddities found =
      sum_rows(rows, context, [&](const Chunk& chunk) { return survey(rows, chunk, context); });
  Leftovers leftovers;
  if (found.falls > 0) {
    own(rows.targets, context);
    own(rows.weights, context);
    leftovers.repeats = sum_rows(
        rows, context, [&](const Chunk& chunk) { return sort_rows(rows, chunk, context); });
  }
  if (leftovers.repeats + found.loops + found.zeros > 0) {
    rows = with_view(rows, [&](const auto& view) {
      return merge_runs(rows, view, repeats, found, leftovers, context);
    });
  } else if (found.not_one == 0) {
    rows.weights = Array<double>();
  }
  return leftovers;
}

}  // namespace cutset
