#pragma once

#include "partition/repair/branch.hpp"

namespace cutset::partitioning {

/// Passes overloads from part to neighbouring part until they reach room. Given `branches`, which
/// look at `parts`, connected parts stay connected. More `boldness`, from 0 up, moves larger
/// branches and avoids some borders at random. Some overload may remain.
void shift_overloads(Parts& parts, BranchFinder* branches, int boldness, std::uint64_t seed,
                     const Context& context);

}  // namespace cutset::partitioning
