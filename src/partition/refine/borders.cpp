#include "partition/refine/borders.hpp"

#include <bit>
#include <cstring>

#include "graph/radix_sort.hpp"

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
Array<Contact> find_contacts(const View& view, Parts& parts, std::span<const std::uint8_t> active,
                             double least_tie, const Context& context) {
  const std::size_t grain = parts.level->grain();
  std::vector<std::vector<Contact>> found(chunk_count(view.nodes(), grain));
  PerWorker<LabelAccumulator<typename View::Weight>> accumulators(context);
  const NodeId* const labels = parts.labels.data();
  for_chunks(context, view.nodes(), grain, [&](const Chunk& chunk) {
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
  std::vector<std::size_t> starts{0};
  for (const std::vector<Contact>& contacts : found)
    starts.push_back(starts.back() + contacts.size());
  Array<Contact> all(starts.back());
  const auto place = [&](std::size_t i) { std::ranges::copy(found[i], all.data() + starts[i]); };
  for_each_index(context, found.size(), place, found.size() * kLightGrain / (all.size() + 1) + 1);
  return all;
}

}  // namespace

Borders::Borders(Parts& parts, std::span<const std::uint8_t> active, double least_tie,
                 const Context& context) {
  Array<Contact> contacts = with_view(parts.level->graph, [&](const auto& view) {
    return find_contacts(view, parts, active, least_tie, context);
  });
  const int bits = std::bit_width(parts.count() - 1);
  const auto pair_of = [bits](const Contact& contact) {
    return std::uint64_t{contact.parts[0]} << bits | contact.parts[1];
  };
  if (Array<Contact> spare; parts.count() > 2)
    radix_sort(contacts, spare, 2 * bits, pair_of, context);

  const std::size_t size = contacts.size();
  nodes_ = tabulate<NodeId>(context, size, [&](std::size_t i) { return contacts[i].node; });
  std::vector<Border> borders;
  std::size_t begin = 0;
  for (const std::size_t last : select_indices(context, size, [&](std::size_t i) {
         return i + 1 == size || contacts[i].parts != contacts[i + 1].parts;
       })) {
    borders.push_back({contacts[last].parts, {&nodes_[begin], last + 1 - begin}});
    begin = last + 1;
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

std::vector<NodeId> nodes_near_cut(const Parts& parts) {
  std::vector<NodeId> nodes;
  nodes.reserve(std::min<std::size_t>(parts.level->nodes(), kNodeGrain));
  for_each_flagged(parts.near_cut.data(), 0, parts.level->nodes(),
                   [&](NodeId u) { nodes.push_back(u); });
  return nodes;
}

}  // namespace cutset::partitioning
