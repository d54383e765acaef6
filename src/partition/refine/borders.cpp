#include "partition/refine/borders.hpp"

#include <bit>
#include <cstring>

#include "base/parallel.hpp"
#include "graph/accumulator.hpp"
#include "graph/view.hpp"

namespace cutset::partitioning {
namespace {

struct Contact {
  NodeId node;
  std::array<NodeId, 2> parts;  // Ascending.
};

// Calls visit(u) for each flag that is set. Most are not, so eight are tested at once.
template <class Visit>
void for_each_flagged(const std::uint8_t* flags, NodeId begin, NodeId end, const Visit& visit) {
  NodeId u = begin;
  for (std::uint64_t eight = 0; u + sizeof eight <= end; u += sizeof eight) {
    std::memcpy(&eight, flags + u, sizeof eight);
    for (; eight != 0; eight &= eight - 1) visit(u + std::countr_zero(eight) / 8);
  }
  for (; u < end; ++u)
    if (flags[u]) visit(u);
}

template <class View>
std::vector<std::vector<Contact>> find_contacts(const View& view, Parts& parts,
                                                std::span<const std::uint8_t> active,
                                                double least_tie, const Context& context) {
  constexpr std::size_t kGrain = 8192;
  std::vector<std::vector<Contact>> found(chunk_count(view.nodes(), kGrain));
  PerWorker<LabelAccumulator<typename View::Weight>> accumulators(context);
  const NodeId* const labels = parts.labels.data();
  for_chunks(context, view.nodes(), kGrain, [&](const Chunk& chunk) {
    auto& ties = accumulators.get(chunk.worker, parts.count());
    std::vector<Contact> contacts;
    for_each_flagged(parts.near_cut.data(), chunk.begin, chunk.end, [&](NodeId u) {
      const NodeId own = labels[u];
      ties.add_row(view, u, [labels](NodeId v) { return labels[v]; });
      parts.near_cut[u] = ties.size() > (ties[own] > 0 ? 1U : 0U);
      const double bar = least_tie * ties[own];
      ties.drain([&](NodeId other, double tie) {
        if (other != own && tie >= bar && (active[own] || active[other]))
          contacts.push_back({u, {std::min(own, other), std::max(own, other)}});
      });
    });
    found[chunk.index] = std::move(contacts);
  });
  return found;
}

// A stable counting sort by one of the two parts.
Array<Contact> sorted_by(std::span<const std::span<const Contact>> lists, int side, NodeId parts) {
  std::vector<std::size_t> place(parts + 1, 0);
  for (const auto& list : lists)
    for (const Contact& contact : list) ++place[contact.parts[side] + 1];
  for (NodeId part = 0; part < parts; ++part) place[part + 1] += place[part];
  Array<Contact> sorted(place.back());
  for (const auto& list : lists)
    for (const Contact& contact : list) sorted[place[contact.parts[side]]++] = contact;
  return sorted;
}

}  // namespace

Borders::Borders(Parts& parts, std::span<const std::uint8_t> active, double least_tie,
                 const Context& context) {
  const auto found = with_view(*parts.level.graph, [&](const auto& view) {
    return find_contacts(view, parts, active, least_tie, context);
  });
  const std::vector<std::span<const Contact>> lists(found.begin(), found.end());
  const Array<Contact> by_second = sorted_by(lists, 1, parts.count());
  const Array<Contact> contacts =
      sorted_by(std::array{std::span<const Contact>(by_second)}, 0, parts.count());

  nodes_.resize(contacts.size());
  std::vector<Border> borders;
  for (std::size_t begin = 0, end = 0; begin < contacts.size(); begin = end) {
    for (; end < contacts.size() && contacts[end].parts == contacts[begin].parts; ++end)
      nodes_[end] = contacts[end].node;
    borders.push_back({contacts[begin].parts, {nodes_.data() + begin, end - begin}});
  }
  std::stable_sort(borders.begin(), borders.end(), [](const Border& a, const Border& b) {
    return a.nodes.size() > b.nodes.size();
  });

  // A greedy edge colouring, with a bit for each round that a part is in.
  std::vector<std::uint64_t> busy(parts.count(), 0);
  for (const Border& border : borders) {
    const std::uint64_t free = ~(busy[border.parts[0]] | busy[border.parts[1]]);
    if (free == 0) continue;
    const std::size_t round = std::countr_zero(free);
    if (round == rounds_.size()) rounds_.emplace_back();
    rounds_[round].push_back(border);
    for (const NodeId part : border.parts) busy[part] |= std::uint64_t{1} << round;
  }
}

Array<NodeId> nodes_near_cut(const Parts& parts) {
  Array<NodeId> nodes;
  for_each_flagged(parts.near_cut.data(), 0, parts.level.nodes(),
                   [&](NodeId u) { nodes.push_back(u); });
  return nodes;
}

}  // namespace cutset::partitioning
