#pragma once

#include <string_view>

namespace cutset::io {

/// Throws BadRecord, with the way to bring it in, if a file that starts with `head` is of a known
/// kind that is no text for cutset's readers.
void refuse_if_foreign(std::string_view head);

}  // namespace cutset::io
