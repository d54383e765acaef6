#pragma once

// Edges as they were read, before they become rows.

#include <cmath>
#include <cstring>
#include <limits>
#include <memory>
#include <mutex>
#include <span>
#include <vector>

#include "base/context.hpp"
#include "base/say.hpp"
#include "cutset/graph.hpp"

namespace cutset {

/// A fault in the input. Whoever knows where the input came from catches it and says so.
class BadRecord : public InvalidArgument {
 public:
  BadRecord(std::uint64_t line, const Message& cause) : InvalidArgument(cause), line_(line) {}
  /// From 1, or 0 for the input as a whole.
  [[nodiscard]] std::uint64_t line() const { return line_; }

 private:
  std::uint64_t line_;
};

template <class... Values>  // By value, so that callers keep theirs in registers.
[[noreturn, gnu::cold, gnu::noinline]] void refuse(std::uint64_t line, Pattern<Values...> cause,
                                                   Values... values) {  // NOLINT(*-value-param)
  throw BadRecord(line, say(cause, values...));
}

[[noreturn]] void refuse_weight(std::uint64_t line, double weight);

// `Options` are BuildOptions or ReadOptions.

/// Whether weights need not be read at all. Under `positive` their signs still matter.
template <class Options>
bool ignores_weights(const Options& options) {
  return options.unweighted && !options.positive;
}

/// The weight of a record with this number. Under `positive` it may be negative, and `assemble`
/// does the rest.
template <class Options>
double checked_weight(double weight, const Options& options, std::uint64_t line) {
  if (ignores_weights(options)) return 1;
  const double size = std::abs(weight);
  if (!(size <= std::numeric_limits<double>::max())) refuse_weight(line, weight);
  if (weight >= 0 || options.abs_weights) return size;
  if (!options.positive) refuse_weight(line, weight);
  return weight;
}

/// Values in a slab, which goes back to the system with the last of its pieces.
template <class T>
struct Piece : std::span<T> {
  std::shared_ptr<void> slab;
};

/// Packs what many threads produce into a few large allocations, which get huge pages.
class Arena {
 public:
  template <class T>
  Piece<T> store(const Array<T>& values) {
    if (values.empty()) return {};
    auto [bytes, slab] = take(values.size() * sizeof(T));
    std::memcpy(bytes, values.data(), values.size() * sizeof(T));
    return {{static_cast<T*>(bytes), values.size()}, std::move(slab)};
  }

 private:
  std::pair<void*, std::shared_ptr<void>> take(std::size_t bytes);

  std::mutex mutex_;
  std::shared_ptr<Array<std::uint64_t>> slab_;
  std::size_t used_ = 0;
  std::size_t slabs_ = 0;
};

/// The line of each item of a sequence. Items on consecutive lines take no memory, nor do those at
/// the start that have the line 0, which is none.
class LineIndex {
 public:
  void add(std::size_t item, std::uint64_t line) {
    if (jumps_.empty() ? line > 0 : line - item != shift_)
      jumps_.emplace_back(item, shift_ = line - item);
  }
  [[nodiscard]] std::uint64_t operator[](std::size_t item) const;

 private:
  std::vector<std::pair<std::size_t, std::uint64_t>> jumps_;
  std::uint64_t shift_ = 0;
};

/// Appends the weight of item number `item`; the array stays empty while every weight is 1.
inline void append_weight(Array<double>& weights, std::size_t item, double weight) {
  if (weights.empty()) {
    if (weight == 1) return;
    weights.assign(item, 1);
  }
  weights.push_back(weight);
}

/// The records that the input declares undirected, where others may be arcs.
class EdgeMarks {
 public:
  /// In ascending order.
  void add(std::size_t record) {
    while (marks_.size() <= record) marks_.push_back(marks_.size() == record);
  }
  [[nodiscard]] bool has(std::size_t record) const {
    return record < marks_.size() && marks_[record];
  }

 private:
  std::vector<bool> marks_;
};

/// One thread's records on their way to a block.
struct RecordBuffer {
  Array<NodeId> ends;
  Array<double> weights;
  LineIndex lines;
  EdgeMarks undirected;

  [[nodiscard]] std::size_t size() const { return ends.size() / 2; }
  [[gnu::always_inline]] void add(NodeId source, NodeId target, double weight,
                                  std::uint64_t line = 0) {
    lines.add(size(), line);
    append_weight(weights, size(), weight);
    ends.push_back(source);
    ends.push_back(target);
  }
};

struct RecordBlock {
  Piece<NodeId> ends;     ///< Source, target, source, ...
  Piece<double> weights;  ///< Empty when every weight is 1.
  LineIndex lines;
  EdgeMarks undirected;

  [[nodiscard]] std::size_t size() const { return ends.size() / 2; }
  [[nodiscard]] NodeId source(std::size_t i) const { return ends[2 * i]; }
  [[nodiscard]] NodeId target(std::size_t i) const { return ends[2 * i + 1]; }
  [[nodiscard]] double weight(std::size_t i) const { return weights.empty() ? 1 : weights[i]; }
};

/// Blocks in the order of the input.
using Records = std::vector<RecordBlock>;

[[nodiscard]] EdgeId count_records(const Records& records);

/// Collects records: from one thread by `add`, or from many by `put`.
class RecordStore {
 public:
  void add(NodeId source, NodeId target, double weight, std::uint64_t line,
           bool undirected = false) {
    constexpr std::size_t kBlockRecords = 16384;
    if (undirected) pending_.undirected.add(pending_.size());
    pending_.add(source, target, weight, line);
    if (pending_.size() == kBlockRecords) put(blocks_.size(), pending_);
  }
  /// Empties `buffer` into block number `index`.
  void put(std::size_t index, RecordBuffer& buffer);
  [[nodiscard]] Records finish();

 private:
  std::unique_ptr<Arena> arena_ = std::make_unique<Arena>();
  std::mutex mutex_;
  Records blocks_;
  RecordBuffer pending_;
};

/// The records that add(index, buffer) adds for each index below `blocks`, on all threads.
[[nodiscard]] Records make_records(std::size_t blocks,
                                   FunctionRef<void(std::size_t, RecordBuffer&)> add,
                                   const Context& context);

}  // namespace cutset
