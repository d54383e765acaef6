#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <optional>

#include "flow/breadth_first.hpp"
#include "flow/cut.hpp"
#include "graph/label_table.hpp"

namespace cutset::cuts {

/// An order of the nodes: by key, then by number.
struct Order {
  Array<std::uint32_t> keys;
  bool sloping = true;  ///< Whether falling keys lead to the first nodes, as distances do.

  [[nodiscard]] std::uint64_t rank(NodeId u) const { return std::uint64_t{keys[u]} << 32 | u; }
};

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
      if (order.rank(v) < rank) onward += next_weight;
      if (onward >= weight) break;
    }
    flow += std::min(onward, weight);
    if (flow >= demand) return true;
  }
  return false;
}

/// Flow from one node to those before it in an order, the sinks, in time and memory that depend
/// only on the part of the graph that it visits. Each phase grows a tree in the residual graph and
/// sends flow down the tree whenever it meets a sink. The tree grows breadth first, but follows
/// falling keys at once: where keys are distances, that is as good as a search from both ends.
/// A search that covers much of the graph goes on in wide phases, which use the context's threads.
template <class View>
class LocalFlow {
 public:
  /// What it holds for each node that it touches, with the room to grow.
  static constexpr std::size_t kBytesPerNode = 128;

  LocalFlow(const View& view, const Order& order, const Context& context)
      : view_(view), order_(order), context_(context) {
    sites_.reserve(slots_.size() / kSparsity);
    tree_.reserve(sites_.capacity());
  }

  /// Makes `best` the lightest cut between `source` and the sinks, if that is lighter. Returns
  /// false if it gave up after about `work_limit` visits to edges.
  bool separate(NodeId source, Cut& best, std::int64_t work_limit) {
    start(source, best.weight, work_limit);
    while (!is_done()) {
      if (work_left_ < 0) return false;
      clear_tree();
      narrowest_ = std::min(narrowest_, demand_ - flow_);
      std::optional<Barrier> barrier = wide_ ? run_wide_phase() : run_phase();
      if (!barrier) continue;
      best.keep_lighter(std::move(barrier->cut));
      if (barrier->widest == 0) break;
      demand_ = best.weight;
      narrowest_ = barrier->widest / kWidthStep;
    }
    return true;
  }

 private:
  /// Arcs this many times narrower than the demand wait until the wider ones are used up. A long
  /// path carries little more than the narrowest arc allowed, so that limit must not fall in step
  /// with the flow that is missing, or each phase would send only a small share of the rest.
  static constexpr double kWidthStep = 32;
  /// Of so many scans, one keeps to the breadth-first order: falling keys may lead a long way
  /// round.
  static constexpr std::size_t kScansPerTurn = 3;
  /// Wide phases keep a number for every node, so they wait until the sites take about as much.
  static constexpr NodeId kNodesPerSite = 32;
  /// A shorter frontier, as along a ring, is not worth sharing out.
  static constexpr std::size_t kLeastWideFrontier = 256;
  /// They visit this many edges in the time that a tree takes for one.
  static constexpr EdgeId kWideSpeed = 4;
  static constexpr std::uint32_t kDeadEnd = BreadthFirst::kUnreached - 1;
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
    bool scanned = false;
    double room = 0;    ///< What the arc from the parent can still take.
    double taken = 0;   ///< What that arc took in this phase.
    double inflow = 0;  ///< Net flow from the site whose row is being scanned.
    std::size_t last_record = kNoRecord;
  };

  struct Slot {
    NodeId label = 0;
    NodeId site = kNoNode;
    [[nodiscard]] bool in_use() const { return site != kNoNode; }
  };
  static constexpr std::size_t kLeastSlots = 4096;
  static constexpr std::size_t kSparsity = 4;

  /// Flow that a site sent to another, negative if it received it. Each site has a list of these.
  struct Record {
    NodeId to;
    double amount;
    std::size_t previous;
  };

  /// What ends a phase that finds no sink.
  struct Barrier {
    Cut cut{0};
    double widest = 0;  ///< Of the arcs across it that have room, but too little for now.
  };

  void start(NodeId source, double demand, std::int64_t work_limit) {
    // The last comes out first, so that each is still found where it was put.
    for (; !sites_.empty(); sites_.pop_back()) table_[sites_.back().node] = {};
    records_.clear();
    tree_.clear();
    site(source);
    sites_[kSource].room = demand;
    rank_ = order_.rank(source);
    demand_ = demand;
    flow_ = 0;
    narrowest_ = demand / kWidthStep;
    work_left_ = work_limit;
    wide_ = false;
  }

  [[nodiscard]] bool is_done() const { return flow_ >= demand_ * (1 - kRounding); }
  [[nodiscard]] bool is_sink(NodeId u) const { return order_.rank(u) < rank_; }

  /// kNoNode if the node has none.
  [[nodiscard]] NodeId find_site(NodeId node) const { return table_[node].site; }

  NodeId site(NodeId node) {
    if (kSparsity * sites_.size() == slots_.size()) [[unlikely]] {
      slots_.assign(2 * slots_.size(), Slot{});
      table_ = LabelTable<Slot>(slots_);
      for (NodeId at = 0; at < sites_.size(); ++at) table_[sites_[at].node] = {sites_[at].node, at};
    }
    Slot& slot = table_[node];
    if (!slot.in_use()) {
      slot = {node, static_cast<NodeId>(sites_.size())};
      sites_.push_back({node});
    }
    return slot.site;
  }

  void clear_tree() {
    for (const NodeId at : tree_) {
      record_taken(at);
      sites_[at].place = kNoNode;
    }
    tree_.clear();
    urgent_.clear();
  }

  // Branches that are full still stand in the others' way, so a phase ends once it has gone without
  // success for as long as its last success took, and the next starts without them.
  std::optional<Barrier> run_phase() {
    tree_.push_back(kSource);
    sites_[kSource].place = 0;
    sites_[kSource].scanned = false;
    const std::int64_t start = work_left_;
    std::int64_t end = 0;
    bool sent = false;
    for (std::size_t next = 0, step = 1, scans = 0; next < tree_.size(); ++step) {
      const bool urgent = !urgent_.empty() && step % kScansPerTurn > 0;
      const NodeId at = urgent ? urgent_.back() : tree_[next++];
      if (urgent) urgent_.pop_back();
      if (step % kNodeGrain == 0) {
        context_.check_cancelled();
        wide_ = tree_.size() > view_.nodes() / kNodesPerSite &&
                tree_.size() > scans + kLeastWideFrontier;
      }
      if (next + 2 * kPrefetchDistance < tree_.size()) {
        view_.prefetch_offset(sites_[tree_[next + 2 * kPrefetchDistance]].node);
        view_.prefetch_row(sites_[tree_[next + kPrefetchDistance]].node);
      }
      if (std::exchange(sites_[at].scanned, true)) continue;
      ++scans;
      if (!is_fed(at) && !sites_[at].shared) continue;
      for_each_record(at, [&](const Record& record) { sites_[record.to].inflow += record.amount; });
      if (scan(at)) {
        sent = true;
        end = std::max<std::int64_t>(2 * work_left_ - start, 0);
      }
      for_each_record(at, [&](const Record& record) { sites_[record.to].inflow = 0; });
      if (is_done() || work_left_ < end || wide_) return {};
    }
    if (sent) return {};
    const auto node_at = [&](std::size_t place) { return sites_[tree_[place]].node; };
    return barrier_around(tabulate<NodeId>(context_, tree_.size(), node_at),
                          [&](NodeId v) { return sites_[find_site(v)].place != kNoNode; });
  }

  // Adds the site's new neighbours to the tree, and returns whether it sent flow to a sink.
  bool scan(NodeId at) {
    EdgeId next_parent = view_.begin(sites_[at].node);
    if (!is_fed(at) && !change_parent(at, next_parent)) return false;
    bool sent = false;
    for (const auto [v, weight] : view_.neighbors(sites_[at].node)) {
      if (--work_left_ < 0) break;
      const NodeId to = site(v);
      if (sites_[to].place != kNoNode) {
        sites_[to].shared |= sites_[to].branch != sites_[at].branch;
        continue;
      }
      double room = weight - sites_[to].inflow;
      if (!is_usable(room, weight)) continue;
      if (!is_sink(v)) {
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
    child.shared = child.scanned = false;
    tree_.push_back(at);
    if (order_.sloping && order_.keys[child.node] < order_.keys[sites_[parent].node])
      urgent_.push_back(at);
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
    for (const EdgeId end = view_.end(sites_[at].node); edge < end; ++edge, --work_left_) {
      const NodeId from = find_site(view_.target(edge));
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

  [[nodiscard]] bool is_usable(double room, double weight) const {
    return View::kWeighted ? room > weight * kRounding && room >= narrowest_ : room > 0;
  }

  // Sends as much of `amount` as the tree can bring to the site, and returns that.
  double send(NodeId end, double amount) {
    amount = std::min(amount, demand_ - flow_);
    for (NodeId at = end; at != kSource && amount > 0; at = sites_[at].parent, --work_left_)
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
    if (amount != 0) add_flow(sites_[at].parent, at, amount);
  }

  void add_flow(NodeId from, NodeId to, double amount) {
    add_record(from, to, amount);
    add_record(to, from, -amount);
  }

  void add_record(NodeId from, NodeId to, double amount) {
    records_.push_back({to, amount, std::exchange(sites_[from].last_record, records_.size())});
  }

  template <class Visit>
  void for_each_record(NodeId at, const Visit& visit) const {
    for (std::size_t i = sites_[at].last_record; i != kNoRecord; i = records_[i].previous)
      visit(records_[i]);
  }

  // What an arc from the site `at`, or from a node without one, can take beside the recorded flow.
  [[nodiscard]] double room_on(NodeId at, NodeId target, double weight) const {
    if (at == kNoNode) return weight;
    double flow = 0;
    for_each_record(at, [&](const Record& record) {
      if (sites_[record.to].node == target) flow += record.amount;
    });
    return weight - flow;
  }

  // Only the depths are kept of this search. Paths are traced back along them from each sink.
  std::optional<Barrier> run_wide_phase() {
    BreadthFirst search(view_, sites_[kSource].node, context_);
    const std::int64_t start = work_left_;
    std::int64_t end = 0;
    bool sent = false;
    while (!search.frontier.empty()) {
      context_.check_cancelled();
      work_left_ -= search.entries / kWideSpeed + 1;
      std::atomic<bool> met_sink = false;
      const auto for_exits = [&](NodeId u, const auto& visit) {
        if (is_sink(u)) return met_sink.store(true, std::memory_order_relaxed);
        const NodeId at = find_site(u);
        for (const auto [v, weight] : view_.neighbors(u))
          if (is_usable(room_on(at, v, weight), weight)) visit(v);
      };
      Array<NodeId> sinks = search.spread(view_, for_exits, context_);
      sinks.resize(met_sink ? sinks.size() : 0);
      std::erase_if(sinks, [&](NodeId u) { return !is_sink(u); });
      std::ranges::sort(sinks);
      for (const NodeId sink : sinks) {
        while (!is_done() && send_by_depths(sink, search.depths)) {
          sent = true;
          end = std::max<std::int64_t>(2 * work_left_ - start, 0);
        }
      }
      if (is_done() || work_left_ < end) return {};
    }
    if (sent) return {};
    const auto reached = [&](NodeId u) { return search.depths[u] != BreadthFirst::kUnreached; };
    return barrier_around(select_indices(context_, view_.nodes(), reached), reached);
  }

  // Fills one path of rising depths to the sink, if there is one left, and marks the dead ends.
  bool send_by_depths(NodeId sink, Array<std::uint32_t>& depths) {
    std::vector<std::pair<NodeId, double>> path{{sink, demand_ - flow_}};  // With the room so far.
    const auto step_back = [&](NodeId u, double room_ahead) {
      work_left_ -= view_.neighbor_count(u);
      for (const auto neighbor : view_.neighbors(u)) {
        const NodeId from = neighbor.node;
        if (depths[from] >= depths[u] || is_sink(from)) continue;
        // The other copy of the weight may differ by rounding from the one that the search saw.
        EdgeId edge = view_.begin(from);
        while (View::kWeighted && view_.target(edge) != u) ++edge;
        const double room = room_on(find_site(from), u, view_.weight(edge));
        if (!is_usable(room, view_.weight(edge))) continue;
        path.emplace_back(from, std::min(room, room_ahead));
        return;
      }
      depths[u] = kDeadEnd;
      path.pop_back();
    };
    while (!path.empty() && depths[path.back().first] > 0)
      step_back(path.back().first, path.back().second);
    if (path.empty()) return false;
    const double amount = path.back().second;
    for (std::size_t i = 1; i < path.size(); ++i) {
      const NodeId from = site(path[i].first);
      add_flow(from, site(path[i - 1].first), amount);
    }
    flow_ += amount;
    return true;
  }

  // With unit weights every edge that leaves the side is full.
  template <class Inside>
  Barrier barrier_around(Array<NodeId> side, const Inside& inside) const {
    if constexpr (!View::kWeighted) return {{flow_, std::move(side)}};
    const auto of_chunk = [&](const Chunk& chunk) {
      Barrier part;
      for (const NodeId u : std::span(&side[chunk.begin], chunk.end - chunk.begin))
        for (const auto [v, weight] : view_.neighbors(u)) {
          if (inside(v)) continue;
          part.cut.weight += weight;
          const double room = room_on(find_site(u), v, weight);
          if (room > weight * kRounding) part.widest = std::max(part.widest, room);
        }
      return part;
    };
    Barrier whole = reduce_chunks(
        context_, side.size(), kNodeGrain, Barrier{}, of_chunk, [](const auto& a, const auto& b) {
          return Barrier{{a.cut.weight + b.cut.weight}, std::max(a.widest, b.widest)};
        });
    whole.cut.side = std::move(side);
    return whole;
  }

  View view_;
  const Order& order_;
  const Context& context_;
  Array<Slot> slots_ = Array<Slot>(std::min(kLeastSlots, std::bit_ceil(kSparsity* view_.nodes())));
  LabelTable<Slot> table_{slots_};
  Array<Site> sites_;
  Array<Record> records_;
  Array<NodeId> tree_;
  Array<NodeId> urgent_;  ///< Sites with a lower key than their parent's, which are scanned first.

  std::uint64_t rank_ = 0;  ///< The source's.
  double demand_ = 0;
  double flow_ = 0;
  double narrowest_ = 0;
  std::int64_t work_left_ = 0;
  bool wide_ = false;
};

}  // namespace cutset::cuts
