#include "io/text/scanner.hpp"

#include <charconv>

namespace cutset::io {

std::uint64_t parse_count(std::string_view word, std::string_view what, std::uint64_t line) {
  if (word.empty()) refuse(line, "the line ends where {} should be", what);
  const std::string_view digits = word.substr(word.starts_with('+') ? 1 : 0);
  std::uint64_t count = 0;
  const auto [stop, error] = std::from_chars(digits.data(), digits.data() + digits.size(), count);
  if (error == std::errc::result_out_of_range)
    refuse(line, "{} is too large for {}", shown(word), what);
  if (error != std::errc() || stop != digits.data() + digits.size())
    refuse(line, "{} must be a whole number, not {}", what, shown(word));
  return count;
}

NodeId parse_node(std::string_view word, NodeId nodes, std::uint64_t line) {
  const std::uint64_t number = parse_count(word, "a node", line);
  if (number - 1 >= nodes)
    refuse(line, "there is no node {}: the header numbers them from 1 to {}", number, nodes);
  return static_cast<NodeId>(number - 1);
}

double parse_number(std::string_view word, std::uint64_t line) {
  if (word.empty()) refuse(line, "a weight is missing");
  const std::optional<double> number = to_number(word);
  if (!number) refuse(line, "the weight {} is not a number", shown(word));
  return *number;
}

double parse_weight(std::string_view word, const ReadOptions& options, std::uint64_t line) {
  if (ignores_weights(options)) return 1;
  return checked_weight(parse_number(trimmed(word), line), options, line);
}

}  // namespace cutset::io
