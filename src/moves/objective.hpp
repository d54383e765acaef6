#pragma once

#include <concepts>
#include <limits>

#include "cutset/graph.hpp"

namespace cutset {

/// The value of a label that a node must not join.
constexpr double kForbidden = -std::numeric_limits<double>::infinity();

/// What decides where nodes move.
///
/// - `Load` is what a node adds to its label, such as its weight or volume. It has + and -.
/// - `appraiser(u)` returns a function of (label, weight of u's edges to it, its load without u):
///   what that label is worth to u. More load or lighter edges must never make it worth more.
/// - A move must gain more than `tolerance(u)`; of labels that close, the first one met wins.
/// - Optional: `stays(u, its label's load without u)` pins a node.
/// - Optional: `limit()` names a bound that the appraiser or `stays` keeps on the loads, and that
///   must hold exactly among moves that are made at once.
/// - Optional: `refuge(u)` names a label, likely empty, to try when all others are worth under 0.
/// - Optional: `kAtMostTie` promises that no label is worth more than the edges to it, so that a
///   node with most of its edges at home needs no closer look.
template <class T>
concept MoveObjective = requires(const T& objective, NodeId u, typename T::Load load) {
  { objective.load(u) } -> std::convertible_to<typename T::Load>;
  { objective.appraiser(u)(u, 1.0, load) } -> std::convertible_to<double>;
  { objective.tolerance(u) } -> std::convertible_to<double>;
};

enum class LoadLimit { kNone, kLower, kUpper };

template <MoveObjective Objective>
LoadLimit load_limit(const Objective& objective) {
  if constexpr (requires { objective.limit(); }) return objective.limit();
  return LoadLimit::kNone;
}

template <MoveObjective Objective>
bool stays(const Objective& objective, NodeId u, typename Objective::Load others) {
  if constexpr (requires { objective.stays(u, others); }) return objective.stays(u, others);
  return false;
}

}  // namespace cutset
