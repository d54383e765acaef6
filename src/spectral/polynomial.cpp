#include <cmath>
#include <optional>

#include "base/parallel.hpp"
#include "spectral/dense_eigen.hpp"
#include "spectral/panel.hpp"
#include "spectral/preconditioner.hpp"
#include "spectral/tuning.hpp"

namespace cutset {
namespace {

// A little more than the largest eigenvalue of D⁻¹L, by Lanczos's method. It runs for more steps
// than a polynomial has, so what it misses, the polynomial does not blow up either.
template <class Real>
double estimate_ceiling(const Pencil& pencil, const SlicedLaplacian<Real>& laplacian,
                        const Context& context) {
  constexpr int kSteps = 16;
  constexpr double kMargin = 0.04;
  constexpr double kNotWorthKnowing = 1.75;
  Array<Real> current(laplacian.rows());
  Array<Real> scaled(laplacian.rows());
  Array<Real> product(laplacian.rows());
  fill_random(pencil, laplacian, 1, 0, current.data(), context);
  Array<Real> previous = current;
  Matrix flipped(kSteps, kSteps);  // 2 less the tridiagonal matrix.
  double largest = 1;
  double last_length = 0;
  for (int step = 0; step < kSteps; ++step) {
    laplacian.start(1, 1, current.data(), scaled.data());
    const auto dots = laplacian.multiply(1, scaled.data(), product.data(), current.data());
    const double length = std::sqrt(dots.with_first[0]);
    if (length < kLeastEigenvalue<Real>) break;
    const double diagonal = dots.with_product[0] / dots.with_first[0];
    flipped[step][step] = 2 - diagonal;
    if (step > 0) flipped[step][step - 1] = flipped[step - 1][step] = length;
    const DenseEigenpairs least = dense_eigenpairs(flipped.resized(step + 1, step + 1), 1, context);
    largest = std::max(largest, 2 - least.values[0]);
    if (largest > kNotWorthKnowing) return 2;
    laplacian.blend(1, product.data(), {1 / length}, current.data(), {-diagonal / length},
                    product.data());
    laplacian.blend(1, product.data(), {1}, previous.data(), {step > 0 ? -length / last_length : 0},
                    previous.data());
    std::swap(previous, current);
    last_length = length;
  }
  return largest + kMargin * std::max(largest - 1, 0.5);
}

// Chebyshev's iteration on (L − θM) w = r, scaled by the degrees.
template <class Real>
class Polynomial final : public Preconditioner<Real> {
 public:
  Polynomial(const Pencil& pencil, int lanes, const Context& context)
      : pencil_(pencil),
        context_(context),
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
    const auto [least_shift, most_shift] =
        std::minmax_element(shift.begin(), shift.begin() + lanes);
    // The nearer the wanted eigenvalues are to the middle, the more a tight interval saves.
    if (!ceiling_ && products_ > kSpectralTuning.products_before_ceiling *
                                     (1.15 - *least_shift / pencil_.smallest))
      ceiling_ = estimate_ceiling(pencil_, laplacian_, context_);
    const double high = ceiling_.value_or(2) - *least_shift / pencil_.largest;
    const bool narrow = lanes <= lanes_for(2);
    const bool brief = narrow && products_ < kSpectralTuning.early_products;
    const int steps = safe_steps((brief ? 1 : 2) * kSpectralTuning.brief_steps,
                                 *most_shift / pencil_.smallest / high);
    // The interval reaches down as far as this many steps can still damp it severalfold.
    const double reach = (narrow ? 1.2 : 1.6) / (steps + 1);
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
    for (double growth = factor * factor; steps < most && growth < kMostGrowth; growth *= factor)
      ++steps;
    return steps;
  }

  const Pencil& pencil_;
  const Context& context_;
  SlicedLaplacian<Real> laplacian_;
  Array<Real> other_;
  double products_ = 0;
  std::optional<double> ceiling_;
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
