#pragma once

#include "cutset/score.hpp"

namespace cutset {

/// A score with its JSON key and its words.
struct ScoreField {
  const char* key;
  const char* name;
  double Scores::* value;
  const char* meaning;
};

[[nodiscard]] const ScoreField& score_field(double Scores::* value);

/// What every partition's summary starts from: the keys `parts`, `sizes`, `scores` and `bound`, a
/// plain headline, and each score with its meaning and its bound.
[[nodiscard]] Summary summarize_partition(const Partition& result,
                                          std::string_view singular = "part",
                                          std::string_view plural = "parts");

}  // namespace cutset
