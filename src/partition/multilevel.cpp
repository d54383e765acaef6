#include "partition/multilevel.hpp"

#include <cmath>

#include "graph/grouping.hpp"
#include "graph/view.hpp"
#include "partition/agglomeration.hpp"
#include "partition/bisection.hpp"
#include "partition/rebalance.hpp"

namespace cutset::partitioning {
namespace {

// Whether the numbers of neighbours vary widely, as in social and web graphs.
bool is_irregular(const Adjacency& graph, const Context& context) {
  const View<false> view(graph);
  const double mean = static_cast<double>(view.entries()) / view.nodes();
  const auto squares = sum_over<double>(context, view.nodes(), [&](NodeId u) {
    return static_cast<double>(view.neighbor_count(u)) * view.neighbor_count(u);
  });
  return squares / view.nodes() > TUNE(IRR, 1.4) * mean * mean;
}

}  // namespace

Plan make_plan(const Level& level, const Goal& goal, Effort effort, const Context& context) {
  Plan plan;
  plan.irregular = is_irregular(*level.graph, context);
  plan.coarsest = std::min<double>(level.nodes(), std::max(TUNE(PERPART, 30) * goal.parts, std::max(TUNE(CMIN, 200), level.nodes() / TUNE(CDIV, 200))));
  plan.intensity = {.sweeps = static_cast<int>(plan.irregular ? TUNE(ISWEEPS, 8) : TUNE(SWEEPS, 4)),
                    .rounds = static_cast<int>(TUNE(ROUNDS, 2)),
                    .patience = {static_cast<std::size_t>(TUNE(EXC, 20)), TUNE(PSHARE, 0.3), static_cast<int>(TUNE(PASSES, 2))},
                    .top = true};
  plan.start_work = TUNE(START, 0.1) * level.work();
  if (effort == Effort::kFast) {
    plan.intensity.sweeps /= 2;
    plan.intensity.rounds = 1;
    plan.intensity.patience.passes = 1;
    plan.start_work /= 4;
  } else if (effort == Effort::kBest) {
    plan.population = TUNE(POP, 8);
    plan.intensity.sweeps *= TUNE(BESTSWEEPS, 4);
    plan.intensity.band = {static_cast<int>(TUNE(BDEPTH, 4)), TUNE(BSHARE, 0.3), 1e8};
  }
  return plan;
}

Hierarchy coarsen(const Level& level, const Goal& goal, const Plan& plan, Array<NodeId>* groups,
                  std::uint64_t seed, const Context& context) {
  Hierarchy hierarchy(level);
  while (hierarchy.coarsest().nodes() > TUNE(STOP, 1.3) * plan.coarsest) {
    const Level fine = hierarchy.coarsest();
    const double degree = static_cast<double>(fine.graph->entries()) / fine.nodes();
    const double growth = plan.irregular ? std::max(TUNE(IGROW, 8), TUNE(IGROWD, 2) * degree)
                                         : std::max(TUNE(GROW, 6.5), TUNE(GROWD, 0.5) * degree);
    ClusterRule rule{.largest = std::min(growth / fine.nodes(), TUNE(CAP, 2) / plan.coarsest),
                     .sweeps = static_cast<int>(plan.irregular ? (hierarchy.depth() == 0 && plan.intensity.top ? TUNE(ILP, 2) : TUNE(ILP2, 2)) : TUNE(LP, 1)),
                     .irregular = plan.irregular,
                     .seed = hash(seed, hierarchy.depth())};
    if (groups != nullptr) rule.groups = *groups;
    Array<NodeId> spared;
    if (goal.objective != Objective::kCut && groups == nullptr && plan.intensity.top)
      spared = best_separated(fine, goal, TUNE(SPARE, 2) * goal.parts, context);
    rule.spared = spared;
    Clustering clusters = [&] { Tick tick(0, plan.intensity.top); return find_clusters(fine, goal, rule, context); }();
    if (clusters.count < goal.parts || clusters.count > 0.9 * fine.nodes()) break;
    Tick tick(1, plan.intensity.top);
    hierarchy.contract(std::move(clusters), context);
    if (TUNE(V, 0) && plan.intensity.top) printf("  level %u nodes %lu entries\n", hierarchy.coarsest().nodes(), hierarchy.coarsest().graph->entries());
    if (groups != nullptr) *groups = hierarchy.carry_down(*groups, context);
    if (hierarchy.coarsest().nodes() > 0.7 * fine.nodes() && rule.largest < growth / fine.nodes()) break;
  }
  return hierarchy;
}

Goal loosened(const Goal& goal, const Level& level) {
  Goal loose = goal;
  if (!goal.limited()) return loose;
  const std::size_t constraints = goal.constraints();
  for (std::size_t c = 0; c < constraints; ++c) {
    double room = -goal.totals[c];
    for (NodeId part = 0; part < goal.parts; ++part) room += goal.limits[part * constraints + c];
    const double wanted = TUNE(LOOSE, 1) * goal.totals[c] / level.nodes();
    for (NodeId part = 0; part < goal.parts; ++part)
      loose.limits[part * constraints + c] += std::max(0.0, wanted - TUNE(LOOSEROOM, 1) * room / goal.parts);
  }
  return loose;
}

void uncoarsen(Hierarchy& hierarchy, Parts& parts, const Goal& goal, const Intensity& intensity,
               std::uint64_t seed, Refiner& refiner) {
  while (hierarchy.depth() > 0) {
    hierarchy.expand(parts, refiner.context());
    parts.goal = hierarchy.depth() > 0 ? loosened(goal, parts.level) : goal;
    const double before = parts.quality().value;
    refiner.context().report("refining", 1.0 / (hierarchy.depth() + 2));
    refiner.refine(parts, intensity, hash(seed, hierarchy.depth()));
    if (TUNE(V, 0) && intensity.top) printf("  refined %u nodes: %g -> %g excess %g\n", parts.level.nodes(), before, parts.quality().value, parts.quality().excess);
  }
}

namespace {

Parts from_bisections(const Level& level, const Goal& goal, const Plan& plan, Splitting splitting,
                      std::uint64_t seed, Refiner& refiner) {
  const Context& context = refiner.context();
  Parts parts(level, goal, [&] { Tick tick(2); return bisect_recursively(level, goal, plan, splitting, seed, context); }(), context);
  fill_empty_parts(parts);
  if (TUNE(V, 0)) printf("  initial %g\n", parts.quality().value);
  refiner.refine(parts, plan.intensity, seed);
  return parts;
}

Parts from_merges(const Level& level, const Goal& goal, const Plan& plan, std::uint64_t seed,
                  Refiner& refiner) {
  const Context& context = refiner.context();
  Hierarchy hierarchy(level);
  {
  Tick tick(2);
  agglomerate(hierarchy, goal, context);
  }
  Parts parts(hierarchy.coarsest(), goal, tabulate<NodeId>(context, goal.parts, std::identity()), context);
  while (hierarchy.depth() > 0) hierarchy.expand(parts, context);
  if (TUNE(V, 0)) printf("  merged %g\n", parts.quality().value);
  refiner.refine(parts, plan.intensity, seed);
  return parts;
}

Parts first_partition(const Level& level, const Goal& goal, const Plan& plan, std::uint64_t seed,
                      Refiner& refiner) {
  if (goal.objective == Objective::kCut || (goal.limited() && goal.parts > 2))
    return from_bisections(level, goal, plan, Splitting::kEven, seed, refiner);
  Parts best = from_merges(level, goal, plan, seed, refiner);
  for (const Splitting splitting : {Splitting::kEven, Splitting::kNatural}) {
    if (!(static_cast<int>(TUNE(SPLITS, 3)) >> static_cast<int>(splitting) & 1)) continue;
    Parts parts = from_bisections(level, goal, plan, splitting, seed, refiner);
    if (TUNE(V, 0)) printf("  candidate %g against %g\n", parts.quality().value, best.quality().value);
    if (parts.quality() < best.quality()) best = std::move(parts);
  }
  return best;
}

// Numbers the pairs of labels that occur, and lists the first label of each.
Array<NodeId> overlay(const Parts& parent, std::span<const NodeId> other,
                      std::vector<NodeId>& part_of_group, const Context& context) {
  const Grouping members = group_by(parent.labels, parent.count(), context);
  Array<NodeId> groups(other.size());
  std::vector<NodeId> group_of_other(parent.count(), kNoNode);
  for (NodeId part = 0; part < parent.count(); ++part) {
    for (const NodeId u : members[part]) {
      NodeId& group = group_of_other[other[u]];
      if (group == kNoNode || part_of_group[group] != part) {
        group = part_of_group.size();
        part_of_group.push_back(part);
      }
      groups[u] = group;
    }
  }
  return groups;
}

}  // namespace

Parts multilevel(const Level& level, const Goal& goal, const Plan& plan, std::uint64_t seed,
                 const Context& context) {
  context.report("coarsening", 0);
  Hierarchy hierarchy = coarsen(level, goal, plan, nullptr, seed, context);
  const Level coarsest = hierarchy.coarsest();
  Refiner refiner(context);
  context.report("dividing", 0);
  Parts parts = first_partition(coarsest, hierarchy.depth() > 0 ? loosened(goal, coarsest) : goal, plan, seed, refiner);
  uncoarsen(hierarchy, parts, goal, plan.intensity, seed, refiner);
  return parts;
}

Parts recombine(const Parts& parent, std::span<const NodeId> other, const Plan& plan,
                std::uint64_t seed, const Context& context) {
  std::vector<NodeId> part_of_group;
  Array<NodeId> labels = overlay(parent, other, part_of_group, context);
  Plan deeper = plan;
  deeper.coarsest = std::min<double>(plan.coarsest, TUNE(VPER, 8) * parent.count());
  Hierarchy hierarchy = coarsen(parent.level, parent.goal, deeper, &labels, seed, context);
  for (NodeId& label : labels) label = part_of_group[label];
  Parts child(hierarchy.coarsest(), parent.goal, std::move(labels), context);
  Refiner refiner(context);
  refiner.refine(child, plan.intensity, seed);
  uncoarsen(hierarchy, child, parent.goal, plan.intensity, seed, refiner);
  return parent.quality() < child.quality() ? parent : child;
}

}  // namespace cutset::partitioning
