#pragma once

// Names for all nodes, made on all threads.

#include <string_view>

#include "base/context.hpp"
#include "cutset/names.hpp"
#include "io/text/text.hpp"

namespace cutset::io {

/// name_of(0), name_of(1), ...: as numbers if all of them are plain integers.
[[nodiscard]] Names make_names(NodeId nodes, FunctionRef<std::string_view(NodeId)> name_of,
                               const Context& context);

/// What add(node, text) adds for each node, always as text.
[[nodiscard]] Names format_names(NodeId nodes, FunctionRef<void(NodeId, Text&)> add,
                                 const Context& context);

/// GraphML's name for the narrowest type that holds the values, of which some may be empty.
[[nodiscard]] std::string type_of(const Names& values, NodeId nodes);

}  // namespace cutset::io
