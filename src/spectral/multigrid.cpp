#include <cmath>
#include <deque>
#include <optional>

#include "spectral/chains.hpp"
#include "spectral/grounded_inverse.hpp"
#include "spectral/preconditioner.hpp"
#include "spectral/tuning.hpp"

namespace cutset {
namespace {

using multigrid::Level;

// Each aggregate's members, in the order of the aggregates. The order of the whole hierarchy thus
// keeps neighbours close at every scale, however the file numbered them.
NodeOrder refine_order(const NodeOrder& coarse, const Grouping& members, const Context& context) {
  NodeOrder fine{Array<NodeId>(members.members.size()), Array<NodeId>(members.groups() + 1)};
  fine.starts.back() = scan<NodeId>(
      context, members.groups(), [&](NodeId i) { return members[coarse.nodes[i]].size(); },
      [&](NodeId i, NodeId start) {
        fine.starts[i] = start;
        for (const NodeId u : members[coarse.nodes[i]]) fine.nodes[start++] = u;
      });
  return fine;
}

template <class Real>
class Multigrid final : public Preconditioner<Real> {
 public:
  Multigrid(const Pencil& pencil, int lanes, const Context& context) : context_(context) {
    const Level finest{pencil.graph.borrowed(), borrow(pencil.degree), borrow(pencil.mass)};
    Hierarchy<Level> levels(finest, context);
    build(pencil, levels);
    int visits = 1;
    for (std::size_t depth = 0; depth < stages_.size(); ++depth) {
      Stage& stage = stages_[depth];
      const std::size_t size = std::size_t{stage.laplacian.rows()} * lanes;
      stage.other.resize(size);
      if (depth == 0) continue;
      for (Array<Real>* panel : {&stage.b, &stage.x, &stage.product, &stage.second})
        panel->resize(size);
      stage.twice =
          !stage.chains && visits < kSpectralTuning.most_visits &&
          stages_[depth - 1].work() > kSpectralTuning.shrink_to_visit_twice * stage.work();
      if (stage.twice) visits *= 2;
    }
  }

  [[nodiscard]] const SlicedLaplacian<Real>& laplacian() const override {
    return stages_[0].laplacian;
  }
  [[nodiscard]] double blur() const override { return kLeastEigenvalue<Real>; }

  void apply(int lanes, const LaneValues& /*values*/, const Real* residual,
             Real* correction) override {
    cycle(0, lanes, residual, correction);
  }

 private:
  struct Stage {
    SlicedLaplacian<Real> laplacian;
    std::optional<multigrid::ChainSolver<Real>> chains;  // Where they take the place of smoothing.
    bool twice = false;  // Whether it is small enough to visit twice for each visit of the finer.
    Array<Real> b;
    Array<Real> x;
    Array<Real> other;
    Array<Real> product;
    Array<Real> second;

    [[nodiscard]] double work() const {
      return laplacian.layout().targets.size() + 4.0 * laplacian.rows();
    }
  };

  // Adds a stage for the coarsest of `levels`, after those for all that it can be coarsened to, and
  // returns the order of its nodes.
  NodeOrder build(const Pencil& pencil, Hierarchy<Level>& levels) {
    const auto& [graph, degree, mass] = levels.coarsest();
    if (graph.nodes() <= kSpectralTuning.coarsest_nodes) {
      inverse_ = grounded_inverse(pencil, graph, mass, kLeastEigenvalue<Real>, context_);
      stages_.push_front({SlicedLaplacian<Real>(pencil, graph, degree, mass, {}, context_)});
      return {tabulate<NodeId>(context_, graph.nodes(), std::identity())};
    }
    Array<NodeId> chain_starts;
    if (multigrid::mostly_chains(graph, context_)) {
      const double shift = kLeastEigenvalue<Real> * pencil.eigenvalue_unit();
      chain_starts = add_junctions(levels, shift, context_);
    } else {
      add_aggregates(levels, context_);
    }
    NodeOrder order = build(pencil, levels);
    const Clustering parents = levels.pop();
    order = refine_order(order, group_by(parents.labels, parents.count, context_), context_);
    stages_.push_front({SlicedLaplacian<Real>(pencil, graph, degree, mass, order, context_)});
    Stage& stage = stages_[0];
    const SliceLayout& next = stages_[1].laplacian.layout();
    if (chain_starts.empty()) {
      stage.laplacian.set_parents(parents.labels, next);
    } else {
      stage.chains.emplace(pencil, graph, chain_starts, parents.labels, stage.laplacian, next,
                           context_);
    }
    return order;
  }

  void cycle(std::size_t depth, int lanes, const Real* b, Real* result) {
    Stage& stage = stages_[depth];
    const SlicedLaplacian<Real>& laplacian = stage.laplacian;
    if (depth + 1 == stages_.size()) return solve_directly(laplacian, lanes, b, result);

    Real* const x = stage.other.data();
    Stage& coarse = stages_[depth + 1];
    if (stage.chains) {
      clear(laplacian, lanes, result);
      stage.chains->solve(lanes, b, result, context_);
      laplacian.multiply(lanes, result, x);
      stage.chains->restrict_residual(lanes, b, x, coarse.b.data(), context_);
      solve(depth + 1, lanes);
      stage.chains->prolong(lanes, coarse.x.data(), result, context_);
      return stage.chains->solve(lanes, b, result, context_);
    }
    const auto& dampings = kSpectralTuning.dampings;
    laplacian.start(lanes, dampings[0], b, x);
    laplacian.relax(lanes, dampings[1], b, x, result);
    clear(coarse.laplacian, lanes, coarse.b.data());
    laplacian.restrict_residual(lanes, b, result, coarse.b.data());
    solve(depth + 1, lanes);
    laplacian.prolong(lanes, kSpectralTuning.overcorrection, coarse.x.data(), result);
    laplacian.relax(lanes, dampings[1], b, result, x);
    laplacian.relax(lanes, dampings[0], b, x, result);
  }

  void solve_directly(const SlicedLaplacian<Real>& laplacian, int lanes, const Real* b, Real* x) {
    const Array<NodeId>& row_of = laplacian.layout().row_of;
    Matrix sides(lanes, inverse_.rows());
    for (int u = 0; u < inverse_.rows(); ++u)
      for (int lane = 0; lane < lanes; ++lane) sides[lane][u] = b[row_of[u] * lanes + lane];
    const Matrix solved = multiply(sides, inverse_, context_);
    clear(laplacian, lanes, x);
    for (int u = 0; u < inverse_.rows(); ++u)
      for (int lane = 0; lane < lanes; ++lane) x[row_of[u] * lanes + lane] = solved[lane][u];
  }

  void clear(const SlicedLaplacian<Real>& laplacian, int lanes, Real* panel) const {
    for_each_index(context_, std::size_t{laplacian.rows()} * lanes,
                   [=](std::size_t i) { panel[i] = 0; });
  }

  // One cycle, or two steps of conjugate gradients around it, on the stage's own b and x.
  void solve(std::size_t depth, int lanes) {
    Stage& stage = stages_[depth];
    Real* const b = stage.b.data();
    Real* const x = stage.x.data();
    cycle(depth, lanes, b, x);
    if (depth + 1 == stages_.size() || stage.chains) return;  // These add no error of their own.

    constexpr double kLongestStep = 8;  // Anything longer comes from rounding.
    const auto step_length = [=](double along, double energy) {
      return std::abs(along) < kLongestStep * energy ? along / energy : 0;
    };
    const SlicedLaplacian<Real>& laplacian = stage.laplacian;
    Real* const product = stage.product.data();
    const auto first = laplacian.multiply(lanes, x, product, b);
    LaneValues step{};
    LaneValues back{};
    LaneValues ones{};
    for (int lane = 0; lane < lanes; ++lane) {
      const double energy = first.with_product[lane];
      step[lane] = energy > 0 ? std::min(first.with_first[lane] / energy, kLongestStep) : 1;
      back[lane] = -step[lane];
      ones[lane] = 1;
    }
    if (!stage.twice) return laplacian.blend(lanes, x, step, x, {}, x);

    laplacian.blend(lanes, b, ones, product, back, b);
    Real* const second = stage.second.data();
    cycle(depth, lanes, b, second);
    const auto next = laplacian.multiply(lanes, second, stage.other.data(), b, product);
    LaneValues second_step{};
    for (int lane = 0; lane < lanes; ++lane) {
      if (!(first.with_product[lane] > 0)) continue;
      const double overlap = next.with_second[lane] / first.with_product[lane];
      second_step[lane] = step_length(next.with_first[lane],
                                      next.with_product[lane] - overlap * next.with_second[lane]);
      step[lane] -= overlap * second_step[lane];
    }
    laplacian.blend(lanes, x, step, second, second_step, x);
  }

  const Context& context_;
  std::deque<Stage> stages_;
  Matrix inverse_;  // Of the coarsest level.
};

}  // namespace

template <class Real>
std::unique_ptr<Preconditioner<Real>> make_multigrid(const Pencil& pencil, int lanes,
                                                     const Context& context) {
  return std::make_unique<Multigrid<Real>>(pencil, lanes, context);
}

template std::unique_ptr<Preconditioner<float>> make_multigrid(const Pencil&, int, const Context&);
template std::unique_ptr<Preconditioner<double>> make_multigrid(const Pencil&, int, const Context&);

}  // namespace cutset
