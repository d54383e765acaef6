#include "graph/contraction.hpp"

#include <array>
#include <cstring>
#include <ranges>

#include "graph/accumulator.hpp"
#include "graph/view.hpp"

namespace cutset {
namespace {

constexpr EdgeId kEntriesPerTask = 8192;
// In a round, whose rows then fit in the cache and take little memory for each thread.
constexpr std::size_t kTasksPerWorker = 8;
constexpr NodeId kPrefetchDistance = 6;

// A task's rows, until it is known where they go.
struct alignas(64) Batch {
  Array<NodeId> targets;
  Array<double> weights;
  EdgeId used = 0;
  EdgeId place = 0;
  NodeId first_group = 0;
  NodeId end_group = 0;
};

template <class Sum, class View>
class RowMaker {
 public:
  RowMaker(const View& view, std::span<const NodeId> labels, const Grouping& grouping)
      : view_(view), labels_(labels.data()), grouping_(grouping), ties_(grouping.groups()) {}

  void append_row(NodeId group, Batch& batch) {
    const Array<NodeId>& members = grouping_.members;
    for (std::size_t i = grouping_.offsets[group]; i < grouping_.offsets[group + 1]; ++i) {
      if (i + 2 * kPrefetchDistance < members.size()) {
        view_.prefetch_offset(members[i + 2 * kPrefetchDistance]);
        view_.prefetch_row(members[i + kPrefetchDistance]);
      }
      add(members[i]);
    }
    flush();
    if (batch.used + ties_.size() > batch.targets.size()) {
      batch.targets.resize(batch.used + ties_.size());
      batch.weights.resize(batch.targets.size());
    }
    NodeId* const targets = batch.targets.data();
    double* const weights = batch.weights.data();
    EdgeId used = batch.used;
    ties_.drain([&](NodeId other, Sum weight) {
      targets[used] = other;
      weights[used] = weight;
      used += other != group;
    });
    batch.used = used;
  }

 private:
  static constexpr std::size_t kShortRow = 12;
  static constexpr std::size_t kQueued = 256;

  // The end of a loop over a short row cannot be predicted. Such rows are copied to a queue at a
  // fixed length instead, each over the excess of the one before, and summed in one loop.
  void add(NodeId u) {
    const EdgeId first = view_.begin(u);
    const std::size_t length = view_.end(u) - first;
    if (length > kShortRow || first + kShortRow > entries_) {
      flush();
      ties_.add_row(view_, u, [labels = labels_](NodeId v) { return labels[v]; });
      return;
    }
    std::memcpy(&queued_targets_[queued_], view_.targets() + first, kShortRow * sizeof(NodeId));
    if constexpr (View::kWeighted)
      std::memcpy(&queued_weights_[queued_], view_.weights() + first, kShortRow * sizeof(double));
    queued_ += length;
    if (queued_ > kQueued) flush();
  }

  void flush() {
    ties_.add_each(
        std::exchange(queued_, 0), [&](std::size_t i) { return labels_[queued_targets_[i]]; },
        [&](std::size_t i) {
          return View::kWeighted ? static_cast<Sum>(queued_weights_[i]) : Sum{1};
        });
  }

  View view_;
  EdgeId entries_ = view_.entries();
  const NodeId* labels_;
  const Grouping& grouping_;
  LabelAccumulator<Sum> ties_;
  std::array<NodeId, kQueued + kShortRow> queued_targets_;
  std::array<double, kQueued + kShortRow> queued_weights_;
  std::size_t queued_ = 0;
};

// Makes room for so many entries, and some more: a round fills too few huge pages to have them
// cleared by all threads at once. When they outgrow what is reserved, that becomes a quarter more
// than the rows so far suggest; pages that are never written cost nothing.
void make_room(Adjacency& rows, EdgeId entries, double share_done, EdgeId most,
               const Context& context) {
  constexpr EdgeId kAheadPerThread = 49152;
  constexpr EdgeId kEntriesPerTouch = 65536;
  const EdgeId before = rows.entries();
  if (entries <= before) return;
  const EdgeId expected = std::min(most, static_cast<EdgeId>(entries / share_done));
  if (entries > rows.targets.capacity()) {
    rows.targets.reserve(share_done < 1 ? expected + expected / 4 : entries);
    rows.weights.reserve(rows.targets.capacity());
  }
  const EdgeId ahead = entries + entries / 8 + kAheadPerThread * context.threads();
  rows.targets.resize(std::max(entries, std::min({ahead, expected, rows.targets.capacity()})));
  rows.weights.resize(rows.entries());
  context.run((rows.entries() - before) / kEntriesPerTouch * 2, [&](std::size_t task, int) {
    const EdgeId at = before + task / 2 * kEntriesPerTouch;
    if (task % 2 == 0) rows.weights[at] = 0;
    if (task % 2 == 1) rows.targets[at] = 0;
  });
}

template <class Sum, class View>
Adjacency contract_with(const View& view, std::span<const NodeId> labels, const Grouping& grouping,
                        const Context& context) {
  const NodeId groups = grouping.groups();
  const std::size_t members = grouping.offsets.back();
  const double degree = static_cast<double>(view.entries()) / std::max<NodeId>(view.nodes(), 1);
  const auto tasks = static_cast<std::size_t>((members * degree + groups) / kEntriesPerTask + 1);
  // Tasks take equal numbers of members and rows, since groups can differ wildly in size.
  const auto first_group = [&](std::size_t task) {
    const auto before = [&](NodeId group) {
      return grouping.offsets[group] * degree + group < static_cast<double>(task * kEntriesPerTask);
    };
    const auto all = std::views::iota(NodeId{0}, groups);
    return static_cast<NodeId>(std::ranges::partition_point(all, before) - all.begin());
  };

  // Few groups make few rows, and rounds would only keep workers waiting for a large group.
  const EdgeId most = std::min(view.entries(), EdgeId{groups} * groups);
  const std::size_t rounds =
      chunk_count(std::min(most / kEntriesPerTask + 1, tasks), kTasksPerWorker * context.threads());
  PerWorker<RowMaker<Sum, View>> makers(context);
  std::vector<Batch> batches(chunk_count(tasks, rounds));
  Adjacency coarse;
  EdgeId entries = 0;
  coarse.offsets.resize(std::size_t{groups} + 1);
  for (std::size_t first = 0; first < tasks; first += batches.size()) {
    const std::span made(batches.data(), std::min(batches.size(), tasks - first));
    context.run(made.size(), [&](std::size_t i, int worker) {
      auto& maker = makers.get(worker, view, labels, grouping);
      Batch& batch = made[i];
      batch.used = 0;
      batch.first_group = first_group(first + i);
      batch.end_group = first_group(first + i + 1);
      for (NodeId group = batch.first_group; group < batch.end_group; ++group) {
        coarse.offsets[group] = batch.used;
        maker.append_row(group, batch);
      }
    });

    for (Batch& batch : made) batch.place = std::exchange(entries, entries + batch.used);
    make_room(coarse, entries, static_cast<double>(first + made.size()) / tasks, most, context);
    context.run(made.size(), [&](std::size_t i, int) {
      const Batch& batch = made[i];
      std::copy_n(batch.targets.data(), batch.used, coarse.targets.data() + batch.place);
      std::copy_n(batch.weights.data(), batch.used, coarse.weights.data() + batch.place);
      for (NodeId group = batch.first_group; group < batch.end_group; ++group)
        coarse.offsets[group] += batch.place;
    });
  }
  coarse.offsets[groups] = entries;
  coarse.targets.resize(entries);
  coarse.weights.resize(entries);
  return coarse;
}

}  // namespace

Adjacency contract(const Adjacency& graph, std::span<const NodeId> labels, const Grouping& grouping,
                   const Context& context) {
  if (graph.weighted()) return contract_with<double>(View<true>(graph), labels, grouping, context);
  const View<false> view(graph);
  return graph.entries() <= UINT32_MAX
             ? contract_with<std::uint32_t>(view, labels, grouping, context)
             : contract_with<double>(view, labels, grouping, context);
}

}  // namespace cutset
