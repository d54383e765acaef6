#include "partition/refine/patches.hpp"

#include "base/parallel.hpp"
#include "graph/view.hpp"

namespace cutset::partitioning {
namespace {

// Fills `order` with the border's nodes so that each run of `size` lies together, by breadth-first
// searches from the edge of the runs before. `near_cut` marks the nodes meanwhile.
void order_in_patches(Parts& parts, const Border& border, std::size_t size, std::uint64_t seed,
                      std::span<NodeId> order) {
  constexpr std::uint8_t kWaiting = 2;
  const View<false> view(*parts.level.graph);
  std::vector<NodeId> starts(border.nodes.begin(), border.nodes.end());
  std::swap(starts.back(), starts[seed % starts.size()]);
  std::size_t placed = 0;
  std::size_t end = size;
  const auto ours = [&](NodeId u) {
    return (parts.labels[u] == border.parts[0]) | (parts.labels[u] == border.parts[1]);
  };
  for (const NodeId u : border.nodes) {
    if (ours(u))
      parts.near_cut[u] = kWaiting;
    else
      order[placed++] = u;  // An earlier round has moved it away.
  }
  const auto place = [&](NodeId u) {
    if (!ours(u) || parts.near_cut[u] != kWaiting) return;
    if (placed == end) return starts.push_back(u);
    parts.near_cut[u] = 1;
    view.prefetch_row(u);
    order[placed++] = u;
  };
  for (std::size_t next = placed; placed < order.size();) {
    end = (placed / size + 1) * size;
    const NodeId start = starts.back();
    starts.pop_back();
    for (place(start); next < placed; ++next)
      if (view.neighbor_count(order[next]) < size)
        for (const auto neighbor : view.neighbors(order[next])) place(neighbor.node);
  }
}

}  // namespace

Patches::Patches(Parts& parts, std::span<const Border> round, std::size_t least_size,
                 std::uint64_t seed, const Context& context) {
  constexpr std::size_t kEnoughTasks = 64;
  std::size_t total = 0;
  for (const Border& border : round) total += border.nodes.size();
  least_size = std::max(least_size, total / kEnoughTasks);
  for (const Border& border : round) {
    const std::size_t length = border.nodes.size();
    if (length < 2 * least_size) {
      all_.push_back(border);
      continue;
    }
    const std::span<const NodeId> nodes = nodes_.emplace_back(length);
    const auto count = static_cast<NodeId>(length / least_size);
    const std::size_t size = chunk_count(length, count);
    for (std::size_t begin = 0; begin < length; begin += size)
      all_.push_back({border.parts, nodes.subspan(begin, std::min(size, length - begin)), count});
    firsts_.push_back(all_.size());
  }
  context.run(divided(), [&](std::size_t border, int) {
    order_in_patches(parts, round[border], all_[first(border)].nodes.size(), seed, nodes_[border]);
  });
}

}  // namespace cutset::partitioning
