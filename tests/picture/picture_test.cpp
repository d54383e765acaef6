#include "cutset/picture.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "base/random.hpp"
#include "cutset/error.hpp"
#include "picture/report/directory.hpp"

#include "picture/report/matrix.hpp"
#include "picture/svg/text.hpp"
#include "support/graphs.hpp"

namespace cutset::picture {
namespace {

using namespace cutset::testing;
using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;

std::size_t occurrences(const std::string& text, std::string_view word) {
  std::size_t count = 0;
  for (std::size_t at = text.find(word); at != std::string::npos; at = text.find(word, at + 1))
    ++count;
  return count;
}

Graph named(Graph graph, const std::vector<std::string>& names) {
  GraphData data = std::move(graph).release();
  data.names = Names::texts(names);
  return Graph(std::move(data));
}

ScoredPartition in_blocks(const Graph& graph, NodeId size) {
  std::vector<PartId> labels;
  for (NodeId u = 0; u < graph.nodes(); ++u) labels.push_back(u / size);
  return score(graph, labels);
}

auto has_only_finite_numbers() {
  return AllOf(Not(HasSubstr("nan\"")), Not(HasSubstr("nan ")), Not(HasSubstr("inf\"")),
               Not(HasSubstr("inf ")));
}

TEST(Text, EscapesMarkupAndReplacesWhatXmlForbids) {
  EXPECT_EQ(escaped("<a href=\"x\">&"), "&lt;a href=&quot;x&quot;&gt;&amp;");
  EXPECT_EQ(escaped("Zoë 東京 مصر 🙂"), "Zoë 東京 مصر 🙂");
  EXPECT_EQ(printable(std::string("a\0b\n\x1b\u0085", 7)), "a b   ");
  for (const char* broken :
       {"\xff", "\x80", "\xc3", "\xc0\xbc", "\xed\xa0\x80", "\xef\xbf\xbf", "\xf4\x90\x80\x80"})
    EXPECT_EQ(printable(std::string(broken) + 'z'), "\uFFFDz");
  EXPECT_EQ(printable("a\xe6\x9d"), "a\uFFFD");
  EXPECT_EQ(shortened("東京東京東京", 10, 35), "東京…");
}

TEST(Plot, DrawsASmallGraphWholeWithItsCutEdge) {
  const Graph graph = named(two_triangles(), {"Ann", "Bob", "Cy", "<Di>", "Ed & Co", "Flo"});
  const std::string svg = plot(graph, in_blocks(graph, 3));
  EXPECT_EQ(occurrences(svg, "(part 0)</title>"), 3);
  EXPECT_EQ(occurrences(svg, "(part 1)</title>"), 3);
  EXPECT_THAT(svg, AllOf(HasSubstr(">&lt;Di&gt;</text>"), HasSubstr(">Ed &amp; Co</text>")));
  // The edge, and its sample in the legend.
  EXPECT_EQ(occurrences(svg, "stroke-dasharray"), 2);
  EXPECT_THAT(svg, AllOf(Not(HasSubstr(" id=")), Not(HasSubstr("<style"))));
}

TEST(Plot, NamesCommunitiesByNumbersWithGaps) {
  const Graph graph = two_triangles();
  const std::vector<PartId> initial{900000, 900000, 900000, 7, 7, 7};
  Communities found = communities(graph, {.initial = initial});
  for (const std::string& text : {plot(graph, found), report(graph, found)}) {
    EXPECT_EQ(occurrences(text, "(part 900000)</title>"), 3);
    EXPECT_EQ(occurrences(text, "(part 7)</title>"), 3);
    EXPECT_THAT(text, Not(HasSubstr("more part")));
  }
  found.labels[0] = 8;
  EXPECT_THROW((void)plot(graph, found), InvalidArgument);
}

TEST(Plot, DrawsALargeGraphAsItsParts) {
  const Graph graph = grid(150, 150);
  const std::string svg = plot(graph, in_blocks(graph, 150 * 100));
  EXPECT_THAT(
      svg, AllOf(HasSubstr(">15,000 nodes<"), HasSubstr(">7,500 nodes<"), HasSubstr(">cut 150<")));
  EXPECT_LT(svg.size(), 10'000);
}

TEST(Plot, ChartsMarkTheSplitTheGapAndTheResolution) {
  const Graph graph = two_triangles();
  EXPECT_THAT(plot(graph, bisect(graph)),
              AllOf(HasSubstr("split after 3 nodes"), HasSubstr("split: 0.2857<")));
  // The eigenvalues of three separate edges are 0, 0, 0, 2, 2, 2.
  const Graph edges = graph_of(6, {{0, 1}, {2, 3}, {4, 5}});
  EXPECT_THAT(plot(edges, spectrum(edges)), HasSubstr("largest gap: 2, after λ3"));
  EXPECT_EQ(occurrences(plot(graph, communities(graph, {.scan = true})), "chosen: "), 2);
}

TEST(Pictures, EveryJobOnOddGraphsGivesFiniteNumbers) {
  for (const Graph& graph :
       {path(2), graph_of(3, {}), graph_of(3, {{0, 0, 2}, {1, 2, 0}}), clique(12), star(20),
        graph_of(4, {{0, 1}, {1, 0}, {1, 2}, {3, 2, 5}}, true),
        graph_of(3, {{0, 1, 1e150}, {1, 2, 1e-150}}),
        random_graph(30, 25, Weights::kTwelveOrders, 1, false)}) {
    const auto check = [&](const auto& result) {
      EXPECT_THAT(plot(graph, result), has_only_finite_numbers());
      EXPECT_THAT(report(graph, result), has_only_finite_numbers());
    };
    check(in_blocks(graph, 1));
    check(mincut(graph));
    check(communities(graph, {.scan = true}));
    check(partition(graph, {.k = 2}));
    if (graph.total_weight() > 1e100) continue;
    check(bisect(graph));
    check(spectrum(graph, {.k = 1}));
  }
  for (const Graph& graph : {graph_of(0, {}), graph_of(1, {})})
    EXPECT_THAT(report(graph, communities(graph)), has_only_finite_numbers());
}

TEST(Pictures, AreTheSameOnAnyThreads) {
  for (const Graph& graph : {side_by_side(grid(20, 30), scale_free(100, 3, 1)), grid(200, 200)}) {
    const ScoredPartition result = in_blocks(graph, graph.nodes() / 12);
    const std::string first = report(graph, result, {}, {.threads = 1});
    for (const int threads : {2, 7})
      EXPECT_TRUE(report(graph, result, {}, {.threads = threads}) == first);
  }
}

TEST(Pictures, RefuseAnotherGraphsResultAndCanBeCancelled) {
  EXPECT_THROW(std::ignore = plot(path(9), communities(path(4))), InvalidArgument);
  EXPECT_THROW(std::ignore = report(path(4), spectrum(path(9))), InvalidArgument);
  EXPECT_THROW(std::ignore = plot(path(4), mincut(path(4)), {.cancelled = [] { return true; }}),
               Cancelled);
}

TEST(Report, DensitiesAreTheMatrixOrderedByPart) {
  const Context context;
  // The larger part comes first, so the order of the nodes is 1, 2, 0.
  const Graph small = graph_of(3, {{0, 1, 3}, {1, 2, 5}, {0, 0, 1}});
  const ScoredPartition split = score(small, std::vector{0, 1, 1});
  const Densities cells = densities(small, Parts(small, split, {}, context), context);
  EXPECT_THAT(cells.inside, ::testing::ElementsAre(0, 5, 0, 5, 0, 0, 0, 0, 2));
  EXPECT_THAT(cells.between, ::testing::ElementsAre(0, 0, 3, 0, 0, 0, 3, 0, 0));

  const Graph large = random_graph(1000, 5000, Weights::kSmallIntegers, 1);
  const ScoredPartition blocks = in_blocks(large, 70);
  double between = 0;
  for (const double weight : densities(large, Parts(large, blocks, {}, context), context).between)
    between += weight;
  EXPECT_EQ(between, 2 * blocks.scores.cut);
}

TEST(Report, TheDirectoryKeepsToItsBytes) {
  constexpr std::size_t kBytes = 20'000;
  const Context context;
  std::vector<std::string> names;
  for (NodeId u = 0; u < 5000; ++u) names.push_back(std::to_string(hash(u)));
  const Graph graph = named(path(names.size()), names);
  const ScoredPartition result = in_blocks(graph, 100);
  const Directory directory =
      make_directory(graph, Parts(graph, result, {}, context), kBytes, context);
  ASSERT_EQ(directory.blocks.size(), 1);
  EXPECT_THAT(directory.blocks[0].size(), AllOf(::testing::Le(kBytes), ::testing::Gt(kBytes / 2)));
  EXPECT_LT(directory.nodes, graph.nodes());
}

}  // namespace
}  // namespace cutset::picture
