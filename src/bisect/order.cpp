#include "bisect/order.hpp"

#include <bit>
#include <numeric>

#include "base/random.hpp"
#include "graph/grouping.hpp"

namespace cutset {
namespace {

struct Key {
  double value;
  NodeId node;
  bool operator<(const Key& other) const {
    return value < other.value || (value == other.value && node < other.node);
  }
};

// A binary search without branches, in one splitter less than a power of two.
NodeId bucket_of(Key key, std::span<const Key> splitters) {
  NodeId bucket = 0;
  for (NodeId step = (splitters.size() + 1) / 2; step > 0; step /= 2) {
    const Key& splitter = splitters[bucket + step - 1];
    bucket += step * ((splitter.value < key.value) |
                      ((splitter.value == key.value) & (splitter.node < key.node)));
  }
  return bucket;
}

// The values of a bucket are spread about evenly, so bins of one width leave little to compare.
// The nodes come ascending.
void sort_bucket(std::span<NodeId> nodes, std::span<const double> values) {
  Array<Key> keys(nodes.size());
  for (std::size_t i = 0; i < nodes.size(); ++i) keys[i] = {values[nodes[i]], nodes[i]};
  if (std::is_sorted(keys.begin(), keys.end())) return;
  double low = keys[0].value;
  double high = low;
  for (const Key& key : keys) {
    low = std::min(low, key.value);
    high = std::max(high, key.value);
  }
  const std::size_t bins = 2 * keys.size();
  const auto bin_of = [&](const Key& key) {
    return static_cast<std::size_t>((key.value - low) / (high - low) * (bins - 1));
  };
  std::vector<NodeId> starts(bins + 1);
  for (const Key& key : keys) ++starts[bin_of(key)];
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  Array<Key> binned(keys.size());
  for (std::size_t i = keys.size(); i-- > 0;) binned[--starts[bin_of(keys[i])]] = keys[i];
  for (std::size_t bin = 0; bin < bins; ++bin)
    if (starts[bin + 1] - starts[bin] > 1)
      std::sort(binned.begin() + starts[bin], binned.begin() + starts[bin + 1]);
  for (std::size_t i = 0; i < nodes.size(); ++i) nodes[i] = binned[i].node;
}

}  // namespace

// A sample sort, so that all of it runs in parallel.
Array<NodeId> ascending_order(std::span<const double> values, const Context& context) {
  constexpr NodeId kBucketSize = 4096;
  constexpr NodeId kMostBuckets = 4096;
  const auto nodes = static_cast<NodeId>(values.size());
  const NodeId count = std::bit_ceil(std::min(nodes / kBucketSize, kMostBuckets));
  std::vector<Key> splitters(count - 1);
  for (std::size_t i = 0; i < splitters.size(); ++i) {
    const NodeId u = hash(0, i) % nodes;
    splitters[i] = {values[u], u};
  }
  std::sort(splitters.begin(), splitters.end());
  const auto bucket = [&](NodeId u) { return bucket_of({values[u], u}, splitters); };
  Grouping buckets = group_by(tabulate<NodeId>(context, nodes, bucket), count, context);
  context.run(count, [&](std::size_t index, int) {
    sort_bucket({buckets.members.data() + buckets.offsets[index], buckets[index].size()}, values);
  });
  return std::move(buckets.members);
}

}  // namespace cutset
