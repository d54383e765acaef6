#include "spectral/faint_nodes.hpp"

#include <algorithm>
#include <cmath>

#include "base/parallel.hpp"
#include "graph/view.hpp"

namespace cutset {
namespace {

// Jacobi steps from zero on the noisy entries of one vector. They cannot overshoot by much.
void settle_vector(const Pencil& pencil, std::span<const NodeId> faint, double noise,
                   std::size_t column, Eigenpairs& pairs, const Context& context) {
  constexpr int kSteps = 8;
  const auto entry = [&, k = pairs.values.size()](NodeId u) -> double& {
    return pairs.vectors[u * k + column];
  };
  Array<NodeId> noisy = select_indices(context, static_cast<NodeId>(faint.size()), [&](NodeId i) {
    return std::sqrt(pencil.mass[faint[i]]) * std::abs(entry(faint[i])) < noise;
  });
  for_each_index(context, noisy.size(), [&](std::size_t i) {
    noisy[i] = faint[noisy[i]];
    entry(noisy[i]) = 0;
  });
  for (int step = 0; step < kSteps; ++step) {
    const Array<double> next = with_view(pencil.graph, [&](const auto& view) {
      return tabulate<double>(context, noisy.size(), [&](std::size_t i) {
        const double degree = pencil.degree[noisy[i]];
        double mean = 0;
        for (const auto [v, weight] : view.neighbors(noisy[i])) mean += weight / degree * entry(v);
        return mean / std::max(1 - pairs.values[column] * (pencil.mass[noisy[i]] / degree), 0.5);
      });
    });
    for_each_index(context, noisy.size(), [&](std::size_t i) { entry(noisy[i]) = next[i]; });
  }
}

}  // namespace

void settle_faint_nodes(const Pencil& pencil, const Accuracy& accuracy, Eigenpairs& pairs,
                        const Context& context) {
  constexpr double kFaint = 1e-8;  // Of the mean mass.
  if (pencil.spread < 1 / kFaint) return;
  const NodeId nodes = pencil.graph.nodes();
  const double least_mass = kFaint * pencil.mass_unit * pencil.total / nodes;
  const Array<NodeId> faint =
      select_indices(context, nodes, [&](NodeId u) { return pencil.mass[u] < least_mass; });
  if (faint.empty()) return;

  // To clear an entry adds about its weighted square to the eigenvalue and the squared residual.
  constexpr double kShareOfMargin = 0.1;
  const double unit = pencil.eigenvalue_unit();
  const auto most_rise = [&](double value) {
    return kShareOfMargin * pencil.margin(value / unit, accuracy.relative_error);
  };
  Eigenpairs settled = pairs;
  for (std::size_t j = 1; j < pairs.values.size(); ++j) {
    const double noise = std::min(accuracy.residual / unit, std::sqrt(most_rise(pairs.values[j])));
    settle_vector(pencil, faint, noise, j, settled, context);
  }
  certify(pencil, settled, context);
  const auto close = [&](double now, double before) {
    return now <= before + most_rise(before) * unit;
  };
  if (accuracy.met_by(settled) && std::ranges::equal(settled.values, pairs.values, close))
    pairs = std::move(settled);
}

}  // namespace cutset
