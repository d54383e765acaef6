#pragma once

#include <cstddef>

namespace cutset {

/// While one exists, the large Arrays that its thread frees are kept for that thread's next ones.
/// Fresh pages must be cleared by the system, which takes longer than most passes over them. Kept
/// memory is given up before more is mapped, so the peak does not grow.
class Recycling {
 public:
  Recycling();
  ~Recycling();
  Recycling(const Recycling&) = delete;
  Recycling& operator=(const Recycling&) = delete;

  /// A kept mapping of this size, or null.
  char* take(std::size_t size);
  void keep(char* start, std::size_t size) noexcept;

 private:
  struct Mapping {
    char* start;
    std::size_t size;
  };
  static constexpr std::size_t kMostKept = 32;

  void release_oldest() noexcept;

  Mapping kept_[kMostKept];
  std::size_t count_ = 0;
};

}  // namespace cutset
