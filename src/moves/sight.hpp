#pragma once

// The labels and loads as a mover sees them, with scratch space for a node's ties to each label.
// There are two kinds. In both, `find(label)` gives the place of a label's tie and load.

#include "graph/label_table.hpp"

namespace cutset {

/// For moves in turn: the arrays themselves. `ties` is 0 for each label.
template <class Weight, class Load>
struct WholeSight {
  using Place = NodeId;
  NodeId* labels;
  Load* loads;
  Weight* ties;

  [[nodiscard]] NodeId label_of(NodeId u) const { return labels[u]; }
  [[nodiscard]] static Place find(NodeId label) { return label; }
  [[nodiscard]] static NodeId label(Place place) { return place; }
  [[nodiscard]] Weight& tie(Place place) const { return ties[place]; }
  [[nodiscard]] Load load(Place place) const { return loads[place]; }
  [[nodiscard]] Load& changing_load(NodeId label) const { return loads[label]; }
};

/// For one block of a wave: its own moves over the state at the wave's start. They are kept in a
/// worker's table, whose size is bounded whatever the graph.
template <class Weight, class Load>
struct BlockSight {
  struct Slot {
    NodeId label;
    std::uint32_t changed;
    Weight tie;
    Load change;

    [[nodiscard]] std::uint32_t in_use() const { return changed | unless_zero(tie); }
  };
  using Place = Slot*;

  NodeId* labels;  ///< Up to date for the block's own nodes, from `first` to `last`.
  NodeId first;
  NodeId last;
  const NodeId* earlier_labels;
  const Load* loads;
  LabelTable<Slot> table;
  Array<Slot*>* changed;

  [[nodiscard]] NodeId label_of(NodeId u) const {
    const bool own = __builtin_expect_with_probability(u - first <= last - first, 1, 0.5);
    return (own ? labels : earlier_labels)[u];
  }
  [[nodiscard]] Place find(NodeId label) const {
    Slot& slot = table[label];
    slot.label = label;
    return &slot;
  }
  [[nodiscard]] static NodeId label(Place place) { return place->label; }
  [[nodiscard]] static Weight& tie(Place place) { return place->tie; }
  [[nodiscard]] Load load(Place place) const { return loads[place->label] + place->change; }
  [[nodiscard]] Load& changing_load(NodeId label) const {
    Slot& slot = *changed->emplace_back(find(label));
    slot.changed = 1;
    return slot.change;
  }

  /// Leaves the table empty.
  void forget() const {
    for (Slot* slot : *changed) *slot = {};
    changed->clear();
  }
};

}  // namespace cutset
