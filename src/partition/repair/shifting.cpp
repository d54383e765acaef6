#include "partition/repair/shifting.hpp"

#include <cmath>
#include <queue>

#include "partition/refine/borders.hpp"

namespace cutset::partitioning {
namespace {

// A border, and the breach that is yet to be passed over it from its first part to its second.
struct Crossing {
  Border border;
  double amount = 0;
  std::vector<NodeId> bared;  // Nodes that have come to lie on the border since.

  [[nodiscard]] NodeId beyond(NodeId part) const { return border.parts[border.parts[0] == part]; }
  [[nodiscard]] double sign(NodeId from) const { return border.parts[0] == from ? 1 : -1; }
};

std::size_t worst_constraint(const Parts& parts) {
  std::vector<double> excess(parts.level->constraints, 0);
  for (NodeId part = 0; part < parts.count(); ++part)
    for (std::size_t c = 0; c < excess.size(); ++c) excess[c] += parts.excess(part, c);
  return std::max_element(excess.begin(), excess.end()) - excess.begin();
}

class Shifter {
 public:
  Shifter(Parts& parts, BranchFinder* branches, int boldness, std::uint64_t seed,
          const Context& context)
      : parts_(parts),
        branches_(branches),
        boldness_(boldness),
        context_(context),
        random_(seed),
        constraint_(worst_constraint(parts)),
        borders_(parts, std::vector<std::uint8_t>(parts.count(), 1), 0, context),
        around_(parts.count()) {
    for (const std::vector<Border>& round : borders_.rounds())
      for (const Border& border : round)
        if (boldness == 0 || random_.unit() > kTuning.avoided_share) crossings_.push_back({border});
    for (Crossing& crossing : crossings_)
      for (const NodeId part : crossing.border.parts) around_[part].push_back(&crossing);
  }

  void run(Limit limit) {
    limit_ = limit;
    for (Crossing& crossing : crossings_) crossing.amount = 0;
    std::vector<NodeId> waiting;
    for (NodeId part = 0; part < parts_.count(); ++part)
      if (leeway(part) < 0) waiting.push_back(part);
    random_.shuffle(waiting);
    plan(waiting);
    for (std::size_t next = 0; next < waiting.size(); ++next) {
      const NodeId from = waiting[next];
      for (Crossing* crossing : around_[from])
        if (leeway(from) < 0 && crossing->sign(from) * crossing->amount > 0 &&
            pass_on(from, *crossing))
          waiting.push_back(crossing->beyond(from));
    }
  }

 private:
  [[nodiscard]] double leeway(NodeId part) const {
    return parts_.leeway(limit_, part, constraint_);
  }

  // Breadth first from each needy part to the nearest leeway that is not yet promised.
  void plan(std::span<const NodeId> needy) {
    constexpr std::size_t kStepsPerPart = 512;
    std::vector<double> leeways(parts_.count());
    for (NodeId part = 0; part < parts_.count(); ++part) leeways[part] = leeway(part);
    std::vector<Crossing*> way_back(parts_.count(), nullptr);
    std::size_t steps = 0;
    for (const NodeId source : needy) {
      if (steps > kStepsPerPart * parts_.count()) return;
      std::vector<NodeId> reached{source};
      for (std::size_t next = 0; next < reached.size() && leeways[source] < 0; ++next, ++steps) {
        const NodeId part = reached[next];
        if (const double amount = std::min(leeways[part], -leeways[source]); amount > 0) {
          leeways[part] -= amount;
          leeways[source] += amount;
          for (NodeId on = part; on != source; on = way_back[on]->beyond(on), ++steps)
            way_back[on]->amount -= way_back[on]->sign(on) * amount;
        }
        for (Crossing* crossing : around_[part]) {
          const NodeId other = crossing->beyond(part);
          if (other == source || way_back[other] != nullptr) continue;
          way_back[other] = crossing;
          reached.push_back(other);
        }
      }
      for (const NodeId part : reached) way_back[part] = nullptr;
    }
  }

  // Moves nodes across a border, the one that gains most first. Returns whether any moved.
  bool pass_on(NodeId needy, Crossing& crossing) {
    context_.check_cancelled();
    const View<false> view(parts_.level->graph);
    const NodeId from = limit_ == Limit::kUpper ? needy : crossing.beyond(needy);
    const NodeId to = crossing.beyond(from);
    std::priority_queue<std::tuple<double, std::size_t, NodeId>> heap;
    std::size_t entries = 0;
    const auto gain_of = [&](NodeId u) {
      const Parts::Ties ties = parts_.ties(u, to);
      return ties.to > 0 ? ties.to - ties.from : -kUnlimited;
    };
    const auto enqueue = [&](NodeId u) {
      if (parts_.labels[u] == from) heap.emplace(gain_of(u), entries++, u);
    };
    for (const NodeId u : crossing.border.nodes) enqueue(u);
    const std::size_t listed = entries;
    for (const NodeId u : std::exchange(crossing.bared, {})) enqueue(u);
    const NodeId size = parts_.tallies[from].size;
    double left = std::abs(crossing.amount);
    while (!heap.empty() && leeway(needy) < 0 && left > 0 && parts_.tallies[from].size > 1) {
      const auto [gain, order, u] = heap.top();
      heap.pop();
      if (parts_.labels[u] != from || gain == -kUnlimited || parts_.ties(u, to).to == 0) continue;
      left -= move_with_branch(u, to, left);
      if (parts_.labels[u] == from) continue;
      for (const auto neighbor : view.neighbors(u))
        if (view.neighbor_count(neighbor.node) <= kHubDegree) enqueue(neighbor.node);
    }
    for (; !heap.empty(); heap.pop())
      if (std::get<1>(heap.top()) >= listed) crossing.bared.push_back(std::get<2>(heap.top()));
    crossing.amount = crossing.sign(needy) * std::max(left, 0.0);
    return parts_.tallies[from].size < size;
  }

  // Returns the weight that moved.
  double move_with_branch(NodeId u, NodeId to, double wanted) {
    const std::span<const NodeId> nodes =
        branches_ ? branches_->find(u, kTuning.branch_budget * (1 + boldness_ * boldness_))
                  : std::span(&u, 1);
    double weight = 0;
    for (const NodeId v : nodes) weight += parts_.level->weight(v, constraint_);
    const double free =
        std::min(parts_.room(to, constraint_), parts_.spare(parts_.labels[u], constraint_));
    if (nodes.size() > 1 && weight > std::max(wanted, free) * (1 + boldness_ * random_.unit()))
      return 0;
    for (const NodeId v : nodes) parts_.move(v, to);
    return weight;
  }

  static constexpr NodeId kHubDegree = 128;  // Hubs are not judged anew for each neighbour.

  Parts& parts_;
  BranchFinder* branches_;
  int boldness_;
  const Context& context_;
  Random random_;
  std::size_t constraint_;
  Limit limit_ = Limit::kUpper;
  Borders borders_;
  std::vector<Crossing> crossings_;
  std::vector<std::vector<Crossing*>> around_;
};

}  // namespace

void shift_breaches(Parts& parts, BranchFinder* branches, int boldness, std::uint64_t seed,
                    const Context& context) {
  Shifter shifter(parts, branches, boldness, seed, context);
  for (const Limit limit : {Limit::kUpper, Limit::kLower}) shifter.run(limit);
}

}  // namespace cutset::partitioning
