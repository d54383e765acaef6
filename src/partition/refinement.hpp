#pragma once

#include "base/parallel.hpp"
#include "partition/pair_flow.hpp"
#include "partition/pair_search.hpp"

namespace cutset::partitioning {

/// How hard to refine each level.
struct Intensity {
  int sweeps = 0;
  int rounds = 1;  ///< Over all borders.
  Patience patience;
  Band band;
  bool top = false;
};

/// Chooses among the ways to improve a partition, and keeps their scratch space.
class Refiner {
 public:
  explicit Refiner(const Context& context) : context_(context), searches_(context), flows_(context) {}

  [[nodiscard]] const Context& context() const { return context_; }

  /// Never makes the quality worse, and empties no part.
  void refine(Parts& parts, const Intensity& intensity, std::uint64_t seed);
  void search_borders(Parts& parts, const Intensity& intensity, std::uint64_t seed);
  void flow_across_borders(Parts& parts, const Intensity& intensity);

 private:
  const Context& context_;
  PerWorker<PairSearch> searches_;
  PerWorker<PairFlow> flows_;
};

}  // namespace cutset::partitioning
