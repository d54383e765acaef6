#include <algorithm>

#include "base/parallel.hpp"
#include "graph/rows.hpp"
#include "graph/view.hpp"

namespace cutset {
namespace {

// A row followed by its column is two ascending runs, which one merge puts in order.
template <class Entry>
void sort_entries(std::span<Entry> entries, std::vector<Entry>& spare) {
  const auto second = std::is_sorted_until(entries.begin(), entries.end());
  if (!std::is_sorted(second, entries.end())) return std::sort(entries.begin(), entries.end());
  spare.assign(entries.begin(), second);
  auto next = entries.begin();
  auto right = second;
  for (auto left = spare.begin(); left != spare.end(); ++next) {
    const bool from_right = right != entries.end() && *right < *left;
    *next = from_right ? *right : *left;
    right += from_right;
    left += !from_right;
  }
}

class RowSorter {
 public:
  explicit RowSorter(Adjacency& rows) : rows_(rows) {}

  void sort(EdgeId begin, EdgeId end) {
    if (!rows_.weighted()) return sort_entries({&rows_.targets[begin], end - begin}, spare_nodes_);
    pairs_.clear();
    for (EdgeId i = begin; i < end; ++i) pairs_.emplace_back(rows_.targets[i], rows_.weights[i]);
    sort_entries({pairs_.data(), pairs_.size()}, spare_pairs_);
    for (EdgeId i = begin; i < end; ++i)
      std::tie(rows_.targets[i], rows_.weights[i]) = pairs_[i - begin];
  }

 private:
  Adjacency& rows_;
  std::vector<NodeId> spare_nodes_;
  std::vector<std::pair<NodeId, double>> pairs_;
  std::vector<std::pair<NodeId, double>> spare_pairs_;
};

// How many entries of a range of rows are out of the ordinary.
struct Oddities {
  EdgeId repeats = 0;
  EdgeId loops = 0;
  EdgeId zeros = 0;

  Oddities operator+(const Oddities& other) const {
    return {repeats + other.repeats, loops + other.loops, zeros + other.zeros};
  }
};

Oddities sort_rows(Adjacency& rows, const Chunk& chunk) {
  Oddities found;
  RowSorter sorter(rows);
  const NodeId* const targets = rows.targets.data();
  for (auto u = static_cast<NodeId>(chunk.begin); u < chunk.end; ++u) {
    const EdgeId begin = rows.offsets[u];
    const EdgeId end = rows.offsets[u + 1];
    if (begin == end) continue;
    NodeId loops = targets[begin] == u;
    NodeId descents = 0;
    for (EdgeId i = begin + 1; i < end; ++i) {
      loops += targets[i] == u;
      descents += targets[i] <= targets[i - 1];
    }
    found.loops += loops;
    if (descents == 0) continue;
    sorter.sort(begin, end);
    for (EdgeId i = begin + 1; i < end; ++i) found.repeats += targets[i] == targets[i - 1];
  }
  if (rows.weighted())
    found.zeros = std::count(rows.weights.data() + rows.offsets[chunk.begin],
                             rows.weights.data() + rows.offsets[chunk.end], 0.0);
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
  const Oddities found = reduce_chunks(context, rows.nodes(), kNodeGrain, Oddities{},
                                       [&](const Chunk& chunk) { return sort_rows(rows, chunk); });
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
