#pragma once

#include <algorithm>
#include <bit>
#include <span>
#include <vector>

#include "base/parallel.hpp"
#include "graph/rows.hpp"

namespace cutset::io {

/// The records that add(chunk, buffer) adds for the chunks of [0, size), on all threads.
template <class Add>
Records make_records(std::size_t size, std::size_t grain, const Add& add, const Context& context) {
  const auto add_chunk = [&](std::size_t index, RecordBuffer& buffer) {
    add(Chunk{index * grain, std::min(size, (index + 1) * grain), index}, buffer);
  };
  return cutset::make_records(chunk_count(size, grain), add_chunk, context);
}

/// For a format with its own rule for repeats: the records that merge(u, v, values, buffer) adds
/// for each pair in `rows`. Values that are equal lie side by side.
template <class Merge>
Records merge_pairs(const Adjacency& rows, const Merge& merge, const Context& context) {
  const auto add = [&](const Chunk& items, RecordBuffer& buffer) {
    const Chunk chunk = row_chunk(rows.offsets, items.index);
    std::vector<std::pair<NodeId, std::uint64_t>> row;
    std::vector<double> values;
    for (std::size_t u = chunk.begin; u < chunk.end; ++u) {
      row.clear();
      for (EdgeId i = rows.offsets[u]; i < rows.offsets[u + 1]; ++i)
        row.emplace_back(rows.targets[i],
                         std::bit_cast<std::uint64_t>(rows.weighted() ? rows.weights[i] : 1));
      std::sort(row.begin(), row.end());
      for (std::size_t i = 0; i < row.size(); ++i) {
        values.push_back(std::bit_cast<double>(row[i].second));
        if (i + 1 < row.size() && row[i + 1].first == row[i].first) continue;
        merge(static_cast<NodeId>(u), row[i].first, std::span<const double>(values), buffer);
        values.clear();
      }
    }
  };
  return make_records(row_items(rows.offsets), kRowGrain, add, context);
}

}  // namespace cutset::io
