#include "spectral/davidson.hpp"

#include <algorithm>
#include <cassert>
#include <cmath>
#include <optional>
#include <ranges>

#include "base/random.hpp"
#include "spectral/basis.hpp"
#include "spectral/dense_eigen.hpp"
#include "spectral/guards.hpp"
#include "spectral/panel.hpp"
#include "spectral/tuning.hpp"

namespace cutset {
namespace {

// Further pairs fill the panel's spare lanes, and widen the gap to the rest.
int block_size(int pairs) {
  const int whole_panels = (pairs - 1) / kMaxLanes * kMaxLanes;
  return whole_panels + lanes_for(pairs - whole_panels);
}

int guarded_block_size(int wanted) { return block_size(wanted + kLeastGuards); }

int kept_pairs(int wanted, int block) {
  return std::max(block, wanted + std::min(wanted, kSpectralTuning.most_spare_pairs));
}

std::vector<int> numbers_from(int first, int count) {
  return std::views::iota(first, first + count) | std::ranges::to<std::vector>();
}

template <class Real>
class Davidson {
 public:
  Davidson(const Pencil& pencil, Preconditioner<Real>& preconditioner, const DavidsonGoal& goal,
           Eigenpairs& pairs, const Context& context)
      : pencil_(pencil),
        preconditioner_(preconditioner),
        laplacian_(preconditioner.laplacian()),
        goal_(goal),
        pairs_(pairs),
        context_(context),
        wanted_(static_cast<int>(pairs.values.size()) - 1),
        block_(goal.guarded ? guarded_block_size(wanted_) : block_size(wanted_)),
        basis_(laplacian_, davidson_capacity(wanted_), context),
        input_(std::size_t{laplacian_.rows()} * lanes_for(block_)),
        correction_(input_.size()),
        product_(input_.size()),
        least_values_(wanted_, RitzEstimate::kUnknown) {
    if (goal.guarded) guards_.emplace(wanted_, preconditioner.blur());
  }

  DavidsonResult run() {
    start();
    const Outcome outcome = iterate();
    if (found_pairs()) write_pairs();
    return {outcome, !guards_ && found_pairs()};
  }

 private:
  static constexpr bool kSingle = std::is_same_v<Real, float>;
  static constexpr double kLeastNewShare = kSingle ? 3e-4 : 1e-6;

  Outcome iterate() {
    for (int iteration = 0; iteration < goal_.most_iterations; ++iteration, ++pairs_.iterations) {
      if (!found_pairs()) return Outcome::kNeedsMorePrecision;
      if (kSingle && estimates_[0].value < kLeastEigenvalue<Real>)
        return Outcome::kNeedsMorePrecision;
      if (!preconditioner_.suits(estimates_[wanted_ / 2].value)) return Outcome::kGaveUp;

      if (kSingle && values_rose()) return Outcome::kNeedsMorePrecision;
      if (guards_ && !consult_guards()) return Outcome::kNeedsMorePrecision;

      const std::vector<int> active = choose_active();
      if (active.empty()) return Outcome::kConverged;
      distances_.push_back(std::max(1.0, worst_distance()));
      if (stalls_on_rounding()) {
        if (kSingle && refreshed_at_ > 0) return Outcome::kNeedsMorePrecision;
        refresh();
        continue;
      }
      context_.report("eigenvectors",
                      1 - std::log(distances_.back()) / std::log(1 + distances_.front()));
      expand(active);
    }
    return Outcome::kGaveUp;
  }

  [[nodiscard]] bool found_pairs() const { return std::ssize(estimates_) >= wanted_; }

  // Calls body(the next run of indices, the lanes that it needs).
  template <class Body>
  void for_panels(std::span<const int> indices, const Body& body) const {
    const int most = lanes_for(block_);
    for (std::size_t first = 0; first < indices.size(); first += most) {
      const int count = std::min<int>(most, indices.size() - first);
      body(indices.subspan(first, count), lanes_for(count));
    }
  }

  // Appends the correction's lanes to the basis, and returns their dot products with `other`.
  LaneValues append_correction(int lanes, int count, const Array<Real>& other) {
    auto dots = laplacian_.multiply(lanes, correction_.data(), product_.data(), other.data());
    for (double& mean : dots.with_mass) mean /= pencil_.total;
    basis_.append(lanes, count, correction_.data(), dots.with_mass, product_.data());
    for (int lane = 0, column = basis_.size() - count; lane < count; ++lane, ++column)
      mostly_constant_ |= kLeastNewShare * std::pow(dots.with_mass[lane], 2) * pencil_.total >
                          basis_.gram()[column][column];
    return dots.with_first;
  }

  // A random start favours no eigenvector, where one from a coarse level could lack one that sits
  // on a small appendage. It is smoothed first, since the rounding of its product would remain.
  void start() {
    const int given = pairs_.vectors.empty() ? 0 : wanted_;
    for_panels(numbers_from(0, block_), [&](std::span<const int> columns, int lanes) {
      if (columns.back() >= given) {
        const std::uint64_t seed = hash(goal_.seed, columns[0], pairs_.iterations);
        fill_random(pencil_, laplacian_, lanes, seed, input_.data(), context_);
        preconditioner_.apply(lanes, {}, input_.data(), correction_.data());
      }
      if (columns[0] < given)
        read_panel(laplacian_, pairs_, columns[0] + 1, lanes, correction_.data(), context_);
      append_correction(lanes, columns.size(), correction_);
    });
    pairs_.vectors = Array<double>();
    settle(0, {});
    if (!kSingle && !found_pairs()) add_rough_vectors();
  }

  // Beside a tiny eigenvalue, smoothing can leave the vectors too few digits to differ in.
  void add_rough_vectors() {
    const int before = basis_.size();
    for_panels(numbers_from(before, block_), [&](std::span<const int> columns, int lanes) {
      fill_random(pencil_, laplacian_, lanes, hash(goal_.seed, columns[0]), input_.data(),
                  context_);
      for_each_index(context_, std::size_t{laplacian_.rows()} * lanes, [&](std::size_t i) {
        const Real mass = laplacian_.mass()[i / lanes];
        correction_[i] = mass > 0 ? input_[i] / mass : 0;
      });
      append_correction(lanes, columns.size(), correction_);
    });
    settle(before, {});
  }

  // By what factor a pair's residual must still fall. The error of an eigenvalue is at most the
  // residual, and about rᵀL⁻¹r over the relative gap. The latter is held to the square of the goal,
  // so that a gap as small as the goal does no harm.
  [[nodiscard]] double distance(int pair) const {
    constexpr double kRoundingAllowance = 0.8;
    constexpr double kRoundingOfValues = 1e-18;
    const auto [value, norm, last_energy, amplification] = estimates_[pair];
    double allowed = kRoundingAllowance * goal_.residual;
    if (value >= kLeastEigenvalue<double> * pencil_.largest) {
      const double energy =
          std::pow(2 * goal_.relative_error, 2) * value + kRoundingOfValues * pencil_.largest;
      allowed = std::min(allowed,
                         std::max(goal_.relative_error * value, std::sqrt(energy / amplification)));
    }
    return std::isnan(norm) ? RitzEstimate::kUnknown : norm / allowed;
  }

  [[nodiscard]] bool converged(int pair) const { return distance(pair) <= 1; }

  [[nodiscard]] double worst_distance() const {
    double worst = 0;
    for (int pair = 0; pair < wanted_; ++pair) worst = std::max(worst, distance(pair));
    return worst;
  }

  [[nodiscard]] double margin(int pair) const {
    return pencil_.margin(estimates_[pair].value, goal_.relative_error);
  }

  // Only rounding can raise a Ritz value.
  bool values_rose() {
    constexpr double kShareOfMargin = 0.1;
    bool rose = false;
    for (int pair = 0; pair < wanted_; ++pair) {
      rose |= estimates_[pair].value > least_values_[pair] + kShareOfMargin * margin(pair);
      least_values_[pair] = std::min(least_values_[pair], estimates_[pair].value);
    }
    return rose;
  }

  // Dismisses the guards once they have shown that nothing is missed, or all that double precision
  // lets them show. Returns false if single precision holds them back.
  bool consult_guards() {
    // An eigenvalue just inside the guards' margin must not be at the edge of the promised one.
    const Guards::Verdict verdict = guards_->judge(estimates_, margin(wanted_ - 1) / 2);
    if (verdict == Guards::Verdict::kOpen) return true;
    if (verdict == Guards::Verdict::kStalled) {
      if (worst_distance() > 1) return true;
      if (kSingle) return false;
    }
    guards_.reset();
    block_ = block_size(wanted_);
    estimates_.resize(std::min<std::size_t>(estimates_.size(), block_));
    return true;
  }

  // The wanted pairs that have not converged, those that the guards' verdict waits for, and as many
  // others as fit beside them.
  [[nodiscard]] std::vector<int> choose_active() const {
    std::vector<int> active;
    for (int pair = 0; pair < std::ssize(estimates_); ++pair)
      if ((pair < wanted_ && !converged(pair)) || (guards_ && pair >= guards_->first_witness()))
        active.push_back(pair);
    if (active.empty() || guards_) return active;
    const std::size_t room = block_size(active.size());
    for (std::size_t pair = wanted_; pair < estimates_.size() && active.size() < room; ++pair)
      if (!converged(pair)) active.push_back(pair);
    return active;
  }

  // Rounding can hold a residual above the goal. It has then failed to halve for several times as
  // long as a halving took on the way there; far from the goal, such a pause is more likely to end.
  [[nodiscard]] bool stalls_on_rounding() const {
    constexpr double kPatience = 4;
    if (distances_.back() <= 1) return false;
    const double best = std::ranges::min(distances_);
    const auto near_best = [&](double distance) { return distance <= 2 * best; };
    const std::size_t arrival = std::ranges::find_if(distances_, near_best) - distances_.begin();
    const double pace = std::max(1.0, arrival / (std::logb(distances_.front() / best) + 1));
    const double far = std::max(1.0, std::logb(best) / 3);
    return distances_.size() - std::max(arrival, refreshed_at_) > kPatience * pace * far;
  }

  void expand(const std::vector<int>& active) {
    const int before = basis_.size();
    for_panels(active, [&](std::span<const int> pairs, int lanes) {
      LaneValues values{};
      for (std::size_t lane = 0; lane < pairs.size(); ++lane)
        values[lane] = estimates_[pairs[lane]].value;
      basis_.load_residuals(pairs, values, lanes, input_.data());
      preconditioner_.apply(lanes, values, input_.data(), correction_.data());
      const LaneValues energies = append_correction(lanes, pairs.size(), input_);
      for (std::size_t lane = 0; lane < pairs.size(); ++lane) {
        RitzEstimate& pair = estimates_[pairs[lane]];
        pair.energy = std::abs(energies[lane]);
        pair.amplification = pair.energy / (pair.norm * pair.norm);
      }
    });
    settle(before, active);
  }

  // Orthonormal combinations of the basis. Vectors are orthogonalized on paper, through their inner
  // products, unless a new one adds so little that this would lose its digits.
  Matrix orthonormal_directions(int first_new) {
    constexpr int kLeastRounds = 3;
    const std::vector<int> fresh = numbers_from(first_new, basis_.size() - first_new);
    // A round recovers a few digits. Beside a tiny eigenvalue, vectors may need many.
    std::size_t most_found = 0;
    for (int round = 1;; ++round) {
      const auto [factors, independent] = orthonormalize(basis_.gram(), kLeastNewShare, context_);
      const bool sound =
          !std::exchange(mostly_constant_, false) &&
          std::includes(independent.begin(), independent.end(), fresh.begin(), fresh.end());
      if (sound || (round >= kLeastRounds && independent.size() <= most_found))
        return factors.rows_at(independent);
      most_found = std::max(most_found, independent.size());
      replace_last(factors.rows_at(fresh));
    }
  }

  // Replaces the last vectors of the basis by these combinations, with products of their own.
  void replace_last(const Matrix& factors) {
    basis_.withdraw(factors);
    for_panels(numbers_from(basis_.size(), factors.rows()),
               [&](std::span<const int> columns, int lanes) {
                 basis_.load_vectors(columns, lanes, correction_.data());
                 append_correction(lanes, columns.size(), correction_);
               });
  }

  // Clears the products of the rounding that restarts have left in them.
  void refresh() {
    replace_last(Matrix::identity(basis_.size(), basis_.size()));
    settle(0, {});
    refreshed_at_ = distances_.size();
  }

  // Restarts the basis with its best pairs, and the directions from which the active ones came.
  void settle(int first_new, const std::vector<int>& active) {
    const Matrix directions = orthonormal_directions(first_new);
    const DenseEigenpairs ritz =
        dense_eigenpairs(combine_products(directions, basis_.energy(), context_),
                         std::min(kept_pairs(wanted_, block_), directions.rows()), context_);
    estimates_.resize(std::min<std::size_t>(block_, ritz.values.size()));
    if (!found_pairs()) return;
    assert(std::ranges::is_sorted(ritz.values));
    const Matrix previous = Matrix::identity(first_new, directions.rows()).rows_at(active);
    const Matrix kept = extend_orthonormal(ritz.vectors.transposed(), previous, context_);
    const std::vector<double> squares = basis_.restart(
        multiply(kept, directions, context_), std::span(ritz.values).first(estimates_.size()));
    for (std::size_t pair = 0; pair < estimates_.size(); ++pair) {
      estimates_[pair].value = ritz.values[pair];
      estimates_[pair].norm = std::sqrt(squares[pair]);
    }
  }

  void write_pairs() {
    for (int pair = 0; pair < wanted_; ++pair)
      pairs_.values[pair + 1] = estimates_[pair].value * pencil_.eigenvalue_unit();
    basis_.drop_products();  // The answer takes their place, and the peak of memory stays lower.
    pairs_.vectors.resize(pencil_.graph.nodes() * pairs_.values.size());
    for_panels(numbers_from(0, wanted_), [&](std::span<const int> columns, int lanes) {
      basis_.load_vectors(columns, lanes, correction_.data());
      write_panel(laplacian_, correction_.data(), lanes, columns[0] + 1, pairs_, context_);
    });
  }

  const Pencil& pencil_;
  Preconditioner<Real>& preconditioner_;
  const SlicedLaplacian<Real>& laplacian_;
  DavidsonGoal goal_;
  Eigenpairs& pairs_;
  const Context& context_;
  int wanted_;
  int block_;
  std::optional<Guards> guards_;  // Until they are dismissed.

  Basis<Real> basis_;
  Array<Real> input_;
  Array<Real> correction_;
  Array<Real> product_;
  std::vector<RitzEstimate> estimates_;  // Of the block, which is the first vectors of the basis.
  bool mostly_constant_ = false;         // Whether a new vector lost digits along with its mean.
  std::vector<double> least_values_;     // Of the wanted pairs, so far.
  std::vector<double> distances_;        // The worst of each iteration.
  std::size_t refreshed_at_ = 0;         // The iteration of the last refresh.
};

}  // namespace

int davidson_lanes(int wanted) { return lanes_for(guarded_block_size(wanted)); }

int davidson_capacity(int wanted) {
  const int block = guarded_block_size(wanted);
  return kept_pairs(wanted, block) + 2 * block;
}

template <class Real>
DavidsonResult davidson(const Pencil& pencil, Preconditioner<Real>& preconditioner,
                        const DavidsonGoal& goal, Eigenpairs& pairs, const Context& context) {
  return Davidson<Real>(pencil, preconditioner, goal, pairs, context).run();
}

template DavidsonResult davidson(const Pencil&, Preconditioner<float>&, const DavidsonGoal&,
                                 Eigenpairs&, const Context&);
template DavidsonResult davidson(const Pencil&, Preconditioner<double>&, const DavidsonGoal&,
                                 Eigenpairs&, const Context&);

}  // namespace cutset
