#pragma once

#include "partition/repair/branch.hpp"

namespace cutset::partitioning {

/// Passes overloads from part to neighbouring part until they reach room, and shortfalls until they
/// reach weight to spare. Given `branches`, which look at `parts`, connected parts stay connected.
/// More `boldness`, from 0 up, moves larger branches and avoids some borders at random. Some excess
/// may remain.
void shift_breaches(Parts& parts, BranchFinder* branches, int boldness, std::uint64_t seed,
                    const Context& context);

}  // namespace cutset::partitioning
