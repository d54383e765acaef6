#pragma once

#include <algorithm>
#include <cstdint>

#include "base/parallel.hpp"
#include "graph/view.hpp"
#include "mincut/cut.hpp"
#include "mincut/order.hpp"

namespace cutset::cuts {

/// Whether paths of one or two edges carry `demand` from `source` to the nodes before it. No two
/// of them share an edge, so this needs no memory; it settles most nodes.
template <class View>
bool short_paths_carry(const View& view, const Order& order, NodeId source, double demand,
                       std::int64_t work_limit) {
  const std::uint64_t rank = order.rank(source);
  typename View::Weight flow = 0;
  for (const auto [v, weight] : view.neighbors(source)) flow += weight * (order.rank(v) < rank);
  if (flow >= demand) return true;
  for (const auto [via, weight] : view.neighbors(source)) {
    if (order.rank(via) < rank) continue;
    typename View::Weight onward = 0;
    for (const auto [v, next_weight] : view.neighbors(via)) {
      if (--work_limit < 0) return false;
      if (order.rank(v) < rank && (onward += next_weight) >= weight) break;
    }
    if ((flow += std::min(onward, weight)) >= demand) return true;
  }
  return false;
}

/// Flow from one node to those before it in an order, the sinks, at a cost that depends only on
/// the part of the graph that it visits. Each phase grows a breadth-first tree in the residual
/// graph and sends flow down the tree whenever it meets a sink.
template <class View>
class LocalFlow {
 public:
  LocalFlow(const View& view, const Order& order, const Context& context)
      : view_(view), order_(order), context_(context), site_of_(view.nodes(), kNoNode) {}

  /// Makes `best` the lightest cut between `source` and the sinks, if that is lighter. Returns
  /// false if it gave up after about `work_limit` visits to edges.
  bool separate(NodeId source, Cut& best, std::int64_t work_limit) {
    start(source, best.weight);
    while (!is_done()) {
      if (work_ > work_limit) return false;
      if (run_phase(work_limit) || work_ > work_limit) continue;
      best.keep_lighter(reached_cut());
      if (widest_skipped_ == 0) break;
      demand_ = best.weight;
      narrowest_ = widest_skipped_ / kWidthStep;
    }
    return true;
  }

  /// The visits to edges that the last call made.
  [[nodiscard]] std::int64_t work() const { return work_; }

 private:
  /// Arcs this many times narrower than the demand wait until the wider ones are used up. A long
  /// path carries little more than the narrowest arc allowed, so that limit must not fall in step
  /// with the flow that is missing, or each phase would send only a small share of the rest.
  static constexpr double kWidthStep = 32;
  static constexpr std::size_t kNoRecord = SIZE_MAX;
  static constexpr std::size_t kPrefetchDistance = 4;
  static constexpr NodeId kSource = 0;

  /// A node that the search has touched. Sites are numbered as they appear.
  struct Site {
    NodeId node;
    NodeId place = kNoNode;  ///< In the tree of this phase.
    NodeId parent = kSource;
    NodeId branch = kSource;  ///< Its ancestor next to the source.
    bool shared = false;      ///< Whether another branch has an edge to it.
    bool urgent = false;
    double room = 0;    ///< What the arc from the parent can still take.
    double taken = 0;   ///< What that arc took in this phase.
    double inflow = 0;  ///< Net flow from the site whose row is being scanned.
    std::size_t last_record = kNoRecord;
  };

  /// Flow that a site sent to another, negative if it received it. Each site has a list of these.
  struct Record {
    NodeId to;
    double amount;
    std::size_t previous;
  };

  void start(NodeId source, double demand) {
    for (const Site& site : sites_) site_of_[site.node] = kNoNode;
    sites_.clear();
    records_.clear();
    site(source);
    sites_[kSource].room = demand;
    rank_ = order_.rank(source);
    demand_ = demand;
    flow_ = 0;
    narrowest_ = demand / kWidthStep;
    tree_.clear();
    work_ = 0;
  }

  [[nodiscard]] bool is_done() const { return flow_ >= demand_ * (1 - kRounding); }

  NodeId site(NodeId node) {
    if (site_of_[node] == kNoNode) {
      site_of_[node] = sites_.size();
      sites_.push_back({node});
    }
    return site_of_[node];
  }

  // Returns whether any flow was sent. Branches that are full still stand in the others' way, so a
  // phase that has gone long without success ends, and the next starts without them.
  bool run_phase(std::int64_t work_limit) {
    for (const NodeId at : tree_) {
      record_taken(at);
      sites_[at].place = kNoNode;
    }
    tree_.assign(1, kSource);
    urgent_.clear();
    sites_[kSource].place = 0;
    widest_skipped_ = 0;
    narrowest_ = std::min(narrowest_, demand_ - flow_);
    const std::int64_t start = work_;
    std::int64_t patience = work_limit;
    bool sent = false;
    for (std::size_t next = 0, next_urgent = 0; work_ <= patience;) {
      const bool urgent = next_urgent < urgent_.size();
      if (!urgent && next == tree_.size()) break;
      const NodeId at = urgent ? urgent_[next_urgent++] : tree_[next++];
      if ((next + next_urgent) % kNodeGrain == 0) context_.check_cancelled();
      if (next + 2 * kPrefetchDistance < tree_.size()) {
        view_.prefetch_offset(sites_[tree_[next + 2 * kPrefetchDistance]].node);
        view_.prefetch_row(sites_[tree_[next + kPrefetchDistance]].node);
      }
      if (sites_[at].urgent != urgent) continue;
      if (!is_fed(at) && !sites_[at].shared) continue;
      for_each_record(at, [&](const Record& record) { sites_[record.to].inflow += record.amount; });
      const bool delivered = scan(at);
      for_each_record(at, [&](const Record& record) { sites_[record.to].inflow = 0; });
      if (!delivered) continue;
      sent = true;
      if (is_done()) break;
      patience = std::min(work_limit, 2 * work_ - start);
    }
    return sent;
  }

  // Adds the site's new neighbours to the tree, and returns whether it sent flow to a sink.
  bool scan(NodeId at) {
    EdgeId next_parent = view_.begin(sites_[at].node);
    if (!is_fed(at) && !change_parent(at, next_parent)) return false;
    bool sent = false;
    for (const auto [v, weight] : view_.neighbors(sites_[at].node)) {
      ++work_;
      const NodeId to = site(v);
      if (sites_[to].place != kNoNode) {
        sites_[to].shared |= sites_[to].branch != sites_[at].branch;
        continue;
      }
      double room = weight - sites_[to].inflow;
      if (!is_usable(room, weight)) continue;
      if (order_.rank(v) > rank_) {
        add_to_tree(to, at, room);
        continue;
      }
      do {
        const double amount = send(at, room);
        if (amount > 0) add_record(at, to, amount);
        sent = sent || amount > 0;
        room -= amount;
        if (is_done()) return true;
        if ((room > 0 || !is_fed(at)) && !change_parent(at, next_parent)) return sent;
      } while (room > 0);
    }
    return sent;
  }

  // A quick test that looks at both ends of the site's path only.
  [[nodiscard]] bool is_fed(NodeId at) const {
    return sites_[at].room > 0 && sites_[sites_[at].branch].room > 0;
  }

  void add_to_tree(NodeId at, NodeId parent, double room) {
    Site& child = sites_[at];
    child.place = tree_.size();
    child.shared = false;
    child.urgent = !order_.first_neighbors.empty() && order_.first_neighbors[child.node] < rank_;
    tree_.push_back(at);
    if (child.urgent) urgent_.push_back(at);
    attach(at, parent, room);
  }

  void attach(NodeId at, NodeId parent, double room) {
    Site& child = sites_[at];
    child.parent = parent;
    child.branch = parent == kSource ? at : sites_[parent].branch;
    child.room = room;
  }

  // Hangs the site that is being scanned below an earlier one that still has flow to give. Without
  // this, a dense graph would yield one path a phase.
  bool change_parent(NodeId at, EdgeId& edge) {
    if (!sites_[at].shared) return false;
    for (const EdgeId end = view_.end(sites_[at].node); edge < end; ++edge, ++work_) {
      const NodeId from = site_of_[view_.target(edge)];
      if (from == kNoNode || sites_[from].place >= sites_[at].place) continue;
      if (from == sites_[at].parent || !is_fed(from)) continue;
      const double room = view_.weight(edge) + sites_[from].inflow;
      if (!is_usable(room, view_.weight(edge))) continue;
      sites_[sites_[at].parent].inflow -= sites_[at].taken;
      record_taken(at);
      attach(at, from, room);
      ++edge;
      return true;
    }
    return false;
  }

  bool is_usable(double room, double weight) {
    if constexpr (!View::kWeighted) return room > 0;
    if (room <= weight * kRounding) return false;
    if (room < narrowest_) widest_skipped_ = std::max(widest_skipped_, room);
    return room >= narrowest_;
  }

  // Sends as much of `amount` as the tree can bring to the site, and returns that.
  double send(NodeId end, double amount) {
    amount = std::min(amount, demand_ - flow_);
    for (NodeId at = end; at != kSource && amount > 0; at = sites_[at].parent, ++work_)
      amount = std::min(amount, sites_[at].room);
    for (NodeId at = end; at != kSource && amount > 0; at = sites_[at].parent) {
      sites_[at].room -= amount;
      sites_[at].taken += amount;
    }
    flow_ += amount;
    return amount;
  }

  void record_taken(NodeId at) {
    const double amount = std::exchange(sites_[at].taken, 0);
    if (amount == 0) return;
    add_record(sites_[at].parent, at, amount);
    add_record(at, sites_[at].parent, -amount);
  }

  void add_record(NodeId from, NodeId to, double amount) {
    records_.push_back({to, amount, std::exchange(sites_[from].last_record, records_.size())});
  }

  template <class Visit>
  void for_each_record(NodeId at, const Visit& visit) {
    for (std::size_t i = sites_[at].last_record; i != kNoRecord; i = records_[i].previous)
      visit(records_[i]);
  }

  // Around the tree of a phase that found no sink. With unit weights every edge that leaves it is
  // full, so only the sites that carry flow need a look.
  Cut reached_cut() {
    Cut cut{0};
    cut.side.reserve(tree_.size());
    for (const NodeId at : tree_) {
      cut.side.push_back(sites_[at].node);
      if (!View::kWeighted && sites_[at].last_record == kNoRecord) continue;
      for (const auto [v, weight] : view_.neighbors(sites_[at].node))
        if (sites_[site_of_[v]].place == kNoNode) cut.weight += weight;
    }
    return cut;
  }

  View view_;
  const Order& order_;
  const Context& context_;
  Array<NodeId> site_of_;
  Array<Site> sites_;
  Array<Record> records_;
  Array<NodeId> tree_;
  Array<NodeId> urgent_;  ///< The sites of the tree that are next to a sink, if that is known.

  std::uint64_t rank_ = 0;  ///< The source's.
  double demand_ = 0;
  double flow_ = 0;
  double narrowest_ = 0;
  double widest_skipped_ = 0;
  std::int64_t work_ = 0;
};

}  // namespace cutset::cuts
