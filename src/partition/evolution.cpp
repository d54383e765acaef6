#include "partition/evolution.hpp"

namespace cutset::partitioning {
namespace {

// Small graphs share the threads out by cycle, and large ones within each cycle.
template <class Cycle>
std::vector<Parts> run_cycles(const Level& level, std::size_t count, const Context& context,
                              const Cycle& cycle) {
  constexpr double kLargeWork = 2e7;
  std::vector<Parts> answers(count);
  if (count == 1 || level.work() > kLargeWork) {
    for (std::size_t i = 0; i < count; ++i) answers[i] = cycle(i, context);
  } else {
    const Context serial = context.serial();
    context.run(count, [&](std::size_t i, int) { answers[i] = cycle(i, serial); });
  }
  return answers;
}

void rank(std::vector<Parts>& population) {
  std::stable_sort(population.begin(), population.end(),
                   [](const Parts& a, const Parts& b) { return a.quality() < b.quality(); });
}

}  // namespace

Parts evolve(const Level& level, const Goal& goal, const Plan& plan, std::uint64_t seed,
             const Context& context) {
  std::vector<Parts> population =
      run_cycles(level, plan.population, context, [&](std::size_t i, const Context& inner) {
        return multilevel(level, goal, plan, i == 0 ? seed : hash(seed, i), inner);
      });
  // A knockout: the better half meets the worse half, and each pair leaves one child.
  for (std::size_t round = 0; population.size() > 1; ++round) {
    context.report("combining answers", 1.0 / population.size());
    rank(population);
    const std::size_t half = population.size() / 2;
    const std::size_t children = std::max<std::size_t>(half, 2);
    population = run_cycles(level, children, context, [&](std::size_t i, const Context& inner) {
      return recombine(population[i % half], population[half + i % half].labels, plan, hash(seed, round, i), inner);
    });
    if (half == 1 && round >= TUNE(GENS, 3)) break;
  }
  rank(population);
  return std::move(population.front());
}

}  // namespace cutset::partitioning
