// A first, plain reader and writer, for well-formed files only.

#include <archive.h>
#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cstdio>
#include <map>
#include <memory>
#include <unordered_map>

#include "cutset/io.hpp"

namespace cutset {
namespace {

using Fields = std::vector<std::string_view>;

std::string slurp(const std::string& path) {
  const std::unique_ptr<archive, int (*)(archive*)> file(archive_read_new(), archive_read_free);
  archive_read_support_filter_gzip(file.get());
  archive_read_support_format_raw(file.get());
  archive_entry* entry = nullptr;
  if (archive_read_open_filename(file.get(), path == "-" ? nullptr : path.c_str(), 1 << 16) ||
      archive_read_next_header(file.get(), &entry))
    throw FileError("cannot read " + path);
  std::string text;
  char block[1 << 16];
  for (la_ssize_t size = 0; (size = archive_read_data(file.get(), block, sizeof block)) > 0;)
    text.append(block, size);
  return text;
}

template <class Visit>
void for_rows(std::string_view text, const Visit& visit) {
  Fields fields;
  for (std::size_t line = 1; !text.empty(); ++line) {
    fields.clear();
    std::size_t at = 0;
    for (std::size_t start = 0;; ++at) {
      const char c = at < text.size() ? text[at] : '\n';
      if (c > ' ' && c != ',') continue;
      if (at > start) fields.push_back(text.substr(start, at - start));
      start = at + 1;
      if (c == '\n') break;
    }
    text.remove_prefix(std::min(at + 1, text.size()));
    if (fields.empty() || (fields[0][0] != '%' && fields[0][0] != '#')) visit(fields, line);
  }
}

template <class T>
T number(std::string_view text) {
  T value{};
  std::from_chars(text.data(), text.data() + text.size(), value);
  return value;
}

}  // namespace

Graph read(const std::string& path, const ReadOptions& options, const Execution& execution) {
  const std::string text = slurp(path);
  const bool metis = path.find(".graph") != std::string::npos;
  const bool matrix = text.starts_with("%%Matrix");
  std::vector<NodeId> ends[2];
  std::vector<double> weights;
  std::vector<std::string> names;
  std::unordered_map<std::string_view, NodeId> numbers;
  Array<double> node_weights;
  NodeId nodes = 0, row = 0, form = 0;
  const auto add = [&](NodeId u, NodeId v, double weight) {
    ends[0].push_back(u);
    ends[1].push_back(v);
    weights.push_back(options.unweighted ? 1 : weight);
  };
  const auto named = [&](std::string_view name) {
    if (numbers.emplace(name, nodes).second) names.emplace_back(name), ++nodes;
    return numbers[name];
  };
  for_rows(text, [&](const Fields& fields, std::size_t line) {
    if ((metis || matrix) && nodes == 0) {
      if (!fields.empty()) nodes = number<NodeId>(fields[0]);
      if (fields.size() > 2) form = number<NodeId>(fields[2]);
    } else if (metis) {
      if (form >= 10) node_weights.push_back(number<double>(fields[0]));
      for (std::size_t i = form / 10; i < fields.size(); i += 1 + form % 10)
        if (const NodeId v = number<NodeId>(fields[i]) - 1; v > row)
          add(row, v, form % 10 ? number<double>(fields[i + 1]) : 1);
      ++row;
    } else if (fields.size() > 1 && fields[0] != "source") {
      const double weight = fields.size() > 2 ? number<double>(fields[2]) : 1;
      if (!(weight >= 0)) throw ParseError(path, line, "bad weight");
      const NodeId u = matrix ? number<NodeId>(fields[0]) - 1 : named(fields[0]);
      add(u, matrix ? number<NodeId>(fields[1]) - 1 : named(fields[1]), weight);
    }
  });
  GraphData data = make_graph({nodes, ends[0], ends[1], weights},
                              {options.directed.value_or(false), options.repeats}, execution)
                       .release();
  data.names = metis || matrix ? Names::counting_from(1) : Names::texts(names);
  if (!node_weights.empty()) data.node_weights.push_back(node_weights);
  return Graph(std::move(data));
}

Labelling read_partition(const std::string& path, const Graph& graph, const ReadOptions&,
                         const Execution&) {
  const std::string text = slurp(path);
  std::map<std::string, PartId> parts;
  Labelling result;
  for_rows(text, [&](const Fields& fields, std::size_t) {
    if (fields.size() == 1) result.labels.push_back(number<PartId>(fields[0]));
    if (fields.size() > 1) parts[std::string(fields[0])] = number<PartId>(fields[1]);
  });
  for (NodeId u = result.labels.size(); u < graph.nodes(); ++u) {
    if (!parts.contains(graph.names()[u])) throw ParseError(path, 0, "lacks " + graph.names()[u]);
    result.labels.push_back(parts[graph.names()[u]]);
  }
  return result;
}

Notes write_partition(const std::string& path, const Graph& graph, std::span<const PartId> labels,
                      const WriteOptions&, const Execution&) {
  const bool table = path.ends_with(".csv");
  std::string text = table ? "node,part\n" : "";
  for (NodeId u = 0; u < graph.nodes(); ++u)
    text += (table ? graph.names()[u] + "," : "") + std::to_string(labels[u]) + "\n";
  write_text(path, text);
  return {};
}

Notes write_vectors(const std::string& path, const Graph& graph, std::span<const double> values,
                    std::size_t width, const WriteOptions&, const Execution&) {
  std::string text = "node";
  for (std::size_t i = 1; i <= width; ++i) text += fmt::format(",x{}", i);
  for (NodeId u = 0; u < graph.nodes(); ++u)
    text +=
        fmt::format("\n{},{}", graph.names()[u], fmt::join(values.subspan(u * width, width), ","));
  write_text(path, text + "\n");
  return {};
}

void write_text(const std::string& path, std::string_view text) {
  std::FILE* file = std::fopen(path.c_str(), "w");
  if (file == nullptr) throw FileError("cannot write " + path);
  std::fwrite(text.data(), 1, text.size(), file);
  std::fclose(file);
}

}  // namespace cutset
