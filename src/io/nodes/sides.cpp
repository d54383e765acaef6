#include "io/nodes/sides.hpp"

#include <algorithm>
#include <atomic>

#include "base/wording.hpp"
#include "io/nodes/make_names.hpp"
#include "io/nodes/name_table.hpp"
#include "io/nodes/ranks.hpp"

namespace cutset::io {
namespace {

constexpr std::uint64_t kNowhere = UINT64_MAX;

Prefixes prefixes_of(const Sides& sides) {
  const std::string first = sides.first + ':';
  const std::string second = sides.second + ':';
  if (sides.first.empty() || sides.second.empty() || first.starts_with(second) ||
      second.starts_with(first))
    return {"L", "R"};
  return {first, second};
}

NodeId checked_count(std::uint64_t nodes) {
  if (nodes > kMaxNodes)
    refuse(0, "the two sides have {}, more than the limit of {}", counted(nodes, "node"),
           with_commas(kMaxNodes));
  return static_cast<NodeId>(nodes);
}

void add_name(const Names& names, NodeId node, Text& text) {
  names.are_integers() ? text.add(names.integer(node)) : text.add(names.text(node));
}

// Returns the number of nodes. No prefixes are empty ones.
template <class SideOf>
NodeId mark_sides(GraphData& data, NodeId nodes, const SideOf& side_of, const Prefixes& prefixes,
                  const Context& context) {
  Array<std::int64_t> sides = tabulate<std::int64_t>(context, nodes, side_of);
  const auto seconds = sum_over<NodeId>(context, nodes, [&](NodeId u) { return sides[u]; });
  data.attributes.push_back(side_attribute(std::move(sides)));
  const std::string naming = prefixes[0].empty()
                                 ? ""
                                 : fmt::format(", whose names start with {} and {}",
                                               shown(prefixes[0]), shown(prefixes[1]));
  data.notes.push_back(fmt::format("The network has two sides, of {} and {}{}.",
                                   with_commas(nodes - seconds), counted(seconds, "node"), naming));
  return nodes;
}

// For node u, at 2u its first place among all ends as a source, and at 2u + 1 that as a target.
Array<std::uint64_t> first_places(NodeId nodes, const Records& records, const Context& context) {
  std::vector<std::uint64_t> starts{0};
  for (const RecordBlock& block : records) starts.push_back(starts.back() + block.ends.size());
  auto firsts = tabulate<std::uint64_t>(context, 2 * nodes, [](NodeId) { return kNowhere; });
  context.run(records.size(), [&](std::size_t index, int) {
    const std::span<const NodeId> ends = records[index].ends;
    for (std::size_t i = 0; i < ends.size(); ++i) {
      const std::atomic_ref first(firsts[2 * ends[i] + i % 2]);
      const std::uint64_t place = starts[index] + i;
      std::uint64_t least = first.load(std::memory_order_relaxed);
      while (place < least && !first.compare_exchange_weak(least, place)) {
      }
    }
  });
  for_each_index(context, nodes, [&](std::size_t u) {
    if (std::min(firsts[2 * u], firsts[2 * u + 1]) == kNowhere) firsts[2 * u] = starts.back() + u;
  });
  return firsts;
}

bool share_a_name(const Numbering& fewer, const Numbering& more, const Context& context) {
  if (fewer.nodes > more.nodes) return share_a_name(more, fewer, context);
  if (fewer.nodes > 0 && fewer.names[0] == more.names[0]) return true;
  NameTable names;
  for (NodeId u = 0; u < fewer.nodes; ++u) names.add(fewer.names[u]);
  const auto is_shared = [&](NodeId u) { return names.find(more.names[u]) != kNoNode; };
  return sum_over<NodeId>(context, more.nodes, is_shared) > 0;
}

}  // namespace

Prefixes prefixes_in(const GraphData& data) {
  const auto sides = std::ranges::find(data.attributes, kSideAttribute, &NodeAttribute::name);
  if (sides == data.attributes.end() || data.names.are_integers()) return {};
  // What the names of each side start with.
  std::array<std::optional<std::string_view>, 2> starts;
  for (NodeId u = 0; u < data.adjacency.nodes(); ++u) {
    const std::string_view name = data.names.text(u);
    auto& start = starts[sides->values[u] == "1" ? 1 : 0];
    const std::string_view so_far = start.value_or(name);
    start = {so_far.begin(), std::ranges::mismatch(so_far, name).in1};
  }
  const std::string_view first = starts[0].value_or("");
  const std::string_view second = starts[1].value_or("");
  const auto title = [](std::string_view start) {
    return std::string(start.substr(0, start.find(':', 1) + 1));
  };
  if (!title(first).empty() && !title(second).empty() && title(first) != title(second))
    return {title(first), title(second)};
  return first.starts_with('L') && second.starts_with('R') ? prefixes_of({}) : Prefixes{};
}

NodeId split_sides(GraphData& data, Numbering ends, Records& records, const Sides& sides,
                   const Context& context) {
  const Array<std::uint64_t> firsts = first_places(ends.nodes, records, context);
  const Array<NodeId> roles = select_indices(context, 2 * ends.nodes,
                                             [&](NodeId role) { return firsts[role] != kNowhere; });
  const NodeId nodes = checked_count(roles.size());
  if (nodes == ends.nodes && !sides.always_prefixed) {
    data.names = std::move(ends.names);
    return mark_sides(data, nodes, [&](NodeId u) { return roles[u] % 2; }, {}, context);
  }

  const auto places =
      tabulate<std::uint64_t>(context, nodes, [&](NodeId i) { return firsts[roles[i]]; });
  const auto run_of = [&](std::size_t run) {
    const auto rest = std::span(places).subspan(run * kLightGrain);
    return rest.first(std::min(rest.size(), kLightGrain));
  };
  const Ranks ranks(2 * count_records(records) + ends.nodes, chunk_count(nodes, kLightGrain),
                    run_of, context);
  Array<NodeId> role_of(nodes);
  Array<NodeId> node_of(firsts.size());
  for_each_index(context, nodes,
                 [&](NodeId i) { role_of[node_of[roles[i]] = ranks(places[i])] = roles[i]; });
  context.run(records.size(), [&](std::size_t index, int) {
    const std::span<NodeId> own = records[index].ends;
    for (std::size_t i = 0; i < own.size(); ++i) own[i] = node_of[2 * own[i] + i % 2];
  });

  const Prefixes prefixes = prefixes_of(sides);
  const auto name = [&](NodeId u, Text& text) {
    text.add(prefixes[role_of[u] % 2]);
    add_name(ends.names, role_of[u] / 2, text);
  };
  data.names = format_names(nodes, name, context);
  return mark_sides(data, nodes, [&](NodeId u) { return role_of[u] % 2; }, prefixes, context);
}

NodeId join_sides(GraphData& data, const Numbering& rows, const Numbering& columns,
                  Records& records, const Sides& sides, const Context& context) {
  const NodeId nodes = checked_count(std::uint64_t{rows.nodes} + columns.nodes);
  context.run(records.size(), [&](std::size_t index, int) {
    const std::span<NodeId> own = records[index].ends;
    for (std::size_t i = 1; i < own.size(); i += 2) own[i] += rows.nodes;
  });

  const bool prefixed = sides.always_prefixed || share_a_name(rows, columns, context);
  const Prefixes prefixes = prefixed ? prefixes_of(sides) : Prefixes{};
  const auto is_column = [&](NodeId u) { return u >= rows.nodes; };
  const auto name = [&](NodeId u, Text& text) {
    text.add(prefixes[is_column(u) ? 1 : 0]);
    is_column(u) ? add_name(columns.names, u - rows.nodes, text) : add_name(rows.names, u, text);
  };
  data.names = format_names(nodes, name, context);
  return mark_sides(data, nodes, is_column, prefixes, context);
}

}  // namespace cutset::io
