#pragma once

// The rules for direction, mirrors and repeats, for every source of edges.

#include "base/context.hpp"
#include "cutset/build.hpp"
#include "graph/records.hpp"
#include "graph/rows.hpp"

namespace cutset {

/// What the input says that its records are.
enum class Listing {
  kEdges,       ///< It does not say: edges, or in a directed graph one arc each.
  kUndirected,  ///< Edges, or in a directed graph two arcs each.
  kArcs,
  kMixed,   ///< Arcs, but for those that their blocks mark as undirected.
  kMatrix,  ///< Arcs, unless they are symmetric.
};

/// Counts the records that are said to be arcs and those that are said to be edges.
struct DirectionCount {
  EdgeId arcs = 0;
  EdgeId edges = 0;

  void add(bool is_arc) { ++(is_arc ? arcs : edges); }
  [[nodiscard]] Listing listing(Listing otherwise) const {
    if (arcs > 0) return edges > 0 ? Listing::kMixed : Listing::kArcs;
    return edges > 0 ? Listing::kUndirected : otherwise;
  }
};

struct Numbering {
  NodeId nodes = 0;
  Names names;
};
/// Turns the ends of the records into nodes. Until then any numbers may stand for them.
using NumberNodes = FunctionRef<Numbering(Records&)>;

/// Throws InvalidOption for options that exclude each other.
void check_build_options(const BuildOptions& options);

/// Gives `data` the names and the edges of `records`, and notes what was decided.
/// Throws BadRecord for a list that is nearly mirrored.
void assemble(GraphData& data, NumberNodes number, Records records, Listing listing,
              const BuildOptions& options, const Context& context);
/// The same where the ends are nodes, and `data` has their names.
void assemble(GraphData& data, NodeId nodes, Records records, Listing listing,
              const BuildOptions& options, const Context& context);

/// The same for a matrix that `tidy` has seen, and that is known to be symmetric or not. It has no
/// negative weight: under `positive`, assemble its `records_of` instead.
void assemble(GraphData& data, Adjacency rows, Leftovers leftovers, bool symmetric,
              const BuildOptions& options, const Context& context);

/// A record for each entry of the rows, tidy or not, and for what was taken out of them.
[[nodiscard]] Records records_of(const Adjacency& rows, const Leftovers& leftovers,
                                 const Context& context);

/// Keeps each pair of weight 0 once: zeros on one side only do not make a matrix less symmetric.
void undirect_weightless(GraphData& data);

}  // namespace cutset
