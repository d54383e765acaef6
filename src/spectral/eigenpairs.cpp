#include "spectral/eigenpairs.hpp"

#include <cassert>
#include <cmath>
#include <numeric>

#include "graph/components.hpp"
#include "graph/grouping.hpp"
#include "graph/subgraph.hpp"
#include "graph/volumes.hpp"
#include "score/leaders.hpp"
#include "spectral/connected.hpp"
#include "spectral/scaling.hpp"

namespace cutset {
namespace {

Accuracy accuracy_for(double tolerance, double unit) {
  constexpr double kErrorPerTolerance = 100;
  constexpr double kLeastError = 1e-7;  // Its square is about what rounding allows.
  return {tolerance * unit, std::max(kErrorPerTolerance * tolerance, kLeastError)};
}

struct Problem {
  const Adjacency& graph;
  const Clustering& components;
  std::span<const double> degree;
  std::span<const double> mass;
  int k;
  Accuracy accuracy;
  std::uint64_t seed;
  std::span<const double> hint;
};

// One eigenpair of one component; index 0 is its constant vector.
struct Source {
  double value;
  NodeId component;
  std::size_t index;
};

class Assembly {
 public:
  Assembly(const Problem& problem, const Context& context)
      : problem_(problem),
        context_(context),
        members_(group_by(problem.components.labels, problem.components.count, context)) {}

  // The zeros of the k largest components.
  void add_zeros() {
    const auto all = tabulate<NodeId>(context_, members_.groups(), std::identity());
    const auto size = [&](NodeId i) { return members_[i].size(); };
    for (const NodeId component : highest(all, problem_.k, size)) {
      sources_.push_back({0, component, 0});
      lower_bounds_.push_back(0);
    }
  }

  // Any one component may hold all the eigenvalues that follow the zeros.
  void add_nonzeros() {
    Array<NodeId> place(problem_.graph.nodes());
    for (NodeId component = 0; component < members_.groups(); ++component) {
      const std::span<const NodeId> nodes = members_[component];
      Eigenpairs& pairs = solved_.emplace_back();
      if (nodes.size() < 2) continue;
      for_each_index(context_, nodes.size(), [&](std::size_t i) { place[nodes[i]] = i; });
      const Adjacency piece =
          induce(problem_.graph, nodes, [&](NodeId u) { return place[u]; }, context_);
      const auto share_of = [&](std::span<const double> all) {
        return tabulate<double>(context_, nodes.size(),
                                [&](std::size_t i) { return all[nodes[i]]; });
      };
      const Array<double> degree = share_of(problem_.degree);
      const Array<double> mass = share_of(problem_.mass);
      const int k = std::min<std::size_t>(problem_.k - members_.groups() + 1, nodes.size());
      pairs = connected_eigenpairs(Pencil(piece, degree, mass, context_), k, problem_.accuracy,
                                   problem_.seed, {}, context_);
      for (std::size_t j = 1; j < pairs.values.size(); ++j) {
        sources_.push_back({pairs.values[j], component, j});
        lower_bounds_.push_back(pairs.lower_bounds[j]);
      }
    }
  }

  Eigenpairs smallest() {
    const std::size_t k = problem_.k;
    std::stable_sort(sources_.begin(), sources_.end(),
                     [](const Source& a, const Source& b) { return a.value < b.value; });
    Eigenpairs all{
        std::vector<double>(k), std::vector<double>(k),
        tabulate<double>(context_, problem_.graph.nodes() * k, [](std::size_t) { return 0; })};
    std::ranges::sort(lower_bounds_);
    all.lower_bounds.assign(lower_bounds_.begin(), lower_bounds_.begin() + k);
    for (const Eigenpairs& pairs : solved_) all.iterations += pairs.iterations;
    for (std::size_t j = 0; j < k; ++j) {
      const auto [value, component, index] = sources_[j];
      const std::span<const NodeId> nodes = members_[component];
      all.values[j] = value;
      if (index == 0) {
        const auto total = sum_over<double>(context_, nodes.size(),
                                            [&](std::size_t i) { return problem_.mass[nodes[i]]; });
        const double entry = total > 0 ? 1 / std::sqrt(total) : 1;
        for_each_index(context_, nodes.size(),
                       [&](std::size_t i) { all.vectors[nodes[i] * k + j] = entry; });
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
  const Problem& problem_;
  const Context& context_;
  Grouping members_;
  std::vector<Source> sources_;
  std::vector<double> lower_bounds_;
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
  std::ranges::sort(pairs.lower_bounds);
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

// A node with edges and no mass counts as very light. Returns nothing if there is none.
Array<double> lift_weightless(std::span<const double> degree, std::span<const double> mass,
                              const Context& context) {
  constexpr double kVeryLight = 1e-6;
  const auto nodes = static_cast<NodeId>(mass.size());
  const auto weightless = [&](NodeId u) { return mass[u] == 0 && degree[u] > 0; };
  if (sum_over<NodeId>(context, nodes, weightless) == 0) return {};
  const double total = extent_of(mass, context).sum;
  const double light = total > 0 ? kVeryLight * total / nodes : 1;
  return tabulate<double>(context, nodes,
                          [&](NodeId u) { return weightless(u) ? light : mass[u]; });
}

// Checks the lengths of all vectors, and the angle of each with the next.
[[maybe_unused]] bool orthonormal(const Eigenpairs& pairs, std::span<const double> mass) {
  constexpr double kSlack = 1e-3;
  const std::size_t k = pairs.values.size();
  const auto dot = [&](std::size_t i, std::size_t j) {
    double sum = 0;
    for (std::size_t u = 0; u < mass.size(); ++u)
      sum += mass[u] * pairs.vectors[u * k + i] * pairs.vectors[u * k + j];
    return sum;
  };
  for (std::size_t j = 1; j < k; ++j)
    if (pairs.values[j] > 0 && !(std::abs(dot(j, j) - 1) + std::abs(dot(j - 1, j)) < kSlack))
      return false;
  return true;
}

Eigenpairs solve_in_range(const Problem& problem, const Context& context) {
  const auto& [graph, components, degree, mass, k, accuracy, seed, hint] = problem;
  if (components.count == 1 && k > 1)
    return connected_eigenpairs(Pencil(graph, degree, mass, context), k, accuracy, seed, hint,
                                context);
  Assembly assembly(problem, context);
  assembly.add_zeros();
  if (components.count < static_cast<NodeId>(k)) assembly.add_nonzeros();
  return assembly.smallest();
}

Eigenpairs solve(const Adjacency& graph, const Clustering& components, std::span<const double> mass,
                 const SpectrumOptions& options, std::span<const double> hint,
                 const Context& context) {
  Array<double> degree = degrees(graph, context);
  Array<double> own_mass = lift_weightless(degree, mass, context);
  if (!own_mass.empty()) mass = own_mass;

  const Extent of_degrees = extent_of(degree, context);
  const Extent of_masses = extent_of(mass, context);
  const int for_weights = centring_exponent(of_degrees);
  const int for_masses = centring_exponent(of_masses);
  std::optional<Adjacency> scaled;
  if (for_weights != 0) {
    scale_by(for_weights, scaled.emplace(graph).weights, context);
    scale_by(for_weights, degree, context);
  }
  if (for_masses != 0) {
    own_mass = Array<double>(mass.begin(), mass.end());
    scale_by(for_masses, own_mass, context);
    mass = own_mass;
  }

  const int for_values = for_weights - for_masses;
  const double unit =
      options.laplacian == Laplacian::kNormalized
          ? std::ldexp(1, for_values)
          : std::ldexp(of_degrees.sum, for_weights) / std::ldexp(of_masses.sum, for_masses);
  Eigenpairs pairs =
      solve_in_range({scaled ? *scaled : graph, components, degree, mass, options.k.value_or(1),
                      accuracy_for(options.tol, unit), options.seed, hint},
                     context);
  standardize(pairs, context);
  assert(orthonormal(pairs, mass));
  if (for_masses != 0) scale_by(for_masses / 2, pairs.vectors, context);
  for (std::vector<double>* values : {&pairs.values, &pairs.residuals, &pairs.lower_bounds})
    scale_by(-for_values, *values, context);
  assert(pairs.values[0] == 0 && std::ranges::is_sorted(pairs.values));
  assert(std::ranges::equal(pairs.lower_bounds, pairs.values, std::less_equal()));
  return pairs;
}

}  // namespace

Eigenpairs smallest_eigenpairs(const Adjacency& graph, std::span<const double> mass,
                               const SpectrumOptions& options, const Context& context) {
  return solve(graph, components(graph, context), mass, options, {}, context);
}

Eigenpairs second_eigenpair(const Adjacency& graph, std::span<const double> mass,
                            Laplacian laplacian, std::uint64_t seed, std::span<const double> hint,
                            const Context& context) {
  return solve(graph, {.count = 1}, mass, {.k = 2, .laplacian = laplacian, .seed = seed}, hint,
               context);
}

double spectral_bound(const Eigenpairs& pairs, double reached) {
  const double bound = std::accumulate(pairs.lower_bounds.begin(), pairs.lower_bounds.end(), 0.0);
  return bound <= reached ? bound : 0;
}

}  // namespace cutset
