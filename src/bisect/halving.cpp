#include "bisect/halving.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>

#include "bisect/order.hpp"
#include "bisect/tuning.hpp"

namespace cutset {
namespace {

// Heaviest first.
using Order = Array<NodeId>;

// Sets `groups`, and returns the difference between them. The first `fixed` items follow `mask`.
double deal(std::span<const double> weights, const Order& order, std::size_t fixed,
            std::uint32_t mask, std::vector<bool>& groups) {
  double lead = 0;
  for (std::size_t i = 0; i < order.size(); ++i) {
    const bool second = i < fixed ? (mask >> i & 1) != 0 : lead > 0;
    groups[order[i]] = second;
    lead += second ? -weights[order[i]] : weights[order[i]];
  }
  return std::abs(lead);
}

// Equal weights in bundles of 1, 2, 4, ..., which can still make up any number of them.
struct Bundle {
  std::size_t first;
  std::size_t count;
  std::size_t weight;
};

std::vector<Bundle> bundle(std::span<const double> weights, const Order& order) {
  std::vector<Bundle> bundles;
  for (std::size_t first = 0, most = 1; first < order.size();) {
    const double weight = weights[order[first]];
    most = first > 0 && weights[order[first - 1]] == weight ? 2 * most : 1;
    std::size_t count = 1;
    while (count < most && first + count < order.size() && weights[order[first + count]] == weight)
      ++count;
    bundles.push_back({first, count, count * static_cast<std::size_t>(weight)});
    first += count;
  }
  return bundles;
}

// Subset sum on a bit set, with the bundle that first reached each sum.
std::vector<bool> nearest_half(const std::vector<Bundle>& bundles, const Order& order,
                               std::size_t half) {
  constexpr std::size_t kBits = 64;
  std::vector<std::uint64_t> reached(half / kBits + 1);
  std::vector<std::uint32_t> reached_by(reached.size() * kBits);
  reached[0] = 1;
  for (std::uint32_t index = 0; index < bundles.size(); ++index) {
    const std::size_t words = bundles[index].weight / kBits;
    const std::size_t bits = bundles[index].weight % kBits;
    for (std::size_t word = reached.size(); word-- > words;) {
      std::uint64_t fresh = reached[word - words] << bits;
      if (bits > 0 && word > words) fresh |= reached[word - words - 1] >> (kBits - bits);
      fresh &= ~reached[word];
      reached[word] |= fresh;
      for (; fresh != 0; fresh &= fresh - 1)
        reached_by[word * kBits + std::countr_zero(fresh)] = index;
    }
  }
  std::size_t sum = half;
  while ((reached[sum / kBits] >> sum % kBits & 1) == 0) --sum;
  std::vector<bool> groups(order.size());
  for (; sum > 0; sum -= bundles[reached_by[sum]].weight) {
    const Bundle& taken = bundles[reached_by[sum]];
    for (std::size_t i = 0; i < taken.count; ++i) groups[order[taken.first + i]] = true;
  }
  return groups;
}

}  // namespace

std::vector<bool> halve(std::span<const double> weights, const Context& context) {
  const Order order = ascending_order(
      tabulate<double>(context, weights.size(), [&](NodeId i) { return -weights[i]; }), context);
  const auto sum_of = [&](const auto& part_of) {
    return sum_over<double>(context, weights.size(), [&](NodeId i) { return part_of(weights[i]); });
  };
  const double total = sum_of(std::identity());
  const bool whole = sum_of([](double weight) { return weight - std::floor(weight); }) == 0;

  std::vector<bool> groups(weights.size());
  double difference = deal(weights, order, 0, 0, groups);
  if (weights[order[0]] < total / 2 && difference > (whole ? 1 : 0)) {
    const auto bundles = whole && total < kBisectTuning.most_subset_sum ? bundle(weights, order)
                                                                        : std::vector<Bundle>();
    if (!bundles.empty() && bundles.size() * total < kBisectTuning.most_bit_operations) {
      groups = nearest_half(bundles, order, static_cast<std::size_t>(total) / 2);
    } else if (weights.size() <= kBisectTuning.enumerated_weights) {
      std::vector<bool> tried = groups;
      for (std::uint32_t mask = 1; mask < 1U << (weights.size() - 1); ++mask)
        if (const double found = deal(weights, order, weights.size(), mask, tried);
            found < difference) {
          difference = found;
          groups = tried;
        }
    }
  }
  if (!std::ranges::contains(groups, true)) groups[order.back()] = true;
  return groups;
}

}  // namespace cutset
