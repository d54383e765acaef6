#include <cmath>

#include "spectral/preconditioner.hpp"
#include "spectral/tuning.hpp"

namespace cutset {
namespace {

// Chebyshev's iteration on (L − θM) w = r, scaled by the degrees.
template <class Real>
class Polynomial final : public Preconditioner<Real> {
 public:
  Polynomial(const Pencil& pencil, int lanes, const Context& context)
      : pencil_(pencil),
        laplacian_(pencil, pencil.graph, pencil.degree, pencil.mass, {}, context),
        other_(std::size_t{laplacian_.rows()} * lanes) {}

  [[nodiscard]] const SlicedLaplacian<Real>& laplacian() const override { return laplacian_; }
  // The low end of the interval, for a vector on the nodes that scaling by degree favours least.
  [[nodiscard]] double blur() const override {
    constexpr double kLowEnd = 0.05;
    return kLowEnd * pencil_.largest;
  }

  void apply(int lanes, const LaneValues& values, const Real* residual, Real* correction) override {
    LaneValues shift = values;
    for (double& value : shift) value = std::min(value, pencil_.smallest);
    const auto [least_shift, most_shift] = std::ranges::minmax(std::span(shift).first(lanes));
    const double high = 2 - least_shift / pencil_.largest;
    const bool narrow = lanes <= lanes_for(2);
    const bool brief = narrow && products_ < kSpectralTuning.early_products;
    const int steps = safe_steps((brief ? 1 : 2) * kSpectralTuning.brief_steps,
                                 most_shift / pencil_.smallest / high);
    const double reach = kSpectralTuning.reaches[!narrow] / (steps + 1);
    const double low = high * std::min(reach * reach, 0.2);
    const double center = (high + low) / 2;
    const double radius = (high - low) / 2;

    Real* x = steps % 2 == 0 ? correction : other_.data();
    Real* other = steps % 2 == 0 ? other_.data() : correction;
    laplacian_.start(lanes, 1 / center, residual, x);
    laplacian_.start(lanes, 0, residual, other);
    double ratio = radius / center;
    for (int step = 0; step < steps; ++step) {
      const double next = 1 / (2 * center / radius - ratio);
      laplacian_.accelerate(lanes, next * ratio, 2 * next / radius, shift, residual, x, other);
      std::swap(x, other);
      ratio = next;
    }
    products_ += steps + 1;
  }

  [[nodiscard]] bool suits(double value) const override {
    return value >
           std::max(kSpectralTuning.early_value / (products_ * products_ * std::sqrt(products_)),
                    kSpectralTuning.least_value);
  }

 private:
  // The polynomial grows along eigenvectors below the shift, which lie up to `overhang` of its
  // interval outside it. They hold only rounding, but it must not grow to swamp the rest.
  static int safe_steps(int most, double overhang) {
    constexpr double kMostGrowth = 1e5;
    const double outside = 1 + 2 * overhang;
    const double factor = outside + std::sqrt(outside * outside - 1);
    int steps = 1;
    for (double growth = factor * factor; steps < most && growth < kMostGrowth; ++steps)
      growth *= factor;
    return steps;
  }

  const Pencil& pencil_;
  SlicedLaplacian<Real> laplacian_;
  Array<Real> other_;
  double products_ = 0;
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
