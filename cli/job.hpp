#pragma once

#include <chrono>
#include <concepts>
#include <optional>
#include <string>

#include "command.hpp"
#include "cutset/info.hpp"
#include "cutset/io.hpp"
#include "cutset/picture.hpp"
#include "interrupt.hpp"
#include "progress.hpp"

namespace cutset::cli {

/// One run of a command: what all commands share, from reading the graph to printing the summary.
class Job {
 public:
  /// Adds the graph argument and the shared options, bound to this job.
  void add_options_to(Command& command);
  /// Reads the graph and runs the command. A report quotes the `command_line`.
  void run(const Command& command, const std::string& command_line);

  /// The graph to work on: under --largest-component, that component.
  [[nodiscard]] const Graph& graph() const { return largest_ ? largest_->graph : whole_; }
  [[nodiscard]] const GraphInfo& graph_info();
  [[nodiscard]] const Execution& execution() const { return execution_; }
  [[nodiscard]] const WriteOptions& write_options() const { return write_options_; }

  /// Reads labels of the whole graph or of graph(), and keeps those of graph().
  /// A `column` takes the place of --part-column. Throws if an output would replace the file.
  [[nodiscard]] Labelling read_labels(const std::string& path, const std::string& column = "",
                                      decltype(read_partition)& reader = read_partition);
  /// Has -o write a value for each node of graph() beside its part.
  void add_column(Column column);
  void add_note(Message note) { notes_.push_back(std::move(note)); }

  template <class Work>
  auto solve(const Work& work) {
    const Timer timer(seconds_.solve);
    begin("solving");
    return work();
  }

  /// Runs work that writes files and returns its notes for the summary.
  void write(const std::function<Notes()>& work);

  /// Writes the files that were asked for, then prints the summary.
  template <class Result>
  void answer(const Result& result) {
    Summary summary = summarize(graph(), result, execution_);
    // Drawing comes first, so that an interrupt meanwhile leaves every older file as it was.
    draw(plot_, [&] { return plot(graph(), &result, summary, execution_); });
    draw(report_, [&] { return report(graph(), &result, summary, report_options_, execution_); });
    if (!output_.empty()) write([&] { return write_nodes(result); });
    write_pictures();
    print(std::move(summary));
  }

  void print(Summary answer);

  /// Throws if writing `path` would fail for want of a folder, or would replace an input.
  void check_output(const std::string& path) const;

 private:
  class Timer {
   public:
    explicit Timer(double& seconds) : seconds_(seconds) {}
    ~Timer() { seconds_ += std::chrono::duration<double>(Clock::now() - start_).count(); }

   private:
    using Clock = std::chrono::steady_clock;
    double& seconds_;
    Clock::time_point start_ = Clock::now();
  };

  struct PictureFile {
    std::string path;
    std::string text;
  };

  [[nodiscard]] std::string input_name() const { return input_ == "-" ? "Standard input" : input_; }
  void begin(std::string_view stage);
  void draw(PictureFile& file, const std::function<std::string()>& make);
  void write_pictures();
  [[nodiscard]] std::vector<std::string> inputs() const {
    return {input_, read_options_.nodes, read_options_.node_weights};
  }
  [[nodiscard]] std::vector<std::string> outputs() const;
  [[nodiscard]] Notes write_nodes(const Partition& result) const;
  [[nodiscard]] Notes write_nodes(const Spectrum& result) const;

  std::string input_;
  std::string output_;
  PictureFile plot_;
  PictureFile report_;
  ReportOptions report_options_;
  ReadOptions read_options_;
  WriteOptions write_options_;
  Execution execution_;
  bool largest_only_ = false;
  bool json_ = false;
  bool quiet_ = false;

  std::optional<ProgressBar> progress_;
  Graph whole_;
  std::optional<Subgraph> largest_;
  std::optional<GraphInfo> info_;
  Notes notes_;
  struct {
    double read = 0;
    double solve = 0;
    double write = 0;
  } seconds_;
};

}  // namespace cutset::cli
