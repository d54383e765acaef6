#include "spectral/pencil.hpp"

#include <cmath>
#include <valarray>

#include "base/pack.hpp"
#include "base/simd.hpp"
#include "graph/view.hpp"
#include "spectral/scaling.hpp"

namespace cutset {
namespace {

// Sums over the nodes for one vector x, in the pencil's units.
struct Moments {
  double mean = 0;      // 1ᵀMx
  double length = 0;    // xᵀMx
  double energy = 0;    // 2xᵀLx, as a sum of squares, which is exact for the least eigenvalues too
  double residual = 0;  // ‖Lx − λMx‖² in the M⁻¹ norm

  Moments operator+(const Moments& more) const {
    return {mean + more.mean, length + more.length, energy + more.energy, residual + more.residual};
  }
};

// The moments of columns first to first + Lanes - 1.
template <int Lanes, int Bytes, class View>
void add_moments(const Pencil& pencil, const View& view, const Eigenpairs& pairs, int first,
                 const Chunk& chunk, Moments* moments) {
  using Values = Pack<double, Lanes, Bytes>;
  const std::size_t k = pairs.values.size();
  const double* const x = pairs.vectors.data() + first;
  const Values guess = Values::load(pairs.values.data() + first) * (1 / pencil.eigenvalue_unit());
  const double per_degree = 1 / pencil.degree_unit;
  Values mean{};
  Values length{};
  Values energy{};
  Values residual{};
  for (NodeId u = chunk.begin; u < chunk.end; ++u) {
    const Values own = Values::load(x + u * k);
    Values flow{};
    Values squares{};
    for (const auto [v, weight] : view.neighbors(u)) {
      const Values drop = own - Values::load(x + v * k);
      const Values along = drop * static_cast<double>(weight);
      flow += along;
      squares += along * drop;
    }
    const double mass = pencil.mass[u] / pencil.mass_unit;
    const Values weighed = own * mass;
    const Values rest = flow * per_degree - guess * weighed;
    mean += weighed;
    length += weighed * own;
    energy += squares * per_degree;
    residual += rest * rest * (1 / mass);
  }
  for (int lane = 0; lane < Lanes; ++lane)
    moments[first + lane] = {mean[lane], length[lane], energy[lane], residual[lane]};
}

std::valarray<Moments> measure(const Pencil& pencil, const Eigenpairs& pairs,
                               const Context& context) {
  const int k = static_cast<int>(pairs.values.size());
  const auto of_chunk = [&](const Chunk& chunk) {
    std::valarray<Moments> moments(k);
    // The last run of columns overlaps the one before it, rather than read past the row.
    const auto in_runs_of = [&](auto lanes) {
      with_view(pencil.graph, [&](const auto& view) {
        vectorized(context, [&](auto bytes) {
          for (int first = 1; first < k; first += lanes)
            add_moments<lanes, bytes>(pencil, view, pairs, std::min(first, k - lanes), chunk,
                                      &moments[0]);
        });
      });
    };
    k >= 8 ? in_runs_of(std::integral_constant<int, 8>{})
           : in_runs_of(std::integral_constant<int, 2>{});
    return moments;
  };
  return reduce_chunks(context, pencil.graph.nodes(), kNodeGrain, std::valarray<Moments>(k),
                       of_chunk);
}

}  // namespace

Pencil::Pencil(const Adjacency& graph, std::span<const double> degree, std::span<const double> mass,
               const Context& context)
    : graph(graph), degree(degree), mass(mass) {
  const Extent degrees = extent_of(degree, context);
  const Extent masses = extent_of(mass, context);
  const auto quotients = sum_over<Extent>(
      context, graph.nodes(), [&](NodeId u) { return Extent::of(degree[u] / mass[u]); });
  const int middle = (std::ilogb(masses.most) - std::ilogb(masses.least)) / 2;
  total = std::ldexp(graph.nodes(), 2 * middle > kSafeExponent ? middle : 0);
  degree_unit = degrees.sum / total;
  mass_unit = masses.sum / total;
  largest = quotients.most / eigenvalue_unit();
  smallest = quotients.least / eigenvalue_unit();
  spread = std::max(degrees.most / degrees.least, masses.most / masses.least);
}

void certify(const Pencil& pencil, Eigenpairs& pairs, const Context& context) {
  const std::size_t k = pairs.values.size();
  const NodeId nodes = pencil.graph.nodes();
  const double unit = pencil.eigenvalue_unit();
  const std::valarray<Moments> moments = measure(pencil, pairs, context);
  std::vector<double> offset(k);
  std::vector<double> scale(k);
  pairs.residuals.assign(k, 0);
  for (std::size_t j = 1; j < k; ++j) {
    // Removing the mean and moving λ to the Rayleigh quotient take orthogonal parts out of the
    // residual, so one pass over the edges gives the final one.
    const double guess = pairs.values[j] / unit;
    const double constant = moments[j].mean * moments[j].mean / pencil.total;
    const double length = moments[j].length - constant;
    const double value = moments[j].energy / 2 / length;
    const double rest = (moments[j].residual - guess * guess * constant) / length;
    pairs.values[j] = value * unit;
    pairs.residuals[j] = std::sqrt(std::abs(rest - (value - guess) * (value - guess))) * unit;
    offset[j] = moments[j].mean / pencil.total;
    scale[j] = 1 / std::sqrt(length * pencil.mass_unit);
  }
  pairs.values[0] = 0;
  const double constant = 1 / std::sqrt(pencil.mass_unit * pencil.total);
  const auto finish = [&](NodeId u) {
    double* const row = pairs.vectors.data() + u * k;
    row[0] = constant;
    for (std::size_t j = 1; j < k; ++j) row[j] = (row[j] - offset[j]) * scale[j];
  };
  for_each_index(context, nodes, finish, kLightGrain / k + 1);
}

}  // namespace cutset
