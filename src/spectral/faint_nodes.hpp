#pragma once

#include "spectral/pencil.hpp"

namespace cutset {

/// A residual hardly sees a node of next to no mass, such as an outlier under a Gaussian kernel, so
/// its entries can be noise that dwarfs all others. Replaces such entries of certified pairs by
/// what the neighbours' imply, unless that would spoil the accuracy.
void settle_faint_nodes(const Pencil& pencil, const Accuracy& accuracy, Eigenpairs& pairs,
                        const Context& context);

}  // namespace cutset
