#include "io/nodes/node_finder.hpp"

#include "base/parallel.hpp"

namespace cutset::io {

NodeId NodeFinder::guess(std::string_view name, std::uint64_t likely) const {
  const Names& names = graph_.names();
  if (by_label_ || graph_.nodes() == 0) return kNoNode;
  if (!names.are_integers())
    return likely < graph_.nodes() && names.text(likely) == name ? likely : kNoNode;
  const std::optional<std::int64_t> integer = plain_integer(name);
  if (!integer) return kNoNode;
  for (const std::uint64_t node : {likely, std::uint64_t(*integer) - names.integer(0)})
    if (node < graph_.nodes() && names.integer(node) == integer) return node;
  return kNoNode;
}

void NodeFinder::fill_pool(const Context& context) {
  const std::lock_guard lock(mutex_);
  if (filled_) return;
  Array<NodeId> tokens(graph_.nodes());
  PerWorker<NamePool::Batch> batches(context);
  for_chunks(context, tokens.size(), NamePool::kBatchNames / 2, [&](const Chunk& chunk) {
    std::vector<std::string> names;
    for (auto u = static_cast<NodeId>(chunk.begin); u < chunk.end; ++u)
      names.push_back(by_label_ ? graph_.label(u) : graph_.names()[u]);
    NamePool::Batch& batch = batches.get(chunk.worker);
    for (std::size_t i = 0; i < names.size(); ++i) batch.add(names[i], i);
    pool_.resolve(batch, {&tokens[chunk.begin], names.size()}, chunk.begin);
  });
  node_at_ = tabulate<NodeId>(context, pool_.places(), [&](NodeId place) {
    const auto& firsts = pool_.shard(place % NamePool::kShards).first_positions;
    const NodeId number = place / NamePool::kShards;
    return number < firsts.size() ? firsts[number] : kNoNode;
  });
  // A label of two nodes names neither.
  for (NodeId u = 0; by_label_ && u < graph_.nodes(); ++u)
    if (NodeId& node = node_at_[tokens[u] - kPooled]; node != u) node = kNoNode;
  filled_ = true;
}

std::vector<NodeId> NodeFinder::find(std::span<const std::string_view> names,
                                     std::uint64_t likely_first, const Context& context) {
  std::vector<NodeId> nodes(names.size());
  std::size_t found = 0;
  while (found < names.size() &&
         (nodes[found] = guess(names[found], likely_first + found)) != kNoNode)
    ++found;
  if (found == names.size()) return nodes;

  fill_pool(context);
  NamePool::Batch batch;
  for (std::size_t i = found; i < names.size(); ++i) {
    batch.add(names[i], i);
    if (batch.is_full() || i + 1 == names.size())
      pool_.resolve(batch, nodes, graph_.nodes() + likely_first);
  }
  for (NodeId& node : std::span(nodes).subspan(found))
    node = node - kPooled < node_at_.size() ? node_at_[node - kPooled] : kNoNode;
  return nodes;
}

}  // namespace cutset::io
