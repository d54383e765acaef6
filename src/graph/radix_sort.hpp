#pragma once

#include <span>
#include <utility>

#include "base/parallel.hpp"
#include "cutset/names.hpp"

namespace cutset {

/// A stable counting sort into a few thousand buckets, of items that come in slices.
class Buckets {
 public:
  /// count(slice, counts) adds 1 to the count of each item's bucket.
  template <class Count>
  Buckets(std::size_t buckets, std::size_t slices, const Count& count, const Context& context)
      : buckets_(buckets), slices_(slices), table_(slices * buckets), starts_(buckets + 1) {
    context.run(slices, [&](std::size_t slice, int) {
      std::fill_n(row(slice), buckets, 0);
      count(slice, row(slice));
    });
    for_chunks(context, buckets, kLightGrain / (slices + 1) + 1, [&](const Chunk& chunk) {
      std::fill(&starts_[chunk.begin], &starts_[chunk.end], 0);
      for (std::size_t slice = 0; slice < slices; ++slice)
        for (std::size_t i = chunk.begin; i < chunk.end; ++i)
          starts_[i] += std::exchange(row(slice)[i], starts_[i]);
    });
    counts_to_offsets(context, starts_);
  }

  /// place(slice, next) puts each item at the `next` of its bucket, and moves that on. Call it
  /// once.
  template <class Place>
  void fill(const Place& place, const Context& context) {
    context.run(slices_, [&](std::size_t slice, int) {
      std::transform(row(slice), row(slice + 1), starts_.begin(), row(slice), std::plus<>());
      place(slice, row(slice));
    });
  }
  [[nodiscard]] std::size_t start(std::size_t bucket) const { return starts_[bucket]; }

 private:
  std::size_t* row(std::size_t slice) { return table_.data() + slice * buckets_; }

  std::size_t buckets_;
  std::size_t slices_;
  Array<std::size_t> table_;
  Array<std::size_t> starts_;
};

/// A stable sort by the lowest `bits` of key_of(item). `spare` is scratch space.
template <class Item, class KeyOf>
void radix_sort(Array<Item>& items, Array<Item>& spare, int bits, const KeyOf& key_of,
                const Context& context) {
  constexpr int kWidestDigit = 11;
  const int passes = (bits + kWidestDigit - 1) / kWidestDigit;
  const std::size_t size = items.size();
  const auto slices = std::min<std::size_t>(chunk_count(size, kLightGrain), context.threads());
  spare.resize(size);
  for (int pass = 0; pass < passes; ++pass, items.swap(spare)) {
    const int shift = bits * pass / passes;
    const unsigned mask = (1 << (bits * (pass + 1) / passes - shift)) - 1;
    const auto with_each = [&](const auto& use) {
      return [=, &key_of, first = items.data()](std::size_t slice, std::size_t* counts) {
        for (const Item item :
             std::span(first + size * slice / slices, first + size * (slice + 1) / slices))
          use(item, counts[key_of(item) >> shift & mask]++);
      };
    };
    const auto place = [to = spare.data()](const Item& item, std::size_t at) { to[at] = item; };
    Buckets(mask + 1, slices, with_each([](const Item&, std::size_t) {}), context)
        .fill(with_each(place), context);
  }
}

/// Where each run of equal items starts.
template <class Item>
Array<NodeId> run_starts(const Array<Item>& items, const Context& context) {
  return select_indices(context, static_cast<NodeId>(items.size()),
                        [&](NodeId i) { return i == 0 || items[i] != items[i - 1]; });
}

}  // namespace cutset
