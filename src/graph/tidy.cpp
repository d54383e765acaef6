#include <algorithm>
#include <array>

#include "base/parallel.hpp"
#include "base/simd.hpp"
#include "graph/rows.hpp"
#include "graph/view.hpp"

namespace cutset {
namespace {

// A short row is sorted without a branch: each entry's place is the count of those before it.
constexpr int kShortRow = 128;
constexpr int kLanes = 16;

void sort_short_row(NodeId* targets, double* weights, int length) {
  std::array<std::int32_t, kShortRow> keys;
  std::array<std::int32_t, kShortRow> places;
  std::array<double, kShortRow> old_weights;
  for (int first = 0; first < length; first += kLanes) std::fill_n(&keys[first], kLanes, 0);
  std::memcpy(keys.data(), targets, length * sizeof(NodeId));
  for (int first = 0; first < length; first += kLanes) {
    std::array<std::int32_t, kLanes> before{};
    for (int j = 0; j < length; ++j) {
#pragma GCC unroll 1  // Unrolled, it would not become vector code.
      for (int lane = 0; lane < kLanes; ++lane)
        before[lane] += keys[j] < keys[first + lane] + (j < first + lane ? 1 : 0) ? 1 : 0;
    }
    std::memcpy(&places[first], before.data(), sizeof before);
  }
  for (int i = 0; i < length; ++i) targets[places[i]] = keys[i];
  if (weights == nullptr) return;
  std::memcpy(old_weights.data(), weights, length * sizeof(double));
  for (int i = 0; i < length; ++i) weights[places[i]] = old_weights[i];
}

[[gnu::noinline]] void sort_any_row(NodeId* targets, double* weights, EdgeId length) {
  if (weights == nullptr) return std::sort(targets, targets + length);
  std::vector<std::pair<NodeId, double>> pairs(length);
  for (EdgeId i = 0; i < length; ++i) pairs[i] = {targets[i], weights[i]};
  std::sort(pairs.begin(), pairs.end());
  for (EdgeId i = 0; i < length; ++i) std::tie(targets[i], weights[i]) = pairs[i];
}

// Repeats end up in the order of their weights.
void sort_row(Adjacency& rows, std::size_t u) {
  const EdgeId length = rows.offsets[u + 1] - rows.offsets[u];
  NodeId* const targets = rows.targets.data() + rows.offsets[u];
  double* const weights = rows.weighted() ? rows.weights.data() + rows.offsets[u] : nullptr;
  if (length < 2) return;
  if (length <= kShortRow) {
    sort_short_row(targets, weights, static_cast<int>(length));
    if (weights == nullptr || std::adjacent_find(targets, targets + length) == targets + length)
      return;
  }
  sort_any_row(targets, weights, length);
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

Oddities sort_rows(Adjacency& rows, const Chunk& chunk, std::span<const NodeId> owners) {
  const EdgeId begin = rows.offsets[chunk.begin];
  const NodeId* const targets = rows.targets.data() + begin;
  const auto count_neighbors = [=](const auto& relation) {
    EdgeId count = 0;
    for (std::size_t i = 1; i < owners.size(); ++i)
      count += static_cast<NodeId>(owners[i - 1] == owners[i]) &
               static_cast<NodeId>(relation(targets[i - 1], targets[i]));
    return count;
  };
  Oddities found;
  for (std::size_t i = 0; i < owners.size(); ++i) found.loops += targets[i] == owners[i];
  if (rows.weighted()) {
    const double* const weights = rows.weights.data() + begin;
    for (std::size_t i = 0; i < owners.size(); ++i) found.zeros += weights[i] == 0;
  }
  if (count_neighbors(std::greater_equal<>()) == 0) return found;
  for (std::size_t u = chunk.begin; u < chunk.end; ++u) sort_row(rows, u);
  found.repeats = count_neighbors(std::equal_to<>());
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
Adjacency merge_runs(const View& view, Repeats repeats, const Oddities& found, Leftovers& leftovers,
                     const Context& context) {
  const NodeId nodes = view.nodes();
  Adjacency merged;
  merged.offsets.resize(nodes + std::size_t{1});
  if (found.loops > 0) leftovers.loops.assign(nodes, 0);
  std::vector<std::vector<std::pair<NodeId, NodeId>>> weightless(chunk_count(nodes, kNodeGrain));
  const auto count_chunk = [&](const Chunk& chunk) {
    EdgeId not_one = 0;
    for (auto u = static_cast<NodeId>(chunk.begin); u < chunk.end; ++u) {
      EdgeId kept = 0;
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
  const bool weighted = reduce_chunks(context, nodes, kNodeGrain, EdgeId{0}, count_chunk) > 0;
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
  for_each_index(context, nodes, fill_row, kNodeGrain);
  return merged;
}

bool has_positive(const Array<double>& values) {
  return std::any_of(values.begin(), values.end(), [](double value) { return value > 0; });
}

}  // namespace

Leftovers tidy(Adjacency& rows, Repeats repeats, const Context& context) {
  PerWorker<Array<NodeId>> scratch(context);
  const auto sort_chunk = [&](const Chunk& chunk) {
    Array<NodeId>& owners = scratch.get(chunk.worker);
    list_owners(rows, chunk.begin, chunk.end, owners, context);
    return vectorized(context, [&] { return sort_rows(rows, chunk, owners); });
  };
  const Oddities found =
      reduce_chunks(context, rows.nodes(), row_grain(rows), Oddities{}, sort_chunk);
  Leftovers leftovers{.repeats = found.repeats};
  if (found.repeats + found.loops + found.zeros > 0) {
    rows = with_view(rows, [&](const auto& view) {
      return merge_runs(view, repeats, found, leftovers, context);
    });
    if (!has_positive(leftovers.loops)) leftovers.loops = Array<double>();
  } else if (std::all_of(rows.weights.begin(), rows.weights.end(),
                         [](double weight) { return weight == 1; })) {
    rows.weights = Array<double>();
  }
  return leftovers;
}

}  // namespace cutset
