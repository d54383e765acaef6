#include "cutset/io.hpp"

#include <gmock/gmock.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "base/random.hpp"
#include "io/formats/formats.hpp"
#include "support/graphs.hpp"

namespace cutset {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

class File {
 public:
  explicit File(std::string_view extension)
      : path_(fmt::format("{}cutset-{}{}", ::testing::TempDir(), getpid(), extension)) {}
  File(std::string_view extension, std::string_view text) : File(extension) {
    write_text(path_, text);
  }
  ~File() { unlink(path_.c_str()); }
  operator const std::string&() const { return path_; }

 private:
  std::string path_;
};

using NamedEdges = std::map<std::pair<std::string, std::string>, double>;

NamedEdges named_edges(const Graph& graph) {
  NamedEdges edges;
  const auto add = [&](NodeId u, NodeId v, double weight) {
    edges[{graph.names()[u], graph.names()[v]}] = weight;
    if (!graph.directed()) edges[{graph.names()[v], graph.names()[u]}] = weight;
  };
  const Adjacency& rows = graph.data().arcs ? *graph.data().arcs : graph.adjacency();
  for (NodeId u = 0; u < graph.nodes(); ++u) {
    if (graph.loop(u) > 0) add(u, u, graph.loop(u));
    for (EdgeId i = rows.offsets[u]; i < rows.offsets[u + 1]; ++i)
      add(u, rows.targets[i], rows.weighted() ? rows.weights[i] : 1);
  }
  for (const auto& [u, v] : graph.data().weightless) add(u, v, 0);
  return edges;
}

std::vector<std::string> names_of(const Graph& graph) {
  std::vector<std::string> names(graph.nodes());
  for (NodeId u = 0; u < graph.nodes(); ++u) names[u] = graph.names()[u];
  return names;
}

Graph renamed(Graph graph, Names names) {
  GraphData data = std::move(graph).release();
  data.names = std::move(names);
  return Graph(std::move(data));
}

std::vector<std::string> hostile_names(NodeId nodes, Random& random) {
  static const std::vector<std::string> kPieces = {
      "a",      "7",      "007",    "-1",   "1e3",  "NA",     "=1+1",        "'", "\"", ",",
      ";",      "|",      " ",      "\t",   "\n",   "\r\n",   "#",           "%", "@",  "\\n",
      "&amp;",  "&#65;",  "<",      "]]>",  "[",    "{",      "--",          "é", "東", "😀",
      "source", "target", "weight", "node", "part", "*Edges", "\xEF\xBB\xBF"};
  std::vector<std::string> names;
  for (std::set<std::string> seen; names.size() < nodes;) {
    std::string name;
    for (int pieces = 1 + random.below(3); pieces > 0; --pieces)
      name += kPieces[random.below(kPieces.size())];
    if (seen.insert(name).second) names.push_back(name);
  }
  return names;
}

// Connected, so that a list of edges holds all nodes; with loops, and weights of 0 and of any size.
Graph hostile_graph(std::uint64_t seed) {
  Random random(seed);
  const NodeId nodes = 2 + random.below(12U);
  testing::Edges edges;
  for (NodeId u = 1; u < 2 * nodes; ++u) {
    const double weight =
        seed % 3 == 0 ? 1 : random.below(4) * std::pow(10, 40 * random.unit() - 20);
    edges.push_back({u % nodes, random.below(std::min(u, nodes)), weight});
  }
  return renamed(testing::graph_of(nodes, edges, seed % 2 == 1),
                 Names::texts(hostile_names(nodes, random)));
}

// Leaves out a little more than DOT must refuse.
bool dot_can_hold(const Graph& graph) {
  const auto names = names_of(graph);
  return std::none_of(names.begin(), names.end(), [](const std::string& name) {
    return name[0] == '%' || name == "\n" || name.find("\"\n") != name.npos ||
           name.find("\n\"") != name.npos || name.find("\n\\") != name.npos;
  });
}

TEST(Files, WriteThenReadIsTheIdentity) {
  for (std::uint64_t seed = 0; seed < 150; ++seed) {
    const Graph graph = hostile_graph(seed);
    for (const std::string extension :
         {".csv", ".tsv.gz", ".edges", ".graphml", ".gexf", ".gml", ".net", ".dot"}) {
      SCOPED_TRACE(fmt::format("{} {}", seed, extension));
      const File file(extension);
      if (extension == ".dot" && !dot_can_hold(graph)) continue;
      write_graph(file, graph);
      ReadOptions options;
      if (extension == ".edges") options.directed = graph.directed();
      const Graph back = io::read_within({.chunk_bytes = 16 + seed * seed}, file, options,
                                         Context({.threads = 1}));
      ASSERT_EQ(back.directed(), graph.directed());
      ASSERT_EQ(named_edges(back), named_edges(graph));
      if ((io::format_by_extension(extension)->holds & io::kIsolatedNodes) != 0) {
        ASSERT_EQ(names_of(back), names_of(graph));
      }
    }
  }
}

TEST(Files, EdgeListsThatLookLikeSomethingElseReadBack) {
  const std::vector<std::vector<std::string>> kinds = {{"source", "target", "from", "to", "weight"},
                                                       {"TF", "Gene", "ann", "bob", "cy"},
                                                       {"4", "3", "2", "1", "0"},
                                                       {"0", "1", "2", "3", "4"},
                                                       {"to", "1,5", "{", "(1", "2)"},
                                                       {"graph", "{", "*vertices", "sep=;", "#a"},
                                                       {"u", "v", "node_1", "node_2", "7"}};
  const std::vector<std::vector<double>> weights = {{1}, {0, 1, 2}, {1950, 2020}, {1.6e9, 1234}};
  for (std::uint64_t seed = 0; seed < 1500; ++seed) {
    Random random(seed);
    const std::vector<double>& choice = weights[random.below(weights.size())];
    testing::Edges edges;
    for (int left = 1 + random.below(5); left > 0; --left)
      edges.push_back({random.below(5U), random.below(5U), choice[random.below(choice.size())]});
    const Graph graph =
        renamed(testing::graph_of(5, edges), Names::texts(kinds[seed % kinds.size()]));
    const File file(".edges");
    write_graph(file, graph, {}, {.threads = 1});
    ASSERT_EQ(named_edges(read(file, {}, {.threads = 1})), named_edges(graph)) << seed;
  }
}

TEST(Files, PartitionsReadBackUnderHostileNames) {
  for (std::uint64_t seed = 0; seed < 60; ++seed) {
    const Graph graph = hostile_graph(seed);
    std::vector<PartId> labels(graph.nodes());
    for (NodeId u = 0; u < graph.nodes(); ++u)
      labels[u] = static_cast<PartId>(hash(seed, u) % 4) - 1;
    for (const std::string extension :
         {".csv", ".tsv", ".part.4", ".graphml", ".gexf", ".gml", ".net", ".dot"}) {
      if (extension == ".dot" && !dot_can_hold(graph)) continue;
      const File file(extension);
      write_partition(file, graph, labels,
                      {.columns = {{"level1", std::vector(graph.nodes(), 9)}}});
      ASSERT_EQ(read_partition(file, graph).labels, labels) << seed << extension;
    }
  }
}

TEST(Files, ChunksAndThreadsChangeNothing) {
  const Graph plain = testing::random_graph(1500, 5000, testing::Weights::kSmallIntegers, 1);
  std::vector<std::string> words(plain.nodes());
  Array<std::int64_t> sparse(plain.nodes());
  for (NodeId u = 0; u < plain.nodes(); ++u) {
    words[u] = u % 5 == 0 ? std::to_string(u) : fmt::format("node \"{}\"\n", u);
    sparse[u] = (std::int64_t{u} - 9) * u * u * 7919 + u;
  }
  const std::vector<std::pair<std::string, Names>> cases = {
      {".graph", Names::counting_from(1)}, {".mtx.zst", Names::counting_from(1)},
      {".graphml", Names::texts(words)},   {".gexf.gz", Names::integers(sparse)},
      {".edges", Names::counting_from(5)}, {".edges", Names::integers(sparse)},
      {".csv", Names::texts(words)}};
  for (const auto& [extension, names] : cases) {
    const Graph graph = renamed(plain, names);
    const File file(extension);
    write_graph(file, graph, {}, {.threads = 3});
    const Graph whole = read(file, {}, {.threads = 1});
    const Graph pieces = io::read_within({.chunk_bytes = 500}, file, {}, Context({.threads = 7}));
    EXPECT_TRUE(named_edges(whole) == named_edges(graph)) << extension;
    EXPECT_TRUE(named_edges(pieces) == named_edges(graph)) << extension;
    EXPECT_TRUE(names_of(pieces) == names_of(whole)) << extension;
  }
}

TEST(Files, OnlyRealXmlElementsCount) {
  const std::string start =
      "<graphml><key id='w' attr.name='weight'/><graph>\r\n<node id=\"é\"/>\r\n<node "
      "id=\"b\"/>\r\n";
  const std::string edge =
      "<edge source=\"é\" target=\"b\">\r\n<data key=\"w\">2</data></edge>\r\n";
  const std::string body = start + edge + "<!-- " + edge + edge + " --><![CDATA[" + edge + edge +
                           "]]><desc>" + edge + "</desc>" + edge;
  for (const std::size_t bytes : {5, 64, 100, 4096}) {
    const auto read_text = [&](const std::string& rest) {
      return io::read_within({.chunk_bytes = bytes},
                             File(".graphml", body + rest + "</graph></graphml>"), {}, Context());
    };
    EXPECT_EQ(read_text("").total_weight(), 4) << bytes;
    for (const char* fault : {R"(<edge source="b" target="c"/>)", R"(<node id="c" id="d"/>)",
                              R"(<node id="c"></edge>)"})
      EXPECT_THAT([&] { return read_text(fault); },
                  ThrowsMessage<ParseError>(HasSubstr("line 18:")))
          << bytes << fault;
  }
}

// With chunks of 100 bytes most are parsed on their own; in one chunk, none is.
TEST(Files, XmlMeansTheSameInChunksOfAnySize) {
  const std::vector<std::string> starts = {
      "", "<?xml version='1.0' encoding='ISO-8859-1'?>\n", "<!DOCTYPE graphml SYSTEM 'a.dtd'>",
      "<!DOCTYPE graphml [<!ATTLIST edge directed CDATA 'true'><!ENTITY b 'b'>]>"};
  const std::string edge = "<edge source='é' target='&#98;'/>\r\n";
  const std::string edges = edge + edge + edge + edge + edge;
  const std::vector<std::string> pieces = {
      edges,
      "<edge source='b' target='b'>\r<data key='w'>2<!-- -->5</data></edge>\n",
      "<!-- " + edges + " -->",
      "<![CDATA[" + edges + "]]>",
      "<?note " + edges + "?>",
      "<desc>" + edges + "</desc>",
      "<edge source='é' target='b'><graph edgedefault='directed'>" + edges + "</graph></edge>",
      "<edge source='b' target='é'><data key='w'><edge />3<edge />4" + edges + "</data></edge>",
      "a > b\r"};
  const std::vector<std::string> faults = {"<edge source='&b;' target='b'/>", "</run><run>", "]]>",
                                           "<edge source='b' target='c'/>", "<node id='b'/>"};
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    Random random(seed);
    std::string text =
        starts[seed % starts.size()] +
        "<graphml><key id='w' attr.name='weight'/><graph><node id='é'/><node id='b'/>";
    for (int i = 0; i < 12; ++i) {
      const auto& choice = random.below(24) == 0 ? faults : pieces;
      text += choice[random.below(choice.size())];
    }
    const File file(".graphml", text + "</graph></graphml>");
    const auto outcome = [&](std::size_t bytes, int threads) {
      try {
        const Graph graph =
            io::read_within({.chunk_bytes = bytes}, file, {}, Context({.threads = threads}));
        return ::testing::PrintToString(std::pair(named_edges(graph), graph.data().notes));
      } catch (const ParseError& error) {
        return std::string(error.what());
      }
    };
    ASSERT_EQ(outcome(60 + seed, 3), outcome(1 << 16, 1)) << text;
  }
}

// Chunks of 16 bytes are too short for the quick way through rows of one shape.
TEST(Files, LikeRowsAreReadAsAnyOthers) {
  const std::vector<std::string> names = {
      "0",   "7",    "07",    "99999999", "100000000", "2147483648",          "-1",
      "1:",  "a",    "'=1+1", "\"a,b\"",  "\"1\"",     "\"a\"\"b\"",          "source",
      "a b", " 12 ", "é",     "a!",       "{",         "a-name-of-many-bytes"};
  for (std::uint64_t seed = 0; seed < 40; ++seed) {
    Random random(seed);
    const std::string end = seed % 2 == 0 ? "\n" : "\r\n";
    const std::string header = "source,target,note,weight" + end;
    std::string text = header;
    for (int run = 0; run < 40; ++run) {
      const std::size_t kinds = 1 + random.below(names.size());
      for (int row = 0; row < 12; ++row)
        text += fmt::format("{},{},x,{}{}", names[random.below(kinds)], names[random.below(kinds)],
                            random.below(9) / 2.0, end);
      if (run % 8 == 7) text += header;
    }
    const File file(".csv", text);
    const Graph quick = read(file);
    const Graph slow = io::read_within({.chunk_bytes = 16}, file, {}, Context({.threads = 1}));
    ASSERT_EQ(names_of(quick), names_of(slow)) << seed;
    ASSERT_EQ(named_edges(quick), named_edges(slow)) << seed;
  }
}

TEST(Files, LongTablesOfPartsInAnyOrder) {
  constexpr NodeId kNodes = 40000;
  std::vector<std::string> names(kNodes);
  for (NodeId u = 0; u < kNodes; ++u) names[u] = fmt::format("{:x<{}}", u, 6 + u % 14);
  const Graph graph = renamed(testing::path(kNodes), Names::texts(names));
  std::vector<PartId> parts(kNodes);
  std::string text = "node,part\n";
  for (NodeId row = 0; row < kNodes; ++row) {
    const NodeId u = row < kNodes / 2 ? row : kNodes / 2 + row * 7 % (kNodes / 2);
    text += fmt::format("{},{}\n", names[u], parts[u] = static_cast<PartId>(hash(u) % 9));
  }
  EXPECT_EQ(read_partition(File(".csv", text), graph, {}, {.threads = 3}).labels, parts);
  EXPECT_THAT([&] { return read_partition(File(".csv", text + names[0] + ",9\n1,2,3\n"), graph); },
              ThrowsMessage<ParseError>(HasSubstr("line 40002: the node '0xxxxx' has the part")));
}

TEST(Files, NodeOrder) {
  EXPECT_THAT(names_of(read(File(".txt", "10 9\n100 9\n"))), ElementsAre("9", "10", "100"));
  EXPECT_THAT(
      names_of(read(File(".txt", "18446744073709551617 9\n-3 18446744073709551616\n-20 9\n"))),
      ElementsAre("-20", "-3", "9", "18446744073709551616", "18446744073709551617"));
  EXPECT_THAT(names_of(read(File(".txt", "10 9\n09 1\n"))), ElementsAre("10", "9", "09", "1"));
}

TEST(Files, TheFirstFaultIsReportedOnAnyNumberOfThreads) {
  std::string text;
  for (int line = 1; line < 3000; ++line)
    text += fmt::format("{} 1 {}\n", line, line < 1234 ? 1 : -1);
  const File file(".txt", text);
  EXPECT_THAT(
      [&] { return io::read_within({.chunk_bytes = 64}, file, {}, Context({.threads = 7})); },
      ThrowsMessage<ParseError>(HasSubstr("line 1234:")));
}

TEST(Files, ALineOverTheLimitIsRefused) {
  const File file(".graph", "2 1\n2\n" + std::string(5000, ' ') + "1\n");
  EXPECT_THAT(
      [&] { return io::read_within({.chunk_bytes = 64, .line_bytes = 1000}, file, {}, Context()); },
      ThrowsMessage<ParseError>(HasSubstr("line 3: a line or quoted text is longer")));
}

TEST(Files, NodesThatShareALabelStayTwo) {
  const Graph graph = read(File(".net", "*Vertices 3\n1 \"a\"\n2 \"a\"\n3 \"b\"\n*Edges\n1 2\n"));
  for (const char* extension : {".gml", ".graphml", ".gexf", ".dot"}) {
    const File file(extension);
    write_graph(file, graph);
    const Graph back = read(file);
    EXPECT_THAT(names_of(back), ElementsAre("1", "2", "3")) << extension;
    EXPECT_EQ(back.label(0) + back.label(1) + back.label(2), "aab") << extension;
  }
}

TEST(Files, DotTokensRunOnOverChunks) {
  const File file(
      ".dot",
      "graph {\n/* a\n*\n/ b */ \"c\\\nd\"\n+\n\"e\nf\" --\n<g\n<h>\n>\n[\nweight\n=\n2\n]}");
  for (std::size_t bytes = 4; bytes < 20; ++bytes)
    EXPECT_EQ(named_edges(io::read_within({.chunk_bytes = bytes}, file, {}, Context())),
              (NamedEdges{{{"cde\nf", "g\n<h>\n"}, 2}, {{"g\n<h>\n", "cde\nf"}, 2}}));
}

TEST(Files, AGmlKeyOutlastsItsChunk) {
  const File file(".gml", "graph\n[\nnode\n[\nid\n\n\n\n\n\n\n\"a\nb\"\nlabel\n# c\n\"d\"\n]\n]\n");
  for (std::size_t bytes = 4; bytes < 20; ++bytes) {
    const Graph graph = io::read_within({.chunk_bytes = bytes}, file, {}, Context());
    EXPECT_EQ(graph.names()[0] + graph.label(0), "a\nbd");
  }
}

TEST(Files, ADotStringOverTheLimitIsRefused) {
  for (const std::string start : {"graph {\n\"", "graph {\n<"}) {
    const File file(".dot", start + std::string(5000, '\n'));
    EXPECT_THAT(
        [&] {
          return io::read_within({.chunk_bytes = 64, .line_bytes = 1000}, file, {}, Context());
        },
        ThrowsMessage<ParseError>(HasSubstr("line 2: a quoted text is longer")));
  }
}

TEST(Files, ANameThatWouldChangeIsRefused) {
  for (const std::string name : {"%a", "a\\", "a\\\"b", "\n", "\"\n\""})
    EXPECT_THROW(write_graph(File(".dot"), renamed(testing::path(1), Names::texts({&name, 1}))),
                 InvalidArgument);
  EXPECT_THROW(write_graph(File(".gexf"), renamed(testing::path(1), Names::texts("\a", {0, 1}))),
               InvalidArgument);
}

TEST(Files, APartialPartitionCountsWhatDoesNotMatch) {
  const Labelling parts =
      read_partial_partition(File(".csv", "node,part\n2,5\n9,1\n0,4\n"), testing::path(3));
  EXPECT_THAT(parts.labels, ElementsAre(4, -1, 5));
  EXPECT_EQ(parts.missing, 1U);
  EXPECT_EQ(parts.unknown, 1U);
}

}  // namespace
}  // namespace cutset
