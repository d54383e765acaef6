#pragma once

#include <cmath>
#include <set>

#include "io/tables/columns.hpp"

namespace cutset::io {

/// What the cells of a column are like, in no language.
struct Profile {
  Profile(const SampleRow& header, SampleRows body, std::size_t column);

  SampleRows rows;
  std::size_t index;
  std::string key;  ///< Of its name, without a unit or a type, as in "Weight (kg)" or "weight:int".
  std::set<std::string_view> values;
  bool numeric;
  bool whole = numeric;
  bool rises = numeric;
  bool serial = numeric;  ///< Rises with every row, as row numbers and ids do.
  bool times = true;
  double least = HUGE_VAL;
  double most = -HUGE_VAL;

  [[nodiscard]] bool constant() const { return values.size() < 2; }
  [[nodiscard]] bool measures() const { return times || (numeric && !whole); }
  [[nodiscard]] bool counts_time() const {
    return times || serial || (rises && whole && values.size() > 9 && (least == 0 || least > 9));
  }
  /// Whether its numbers, if any, could say how strong the edges are.
  [[nodiscard]] bool is_strength() const {
    const bool ids = serial && (most < 2 * least || counts_up(rows, index));
    return !times && !ids && (!constant() || rows.size() < 3) &&
           !is_one_of(key, "id suid edgeid key index");
  }
};

/// What the rows of two columns are like as edges.
struct Pairing {
  Pairing(const Profile& a, const Profile& b);

  std::size_t loops = 0;
  bool distinct = true;
  bool ascend = true;  ///< Each from a lower number to a higher one.
  bool descend = true;
};

/// The number of values that both columns have.
[[nodiscard]] std::size_t in_both(const Profile& a, const Profile& b);
[[nodiscard]] bool is_yes_or_no(const Profile& a, const Profile& b);
/// Whether two columns draw on the same names. A sample of a large graph shows few of them twice,
/// so whole numbers go by their range, and names such as n17 by their stem.
[[nodiscard]] bool share_names(const Profile& a, const Profile& b);

}  // namespace cutset::io
