#include "io/nodes/make_names.hpp"

#include "graph/names.hpp"
#include "io/text/relay.hpp"
#include "io/text/strings.hpp"

namespace cutset::io {

Names make_names(NodeId nodes, FunctionRef<std::string_view(NodeId)> name_of,
                 const Context& context) {
  Array<std::int64_t> integers(nodes);
  const auto has_words = [&](const Chunk& chunk) {
    for (auto u = static_cast<NodeId>(chunk.begin); u < chunk.end; ++u) {
      const std::optional<std::int64_t> integer = plain_integer(name_of(u));
      if (!integer) return true;
      integers[u] = *integer;
    }
    return false;
  };
  return reduce_chunks(context, nodes, kLightGrain, false, has_words, std::logical_or<>())
             ? join_texts(nodes, name_of, context)
             : Names::integers(std::move(integers));
}

Names format_names(NodeId nodes, FunctionRef<void(NodeId, Text&)> add, const Context& context) {
  struct Run {
    Text text;
    std::vector<std::size_t> ends = {0};
  };
  std::vector<Run> runs(chunk_count(nodes, kNodeGrain));
  for_runs(context, nodes, kNodeGrain, [&](std::size_t begin, std::size_t end) {
    Run run;
    for (auto u = static_cast<NodeId>(begin); u < end; ++u) {
      add(u, run.text);
      run.ends.push_back(run.text.size());
    }
    runs[begin / kNodeGrain] = std::move(run);
  });
  const auto name_of = [&](NodeId u) {
    const auto& [text, ends] = runs[u / kNodeGrain];
    return text.view().substr(0, ends[u % kNodeGrain + 1]).substr(ends[u % kNodeGrain]);
  };
  return join_texts(nodes, name_of, context);
}

std::string type_of(const Names& values, NodeId nodes) {
  if (values.are_integers()) return "long";
  std::string type = "long";
  for (NodeId u = 0; u < nodes; ++u) {
    const std::string_view text = values.text(u);
    if (text.empty() || plain_integer(text)) continue;
    // Codes such as 007 and 12e3 are text.
    if (!to_number(text) || (text[0] != '.' && text.find_first_of(".+-", 1) == text.npos))
      return "string";
    type = "double";
  }
  return type;
}

}  // namespace cutset::io
