#include "partition/enumeration.hpp"

namespace cutset::partitioning {
namespace {

class Enumeration {
 public:
  Enumeration(const Level& level, const Goal& goal, bool connected, const Context& context)
      : parts_(level, goal, Array<NodeId>(level.nodes(), 0), context),
        connected_(connected),
        context_(context) {}

  // Parts open in order, so that no partition comes twice under other numbers.
  void place(NodeId u, NodeId open) {
    const NodeId left = parts_.level->nodes() - u;
    if (left == 0) return judge();
    const NodeId first = left > parts_.count() - open ? 0 : open;
    for (NodeId part = first; part <= open && part < parts_.count(); ++part) {
      parts_.labels[u] = part;
      if (has_room(u, part)) place(u + 1, std::max(open, part + 1));
    }
  }

  Array<NodeId> best;

 private:
  [[nodiscard]] bool has_room(NodeId last, NodeId part) const {
    for (std::size_t c = 0; c < parts_.level->constraints; ++c) {
      double load = 0;
      for (NodeId u = 0; u <= last; ++u)
        if (parts_.labels[u] == part) load += parts_.level->weight(u, c);
      if (load > parts_.goal.limits[c].most) return false;
    }
    return true;
  }

  void judge() {
    context_.check_cancelled();
    std::ranges::fill(parts_.near_cut, 1);
    parts_.measure(context_);
    const Quality quality{1 - parts_.share_reached(parts_.goal.limits), parts_.quality().value};
    if (!(quality < least_)) return;
    if (connected_ &&
        components_within(parts_.level->graph, parts_.labels, context_).count > parts_.count())
      return;
    least_ = quality;
    best = parts_.labels;
  }

  Parts parts_;
  bool connected_;
  const Context& context_;
  Quality least_{kUnlimited};
};

}  // namespace

// Stirling's numbers of the second kind.
bool has_few_partitions(NodeId nodes, NodeId parts, double most) {
  constexpr NodeId kMostNodes = 24;
  if (nodes > kMostNodes) return false;
  std::vector<double> ways(parts + 1);
  ways[1] = 1;
  for (NodeId placed = 1; placed < nodes; ++placed)
    for (NodeId open = parts; open > 0; --open) ways[open] = open * ways[open] + ways[open - 1];
  return ways[parts] <= most;
}

Array<NodeId> best_of_all(const Level& level, const Goal& goal, bool connected,
                          const Context& context) {
  Enumeration enumeration(level, goal, connected, context);
  enumeration.place(0, 0);
  return std::move(enumeration.best);
}

}  // namespace cutset::partitioning
