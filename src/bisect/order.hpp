#pragma once

#include <bit>

#include "cutset/graph.hpp"
#include "graph/radix_sort.hpp"

namespace cutset {

/// The nodes in ascending order of their finite values; equal values go in node order.
inline Array<NodeId> ascending_order(std::span<const double> values, const Context& context) {
  struct Item {
    std::uint64_t key;
    NodeId node;
  };
  // The bits of a negative number are flipped, and a positive one gets the top bit; so does -0.
  Array<Item> items = tabulate<Item>(context, static_cast<NodeId>(values.size()), [&](NodeId u) {
    const auto bits = std::bit_cast<std::uint64_t>(values[u]);
    return Item{values[u] < 0 ? ~bits : bits | std::uint64_t{1} << 63, u};
  });
  Array<Item> spare;
  radix_sort(items, spare, 64, [](const Item& item) { return item.key; }, context);
  return tabulate<NodeId>(context, items.size(), [&](std::size_t i) { return items[i].node; });
}

}  // namespace cutset
