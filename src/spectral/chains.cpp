#include "spectral/chains.hpp"

#include "base/simd.hpp"
#include "graph/view.hpp"
#include "graph/volumes.hpp"

namespace cutset::multigrid {
namespace {

// One node in 64, node 0 among them, counts as a junction whatever its degree. That cuts long
// chains into tasks, and opens a cycle.
template <class View>
bool is_junction(const View& view, NodeId u) {
  constexpr NodeId kGoldenRatio = 0x9E3779B1;
  return view.neighbor_count(u) > 2 || (u * kGoldenRatio) >> 26 == 0;
}

// Walks from `junction` into its neighbour u, and calls visit(node, weight behind, weight ahead)
// for each node of the chain. Returns the junction reached: at a dead end, the one it left.
template <class View, class Visit>
NodeId walk(const View& view, NodeId junction, NodeId u, const Visit& visit) {
  for (NodeId previous = junction; !is_junction(view, u);) {
    const EdgeId first = view.begin(u);
    if (view.neighbor_count(u) == 1) {
      visit(u, view.weight(first), 0.0);
      return junction;
    }
    const bool turned = view.target(first) != previous;
    visit(u, view.weight(first + turned), view.weight(first + !turned));
    previous = std::exchange(u, view.target(first) ^ view.target(first + 1) ^ previous);
  }
  return u;
}

template <class View>
Array<NodeId> eliminate_chains(const View& view, Hierarchy<Level>& levels, double shift,
                               const Context& context) {
  const Array<double>& mass = levels.coarsest().mass;
  const Array<NodeId> junctions =
      select_indices(context, view.nodes(), [&](NodeId u) { return is_junction(view, u); });
  const auto count = static_cast<NodeId>(junctions.size());
  Array<NodeId> labels(view.nodes());
  Array<NodeId> start = filled(context, view.nodes(), kNoNode);
  Array<double> junction_mass(count);
  Adjacency links;
  links.offsets.resize(count + 1);
  for_each_index(context, count, [&](NodeId i) {
    labels[junctions[i]] = i;
    junction_mass[i] = mass[junctions[i]];
    links.offsets[i] = view.neighbor_count(junctions[i]);
  });
  counts_to_offsets(context, links.offsets);
  links.targets.resize(links.offsets.back());
  links.weights.resize(links.offsets.back());

  const std::size_t grain = kNodeGrain * count / view.nodes() + 1;
  for_chunks(context, count, grain, [&](const Chunk& chunk) {
    std::vector<NodeId> chain;
    EdgeId link = links.offsets[chunk.begin];
    for (NodeId i = chunk.begin; i < chunk.end; ++i)
      for (const auto [first, weight] : view.neighbors(junctions[i])) {
        chain.clear();
        double tie = weight;  // From the junction to the node at hand.
        double carried = 0;
        const NodeId end = walk(view, junctions[i], first, [&](NodeId u, double, double ahead) {
          chain.push_back(u);
          carried += mass[u];
          const double pivot = tie + ahead + shift * carried;
          junction_mass[i] += carried * (tie / pivot);
          carried *= ahead / pivot;
          tie = std::max(tie * (ahead / pivot), std::numeric_limits<double>::min());
        });
        links.targets[link] = labels[end];
        links.weights[link++] = tie;
        // Unless it is a dead end, a chain is walked from both ends, and one of them takes it.
        if (chain.empty() || (view.neighbor_count(chain.back()) > 1 &&
                              std::pair(first, junctions[i]) > std::pair(chain.back(), end)))
          continue;
        start[first] = junctions[i];
        for (const NodeId u : chain) labels[u] = i;
      }
  });

  // Contracting each junction alone merges parallel links and drops those that came back.
  const Clustering alone{tabulate<NodeId>(context, count, std::identity()), count};
  Adjacency coarse = Merger(alone, context).edges(links);
  Array<double> volume = degrees(coarse, context);
  levels.push({std::move(labels), count},
              {std::move(coarse), std::move(volume), std::move(junction_mass)});
  return start;
}

}  // namespace

bool mostly_chains(const Adjacency& graph, const Context& context) {
  const View<false> view(graph);
  // By work, not by nodes: a web graph has many leaves, but its junctions keep nearly all edges.
  constexpr EdgeId kNodeWork = 4;
  const auto kept_work = sum_over<EdgeId>(context, view.nodes(), [&](NodeId u) {
    return is_junction(view, u) ? kNodeWork + view.neighbor_count(u) : 0;
  });
  return 2 * kept_work < kNodeWork * view.nodes() + view.entries();
}

Array<NodeId> add_junctions(Hierarchy<Level>& levels, double shift, const Context& context) {
  return with_view(levels.coarsest().graph, [&](const auto& view) {
    return eliminate_chains(view, levels, shift, context);
  });
}

// As in the direct solver, a pivot is a sum of ties, so that weak ties keep their digits.
template <class Real>
ChainSolver<Real>::ChainSolver(const Pencil& pencil, const Adjacency& graph,
                               std::span<const NodeId> start, std::span<const NodeId> junction_of,
                               const SlicedLaplacian<Real>& laplacian, const SliceLayout& coarse,
                               const Context& context)
    : tasks_(chunk_count(laplacian.rows(), kNodeGrain)), junction_rows_(coarse.node_of) {
  const SliceLayout& layout = laplacian.layout();
  const double per_degree = 1 / pencil.degree_unit;
  for_chunks(context, laplacian.rows(), kNodeGrain, [&](const Chunk& chunk) {
    Task task;
    double grounded_share = 1;  // Of the tie to the previous node.
    const auto add_step = [&](NodeId u, double behind, double ahead) {
      const NodeId row = layout.row_of[u];
      const double ground =
          behind * per_degree * grounded_share + kLeastEigenvalue<Real> * laplacian.mass()[row];
      const double inverse = 1 / (ground + ahead * per_degree);
      grounded_share = ground * inverse;
      task.steps.push_back({row, static_cast<Real>(inverse),
                            static_cast<Real>(behind * per_degree * inverse),
                            static_cast<Real>(ahead * per_degree * inverse)});
    };
    task.steps.reserve(kNodeGrain);
    for (std::size_t row = chunk.begin; row < chunk.end; ++row) {
      const NodeId u = layout.node_of[row];
      if (u == kNoNode) continue;
      if (is_junction(View<false>(graph), u)) junction_rows_[coarse.row_of[junction_of[u]]] = row;
      if (start[u] == kNoNode) continue;
      const std::size_t before = task.steps.size();
      grounded_share = 1;
      const NodeId end =
          with_view(graph, [&](const auto& view) { return walk(view, start[u], u, add_step); });
      task.chains.push_back({layout.row_of[start[u]], layout.row_of[end],
                             static_cast<NodeId>(task.steps.size() - before)});
    }
    tasks_[chunk.index] = std::move(task);
  });
}

template <class Real>
void ChainSolver<Real>::solve(int lanes, const Real* b, Real* x, const Context& context) const {
  context.run(tasks_.size(), [&](std::size_t index, int) {
    with_lanes(lanes, [&](auto lane_count) {
      vectorized(context, [b, x, &task = tasks_[index]] {
        constexpr std::size_t kLanes = decltype(lane_count)::value;
        Real carried[kLanes];
        const auto carry = [&](Real factor, const Real* from, Real scale, NodeId row) {
          for (std::size_t lane = 0; lane < kLanes; ++lane)
            carried[lane] = from[row * kLanes + lane] * scale + carried[lane] * factor;
          std::copy_n(carried, kLanes, x + row * kLanes);
        };
        const Step* first = task.steps.data();
        for (const Chain chain : task.chains) {
          const Step* const end = first + chain.length;
          std::copy_n(x + chain.start_row * kLanes, kLanes, carried);
          for (const Step* step = first; step != end; ++step)
            carry(step->previous, b, step->own, step->row);
          std::copy_n(x + chain.end_row * kLanes, kLanes, carried);
          for (const Step* step = end; step-- != first;) carry(step->next, x, 1, step->row);
          first = end;
        }
      });
    });
  });
}

template <class Real>
void ChainSolver<Real>::restrict_residual(int lanes, const Real* b, const Real* product,
                                          Real* coarse, const Context& context) const {
  const auto read_row = [&](std::size_t row) {
    const std::size_t from = junction_rows_[row];
    for (int lane = 0; lane < lanes; ++lane)
      coarse[row * lanes + lane] =
          from == kNoNode ? 0 : b[from * lanes + lane] - product[from * lanes + lane];
  };
  for_each_index(context, junction_rows_.size(), read_row, kNodeGrain);
}

template <class Real>
void ChainSolver<Real>::prolong(int lanes, const Real* coarse, Real* x,
                                const Context& context) const {
  const auto write_row = [&](std::size_t row) {
    const std::size_t to = junction_rows_[row];
    for (int lane = 0; lane < lanes && to != kNoNode; ++lane)
      x[to * lanes + lane] = coarse[row * lanes + lane];
  };
  for_each_index(context, junction_rows_.size(), write_row, kNodeGrain);
}

template class ChainSolver<float>;
template class ChainSolver<double>;

}  // namespace cutset::multigrid
