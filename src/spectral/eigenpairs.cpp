#include "spectral/eigenpairs.hpp"

#include <cassert>
#include <cmath>
#include <numeric>
#include <ranges>

#include "graph/components.hpp"
#include "graph/subgraph.hpp"
#include "graph/volumes.hpp"
#include "score/leaders.hpp"
#include "spectral/connected.hpp"
#include "spectral/guards.hpp"
#include "spectral/scaling.hpp"

namespace cutset {
namespace {

Accuracy accuracy_for(double tolerance, double unit) {
  constexpr double kErrorPerTolerance = 100;
  constexpr double kLeastError = 1e-7;  // Its square is about what rounding allows.
  return {tolerance * unit, std::max(kErrorPerTolerance * tolerance, kLeastError)};
}

// The even power of two that moves these numbers to the middle of the range; 0 if they are safe.
int centring_exponent(const Extent& extent) {
  if (extent.sum == 0) return 0;
  const int low = std::ilogb(extent.least);
  const int high = std::ilogb(extent.sum);
  return low >= -kSafeExponent && high <= kSafeExponent ? 0 : -(low + high) / 4 * 2;
}

// A power of two changes no digit.
void scale_by(int exponent, std::span<double> values, const Context& context) {
  if (exponent == 0) return;
  for_each_index(context, values.size(),
                 [&](std::size_t i) { values[i] = std::ldexp(values[i], exponent); });
}

struct Problem {
  const Adjacency& graph;
  std::span<const double> degree;
  std::span<const double> mass;
  std::size_t k;
  Accuracy accuracy;
  std::uint64_t seed;
};

// At most k pairs. `place` has room for each node's number within its component.
Eigenpairs solve_component(const Problem& problem, std::span<const NodeId> nodes, std::size_t k,
                           Array<NodeId>& place, const Context& context) {
  const auto share_of = [&](std::span<const double> all) {
    return tabulate<double>(context, nodes.size(), [&](std::size_t i) { return all[nodes[i]]; });
  };
  const Array<double> mass = share_of(problem.mass);
  if (k = std::min(k, nodes.size()); k == 1) {
    const double total = extent_of(mass, context).sum;
    return {{0}, {0}, filled(context, nodes.size(), total > 0 ? 1 / std::sqrt(total) : 1), 0, {0}};
  }
  for_each_index(context, nodes.size(), [&](std::size_t i) { place[nodes[i]] = i; });
  const Adjacency piece = induce(problem.graph, nodes, [&](NodeId u) { return place[u]; }, context);
  return connected_eigenpairs(Pencil(piece, share_of(problem.degree), mass, context), k,
                              problem.accuracy, problem.seed, {}, context);
}

// The zeros are those of the k largest components. Any one component may hold all that follow them.
Eigenpairs solve_components(const Problem& problem, const Clustering& components,
                            const Context& context) {
  const std::size_t k = problem.k;
  const Grouping members = group_by(components.labels, components.count, context);
  const std::vector<NodeId> largest =
      highest(tabulate<NodeId>(context, components.count, std::identity()), k,
              [&](NodeId component) { return members[component].size(); });
  const std::size_t each = k - largest.size() + 1;
  Array<NodeId> place(each > 1 ? problem.graph.nodes() : 0);
  std::vector<Eigenpairs> solved(largest.size());
  // Components of like size are solved side by side. These figures cover the dense solver too.
  constexpr std::size_t kBytesPerEntry = 32;
  constexpr std::size_t kBytesPerValue = 256;
  for (std::size_t first = 0, end = 0; first < largest.size(); first = end) {
    const std::size_t nodes = members[largest[first]].size();
    while (end < largest.size() && 2 * members[largest[end]].size() > nodes) ++end;
    const auto solve = [&](std::size_t i, const Context& inner) {
      solved[first + i] = solve_component(problem, members[largest[first + i]], each, place, inner);
    };
    const std::size_t bytes = kBytesPerEntry * problem.graph.entries() / members.members.size() +
                              kBytesPerValue * (std::min(each, nodes) + kLeastGuards);
    // Alone, it can report its progress.
    end == first + 1 ? solve(0, context)
                     : context.run_side_by_side(end - first, nodes * bytes, solve);
  }

  Eigenpairs all{.vectors = filled(context, problem.graph.nodes() * k, 0.0)};
  std::vector<std::tuple<double, std::size_t, std::size_t>> sources;
  for (const auto& [i, pairs] : std::views::enumerate(solved)) {
    for (const auto [column, value] : std::views::enumerate(pairs.values))
      sources.emplace_back(value, column, i);
    all.lower_bounds.append_range(pairs.lower_bounds);
    all.iterations += pairs.iterations;
  }
  std::ranges::sort(sources);
  std::ranges::sort(all.lower_bounds);
  all.lower_bounds.resize(k);
  for (std::size_t j = 0; j < k; ++j) {
    const auto [value, column, i] = sources[j];
    const std::span<const NodeId> nodes = members[largest[i]];
    all.values.push_back(value);
    all.residuals.push_back(solved[i].residuals[column]);
    for_each_index(context, nodes.size(), [&, &pairs = solved[i]](std::size_t u) {
      all.vectors[nodes[u] * k + j] = pairs.vectors[u * pairs.values.size() + column];
    });
  }
  return all;
}

// Rayleigh quotients of a repeated eigenvalue can come out of order in their last digits. Beyond
// the zeros, a vector's sign is fixed too: its first entry that is clearly not zero is negative.
void standardize(Eigenpairs& pairs, const Context& context) {
  constexpr double kClearShare = 1e-3;
  const std::size_t k = pairs.values.size();
  const std::size_t nodes = pairs.vectors.size() / k;
  auto order = std::views::iota(0UZ, k) | std::ranges::to<std::vector>();
  std::ranges::stable_sort(order, {}, [&](std::size_t j) { return pairs.values[j]; });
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
  const std::size_t k = options.k.value_or(1);
  const Problem problem{scaled ? *scaled : graph,        degree,      mass, k,
                        accuracy_for(options.tol, unit), options.seed};
  Eigenpairs pairs = components.count > 1 || k == 1
                         ? solve_components(problem, components, context)
                         : connected_eigenpairs(Pencil(problem.graph, degree, mass, context), k,
                                                problem.accuracy, options.seed, hint, context);
  standardize(pairs, context);
  assert(orthonormal(pairs, mass));
  scale_by(for_masses / 2, pairs.vectors, context);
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
