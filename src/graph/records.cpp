#include "graph/records.hpp"

#include <algorithm>
#include <array>
#include <atomic>

#include "base/parallel.hpp"

namespace cutset {

void refuse_weight(std::uint64_t line, double weight) {
  if (!std::isfinite(weight)) refuse(line, "the weight {} is not a finite number", weight);
  refuse(line,
         "the weight {} is negative; use {} to drop such edges, {} to go by the pattern of edges "
         "alone, or {} to drop the signs",
         weight, flag("positive"), flag("unweighted"), flag("abs_weights"));
}

std::pair<void*, std::shared_ptr<void>> Arena::take(std::size_t bytes) {
  constexpr std::size_t kWord = sizeof(std::uint64_t);
  // The first slab is no larger than its piece, since a small input has only that one. The next
  // just fits a huge page, and the rest two.
  constexpr std::array<std::size_t, 3> kSlabBytes{0, 2'090'000, 4'180'000};
  const std::size_t words = (bytes + kWord - 1) / kWord;
  const std::lock_guard lock(mutex_);
  if (!slab_ || used_ + words > slab_->size()) {
    const std::size_t least = kSlabBytes[std::min(slabs_++, kSlabBytes.size() - 1)] / kWord;
    slab_ = std::make_shared<Array<std::uint64_t>>(std::max(words, least));
    used_ = 0;
  }
  return {slab_->data() + std::exchange(used_, used_ + words), slab_};
}

std::uint64_t LineIndex::operator[](std::size_t item) const {
  const auto after = std::partition_point(jumps_.begin(), jumps_.end(),
                                          [&](const auto& jump) { return jump.first <= item; });
  return after == jumps_.begin() ? 0 : item + after[-1].second;
}

EdgeId count_records(const Records& records) {
  EdgeId count = 0;
  for (const RecordBlock& block : records) count += block.size();
  return count;
}

void RecordStore::put(std::size_t index, RecordBuffer& buffer) {
  RecordBlock block{arena_->store(buffer.ends), arena_->store(buffer.weights),
                    std::exchange(buffer.lines, {}), std::exchange(buffer.undirected, {})};
  buffer.ends.clear();
  buffer.weights.clear();
  const std::lock_guard lock(mutex_);
  if (index >= blocks_.size()) blocks_.resize(index + 1);
  blocks_[index] = std::move(block);
}

Records RecordStore::finish() {
  put(blocks_.size(), pending_);
  arena_.reset();
  std::erase_if(blocks_, [](const RecordBlock& block) { return block.size() == 0; });
  return std::move(blocks_);
}

Records make_records(std::size_t blocks, FunctionRef<void(std::size_t, RecordBuffer&)> add,
                     const Context& context) {
  RecordStore store;
  PerWorker<RecordBuffer> buffers(context);
  // In order, so that the slabs of older records that `add` frees go back one after another.
  std::atomic<std::size_t> next = 0;
  context.run(blocks, [&](std::size_t /*task*/, int worker) {
    const std::size_t index = next++;
    add(index, buffers.get(worker));
    store.put(index, buffers.get(worker));
  });
  return store.finish();
}

}  // namespace cutset
