#include "base/parallel.hpp"
#include "spectral/preconditioner.hpp"
#include "spectral/tune.hpp"

namespace cutset {
namespace {

// Chebyshev's iteration on (L − θM) w = r, scaled by the degrees.
template <class Real>
class Polynomial final : public Preconditioner<Real> {
 public:
  Polynomial(const Pencil& pencil, int lanes, const Context& context)
      : level_(pencil, pencil.graph, pencil.degree, pencil.mass,
               {tabulate<NodeId>(context, pencil.graph.nodes(), [](NodeId u) { return u; })},
               context),
        other_(std::size_t{level_.rows()} * lanes) {}

  [[nodiscard]] const Level<Real>& level() const override { return level_; }

  void apply(int lanes, const LaneValues& values, const Real* residual, Real* correction) override {
    const int steps = lanes == 1 ? TUNE("DEG", 6) : TUNE("DEGB", 10);
    const double kReach = TUNE("REACH", 1.2);
    const double low = 2 * kReach * kReach / ((steps + 1) * (steps + 1));
    const double high = 2 - *std::min_element(values.begin(), values.begin() + lanes) * TUNE("HI", 0);
    const double center = (high + low) / 2;
    const double radius = (high - low) / 2;

    Real* x = steps % 2 == 0 ? correction : other_.data();
    Real* other = steps % 2 == 0 ? other_.data() : correction;
    level_.start(lanes, 1 / center, residual, x);
    level_.start(lanes, 0, residual, other);
    double ratio = radius / center;
    for (int step = 0; step < steps; ++step) {
      const double next = 1 / (2 * center / radius - ratio);
      level_.accelerate(lanes, next * ratio, 2 * next / radius, values, residual, x, other);
      std::swap(x, other);
      ratio = next;
    }
  }

 private:
  Level<Real> level_;
  Array<Real> other_;
};

}  // namespace

template <class Real>
std::unique_ptr<Preconditioner<Real>> make_polynomial(const Pencil& pencil, int lanes,
                                                      const Context& context) {
  return std::make_unique<Polynomial<Real>>(pencil, lanes, context);
}

template std::unique_ptr<Preconditioner<float>> make_polynomial(const Pencil&, int, const Context&);
template std::unique_ptr<Preconditioner<double>> make_polynomial(const Pencil&, int,
                                                                 const Context&);

}  // namespace cutset
