#pragma once

#include "base/parallel.hpp"
#include "partition/refine/pair_flow.hpp"
#include "partition/refine/pair_search.hpp"

namespace cutset::partitioning {

/// Chooses among the ways to improve a partition, and keeps their scratch space.
class Refiner {
 public:
  explicit Refiner(const Context& context)
      : context_(context), searches_(context), flows_(context) {}

  [[nodiscard]] const Context& context() const { return context_; }

  /// Lowers the objective and works towards the limits. No part is emptied.
  void refine(Parts& parts, const Intensity& intensity, std::uint64_t seed);
  void search_borders(Parts& parts, const Intensity& intensity, std::uint64_t seed);
  void flow_across_borders(Parts& parts, const Band& band);

 private:
  void flow_if_promising(Parts& parts, const Band& band);

  const Context& context_;
  PerWorker<PairSearch> searches_;
  PerWorker<PairFlow> flows_;
  int flow_failures_ = 0;
  int flows_paused_ = 0;  // For this many more levels.
};

}  // namespace cutset::partitioning
