#pragma once

// Loops over index ranges. Chunks depend on the size and the grain alone, never on the threads, so
// whatever is computed per chunk and combined in chunk order is the same on any machine.

#include <algorithm>
#include <cstddef>
#include <functional>
#include <optional>
#include <type_traits>
#include <vector>

#include "base/context.hpp"
#include "cutset/array.hpp"

namespace cutset {

/// Grains for loops that do a few operations an index, and for those that visit a node's edges.
constexpr std::size_t kLightGrain = 16384;
constexpr std::size_t kNodeGrain = 2048;

struct Chunk {
  std::size_t begin;
  std::size_t end;
  std::size_t index;
  int worker;
};

constexpr std::size_t chunk_count(std::size_t size, std::size_t grain) {
  return (size + grain - 1) / grain;
}

template <class Body>
void for_chunks(const Context& context, std::size_t size, std::size_t grain, const Body& body) {
  context.run(chunk_count(size, grain), [&](std::size_t index, int worker) {
    body(Chunk{index * grain, std::min(size, (index + 1) * grain), index, worker});
  });
}

template <class Index, class Body>
void for_each_index(const Context& context, Index size, const Body& body,
                    std::size_t grain = kLightGrain) {
  for_chunks(context, size, grain, [&](const Chunk& chunk) {
    const auto end = static_cast<Index>(chunk.end);
    for (auto i = static_cast<Index>(chunk.begin); i < end; ++i) body(i);
  });
}

/// The array of value_of(i).
template <class T, class Index, class ValueOf>
Array<T> tabulate(const Context& context, Index size, const ValueOf& value_of,
                  std::size_t grain = kLightGrain) {
  Array<T> values(size);
  for_each_index(context, size, [&](Index i) { values[i] = value_of(i); }, grain);
  return values;
}

template <class T>
Array<T> filled(const Context& context, std::size_t size, const T& value) {
  return tabulate<T>(context, size, [value](std::size_t) { return value; });
}

/// Folds of_chunk(chunk) into `total`, in chunk order.
template <class T, class OfChunk, class Combine = std::plus<>>
T reduce_chunks(const Context& context, std::size_t size, std::size_t grain, T total,
                const OfChunk& of_chunk, const Combine& combine = {}) {
  if (size <= grain) return size == 0 ? total : T(combine(total, of_chunk(Chunk{0, size, 0, 0})));
  std::vector<std::optional<T>> partial(chunk_count(size, grain));
  for_chunks(context, size, grain,
             [&](const Chunk& chunk) { partial[chunk.index] = of_chunk(chunk); });
  for (const std::optional<T>& value : partial) total = combine(total, *value);
  return total;
}

template <class T, class Index, class ValueOf>
T sum_over(const Context& context, Index size, const ValueOf& value_of,
           std::size_t grain = kLightGrain) {
  return reduce_chunks(context, size, grain, T{}, [&](const Chunk& chunk) {
    T sum{};
    for (std::size_t i = chunk.begin; i < chunk.end; ++i) sum += value_of(static_cast<Index>(i));
    return sum;
  });
}

/// Calls visit(i, sum of count_of before i) for each i, and returns the whole sum. `count_of` is
/// called twice an index, each time before that index is visited.
template <class T, class Index, class CountOf, class Visit>
T scan(const Context& context, Index size, const CountOf& count_of, const Visit& visit) {
  const auto walk = [&](const Chunk& chunk, T sum, const auto& action) {
    for (auto i = static_cast<Index>(chunk.begin); i < chunk.end; ++i) {
      const T count = count_of(i);
      action(i, sum);
      sum += count;
    }
    return sum;
  };
  if (size <= kLightGrain) return walk(Chunk{0, size, 0, 0}, T{}, visit);
  std::vector<T> before(chunk_count(size, kLightGrain) + 1);
  for_chunks(context, size, kLightGrain, [&](const Chunk& chunk) {
    before[chunk.index + 1] = walk(chunk, T{}, [](Index, T) {});
  });
  for (std::size_t i = 1; i < before.size(); ++i) before[i] += before[i - 1];
  for_chunks(context, size, kLightGrain,
             [&](const Chunk& chunk) { walk(chunk, before[chunk.index], visit); });
  return before.back();
}

/// Turns counts into offsets in place: each entry becomes the sum of those before it. The last
/// entry's count is not read; it receives the total.
template <class T>
void counts_to_offsets(const Context& context, Array<T>& values) {
  values.back() = scan<T>(
      context, values.size() - 1, [&](std::size_t i) { return values[i]; },
      [&](std::size_t i, T offset) { values[i] = offset; });
}

/// The indices for which keep(i) holds, ascending.
template <class Index, class Keep>
Array<Index> select_indices(const Context& context, Index size, const Keep& keep) {
  Array<Index> kept(size);
  kept.resize(scan<Index>(context, size, keep, [&](Index i, Index place) {
    if (keep(i)) kept[place] = i;
  }));
  return kept;
}

/// Scratch space for each worker, made when that worker first needs it.
template <class T>
class PerWorker {
 public:
  explicit PerWorker(const Context& context) : slots_(context.threads()) {}

  template <class... Arguments>
  T& get(int worker, Arguments&&... arguments) {
    std::optional<T>& value = slots_[worker].value;
    if (!value) value.emplace(std::forward<Arguments>(arguments)...);
    return *value;
  }

 private:
  struct alignas(64) Slot {
    std::optional<T> value;
  };
  std::vector<Slot> slots_;
};

}  // namespace cutset
