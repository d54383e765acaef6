#include "job.hpp"

#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <filesystem>

#include "file_options.hpp"

namespace cutset::cli {
namespace {

void print_whole(std::string_view text) {
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0)
    throw FileError(fmt::format("cannot write to standard output: {}", std::strerror(errno)));
}

// Insists on the extension, so that a slip cannot put a picture in the place of a table or a graph.
void add_picture_option(Command& command, const std::string& name, std::string& path,
                        const std::vector<std::string>& extensions, const std::string& help) {
  Option& option = command.option(name, path, help);
  option.value_name = "FILE" + extensions[0];
  option.set = [name, &path, extensions](const std::string& word) {
    std::string extension = std::filesystem::path(word).extension();
    for (char& letter : extension) letter = std::tolower(static_cast<unsigned char>(letter));
    if (std::count(extensions.begin(), extensions.end(), extension) == 0)
      throw InvalidArgument(
          fmt::format("{} takes a file name that ends in {}, not '{}'", name, extensions[0], word));
    path = word;
  };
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
  if (command.writes_nodes || command.draws) {
    add_picture_option(command, "--plot", plot_.path, {".svg"}, "Draw the answer");
    add_picture_option(command, "--report", report_.path, {".html", ".htm"},
                       "Write a page that explains the answer and lets you explore it");
  }
  if (command.writes_nodes || command.writes_graph) add_write_options(command, write_options_);
  command.flag("--json", json_, "Print one JSON object instead of the summary");
  command.flag("-q,--quiet", quiet_, "Print no summary and no progress");

  command.group = "Input";
  add_read_options(command, read_options_);
  command.flag("--largest-component", largest_only_, "Work on it alone; other nodes get part -1");
}

void Job::run(const Command& command, const std::string& command_line) {
  check_outputs(outputs(), inputs());
  if (!output_.empty()) check_node_output(output_);
  const std::string file_name = std::filesystem::path(input_name()).filename();
  report_options_ = {file_name + (largest_only_ ? ", largest component" : ""), command_line};

  const bool typed_input = input_ == "-" && isatty(STDIN_FILENO) != 0;
  if (!quiet_ && !typed_input && ProgressBar::can_show()) {
    progress_.emplace();
    execution_.progress = [this](std::string_view stage, double fraction) {
      if (progress_) progress_->update(stage, fraction);
    };
  }
  {
    begin("reading");
    const Timer timer(seconds_.read);
    whole_ = read(input_, read_options_, execution_);
    if (largest_only_) largest_ = largest_component(whole_, execution_);
  }
  command.run(*this);
}

void Job::begin(std::string_view stage) {
  if (progress_) progress_->update(stage);
}

void Job::write(const std::function<Notes()>& work) {
  const Timer timer(seconds_.write);
  begin("writing");
  const CleanupFirst cleanup_first;
  execution_.cancelled = interrupted;
  for (Message& note : work()) notes_.push_back(std::move(note));
}

void Job::draw(PictureFile& file, const std::function<std::string()>& make) {
  const Timer timer(seconds_.write);
  if (!file.path.empty()) file.text = make();
}

void Job::write_pictures() {
  write([&] {
    for (const PictureFile* file : {&plot_, &report_})
      if (!file->path.empty()) write_text(file->path, file->text);
    return Notes{};
  });
}

std::vector<std::string> Job::outputs() const {
  std::vector<std::string> paths{output_, plot_.path, report_.path};
  std::erase(paths, "");
  return paths;
}

void Job::check_output(const std::string& path) const { check_outputs({&path, 1}, inputs()); }

const GraphInfo& Job::graph_info() {
  if (!info_) info_ = info(graph(), execution_);
  return *info_;
}

Labelling Job::read_labels(const std::string& path, const std::string& column,
                           decltype(read_partition)& reader) {
  check_outputs(outputs(), {&path, 1});
  const Timer timer(seconds_.read);
  ReadOptions options = read_options_;
  if (!column.empty()) options.part_column = column;
  Labelling parts = reader(path, whole_, options, execution_,
                           largest_ ? largest_->original : std::span<const NodeId>());
  if (largest_) {
    for (NodeId u = 0; u < graph().nodes(); ++u)
      parts.labels[u] = parts.labels[largest_->original[u]];
    parts.labels.resize(graph().nodes());
  }
  return parts;
}

void Job::add_column(Column column) {
  if (largest_) column.values = largest_->spread<PartId>(column.values, -1);
  write_options_.columns.push_back(std::move(column));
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

void Job::print(Summary answer) {
  progress_.reset();
  if (quiet_ && !json_) return;
  Summary input = summarize_input(graph(), graph_info());
  answer.notes.insert(answer.notes.end(), notes_.begin(), notes_.end());
  if (!json_) {
    input.headline = input_name() + ": " + input.headline;
    if (!outputs().empty())
      answer.notes.push_back(fmt::format("Wrote {}.", fmt::join(outputs(), ", ")));
    print_whole(to_text(input) + '\n' + to_text(answer));
    return;
  }
  Record& facts = input.facts;
  std::move(answer.facts.begin(), answer.facts.end(), std::back_inserter(facts));
  input.notes.insert(input.notes.end(), answer.notes.begin(), answer.notes.end());
  facts.emplace_back("notes", input.notes);
  facts.emplace_back(
      "seconds",
      Record{{"read", seconds_.read}, {"solve", seconds_.solve}, {"write", seconds_.write}});
  write_json(facts, print_whole);
  print_whole("\n");
}

}  // namespace cutset::cli
