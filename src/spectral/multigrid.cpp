#include <array>
#include <cmath>
#include <deque>
#include <optional>

#include "graph/grouping.hpp"
#include "graph/volumes.hpp"
#include "spectral/aggregation.hpp"
#include "spectral/chains.hpp"
#include "spectral/direct_solver.hpp"
#include "spectral/preconditioner.hpp"

namespace cutset {
namespace {

constexpr NodeId kCoarsestNodes = 100;
constexpr double kShrinkToVisitTwice = 2.5;
// The inverse roots of Chebyshev's quadratic on [0.55, 2], the part of the spectrum of D⁻¹L that
// aggregates cannot represent.
constexpr std::array kDampings{0.559, 1.312};
// A vector that is constant on aggregates has too much energy, so its correction comes out short.
constexpr double kOvercorrection = 1.6;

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
    build(pencil, pencil.graph, pencil.degree, pencil.mass);
    for (std::size_t depth = 0; depth < stages_.size(); ++depth) {
      Stage& stage = stages_[depth];
      const std::size_t size = std::size_t{stage.level.rows()} * lanes;
      stage.other.resize(size);
      if (depth == 0) continue;
      for (Array<Real>* panel : {&stage.b, &stage.x, &stage.product, &stage.second})
        panel->resize(size);
      stage.twice = stages_[depth - 1].work() > kShrinkToVisitTwice * stage.work();
    }
  }

  [[nodiscard]] const Level<Real>& level() const override { return stages_[0].level; }
  [[nodiscard]] double blur() const override { return kLeastEigenvalue<Real>; }

  void apply(int lanes, const LaneValues& /*values*/, const Real* residual,
             Real* correction) override {
    cycle(0, lanes, residual, correction);
  }

 private:
  struct Stage {
    Level<Real> level;
    std::optional<ChainSolver<Real>> chains;  // Where they take the place of smoothing.
    bool twice = false;  // Whether it is small enough to visit twice for each visit of the finer.
    Array<Real> b;
    Array<Real> x;
    Array<Real> other;
    Array<Real> product;
    Array<Real> second;

    [[nodiscard]] double work() const { return level.layout().targets.size() + 4.0 * level.rows(); }
  };

  // Adds the levels from the coarsest up to `graph`, and returns the order of its nodes.
  NodeOrder build(const Pencil& pencil, const Adjacency& graph, std::span<const double> degree,
                  std::span<const double> mass) {
    if (graph.nodes() <= kCoarsestNodes) {
      coarsest_ = DirectSolver(pencil, graph, mass, kLeastEigenvalue<Real>, context_);
      NodeOrder order{tabulate<NodeId>(context_, graph.nodes(), [](NodeId u) { return u; })};
      stages_.push_front({Level<Real>(pencil, graph, degree, mass, order, context_)});
      return order;
    }
    const double shift = kLeastEigenvalue<Real> * pencil.eigenvalue_unit();
    std::optional<Chains> chains;
    if (mostly_chains(graph, context_)) chains = find_chains(graph, mass, shift, context_);
    Aggregates coarse =
        chains ? std::move(chains->junctions) : aggregate(graph, degree, mass, context_);
    NodeOrder order = build(pencil, coarse.graph, degrees(coarse.graph, context_), coarse.mass);
    coarse.graph = Adjacency();
    order = refine_order(order, group_by(coarse.clusters.labels, coarse.clusters.count, context_),
                         context_);
    stages_.push_front({Level<Real>(pencil, graph, degree, mass, order, context_)});
    const SliceLayout& next = stages_[1].level.layout();
    const Array<NodeId>& parents = coarse.clusters.labels;
    if (chains) {
      stages_[0].chains.emplace(pencil, graph, chains->start, parents, stages_[0].level, next,
                                context_);
    } else {
      stages_[0].level.set_parents(parents, next);
    }
    return order;
  }

  void cycle(std::size_t depth, int lanes, const Real* b, Real* result) {
    Stage& stage = stages_[depth];
    const Level<Real>& level = stage.level;
    if (depth + 1 == stages_.size())
      return coarsest_.solve(lanes, level.layout(), b, result, context_);

    Real* const x = stage.other.data();
    Stage& coarse = stages_[depth + 1];
    if (stage.chains) {
      clear(level, lanes, result);
      stage.chains->solve(lanes, b, result, context_);
      level.multiply(lanes, result, x);
      stage.chains->restrict_residual(lanes, b, x, coarse.b.data(), context_);
      solve(depth + 1, lanes);
      stage.chains->prolong(lanes, coarse.x.data(), result, context_);
      return stage.chains->solve(lanes, b, result, context_);
    }
    level.start(lanes, kDampings[0], b, x);
    level.relax(lanes, kDampings[1], b, x, result);
    clear(coarse.level, lanes, coarse.b.data());
    level.restrict_residual(lanes, b, result, coarse.b.data());
    solve(depth + 1, lanes);
    level.prolong(lanes, kOvercorrection, coarse.x.data(), result);
    level.relax(lanes, kDampings[1], b, result, x);
    level.relax(lanes, kDampings[0], b, x, result);
  }

  void clear(const Level<Real>& level, int lanes, Real* panel) const {
    for_each_index(context_, std::size_t{level.rows()} * lanes,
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
    const Level<Real>& level = stage.level;
    Real* const product = stage.product.data();
    const auto first = level.multiply(lanes, x, product, b);
    LaneValues step{};
    LaneValues back{};
    LaneValues ones{};
    for (int lane = 0; lane < lanes; ++lane) {
      const double energy = first.with_product[lane];
      step[lane] = energy > 0 ? std::min(first.with_first[lane] / energy, kLongestStep) : 1;
      back[lane] = -step[lane];
      ones[lane] = 1;
    }
    if (!stage.twice) return level.blend(lanes, x, step, x, {}, x);

    level.blend(lanes, b, ones, product, back, b);
    Real* const second = stage.second.data();
    cycle(depth, lanes, b, second);
    const auto next = level.multiply(lanes, second, stage.other.data(), b, product);
    LaneValues second_step{};
    for (int lane = 0; lane < lanes; ++lane) {
      if (!(first.with_product[lane] > 0)) continue;
      const double overlap = next.with_second[lane] / first.with_product[lane];
      second_step[lane] = step_length(next.with_first[lane],
                                      next.with_product[lane] - overlap * next.with_second[lane]);
      step[lane] -= overlap * second_step[lane];
    }
    level.blend(lanes, x, step, second, second_step, x);
  }

  const Context& context_;
  std::deque<Stage> stages_;
  DirectSolver coarsest_;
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
