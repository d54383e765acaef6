#include "picture/parts.hpp"

#include <numeric>

#include "graph/contraction.hpp"
#include "graph/view.hpp"

namespace cutset::picture {

std::string_view ink_on(std::string_view colour) {
  const bool dark = colour == kPalette[0] || colour == kPalette[2] || colour == kPalette[5] ||
                    colour == kPalette[7];
  return dark ? kWhite : kInk;
}

Parts::Parts(const Graph& graph, const Partition& result, Namer namer, const Context& context)
    : Parts(graph, {result.labels.begin(), result.labels.end()}, result.parts, std::move(namer),
            context) {}

Parts::Parts(const Graph& graph, const Communities& result, const Context& context)
    : Parts(
          graph,
          tabulate<NodeId>(context, graph.nodes(),
                           [&](NodeId u) { return result.place(result.labels[u]); }),
          result.parts, [&](NodeId part) { return std::to_string(result.number(part)); }, context) {
}

Parts::Parts(const Graph& graph, Array<NodeId> places, NodeId count, Namer namer,
             const Context& context)
    : labels(std::move(places)),
      members(group_by(labels, count, context)),
      ties(contract(graph.adjacency(), labels, members, context)),
      namer_(std::move(namer)),
      by_size_(count) {
  std::iota(by_size_.begin(), by_size_.end(), 0);
  std::stable_sort(by_size_.begin(), by_size_.end(),
                   [&](NodeId a, NodeId b) { return size(a) > size(b); });
  choose_markers();
}

std::string Parts::name(NodeId part) const { return namer_ ? namer_(part) : std::to_string(part); }

std::span<const NodeId> Parts::largest(std::size_t most) const {
  return std::span(by_size_).first(std::min(most, by_size_.size()));
}

void Parts::choose_markers() {
  constexpr std::size_t kColours = kPalette.size();
  constexpr NodeId kShapes = 4;
  markers.resize(count());
  if (count() <= kColours) {
    for (NodeId part = 0; part < count(); ++part) markers[part] = {kPalette[part]};
    return;
  }
  std::vector<std::size_t> colours(count(), kColours);
  std::array<NodeId, kColours> uses{};
  for (NodeId rank = 0; rank < count(); ++rank) {
    const NodeId part = by_size_[rank];
    std::array<double, kColours + 1> tie_to{};
    with_view(ties, [&](const auto& view) {
      for (const auto [other, weight] : view.neighbors(part)) tie_to[colours[other]] += weight;
    });
    const auto cost = [&](std::size_t colour) {
      const bool shapes_spent = rank < kColours * kShapes && uses[colour] >= kShapes;
      const bool repeats_early = rank < kColours && uses[colour] > 0;
      return std::tuple(shapes_spent || repeats_early, tie_to[colour], uses[colour]);
    };
    std::size_t best = 0;
    for (std::size_t colour = 1; colour < kColours; ++colour)
      if (cost(colour) < cost(best)) best = colour;
    colours[part] = best;
    markers[part] = {kPalette[best], static_cast<Shape>(uses[best]++ % kShapes)};
  }
}

}  // namespace cutset::picture
