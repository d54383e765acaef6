#include "graph/build.hpp"

#include <algorithm>

#include "base/containers.hpp"
#include "base/require.hpp"
#include "base/simd.hpp"
#include "graph/assemble.hpp"
#include "graph/mirrors.hpp"

namespace cutset {
namespace {

// The lowest index for which is_bad(index) holds, or `size`.
template <class IsBad>
std::size_t first_where(std::size_t size, const IsBad& is_bad, const Context& context) {
  const auto of_chunk = [&](const Chunk& chunk) {
    const std::size_t bad = vectorized(context, [&] {
      std::size_t count = 0;
      for (std::size_t i = chunk.begin; i < chunk.end; ++i) count += is_bad(i) ? 1 : 0;
      return count;
    });
    if (bad == 0) return size;
    std::size_t first = chunk.begin;
    while (!is_bad(first)) ++first;
    return first;
  };
  return reduce_chunks(context, size, kLightGrain, size, of_chunk,
                       [](std::size_t a, std::size_t b) { return std::min(a, b); });
}

template <class Index>
void check_nodes(std::span<const Index> ids, NodeId nodes, const Context& context) {
  const auto outside = [=](std::size_t i) { return std::make_unsigned_t<Index>(ids[i]) >= nodes; };
  if (const std::size_t bad = first_where(ids.size(), outside, context); bad < ids.size())
    refuse(bad + 1, "there is no node {} among {}, numbered from 0", ids[bad], nodes);
}

// Returns no weights where all count as 1.
std::span<const double> check_weights(std::span<const double> weights, const BuildOptions& options,
                                      const Context& context) {
  const auto not_one = [=](std::size_t i) { return weights[i] != 1; };
  if (ignores_weights(options) || first_where(weights.size(), not_one, context) == weights.size())
    return {};
  constexpr double kLargest = std::numeric_limits<double>::max();
  const double least = options.abs_weights || options.positive ? -kLargest : 0;
  const auto wrong = [=](std::size_t i) {
    return !(weights[i] >= least && weights[i] <= kLargest);
  };
  if (const std::size_t bad = first_where(weights.size(), wrong, context); bad < weights.size())
    refuse_weight(bad + 1, weights[bad]);
  return weights;
}

template <class Fill>
GraphData build(std::size_t nodes, std::string_view item, const BuildOptions& options,
                const Fill& fill) {
  check_build_options(options);
  require(nodes <= kMaxNodes, "a graph has at most {} nodes, not {}", kMaxNodes, nodes);
  GraphData data;
  try {
    fill(data);
  } catch (const BadRecord& error) {
    if (error.line() > 0) throw InvalidEdge(item, error.line() - 1, error.message());
    throw InvalidArgument(error.message());
  }
  return data;
}

// The numbers as an Array of T, in place if they have its size.
template <class T, class Number>
Array<T> as_array(std::span<const Number> numbers, const Context& context) {
  if (sizeof(T) == sizeof(Number))
    return borrow<T>({reinterpret_cast<const T*>(numbers.data()), numbers.size()});
  return tabulate<T>(context, numbers.size(), [&](std::size_t i) { return numbers[i]; });
}

template <class Matrix>
GraphData borrow_data(const Matrix& matrix, const BuildOptions& options, const Context& context) {
  const auto& [offsets, columns, values] = matrix;
  const std::size_t nodes = offsets.size() - 1;
  const auto falls = [at = offsets](std::size_t u) { return at[u] > at[u + 1]; };
  require(!offsets.empty() && offsets.front() == 0 && first_where(nodes, falls, context) == nodes &&
              static_cast<std::size_t>(offsets.back()) == columns.size(),
          "the offsets must rise from 0 to the number of entries, {}", columns.size());
  require(values.empty() || values.size() == columns.size(), "{} entries have {} values",
          columns.size(), values.size());
  return build(nodes, "entry", options, [&](GraphData& data) {
    check_nodes(columns, nodes, context);
    const std::span<const double> weights = check_weights(values, options, context);
    const auto weight_of = [&](std::size_t i) { return checked_weight(weights[i], options, 0); };
    Adjacency rows{as_array<EdgeId>(offsets, context), as_array<NodeId>(columns, context),
                   options.abs_weights || options.positive
                       ? tabulate<double>(context, weights.size(), weight_of)
                       : borrow(weights)};
    if (options.positive)
      return assemble(data, nodes, records_of(rows, {}, context), Listing::kMatrix, options,
                      context);
    Leftovers leftovers = tidy(rows, options.repeats, context);
    const bool symmetric = is_symmetric(rows, context);
    assemble(data, std::move(rows), std::move(leftovers), symmetric, options, context);
  });
}

}  // namespace

Graph owning(GraphData data, const Context& context) {
  Adjacency& rows = data.arcs ? *data.arcs : data.adjacency;
  own(rows.offsets, context);
  own(rows.targets, context);
  own(rows.weights, context);
  return Graph(std::move(data), {.threads = context.threads()});
}

Graph make_graph(const EdgeList& edges, FunctionRef<NodeId(GraphData&, Records&)> number,
                 const BuildOptions& options, const Context& context) {
  const std::size_t count = edges.sources.size();
  require(edges.targets.size() == count && (edges.weights.empty() || edges.weights.size() == count),
          "{} sources come with {} targets and {} weights", count, edges.targets.size(),
          edges.weights.size());
  require(edges.undirected.empty() || edges.undirected.size() == count,
          "{} edges come with {} directions", count, edges.undirected.size());
  const std::span<const bool> marks =
      options.directed == true ? edges.undirected : std::span<const bool>();
  const EdgeId undirected = std::count(marks.begin(), marks.end(), true);
  const DirectionCount directions{marks.size() - undirected, undirected};
  const auto fill = [&](GraphData& data) {
    check_nodes(edges.sources, edges.nodes, context);
    check_nodes(edges.targets, edges.nodes, context);
    const std::span<const double> weights = check_weights(edges.weights, options, context);
    const auto add_chunk = [&](std::size_t index, RecordBuffer& buffer) {
      for (std::size_t i = index * kLightGrain; i < std::min(count, (index + 1) * kLightGrain);
           ++i) {
        if (undirected > 0 && marks[i]) buffer.undirected.add(buffer.size());
        buffer.add(edges.sources[i], edges.targets[i],
                   weights.empty() ? 1 : checked_weight(weights[i], options, 0), i + 1);
      }
    };
    Records records = make_records(chunk_count(count, kLightGrain), add_chunk, context);
    const NodeId nodes = number(data, records);
    assemble(data, nodes, std::move(records), directions.listing(Listing::kEdges), options,
             context);
  };
  return owning(build(edges.nodes, "edge", options, fill), context);
}

Graph make_graph(const EdgeList& edges, const BuildOptions& options, const Execution& execution) {
  const auto as_they_are = [&](GraphData&, Records&) { return edges.nodes; };
  return make_graph(edges, as_they_are, options, Context(execution));
}

Graph make_graph(const MatrixView<std::int32_t>& matrix, const BuildOptions& options,
                 const Execution& execution) {
  const Context context(execution);
  return owning(borrow_data(matrix, options, context), context);
}

Graph make_graph(const MatrixView<std::int64_t>& matrix, const BuildOptions& options,
                 const Execution& execution) {
  const Context context(execution);
  return owning(borrow_data(matrix, options, context), context);
}

template <class Index, class Offset>
Graph borrow_graph(const MatrixView<Index, Offset>& matrix, const BuildOptions& options,
                   const Execution& execution) {
  return Graph(borrow_data(matrix, options, Context(execution)), execution);
}
template Graph borrow_graph(const MatrixView<std::int32_t>&, const BuildOptions&, const Execution&);
template Graph borrow_graph(const MatrixView<std::int64_t>&, const BuildOptions&, const Execution&);
template Graph borrow_graph(const MatrixView<std::int32_t, std::int64_t>&, const BuildOptions&,
                            const Execution&);

}  // namespace cutset
