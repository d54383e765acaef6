#include <gtest/gtest.h>

#include <cmath>

#include "cutset/summary.hpp"

namespace cutset::testing {
namespace {

TEST(Json, WritesEachKindOfValue) {
  EXPECT_EQ(to_json({{"n", List{-3, -2.0, 0.1, 1e-5, 1e300, HUGE_VAL, std::nan("")}}}),
            R"({"n":[-3,-2.0,0.1,1e-05,1e+300,null,null]})");
  EXPECT_EQ(to_json({{"a\"", List{"é\\\n\x01", "\xff", true}}, {"b", Record{}}, {"c", List{}}}),
            R"({"a\"":["é\\\n\u0001","�",true],"b":{},"c":[]})");
}

TEST(Json, WritesColumnsAsTheirRecordsAndInPieces) {
  constexpr int kRows = 50000;
  std::vector<std::string> names;
  std::vector<bool> odd;
  List rows;
  for (int row = 0; row < kRows; ++row) {
    names.push_back(std::to_string(row));
    odd.push_back(row % 2 == 1);
    rows.emplace_back(Record{{"name", names.back()}, {"odd", row % 2 == 1}});
  }
  std::string whole;
  std::size_t longest = 0;
  write_json({{"rows", RecordList{{{"name", names}, {"odd", odd}}}}}, [&](std::string_view piece) {
    whole += piece;
    longest = std::max(longest, piece.size());
  });
  EXPECT_TRUE(whole == to_json({{"rows", rows}}));
  EXPECT_LT(longest, whole.size() / 10);
}

}  // namespace
}  // namespace cutset::testing
