#pragma once

#include "base/parallel.hpp"
#include "cutset/names.hpp"

namespace cutset {

/// The texts name_of(0), name_of(1), ..., each of which is asked for twice.
template <class NameOf>
Names join_texts(NodeId nodes, const NameOf& name_of, const Context& context) {
  Array<std::uint64_t> offsets(nodes + std::size_t{1});
  for_each_index(context, nodes, [&](NodeId u) { offsets[u] = name_of(u).size(); });
  counts_to_offsets(context, offsets);
  std::string text;
  text.resize_and_overwrite(offsets.back(), [](char*, std::size_t size) { return size; });
  for_each_index(context, nodes, [&](NodeId u) { name_of(u).copy(&text[offsets[u]], text.npos); });
  return Names::texts(std::move(text), std::move(offsets));
}

}  // namespace cutset
