#pragma once

#include <string>
#include <variant>

#include "cutset/bisect.hpp"
#include "cutset/communities.hpp"
#include "cutset/message.hpp"
#include "cutset/mincut.hpp"
#include "cutset/partition.hpp"
#include "cutset/score.hpp"
#include "cutset/spectrum.hpp"

namespace cutset {

struct ReportOptions {
  std::string title;             ///< What the graph is called, such as the name of its file.
  std::string command;           ///< The command or the call that reproduces the result, if any.
  Spelling spelling = as_flags;  ///< Of the options that notes name.
};

using AnyResult = std::variant<const ScoredPartition*, const Spectrum*, const Bisection*,
                               const MinimumCut*, const Communities*, const Partitioning*>;

/// A result and its summary as an SVG document; docs/pictures.md describes it. It has no ids, style
/// rules or scripts, so several can share a page. Cost: O(nodes + edges), and a layout of bounded
/// size. Throws InvalidArgument if the result is not of this graph.
[[nodiscard]] std::string plot(const Graph& graph, AnyResult result, const Summary& summary,
                               const Execution& execution);

/// The same as one interactive HTML page that needs no network.
[[nodiscard]] std::string report(const Graph& graph, AnyResult result, const Summary& summary,
                                 const ReportOptions& options, const Execution& execution);

/// Throws InvalidArgument unless the result divides as many nodes as the graph has.
void require_result_of(const Graph& graph, AnyResult result);

template <class Result>
[[nodiscard]] std::string plot(const Graph& graph, const Result& result,
                               const Execution& execution = {}) {
  require_result_of(graph, &result);
  return plot(graph, &result, summarize(graph, result, execution), execution);
}

template <class Result>
[[nodiscard]] std::string report(const Graph& graph, const Result& result,
                                 const ReportOptions& options = {},
                                 const Execution& execution = {}) {
  require_result_of(graph, &result);
  return report(graph, &result, summarize(graph, result, execution), options, execution);
}

}  // namespace cutset
