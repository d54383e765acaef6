#include "partition/refine/tour.hpp"

#include "partition/refine/borders.hpp"

namespace cutset::partitioning {
namespace {

// Reorders the nodes so that each run of `size` lies together, by breadth-first searches from the
// edge of the runs before.
void order_in_patches(const Level& level, std::span<NodeId> order, std::size_t size,
                      std::uint64_t seed) {
  const View<false> view(level.graph);
  NodeIndex listed(level.nodes());
  for (const NodeId u : order) listed.add(u);
  std::vector<bool> waiting(order.size(), true);
  std::vector<NodeId> starts(order.begin(), order.end());
  std::swap(starts.back(), starts[seed % starts.size()]);
  std::size_t placed = 0;
  std::size_t end = size;
  const auto place = [&](NodeId u) {
    const NodeId index = listed[u];
    if (index == kNoNode || !waiting[index]) return;
    if (placed == end) return starts.push_back(u);
    waiting[index] = false;
    view.prefetch_row(u);
    order[placed++] = u;
  };
  for (std::size_t next = 0; placed < order.size();) {
    end = (placed / size + 1) * size;
    const NodeId start = starts.back();
    starts.pop_back();
    for (place(start); next < placed; ++next)
      if (view.neighbor_count(order[next]) < size)
        for (const auto neighbor : view.neighbors(order[next])) place(neighbor.node);
  }
}

// Proposes for all patches of these rounds at once, and marks the parts that gain.
void visit(Parts& parts, std::span<const std::vector<Border>> rounds, const Tour& tour,
           Propose propose, std::span<std::uint8_t> gained, const Context& context) {
  std::vector<Border> patches;
  std::vector<std::size_t> firsts{0};  // Of each border's patches.
  std::vector<std::pair<Border, std::size_t>> divided;
  for (const std::vector<Border>& round : rounds)
    for (const Border& border : round) {
      const std::size_t length = border.nodes.size();
      const auto count = static_cast<NodeId>(std::max<std::size_t>(length / tour.patch_size, 1));
      const std::size_t size = chunk_count(length, count);
      for (std::size_t begin = 0; begin < length; begin += size)
        patches.push_back(
            {border.parts, border.nodes.subspan(begin, std::min(size, length - begin)), count});
      firsts.push_back(patches.size());
      if (count > 1) divided.emplace_back(border, size);
    }
  context.run(divided.size(), [&](std::size_t i, int) {
    order_in_patches(*parts.level, divided[i].first.nodes, divided[i].second, tour.seed);
  });
  std::vector<std::vector<Move>> moves(patches.size());
  context.run(patches.size(), [&](std::size_t i, int worker) {
    moves[i] = propose(patches[i], hash(tour.seed, patches[i].nodes[0]), worker);
  });
  const std::size_t* first = firsts.data();
  for (const std::vector<Border>& round : rounds) {
    context.run(round.size(), [&](std::size_t border, int) {
      for (std::size_t i = first[border]; i < first[border + 1]; ++i)
        if (!moves[i].empty() && Pair(parts, round[border]).adopt(moves[i]))
          for (const NodeId part : round[border].parts) gained[part] = 1;
    });
    first += round.size();
  }
}

}  // namespace

void visit_borders(Parts& parts, const Tour& tour, Propose propose, const Context& context) {
  std::vector<std::uint8_t> active(parts.count(), 1);
  Tour next = tour;
  for (int done = 0; done < tour.rounds && std::ranges::count(active, 1) > 0; ++done) {
    const Borders borders(parts, active, tour.least_tie, context);
    std::ranges::fill(active, 0);
    next.seed = hash(tour.seed, done);
    const std::span rounds(borders.rounds());
    if (rounds.empty()) return;
    const bool at_once = !parts.goal.limited() || rounds[0][0].nodes.size() > tour.at_once_from;
    const std::size_t step = at_once ? rounds.size() : 1;
    for (std::size_t i = 0; i < rounds.size(); i += step)
      visit(parts, rounds.subspan(i, step), next, propose, active, context);
  }
}

}  // namespace cutset::partitioning
