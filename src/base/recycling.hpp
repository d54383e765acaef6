#pragma once

#include <cstddef>

namespace cutset {

/// While one exists, its thread's large Arrays share huge pages, and those that it frees are kept
/// for its next ones. Fresh pages must be cleared by the system, which takes longer than most
/// passes over them. Kept huge pages are given up before more are mapped, so the peak does not
/// grow.
class Recycling {
 public:
  Recycling();
  ~Recycling();
  Recycling(const Recycling&) = delete;
  Recycling& operator=(const Recycling&) = delete;

  /// Sizes are whole small pages.
  char* take(std::size_t size);
  void keep(char* start, std::size_t size) noexcept;

 private:
  struct Extent {
    char* start;
    std::size_t size;
  };
  static constexpr std::size_t kMostKept = 64;

  Extent remove(std::size_t index) noexcept;
  void release_huge_pages(std::size_t enough) noexcept;

  Extent kept_[kMostKept];  // Oldest first; no two are adjacent.
  std::size_t count_ = 0;
};

}  // namespace cutset
