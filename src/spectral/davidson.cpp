#include "spectral/davidson.hpp"

#include <cmath>
#include <limits>
#include <numeric>

#include "base/random.hpp"
#include "spectral/basis.hpp"
#include "spectral/panel.hpp"
#include "spectral/rayleigh_ritz.hpp"

namespace cutset {
namespace {

// Pairs beyond the wanted ones fill the panel's spare lanes, and widen the gap to the rest.
int block_size(int wanted) {
  const int whole_panels = (wanted - 1) / kMaxLanes * kMaxLanes;
  return whole_panels + lanes_for(wanted - whole_panels);
}

int kept_pairs(int wanted) {
  constexpr int kMostGuards = 7;
  return std::max(block_size(wanted), wanted + std::min(wanted, kMostGuards));
}

std::vector<int> numbers_from(int first, int count) {
  std::vector<int> numbers(count);
  std::iota(numbers.begin(), numbers.end(), first);
  return numbers;
}

template <class Real>
class Davidson {
 public:
  Davidson(const Pencil& pencil, Preconditioner<Real>& preconditioner, const DavidsonGoal& goal,
           Eigenpairs& pairs, const Context& context)
      : pencil_(pencil),
        preconditioner_(preconditioner),
        level_(preconditioner.level()),
        goal_(goal),
        pairs_(pairs),
        context_(context),
        wanted_(static_cast<int>(pairs.values.size()) - 1),
        block_(block_size(wanted_)),
        basis_(level_, davidson_capacity(wanted_), context),
        input_(std::size_t{level_.rows()} * lanes_for(block_)),
        correction_(input_.size()),
        product_(input_.size()),
        amplification_(block_, std::numeric_limits<double>::infinity()) {}

  Outcome run() {
    start();
    const Outcome outcome = iterate();
    if (found_pairs()) write_pairs();
    return outcome;
  }

 private:
  static constexpr bool kSingle = std::is_same_v<Real, float>;
  static constexpr double kLeastNewShare = kSingle ? 3e-4 : 1e-6;

  Outcome iterate() {
    for (int iteration = 0; iteration < goal_.most_iterations; ++iteration, ++pairs_.iterations) {
      if (!found_pairs()) return Outcome::kNeedsMorePrecision;
      if (kSingle && values_[0] < kLeastEigenvalue<Real>) return Outcome::kNeedsMorePrecision;
      if (!preconditioner_.suits(values_[wanted_ / 2])) return Outcome::kGaveUp;

      const std::vector<int> active = choose_active();
      if (active.empty()) return Outcome::kConverged;
      worst_norms_.push_back(
          std::sqrt(*std::max_element(norms_.begin(), norms_.begin() + wanted_)));
      if (stalls_on_rounding()) {
        if (kSingle && refreshed_at_ > 0) return Outcome::kNeedsMorePrecision;
        refresh();
        continue;
      }
      context_.report("eigenvectors", std::log(worst_norms_.back()) / std::log(goal_.residual));
      expand(active);
    }
    return Outcome::kGaveUp;
  }

  [[nodiscard]] bool found_pairs() const { return static_cast<int>(values_.size()) >= wanted_; }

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
    auto dots = level_.multiply(lanes, correction_.data(), product_.data(), other.data());
    for (double& mean : dots.with_mass) mean /= pencil_.graph.nodes();
    basis_.append(lanes, count, correction_.data(), dots.with_mass, product_.data());
    for (int lane = 0, column = basis_.size() - count; lane < count; ++lane, ++column)
      mostly_constant_ |=
          kLeastNewShare * std::pow(dots.with_mass[lane], 2) * pencil_.graph.nodes() >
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
        fill_random(level_, lanes, seed, input_.data(), context_);
        preconditioner_.apply(lanes, {}, input_.data(), correction_.data());
      }
      if (columns[0] < given)
        read_panel(level_, pairs_, columns[0] + 1, lanes, correction_.data(), context_);
      append_correction(lanes, columns.size(), correction_);
    });
    pairs_.vectors = Array<double>();
    settle(0, {});
  }

  // The error of an eigenvalue is at most the residual, and about rᵀL⁻¹r over the relative gap. The
  // latter is held to the square of the goal, so that a gap as small as the goal does no harm.
  [[nodiscard]] bool converged(int pair) const {
    constexpr double kRoundingAllowance = 0.8;
    constexpr double kRoundingOfValues = 1e-18;
    const double norm = std::sqrt(norms_[pair]);
    const double value = values_[pair];
    if (!(norm <= kRoundingAllowance * goal_.residual)) return false;
    if (norm <= goal_.relative_error * value) return true;
    if (value < kLeastEigenvalue<double> * pencil_.largest) return true;
    return amplification_[pair] * norms_[pair] <=
           std::pow(2 * goal_.relative_error, 2) * value + kRoundingOfValues * pencil_.largest;
  }

  // The wanted pairs that have not converged, and as many others as fit beside them.
  [[nodiscard]] std::vector<int> choose_active() const {
    std::vector<int> active;
    for (int pair = 0; pair < wanted_; ++pair)
      if (!converged(pair)) active.push_back(pair);
    if (active.empty()) return active;
    const std::size_t room = block_size(active.size());
    for (std::size_t pair = wanted_; pair < norms_.size() && active.size() < room; ++pair)
      if (!converged(pair)) active.push_back(pair);
    return active;
  }

  // Rounding can hold a residual above the goal. It has then failed to halve for several times as
  // long as a halving took on the way there; far from the goal, such a pause is more likely to end.
  [[nodiscard]] bool stalls_on_rounding() const {
    constexpr double kPatience = 4;
    if (worst_norms_.back() <= goal_.residual / 2) return false;
    const double best = *std::min_element(worst_norms_.begin(), worst_norms_.end());
    const std::size_t arrival = std::find_if(worst_norms_.begin(), worst_norms_.end(),
                                             [&](double norm) { return norm <= 2 * best; }) -
                                worst_norms_.begin();
    const double pace = std::max(1.0, arrival / (std::logb(worst_norms_.front() / best) + 1));
    const double distance = std::max(1.0, std::logb(best / goal_.residual) / 3);
    return worst_norms_.size() - std::max(arrival, refreshed_at_) > kPatience * pace * distance;
  }

  void expand(const std::vector<int>& active) {
    const int before = basis_.size();
    for_panels(active, [&](std::span<const int> pairs, int lanes) {
      LaneValues values{};
      for (std::size_t lane = 0; lane < pairs.size(); ++lane) values[lane] = values_[pairs[lane]];
      basis_.load_residuals(pairs, values, lanes, input_.data());
      preconditioner_.apply(lanes, values, input_.data(), correction_.data());
      const LaneValues energies = append_correction(lanes, pairs.size(), input_);
      for (std::size_t lane = 0; lane < pairs.size(); ++lane)
        amplification_[pairs[lane]] = std::abs(energies[lane]) / norms_[pairs[lane]];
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
    refreshed_at_ = worst_norms_.size();
  }

  // Restarts the basis with its best pairs, and the directions from which the active ones came.
  void settle(int first_new, const std::vector<int>& active) {
    const Matrix directions = orthonormal_directions(first_new);
    RitzPairs ritz = ritz_pairs(directions, basis_.energy(), kept_pairs(wanted_), context_);
    values_ = std::move(ritz.values);
    if (!found_pairs()) return;
    const Matrix previous = Matrix::identity(first_new, directions.rows()).rows_at(active);
    const Matrix kept = extend_orthonormal(ritz.coordinates, previous, context_);
    const std::size_t watched = std::min<std::size_t>(block_, values_.size());
    norms_ =
        basis_.restart(multiply(kept, directions, context_), std::span(values_).first(watched));
  }

  void write_pairs() {
    for (int pair = 0; pair < wanted_; ++pair)
      pairs_.values[pair + 1] = values_[pair] * pencil_.eigenvalue_unit();
    basis_.drop_products();  // The answer takes their place, and the peak of memory stays lower.
    pairs_.vectors.resize(pencil_.graph.nodes() * pairs_.values.size());
    for_panels(numbers_from(0, wanted_), [&](std::span<const int> columns, int lanes) {
      basis_.load_vectors(columns, lanes, correction_.data());
      write_panel(level_, correction_.data(), lanes, columns[0] + 1, pairs_, context_);
    });
  }

  const Pencil& pencil_;
  Preconditioner<Real>& preconditioner_;
  const Level<Real>& level_;
  DavidsonGoal goal_;
  Eigenpairs& pairs_;
  const Context& context_;
  int wanted_;
  int block_;

  Basis<Real> basis_;
  Array<Real> input_;
  Array<Real> correction_;
  Array<Real> product_;
  std::vector<double> values_;    // Of the first vectors of the basis, which are the Ritz vectors.
  std::vector<double> norms_;     // Of their residuals, squared.
  bool mostly_constant_ = false;  // Whether a new vector lost digits along with its mean.
  std::vector<double> amplification_;  // rᵀL⁻¹r over ‖r‖², for each pair's last residual.
  std::vector<double> worst_norms_;    // The largest wanted residual of each iteration.
  std::size_t refreshed_at_ = 0;       // The iteration of the last refresh.
};

}  // namespace

int davidson_capacity(int wanted) { return kept_pairs(wanted) + 2 * block_size(wanted); }

template <class Real>
Outcome davidson(const Pencil& pencil, Preconditioner<Real>& preconditioner,
                 const DavidsonGoal& goal, Eigenpairs& pairs, const Context& context) {
  return Davidson<Real>(pencil, preconditioner, goal, pairs, context).run();
}

template Outcome davidson(const Pencil&, Preconditioner<float>&, const DavidsonGoal&, Eigenpairs&,
                          const Context&);
template Outcome davidson(const Pencil&, Preconditioner<double>&, const DavidsonGoal&, Eigenpairs&,
                          const Context&);

}  // namespace cutset
