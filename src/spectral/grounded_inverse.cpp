#include "spectral/grounded_inverse.hpp"

#include "base/simd.hpp"
#include "graph/view.hpp"

namespace cutset {

// Elimination in the manner of Grassmann, Taksar and Heyman: each pivot is the sum of its row's
// ties, so nothing is ever subtracted and a weak tie beside strong ones keeps all its digits.
Matrix grounded_inverse(const Pencil& pencil, const Adjacency& graph, std::span<const double> mass,
                        double shift, const Context& context) {
  const int n = static_cast<int>(graph.nodes());
  const auto ground = static_cast<NodeId>(std::ranges::max_element(mass) - mass.begin());
  Matrix ties(n, n);
  std::vector<double> to_ground(n);
  with_view(graph, [&](const auto& view) {
    for (NodeId u = 0; u < view.nodes(); ++u) {
      if (u == ground) continue;
      to_ground[u] = shift * mass[u] / pencil.mass_unit;
      for (const auto [v, weight] : view.neighbors(u))
        (v == ground ? to_ground[u] : ties[u][v]) += weight / pencil.degree_unit;
    }
  });

  // The inverse is EᵀP⁻¹E, for the row operations E and the pivots P.
  Matrix operations = Matrix::identity(n, n);
  Matrix scaled(n, n);
  vectorized(context, [&](auto bytes) {
    for (int k = 0; k < n; ++k) {
      if (k == static_cast<int>(ground)) continue;
      double pivot = to_ground[k];
      for (int j = k + 1; j < n; ++j) pivot += ties[k][j];
      add_multiple<bytes>(scaled[k], 1 / pivot, operations[k], 0, k + 1);
      for (int i = k + 1; i < n; ++i) {
        if (ties[k][i] == 0) continue;
        const double share = ties[k][i] / pivot;
        to_ground[i] += share * to_ground[k];
        add_multiple<bytes>(ties[i], share, ties[k], i + 1, n);
        add_multiple<bytes>(operations[i], share, operations[k], 0, k + 1);
      }
    }
  });
  return multiply(operations.transposed(), scaled, context);
}

}  // namespace cutset
