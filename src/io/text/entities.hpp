#pragma once

#include <string>
#include <string_view>

namespace cutset::io {

/// Replaces &#233;, &#xE9;, and the entities that HTML 4 and XML name, such as &eacute;. Others
/// stay as they are.
[[nodiscard]] std::string without_entities(std::string_view text);

}  // namespace cutset::io
