#include "graph/assemble.hpp"

#include <algorithm>

#include "base/require.hpp"
#include "base/wording.hpp"
#include "graph/mirrors.hpp"

namespace cutset {
namespace {

void keep_leftovers(GraphData& data, Leftovers leftovers, Repeats repeats) {
  data.loops = std::move(leftovers.loops);
  data.weightless = std::move(leftovers.weightless);
  if (leftovers.repeats == 0) return;
  data.notes.push_back(fmt::format(
      "{} an earlier pair; {}.", counted(leftovers.repeats, "row repeats", "rows repeat"),
      repeats == Repeats::kMax ? "each pair has its largest weight" : "the weights are added up"));
}

void set_arcs(GraphData& data, Adjacency arcs, const Context& context) {
  data.adjacency = with_transpose(arcs, context);
  tidy(data.adjacency, Repeats::kSum, context);
  data.arcs = std::move(arcs);
}

// Turns each edge of an undirected graph into two arcs.
void direct_both_ways(GraphData& data, const Context& context) {
  set_arcs(data, std::move(data.adjacency), context);
  for (const auto& [u, v] : std::vector(data.weightless))
    if (u != v) data.weightless.emplace_back(v, u);
  std::sort(data.weightless.begin(), data.weightless.end());
}

void set_edges(GraphData& data, NodeId nodes, Records records, Repeats repeats,
               const Context& context) {
  Adjacency triangle = lower_triangle(nodes, std::move(records), context);
  keep_leftovers(data, tidy(triangle, repeats, context), repeats);
  undirect_weightless(data);
  data.adjacency = with_transpose(triangle, context);
}

[[noreturn]] void refuse_nearly_mirrored(const Names& names, const Records& records, Unmatched at) {
  const auto& [block, record] = std::tie(records[at.first], at.second);
  refuse(block.lines[record],
         "over 99% of the edges are listed from both ends with one weight, but not the edge from "
         "'{}' to '{}'; use {} to count each pair once, or {} to add all up",
         names[block.source(record)], names[block.target(record)], Option{"repeats", "max"},
         Option{"repeats", "sum"});
}

// Takes out the records for which leaves(block, i) holds, and returns them.
template <class Leaves>
Records split_off(Records& records, const Leaves& leaves, bool unweighted, const Context& context) {
  const auto copy = [&](const RecordBlock& block, bool leaving, RecordBuffer& buffer) {
    for (std::size_t i = 0; i < block.size(); ++i) {
      if (leaves(block, i) != leaving) continue;
      if (block.undirected.has(i)) buffer.undirected.add(buffer.size());
      buffer.add(block.source(i), block.target(i), unweighted ? 1 : block.weight(i),
                 block.lines[i]);
    }
  };
  RecordStore taken;
  const auto split = [&](std::size_t index, RecordBuffer& buffer) {
    copy(records[index], true, buffer);
    taken.put(index, buffer);
    copy(std::exchange(records[index], {}), false, buffer);
  };
  records = make_records(records.size(), split, context);
  return taken.finish();
}

// Gives each undirected record among arcs its mirror, unless the input already has them all.
void mirror_undirected(Records& records, const Names& names, Repeats repeats,
                       const Context& context) {
  const auto is_edge = [](const RecordBlock& block, std::size_t i) {
    return block.undirected.has(i);
  };
  Records edges = split_off(records, is_edge, false, context);
  const Mirroring mirroring =
      repeats == Repeats::kAuto ? find_mirroring(edges, context) : Mirroring{};
  if (mirroring.nearly) refuse_nearly_mirrored(names, edges, *mirroring.nearly);
  if (!mirroring.whole) add_mirrors(edges, false, context);
  std::ranges::move(edges, std::back_inserter(records));
}

// The nodes are numbered first, so that those of the dropped edges stay.
void assemble_positive(GraphData& data, NumberNodes number, Records records, Listing listing,
                       BuildOptions options, const Context& context) {
  auto [nodes, names] = number(records);
  data.names = std::move(names);
  const auto is_negative = [](const RecordBlock& block, std::size_t i) {
    return block.weight(i) < 0;
  };
  Records negative = split_off(records, is_negative, options.unweighted, context);
  options.positive = false;
  assemble(data, nodes, std::move(records), listing, options, context);
  const bool of_arcs = data.arcs && listing != Listing::kUndirected;
  if (!of_arcs && find_mirroring(negative, context).whole)
    negative = without_mirrors(std::move(negative), context);
  if (const EdgeId dropped = count_records(negative); dropped > 0)
    data.notes.push_back(
        fmt::format("Dropped: {} of negative weight.", counted(dropped, of_arcs ? "arc" : "edge")));
}

}  // namespace

void check_build_options(const BuildOptions& options) {
  require_option(!options.positive || !options.abs_weights, "{} excludes {}", flag("positive"),
                 flag("abs_weights"));
}

Records records_of(const Adjacency& rows, const Leftovers& leftovers, const Context& context) {
  const auto add_rows = [&](std::size_t index, RecordBuffer& buffer) {
    const Chunk chunk = row_chunk(rows.offsets, index);
    for (auto u = static_cast<NodeId>(chunk.begin); u < chunk.end; ++u) {
      for (EdgeId i = rows.offsets[u]; i < rows.offsets[u + 1]; ++i)
        buffer.add(u, rows.targets[i], rows.weighted() ? rows.weights[i] : 1);
      if (!leftovers.loops.empty() && leftovers.loops[u] > 0) buffer.add(u, u, leftovers.loops[u]);
    }
    if (index == 0)
      for (const auto& [u, v] : leftovers.weightless) buffer.add(u, v, 0);
  };
  return make_records(row_items(rows.offsets) / kRowGrain + 1, add_rows, context);
}

void undirect_weightless(GraphData& data) {
  auto& pairs = data.weightless;
  for (auto& [u, v] : pairs)
    if (u > v) std::swap(u, v);
  std::ranges::sort(pairs);
  pairs.erase(std::unique(pairs.begin(), pairs.end()), pairs.end());
}

void assemble(GraphData& data, NumberNodes number, Records records, Listing listing,
              const BuildOptions& options, const Context& context) {
  if (options.positive)
    return assemble_positive(data, number, std::move(records), listing, options, context);
  const bool matrix = listing == Listing::kMatrix;
  const bool as_arcs =
      listing != Listing::kUndirected && options.directed.value_or(listing == Listing::kArcs);
  const bool automatic = options.repeats == Repeats::kAuto && listing != Listing::kMixed;
  const Mirroring mirroring =
      !as_arcs && (automatic || matrix) ? find_mirroring(records, context) : Mirroring{};
  if (mirroring.whole) {
    const EdgeId listed = count_records(records);
    records = without_mirrors(std::move(records), context);
    const EdgeId mirrors = listed - count_records(records);
    if (mirrors > 0 && !matrix)
      data.notes.push_back(fmt::format("Each edge is listed from both ends and counts once: {}.",
                                       counted(mirrors, "row is a mirror", "rows are mirrors")));
  }
  auto [nodes, names] = number(records);
  data.names = std::move(names);

  if (options.directed == true && (listing == Listing::kUndirected || listing == Listing::kMixed))
    data.notes.emplace_back("Each undirected edge is two arcs, one each way.");
  if (as_arcs && listing == Listing::kMixed)
    mirror_undirected(records, data.names, options.repeats, context);
  if (as_arcs || (matrix && !mirroring.whole && !options.directed)) {
    Adjacency rows = rows_by_source(nodes, std::move(records), context);
    Leftovers leftovers = tidy(rows, options.repeats, context);
    const bool symmetric = !as_arcs && is_symmetric(rows, context);
    return assemble(data, std::move(rows), std::move(leftovers), symmetric, options, context);
  }

  if (mirroring.nearly && automatic) refuse_nearly_mirrored(data.names, records, *mirroring.nearly);
  if (listing == Listing::kMixed)
    data.notes.emplace_back("The file mixes edges and arcs, so each of them counts as one edge.");
  set_edges(data, nodes, std::move(records), options.repeats, context);
  if (options.directed == true) direct_both_ways(data, context);
}

void assemble(GraphData& data, NodeId nodes, Records records, Listing listing,
              const BuildOptions& options, const Context& context) {
  const auto as_they_are = [&](Records&) { return Numbering{nodes, std::move(data.names)}; };
  assemble(data, NumberNodes(as_they_are), std::move(records), listing, options, context);
}

void assemble(GraphData& data, Adjacency rows, Leftovers leftovers, bool symmetric,
              const BuildOptions& options, const Context& context) {
  if (options.directed.value_or(!symmetric)) {
    keep_leftovers(data, std::move(leftovers), options.repeats);
    set_arcs(data, std::move(rows), context);
  } else if (symmetric) {
    leftovers.repeats = (leftovers.repeats + 1) / 2;
    keep_leftovers(data, std::move(leftovers), options.repeats);
    undirect_weightless(data);
    data.adjacency = std::move(rows);
  } else {
    assemble(data, rows.nodes(), records_of(rows, leftovers, context), Listing::kEdges, options,
             context);
  }
}

}  // namespace cutset
