#include "partition/knockout.hpp"

namespace cutset::partitioning {
namespace {

// The answers, best first.
std::vector<Parts> run_cycles(const Level& level, std::size_t count, const Context& context,
                              FunctionRef<Parts(std::size_t, const Context&)> cycle) {
  constexpr double kBytesPerVisit = 24;  // About what a hierarchy and its refiners take.
  std::vector<Parts> answers(count);
  const auto run = [&](std::size_t i, const Context& inner) { answers[i] = cycle(i, inner); };
  if (level.work() < kTuning.alone_from) {
    context.run_side_by_side(count, kBytesPerVisit * level.work(), run);
  } else {
    for (std::size_t i = 0; i < count; ++i) run(i, context);
  }
  std::ranges::stable_sort(answers, std::less(), &Parts::quality);
  return answers;
}

}  // namespace

Parts knockout(const Level& level, const Goal& goal, const Plan& plan, std::uint64_t seed,
               const Context& context) {
  Plan single = plan;
  single.population = 1;
  std::vector<Parts> answers =
      run_cycles(level, plan.population, context, [&](std::size_t i, const Context& inner) {
        return multilevel(level, goal, single, hash(seed, i), inner);
      });
  // Each of the better half meets one of the worse half. The final is played twice.
  for (std::size_t half = answers.size() / 2; half > 0; half /= 2) {
    context.report("combining answers", 1 - static_cast<double>(half) / plan.population);
    if (half == 1) single.band = plan.last_band;
    const auto meet = [&](std::size_t i, const Context& inner) {
      return recombine(answers[i % half], answers[half + i % half].labels, single,
                       hash(seed, half, i), inner);
    };
    answers = run_cycles(level, std::max<std::size_t>(half, 2), context, meet);
  }
  return std::move(answers.front());
}

}  // namespace cutset::partitioning
