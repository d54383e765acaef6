#pragma once

#include <mutex>
#include <span>
#include <string_view>

#include "base/context.hpp"
#include "cutset/graph.hpp"
#include "io/nodes/name_pool.hpp"

namespace cutset::io {

/// Finds a graph's nodes by name or by label, for many threads at once.
class NodeFinder {
 public:
  NodeFinder(const Graph& graph, bool by_label) : graph_(graph), by_label_(by_label) {}

  /// kNoNode where there is none. Names in node order need no look-up if the first of them is that
  /// of the node `likely_first`.
  [[nodiscard]] std::vector<NodeId> find(std::span<const std::string_view> names,
                                         std::uint64_t likely_first, const Context& context);

 private:
  [[nodiscard]] NodeId guess(std::string_view name, std::uint64_t likely) const;
  void fill_pool(const Context& context);

  const Graph& graph_;
  bool by_label_;
  std::mutex mutex_;
  bool filled_ = false;
  NamePool pool_;
  Array<NodeId> node_at_;  // For each place in the pool.
};

}  // namespace cutset::io
