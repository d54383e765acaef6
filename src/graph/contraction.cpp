#include "graph/contraction.hpp"

#include "graph/accumulator.hpp"
#include "graph/view.hpp"

namespace cutset {
namespace {

constexpr EdgeId kEntriesPerTask = 16384;
constexpr NodeId kPrefetchDistance = 6;

// The rows that one worker has made, in the order in which it made them.
struct RowBuffer {
  Array<NodeId> targets;
  Array<double> weights;
  EdgeId used = 0;

  // Pages that are never written cost nothing, so the first guess is generous.
  explicit RowBuffer(EdgeId capacity) : targets(capacity), weights(capacity) {}

  void make_room(EdgeId entries) {
    if (used + entries <= targets.size()) return;
    targets.resize(2 * (used + entries));
    weights.resize(targets.size());
  }
};

template <class Sum, class View>
void append_row(const View& view, std::span<const NodeId> labels, const Grouping& grouping,
                NodeId group, LabelAccumulator<Sum>& ties, RowBuffer& buffer) {
  const Array<NodeId>& members = grouping.members;
  for (std::size_t i = grouping.offsets[group]; i < grouping.offsets[group + 1]; ++i) {
    if (i + 2 * kPrefetchDistance < members.size()) {
      view.prefetch_offset(members[i + 2 * kPrefetchDistance]);
      view.prefetch_row(members[i + kPrefetchDistance]);
    }
    ties.add_row(view, members[i], [label = labels.data()](NodeId v) { return label[v]; });
  }
  buffer.make_room(ties.labels().size());
  NodeId* const targets = buffer.targets.data();
  double* const weights = buffer.weights.data();
  EdgeId used = buffer.used;
  ties.drain([&](NodeId other, Sum weight) {
    targets[used] = other;
    weights[used] = weight;
    used += other != group;
  });
  buffer.used = used;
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

  struct Place {
    int worker;
    EdgeId start;
  };
  std::vector<Place> places(tasks);
  PerWorker<LabelAccumulator<Sum>> accumulators(context);
  PerWorker<RowBuffer> buffers(context);
  const std::size_t workers = std::min<std::size_t>(tasks, context.threads());
  const EdgeId capacity = std::min(view.entries() / workers, EdgeId{groups} * groups) + 1;
  Adjacency coarse;
  coarse.offsets.resize(std::size_t{groups} + 1);
  context.run(tasks, [&](std::size_t task, int worker) {
    RowBuffer& buffer = buffers.get(worker, capacity);
    LabelAccumulator<Sum>& ties = accumulators.get(worker, groups);
    places[task] = {worker, buffer.used};
    for (NodeId group = first_group(task), end = first_group(task + 1); group < end; ++group) {
      const EdgeId before = buffer.used;
      append_row(view, labels, grouping, group, ties, buffer);
      coarse.offsets[group] = buffer.used - before;
    }
  });
  counts_to_offsets(context, coarse.offsets);

  if (workers == 1) {
    coarse.targets = std::move(buffers.get(0, 0).targets);
    coarse.weights = std::move(buffers.get(0, 0).weights);
  }
  coarse.targets.resize(coarse.offsets.back());
  coarse.weights.resize(coarse.offsets.back());
  if (workers == 1) return coarse;
  context.run(tasks, [&](std::size_t task, int) {
    const RowBuffer& buffer = buffers.get(places[task].worker, 0);
    const EdgeId to = coarse.offsets[first_group(task)];
    const EdgeId count = coarse.offsets[first_group(task + 1)] - to;
    std::copy_n(buffer.targets.data() + places[task].start, count, coarse.targets.data() + to);
    std::copy_n(buffer.weights.data() + places[task].start, count, coarse.weights.data() + to);
  });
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
