#include "job.hpp"

#include <cerrno>
#include <cstdio>
#include <cstring>
#include <filesystem>

#include "file_options.hpp"

namespace cutset::cli {
namespace {

void print_whole(const std::string& text) {
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0)
    throw FileError(fmt::format("cannot write to standard output: {}", std::strerror(errno)));
}

}  // namespace

void Job::add_options_to(Command& command) {
  command.option("GRAPH", input_, "The graph's file, or - for standard input").required = true;
  std::rotate(command.options.begin(), command.options.end() - 1, command.options.end());
  command.option("--threads", execution_.threads, "Threads to use; 0 for all cores");
  command.option("--vectors", execution_.vectors, "The widest vector instructions to use");

  command.group = "Output";
  if (command.writes_nodes)
    command.option("-o,--output", output_, "Write each node's result; the extension sets the form")
        .value_name = "FILE";
  if (command.writes_nodes || command.name == "convert") add_write_options(command, write_options_);
  command.flag("--json", json_, "Print one JSON object instead of the summary");
  command.flag("-q,--quiet", quiet_, "Print no summary and no progress");

  command.group = "Input";
  add_read_options(command, read_options_);
  command.flag("--largest-component", largest_only_, "Work on it alone; other nodes get part -1");
}

void Job::run(const Command& command) {
  check_output(output_);
  {
    const Timer timer(seconds_.read);
    whole_ = read(input_, read_options_, execution_);
    if (largest_only_) largest_ = largest_component(whole_, execution_);
  }
  command.run(*this);
}

void Job::check_output(const std::string& path) const {
  namespace fs = std::filesystem;
  if (path.empty()) return;
  std::error_code absent;
  for (const std::string& input : {input_, read_options_.node_weights})
    if (fs::equivalent(path, input, absent))
      throw FileError(fmt::format("{} is an input; choose another name for the output", path));
  const fs::path folder = fs::path(path).parent_path();
  if (!folder.empty() && !fs::is_directory(folder, absent))
    throw FileError(fmt::format("cannot write {}: there is no folder {}", path, folder.string()));
}

const GraphInfo& Job::graph_info() {
  if (!info_) info_ = info(graph(), execution_);
  return *info_;
}

Labelling Job::read_labels(const std::string& path) {
  const Timer timer(seconds_.read);
  Labelling parts = read_partition(path, whole_, read_options_, execution_);
  if (largest_) {
    for (NodeId u = 0; u < graph().nodes(); ++u)
      parts.labels[u] = parts.labels[largest_->original[u]];
    parts.labels.resize(graph().nodes());
  }
  return parts;
}

Notes Job::write_nodes(const Partition& result) const {
  if (!largest_) return write_partition(output_, whole_, result.labels, write_options_, execution_);
  return write_partition(output_, whole_, largest_->spread<PartId>(result.labels, -1),
                         write_options_, execution_);
}

Notes Job::write_nodes(const Spectrum& result) const {
  const std::size_t k = result.eigenvalues.size();
  if (!largest_)
    return write_vectors(output_, whole_, result.vectors, k, write_options_, execution_);
  return write_vectors(output_, whole_, largest_->spread<double>(result.vectors, 0, k), k,
                       write_options_, execution_);
}

void Job::print(const Summary& summary) {
  if (quiet_ && !json_) return;
  Summary input = summarize_input(graph(), graph_info());
  Summary answer = summary;
  answer.notes.insert(answer.notes.end(), notes_.begin(), notes_.end());
  if (!json_) {
    input.headline = (input_ == "-" ? "Standard input" : input_) + ": " + input.headline;
    if (!output_.empty()) answer.notes.push_back("Wrote " + output_ + ".");
    print_whole(to_text(input) + '\n' + to_text(answer));
    return;
  }
  Record& facts = input.facts;
  facts.insert(facts.end(), answer.facts.begin(), answer.facts.end());
  input.notes.insert(input.notes.end(), answer.notes.begin(), answer.notes.end());
  facts.emplace_back("notes", input.notes);
  facts.emplace_back(
      "seconds",
      Record{{"read", seconds_.read}, {"solve", seconds_.solve}, {"write", seconds_.write}});
  print_whole(to_json(facts) + '\n');
}

}  // namespace cutset::cli
