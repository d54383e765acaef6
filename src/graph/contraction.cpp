#include "graph/contraction.hpp"

#include <array>
#include <cstring>

#include "graph/accumulator.hpp"
#include "graph/view.hpp"

namespace cutset {
namespace {

constexpr EdgeId kEntriesPerTask = 16384;
constexpr std::size_t kTasksPerWorker = 12;  // In a round, whose rows then still fit in the cache.
constexpr NodeId kPrefetchDistance = 6;

// One worker's rows of this round, in the order in which it made them.
template <class Sum, class View>
class RowMaker {
 public:
  RowMaker(const View& view, std::span<const NodeId> labels, const Grouping& grouping)
      : view_(view), labels_(labels.data()), grouping_(grouping), ties_(grouping.groups()) {}

  /// Appends the group's row and returns its length.
  EdgeId append_row(NodeId group) {
    const Array<NodeId>& members = grouping_.members;
    for (std::size_t i = grouping_.offsets[group]; i < grouping_.offsets[group + 1]; ++i) {
      if (i + 2 * kPrefetchDistance < members.size()) {
        view_.prefetch_offset(members[i + 2 * kPrefetchDistance]);
        view_.prefetch_row(members[i + kPrefetchDistance]);
      }
      add(members[i]);
    }
    flush();
    make_room(ties_.size());
    NodeId* const row_targets = targets.data() + used;
    double* const row_weights = weights.data() + used;
    EdgeId length = 0;
    ties_.drain([&](NodeId other, Sum weight) {
      row_targets[length] = other;
      row_weights[length] = weight;
      length += other != group;
    });
    used += length;
    return length;
  }

  void make_room(EdgeId entries) {
    if (used + entries <= targets.size()) return;
    targets.resize(std::max(2 * used, used + entries));
    weights.resize(targets.size());
  }

  Array<NodeId> targets;
  Array<double> weights;
  EdgeId used = 0;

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

// Sets the number of entries. When they outgrow their room, a quarter more than the rows so far
// suggest is reserved; pages that are never written cost nothing.
void resize_entries(Adjacency& rows, EdgeId entries, double share_done, EdgeId most) {
  if (entries > rows.targets.capacity() && share_done < 1) {
    rows.targets.reserve(std::min(most, static_cast<EdgeId>(1.25 * entries / share_done)));
    rows.weights.reserve(rows.targets.capacity());
  }
  rows.targets.resize(entries);
  rows.weights.resize(entries);
}

template <class Sum, class View>
Adjacency contract_with(const View& view, std::span<const NodeId> labels, const Grouping& grouping,
                        const Context& context) {
  const NodeId groups = grouping.groups();
  const std::size_t tasks = view.entries() / kEntriesPerTask + 1;
  // Tasks take equal numbers of members, since groups can differ wildly in size.
  const auto first_group = [&](std::size_t task) {
    if (task == tasks) return groups;
    const auto start = grouping.offsets.begin();
    return static_cast<NodeId>(
        std::lower_bound(start, start + groups, labels.size() * task / tasks) - start);
  };

  struct Rows {
    int worker;
    EdgeId from;
    EdgeId count;
    EdgeId to;
  };
  // Few groups make few rows, and rounds would only keep workers waiting for a large group.
  const EdgeId most = std::min(view.entries(), EdgeId{groups} * groups);
  const std::size_t per_round = kTasksPerWorker * context.threads();
  const std::size_t rounds = chunk_count(most / kEntriesPerTask + 1, per_round);
  PerWorker<RowMaker<Sum, View>> makers(context);
  const auto maker_of = [&](int worker) -> auto& {
    return makers.get(worker, view, labels, grouping);
  };
  // Made on this thread, which may have recycled memory.
  const int workers = static_cast<int>(std::min<std::size_t>(tasks, context.threads()));
  for (int worker = 0; worker < workers; ++worker)
    maker_of(worker).make_room(most / rounds / workers + 1);
  Adjacency coarse;
  coarse.offsets.resize(std::size_t{groups} + 1);
  for (std::size_t round = 0; round < rounds; ++round) {
    const std::size_t first_task = tasks * round / rounds;
    std::vector<Rows> made(tasks * (round + 1) / rounds - first_task);
    context.run(made.size(), [&](std::size_t i, int worker) {
      auto& maker = maker_of(worker);
      Rows rows{worker, maker.used};
      for (NodeId group = first_group(first_task + i), end = first_group(first_task + i + 1);
           group < end; ++group) {
        coarse.offsets[group] = rows.count;
        rows.count += maker.append_row(group);
      }
      made[i] = rows;
    });

    EdgeId entries = coarse.entries();
    for (Rows& rows : made) rows.to = std::exchange(entries, entries + rows.count);
    resize_entries(coarse, entries, (round + 1.0) / rounds, most);
    context.run(made.size(), [&](std::size_t i, int) {
      const auto [worker, from, count, to] = made[i];
      std::copy_n(maker_of(worker).targets.data() + from, count, coarse.targets.data() + to);
      std::copy_n(maker_of(worker).weights.data() + from, count, coarse.weights.data() + to);
      for (NodeId group = first_group(first_task + i), end = first_group(first_task + i + 1);
           group < end; ++group)
        coarse.offsets[group] += to;
    });
    for (const Rows& rows : made) maker_of(rows.worker).used = 0;
  }
  coarse.offsets[groups] = coarse.entries();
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
