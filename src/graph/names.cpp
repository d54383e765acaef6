#include "graph/names.hpp"

namespace cutset {

Names Names::counting_from(std::int64_t first) {
  Names names;
  names.first_ = first;
  return names;
}

Names Names::integers(Array<std::int64_t> values) {
  Names names;
  names.integers_ = std::move(values);
  return names;
}

Names Names::texts(std::string text, Array<std::uint64_t> offsets) {
  Names names;
  names.text_ = std::move(text);
  names.offsets_ = std::move(offsets);
  return names;
}

Names Names::texts(std::span<const std::string> each) {
  Names names = texts("", {0});
  for (const std::string& name : each) names.offsets_.push_back(names.text_.append(name).size());
  return names;
}

std::string Names::operator[](NodeId node) const {
  return are_integers() ? std::to_string(integer(node)) : std::string(text(node));
}

Names Names::subset(std::span<const NodeId> nodes, const Execution& execution) const {
  const Context context(execution);
  const auto text_of = [&](NodeId i) { return text(nodes[i]); };
  const auto integer_of = [&](NodeId i) { return integer(nodes[i]); };
  return are_integers() ? integers(tabulate<std::int64_t>(context, nodes.size(), integer_of))
                        : join_texts(nodes.size(), text_of, context);
}

}  // namespace cutset
