#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "cutset/array.hpp"
#include "cutset/execution.hpp"

namespace cutset {

using NodeId = std::uint32_t;

/// A text for each node. Plain integers are kept as numbers, and consecutive ones take no memory.
class Names {
 public:
  Names() = default;
  /// first, first + 1, ... for any number of nodes.
  [[nodiscard]] static Names counting_from(std::int64_t first);
  [[nodiscard]] static Names integers(Array<std::int64_t> values);
  /// Node u is named text[offsets[u], offsets[u + 1]).
  [[nodiscard]] static Names texts(std::string text, Array<std::uint64_t> offsets);
  [[nodiscard]] static Names texts(std::span<const std::string> each);

  [[nodiscard]] std::string operator[](NodeId node) const;
  [[nodiscard]] bool are_integers() const { return offsets_.empty(); }
  /// Only where `are_integers()`.
  [[nodiscard]] std::int64_t integer(NodeId node) const {
    return integers_.empty() ? first_ + node : integers_[node];
  }
  /// Only where not `are_integers()`.
  [[nodiscard]] std::string_view text(NodeId node) const {
    return std::string_view(text_).substr(offsets_[node], offsets_[node + 1] - offsets_[node]);
  }
  [[nodiscard]] Names subset(std::span<const NodeId> nodes,
                             const Execution& execution = {.threads = 1}) const;

 private:
  std::int64_t first_ = 0;
  Array<std::int64_t> integers_;
  std::string text_;
  Array<std::uint64_t> offsets_;
};

}  // namespace cutset
