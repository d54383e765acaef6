#include "partition/multilevel.hpp"

#include <cassert>

#include "graph/grouping.hpp"
#include "graph/view.hpp"
#include "partition/agglomeration.hpp"
#include "partition/bisection.hpp"
#include "partition/cycle.hpp"
#include "partition/repair/rebalance.hpp"

namespace cutset::partitioning {
namespace {

// Bisections find even parts. Ratios may instead be least for small, nearly detached groups beside
// one large part, which merging finds.
Parts first_partition(const Level& level, const Goal& goal, const Plan& plan, std::uint64_t seed,
                      Refiner& refiner) {
  const Context& context = refiner.context();
  Parts parts(level, goal, bisect_recursively(level, goal, plan, seed, context), context);
  fill_empty_parts(parts);
  refiner.refine(parts, plan.intensity, seed);
  // Larger clusters can undo what the order of the bisections has forced, unless they all touch.
  if (goal.wants_even_parts())
    return goal.parts == 2 || level.dense()
               ? parts
               : recombine(parts, parts.labels, plan, hash(seed), context);
  Parts merged = agglomerate(level, goal, context);
  refiner.refine(merged, plan.intensity, seed);
  if (merged.quality() < parts.quality()) std::swap(parts, merged);
  return goal.parts == 2 ? parts : recombine(parts, merged.labels, plan, hash(seed), context);
}

Parts cycle_from_scratch(const Level& level, const Goal& goal, const Plan& plan, std::uint64_t seed,
                         const Context& context) {
  context.report("coarsening", 0);
  Hierarchy hierarchy = coarsen(level, goal, plan, nullptr, seed, context);
  context.report("dividing", 0);
  Refiner refiner(context);
  Parts parts =
      first_partition(hierarchy.coarsest(), goal_at(hierarchy, goal), plan, seed, refiner);
  uncoarsen(hierarchy, parts, goal, plan.intensity, seed, refiner);
  return parts;
}

// The answers, best first. Small graphs share the threads out by cycle, and large ones within each
// cycle, which takes less memory.
template <class Cycle>
std::vector<Parts> run_cycles(const Level& level, std::size_t count, const Context& context,
                              const Cycle& cycle) {
  constexpr double kLargeWork = 1e7;
  std::vector<Parts> answers(count);
  if (count == 1 || level.work() > kLargeWork) {
    for (std::size_t i = 0; i < count; ++i) answers[i] = cycle(i, context);
  } else {
    const Context inner = context.share(count);
    context.run(count, [&](std::size_t i, int) { answers[i] = cycle(i, inner); });
  }
  std::stable_sort(answers.begin(), answers.end(),
                   [](const Parts& a, const Parts& b) { return a.quality() < b.quality(); });
  return answers;
}

// Names each pair of labels after its first node.
Array<NodeId> overlay(const Parts& parent, std::span<const NodeId> other, const Context& context) {
  const Grouping members = group_by(parent.labels, parent.count(), context);
  Array<NodeId> groups(other.size());
  PerWorker<std::vector<NodeId>> firsts(context);
  context.run(parent.count(), [&](std::size_t part, int worker) {
    std::vector<NodeId>& first_of = firsts.get(worker, parent.count(), kNoNode);
    for (const NodeId u : members[part]) {
      NodeId& first = first_of[other[u]];
      if (first == kNoNode || parent.labels[first] != part) first = u;
      groups[u] = first;
    }
  });
  return groups;
}

}  // namespace

Parts multilevel(const Level& level, const Goal& goal, const Plan& plan, std::uint64_t seed,
                 const Context& context) {
  std::vector<Parts> answers =
      run_cycles(level, plan.population, context, [&](std::size_t i, const Context& inner) {
        return cycle_from_scratch(level, goal, plan, hash(seed, i), inner);
      });
  // A knockout: each of the better half meets one of the worse half. The final is played twice.
  for (std::size_t half = answers.size() / 2; half > 0; half /= 2) {
    context.report("combining answers", 1 - static_cast<double>(half) / plan.population);
    Plan round = plan;
    if (half == 1) round.intensity.band = plan.last_band;
    const auto meet = [&](std::size_t i, const Context& inner) {
      return recombine(answers[i % half], answers[half + i % half].labels, round,
                       hash(seed, half, i), inner);
    };
    answers = run_cycles(level, std::max<std::size_t>(half, 2), context, meet);
  }
  return std::move(answers.front());
}

Parts recombine(const Parts& parent, std::span<const NodeId> other, const Plan& plan,
                std::uint64_t seed, const Context& context) {
  Plan deeper = plan;
  deeper.coarsest = plan.deepest;
  Array<NodeId> labels = overlay(parent, other, context);
  Hierarchy hierarchy = coarsen(parent.level, parent.goal, deeper, &labels, seed, context);
  for (NodeId& label : labels) label = parent.labels[label];
  Parts child(hierarchy.coarsest(), parent.goal, std::move(labels), context);
  assert(std::ranges::equal(child.tallies, parent.tallies, [](const Tally& a, const Tally& b) {
    return (a.size > 0) == (b.size > 0);
  }));
  Refiner refiner(context);
  refiner.refine(child, plan.intensity, seed);
  // Moves cannot give up one part for a better one elsewhere.
  if (!parent.goal.wants_even_parts()) {
    Parts merged = agglomerate(child.level, child.goal, context);
    refiner.refine(merged, plan.intensity, seed);
    if (merged.quality() < child.quality()) child = std::move(merged);
  }
  uncoarsen(hierarchy, child, parent.goal, plan.intensity, seed, refiner);
  if (child.worse_than(parent)) return parent;
  return child;
}

}  // namespace cutset::partitioning
