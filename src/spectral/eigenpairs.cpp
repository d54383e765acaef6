#include "spectral/eigenpairs.hpp"

#include <cmath>
#include <numeric>

#include "graph/components.hpp"
#include "graph/grouping.hpp"
#include "graph/subgraph.hpp"
#include "score/leaders.hpp"
#include "spectral/connected.hpp"

namespace cutset {
namespace {

Accuracy accuracy_for(const SpectrumOptions& options, double degree_per_mass) {
  constexpr double kErrorPerTolerance = 100;
  constexpr double kLeastError = 1e-7;  // Its square is about what rounding allows.
  return {options.tol * (options.laplacian == Laplacian::kNormalized ? 1 : degree_per_mass),
          std::max(kErrorPerTolerance * options.tol, kLeastError)};
}

// One eigenpair of one component; index 0 is its constant vector.
struct Source {
  double value;
  NodeId component;
  std::size_t index;
};

class Assembly {
 public:
  Assembly(const Adjacency& graph, const Clustering& components, std::span<const double> mass,
           const Context& context)
      : graph_(graph),
        mass_(mass),
        context_(context),
        members_(group_by(components.labels, components.count, context)) {}

  // The zeros of the k largest components.
  void add_zeros(int k) {
    std::vector<NodeId> all(members_.groups());
    std::iota(all.begin(), all.end(), 0);
    for (const NodeId component : highest(all, k, [&](NodeId i) { return members_[i].size(); }))
      sources_.push_back({0, component, 0});
  }

  // Any one component may hold all `count` eigenvalues that follow the zeros. Returns the scale of
  // the largest eigenvalue.
  double add_nonzeros(int count, const Accuracy& accuracy, std::uint64_t seed) {
    double largest = 0;
    Array<NodeId> place(graph_.nodes());
    for (NodeId component = 0; component < members_.groups(); ++component) {
      const std::span<const NodeId> nodes = members_[component];
      Eigenpairs& pairs = solved_.emplace_back();
      if (nodes.size() < 2) continue;
      const Array<double> mass = tabulate<double>(context_, nodes.size(), [&](std::size_t i) {
        place[nodes[i]] = i;
        return mass_[nodes[i]];
      });
      const Adjacency piece = induce(
          graph_, nodes, [&](NodeId u) { return place[u]; }, context_);
      const int k = std::min<std::size_t>(count + 1, nodes.size());
      const Pencil pencil(piece, mass, context_);
      largest = std::max(largest, pencil.largest * pencil.eigenvalue_unit());
      pairs = connected_eigenpairs(pencil, k, accuracy, seed, context_);
      for (std::size_t j = 1; j < pairs.values.size(); ++j)
        sources_.push_back({pairs.values[j], component, j});
    }
    return largest;
  }

  Eigenpairs smallest(std::size_t k) {
    std::stable_sort(sources_.begin(), sources_.end(),
                     [](const Source& a, const Source& b) { return a.value < b.value; });
    Eigenpairs all{std::vector<double>(k), std::vector<double>(k),
                   tabulate<double>(context_, graph_.nodes() * k, [](std::size_t) { return 0; })};
    for (const Eigenpairs& pairs : solved_) all.iterations += pairs.iterations;
    for (std::size_t j = 0; j < k; ++j) {
      const auto [value, component, index] = sources_[j];
      const std::span<const NodeId> nodes = members_[component];
      all.values[j] = value;
      if (index == 0) {
        double total = 0;
        for (const NodeId u : nodes) total += mass_[u];
        for (const NodeId u : nodes) all.vectors[u * k + j] = total > 0 ? 1 / std::sqrt(total) : 1;
        continue;
      }
      const Eigenpairs& pairs = solved_[component];
      all.residuals[j] = pairs.residuals[index];
      for_each_index(context_, nodes.size(), [&, column = index](std::size_t i) {
        all.vectors[nodes[i] * k + j] = pairs.vectors[i * pairs.values.size() + column];
      });
    }
    return all;
  }

 private:
  const Adjacency& graph_;
  std::span<const double> mass_;
  const Context& context_;
  Grouping members_;
  std::vector<Source> sources_;
  std::vector<Eigenpairs> solved_;
};

// Rayleigh quotients of a repeated eigenvalue can come out of order in their last digits. Beyond
// the zeros, a vector's sign is fixed too: its first entry that is clearly not zero is negative.
void standardize(Eigenpairs& pairs, const Context& context) {
  constexpr double kClearShare = 1e-3;
  const std::size_t k = pairs.values.size();
  const std::size_t nodes = pairs.vectors.size() / k;
  std::vector<std::size_t> order(k);
  std::iota(order.begin(), order.end(), 0);
  std::stable_sort(order.begin(), order.end(),
                   [&](std::size_t a, std::size_t b) { return pairs.values[a] < pairs.values[b]; });
  const std::vector<double> values = pairs.values;
  const std::vector<double> residuals = pairs.residuals;
  std::vector<double> sign(k, 1);
  for (std::size_t j = 0; j < k; ++j) {
    pairs.values[j] = values[order[j]];
    pairs.residuals[j] = residuals[order[j]];
    if (pairs.values[j] == 0) continue;
    const auto entry = [&](std::size_t u) { return pairs.vectors[u * k + order[j]]; };
    double typical = 0;
    for (std::size_t u = 0; u < nodes; u += nodes / 64 + 1)
      typical = std::max(typical, std::abs(entry(u)));
    std::size_t first = 0;
    while (first + 1 < nodes && std::abs(entry(first)) <= kClearShare * typical) ++first;
    sign[j] = entry(first) > 0 ? -1 : 1;
  }
  for_chunks(context, nodes, kLightGrain / k + 1, [&](const Chunk& chunk) {
    std::vector<double> row(k);
    for (std::size_t u = chunk.begin; u < chunk.end; ++u) {
      double* const stored = pairs.vectors.data() + u * k;
      for (std::size_t j = 0; j < k; ++j) row[j] = stored[order[j]] * sign[j] + 0.0;
      for (std::size_t j = 0; j < k; ++j) stored[j] = row[j];
    }
  });
}

// An eigenvalue lies within the residual of each value. Unless it is tiny beside the largest, the
// solver also held it to a relative error, which says more where the residual exceeds the value.
// Far below that, rounding may hide a smaller one, and nothing is claimed.
void add_lower_bounds(Eigenpairs& pairs, const Accuracy& accuracy, double largest) {
  constexpr double kLeastResolved = 1e-11;
  constexpr double kLeastSeen = 1e-13;
  constexpr double kRounding = 1e-12;
  for (std::size_t j = 0; j < pairs.values.size(); ++j) {
    const double value = pairs.values[j];
    double error = value >= kLeastSeen * largest ? pairs.residuals[j] : value;
    if (value >= kLeastResolved * largest) error = std::min(error, accuracy.relative_error * value);
    pairs.lower_bounds.push_back(std::max(0.0, value * (1 - kRounding) - error));
  }
}

}  // namespace

Eigenpairs smallest_eigenpairs(const Adjacency& graph, const Clustering& components,
                               std::span<const double> mass, const SpectrumOptions& options,
                               const Context& context) {
  const View<false> view(graph);
  const NodeId nodes = graph.nodes();
  const int k = options.k.value_or(1);
  const auto total_mass = [&] {
    return sum_over<double>(context, nodes, [&](NodeId u) { return mass[u]; });
  };
  const auto weightless = [&](NodeId u) { return mass[u] == 0 && view.neighbor_count(u) > 0; };
  Array<double> lifted;
  if (sum_over<NodeId>(context, nodes, weightless) > 0) {
    constexpr double kVeryLight = 1e-6;
    const double total = total_mass();
    const double light = total > 0 ? kVeryLight * total / nodes : 1;
    lifted =
        tabulate<double>(context, nodes, [&](NodeId u) { return weightless(u) ? light : mass[u]; });
    mass = lifted;
  }

  Eigenpairs pairs;
  Accuracy accuracy{};
  double largest = 0;
  if (components.count == 1 && k > 1) {
    const Pencil pencil(graph, mass, context);
    accuracy = accuracy_for(options, pencil.eigenvalue_unit());
    largest = pencil.largest * pencil.eigenvalue_unit();
    pairs = connected_eigenpairs(pencil, k, accuracy, options.seed, context);
  } else {
    Assembly assembly(graph, components, mass, context);
    assembly.add_zeros(k);
    if (components.count < static_cast<NodeId>(k)) {
      const double total_degree = graph.weighted()
                                      ? std::reduce(graph.weights.begin(), graph.weights.end())
                                      : static_cast<double>(graph.entries());
      accuracy = accuracy_for(options, total_degree / total_mass());
      largest = assembly.add_nonzeros(k - components.count, accuracy, options.seed);
    }
    pairs = assembly.smallest(k);
  }
  standardize(pairs, context);
  add_lower_bounds(pairs, accuracy, largest);
  return pairs;
}

Eigenpairs smallest_eigenpairs(const Adjacency& graph, std::span<const double> mass,
                               const SpectrumOptions& options, const Context& context) {
  return smallest_eigenpairs(graph, components(graph, context), mass, options, context);
}

}  // namespace cutset
