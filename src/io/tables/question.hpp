#pragma once

#include "io/layout/layout.hpp"

namespace cutset::io {

/// Throws BadRecord with the first rows, and the whole set of options for each reading that the
/// doubt leaves. Each set is tried on the sample first.
[[noreturn]] void ask(const Sample& sample, const ReadOptions& options, const Doubt& doubt);

}  // namespace cutset::io
