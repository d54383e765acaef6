#pragma once

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "base/parallel.hpp"

namespace cutset {

/// A stable sort by the lowest `bits` of key_of(item). `spare` is scratch space.
template <class Item, class KeyOf>
void radix_sort(Array<Item>& items, Array<Item>& spare, int bits, const KeyOf& key_of,
                const Context& context) {
  constexpr int kWidestDigit = 11;
  constexpr std::size_t kGrain = 1 << 16;
  const int passes = (bits + kWidestDigit - 1) / kWidestDigit;
  const std::size_t chunks = chunk_count(items.size(), kGrain);
  spare.resize(items.size());
  for (int pass = 0; pass < passes; ++pass, items.swap(spare)) {
    const int shift = bits * pass / passes;
    const std::size_t digits = std::size_t{1} << (bits * (pass + 1) / passes - shift);
    std::vector<std::size_t> places(chunks * digits);
    const auto for_items = [&](const auto& use) {
      for_chunks(context, items.size(), kGrain, [&](const Chunk& chunk) {
        std::size_t* const own = &places[chunk.index * digits];
        const std::size_t mask = digits - 1;
        const int low_bits = shift;
        for (const Item item : std::span(&items[chunk.begin], chunk.end - chunk.begin))
          use(item, own[key_of(item) >> low_bits & mask]);
      });
    };
    for_items([](const Item& /*item*/, std::size_t& count) { ++count; });
    for (std::size_t digit = 0, place = 0; digit < digits; ++digit)
      for (std::size_t chunk = 0; chunk < chunks; ++chunk)
        place += std::exchange(places[chunk * digits + digit], place);
    for_items([to = spare.data()](const Item& item, std::size_t& place) { to[place++] = item; });
  }
}

}  // namespace cutset
