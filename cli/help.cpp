#include "help.hpp"

#include <algorithm>
#include <cctype>

namespace cutset::cli {
namespace {

constexpr std::size_t kLineWidth = 80;
constexpr std::size_t kCommandColumn = 15;
constexpr std::size_t kOptionColumn = 26;

// A term, and its explanation wrapped in a column beside it.
std::string entry(const std::string& term, std::string_view text, std::size_t column) {
  const std::size_t room = kLineWidth - column;
  std::string out = fmt::format("  {:<{}}", term, column - 2);
  for (bool new_line = term.size() + 4 > column; !text.empty(); new_line = true) {
    const std::size_t end =
        text.size() <= room ? text.size() : std::min(text.rfind(' ', room), text.size());
    if (new_line) out += '\n' + std::string(column, ' ');
    out += text.substr(0, end);
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  return out + '\n';
}

bool is_argument(const Option& option) { return !option.names.starts_with('-'); }

// Too many to stand beside the option's name.
bool has_many_choices(const Option& option) { return option.value_name.size() > kOptionColumn; }

std::string explanation_of(const Option& option) {
  std::string text = option.help;
  if (has_many_choices(option)) {
    text += ". One of ";
    for (const char letter : option.value_name)
      text += letter == '|' ? ", " : std::string(1, letter);
  }
  if (option.default_value.empty() || option.required) return text;
  return fmt::format("{} (default: {})", text, option.default_value);
}

std::string term_of(const Option& option) {
  std::string term = option.names;
  if (const std::size_t comma = term.find(','); comma != std::string::npos)
    term.insert(comma + 1, 1, ' ');
  if (is_argument(option) || option.value_name.empty()) return term;
  return term + ' ' + (has_many_choices(option) ? "NAME" : option.value_name);
}

// Insertions, deletions, substitutions and swaps of neighbours, whatever the case.
std::size_t typing_distance(std::string typed, const std::string& word) {
  for (char& letter : typed) letter = std::tolower(static_cast<unsigned char>(letter));
  std::vector table(typed.size() + 1, std::vector<std::size_t>(word.size() + 1));
  for (std::size_t i = 0; i <= typed.size(); ++i) {
    for (std::size_t j = 0; j <= word.size(); ++j) {
      std::size_t& least = table[i][j] = i + j;
      if (i == 0 || j == 0) continue;
      least = std::min({table[i - 1][j] + 1, table[i][j - 1] + 1,
                        table[i - 1][j - 1] + (typed[i - 1] != word[j - 1])});
      if (i > 1 && j > 1 && typed[i - 1] == word[j - 2] && typed[i - 2] == word[j - 1])
        least = std::min(least, table[i - 2][j - 2] + 1);
    }
  }
  return table.back().back();
}

}  // namespace

std::string program_help(const std::vector<Command>& commands) {
  std::string list;
  std::string examples;
  for (const Command& command : commands) {
    list += entry(command.name, command.help, kCommandColumn);
    examples += "  " + command.example + '\n';
  }
  return fmt::format(
      "Score, cut and cluster graphs.\n\nUsage: cutset COMMAND GRAPH [OPTIONS]\n\n"
      "Commands:\n{}\nExamples:\n{}\n"
      "Add --plot FILE.svg for a picture, or --report FILE.html for a page to explore.\n"
      "'cutset COMMAND --help' lists the options; 'cutset --version' gives the version.\n",
      list, examples);
}

std::string command_help(const Command& command) {
  std::string usage = "cutset " + command.name;
  std::vector<std::pair<std::string, std::string>> groups{{"Arguments", ""}};
  for (const Option& option : command.options) {
    if (option.required) usage += ' ' + term_of(option);
    const std::string heading = is_argument(option) ? "Arguments" : option.group;
    auto group = std::find_if(groups.begin(), groups.end(),
                              [&](const auto& other) { return other.first == heading; });
    if (group == groups.end()) group = groups.emplace(group, heading, "");
    group->second += entry(term_of(option), explanation_of(option), kOptionColumn);
  }
  std::string out = fmt::format("{}.\n\nUsage: {} [OPTIONS]\n\nExample:\n  {}\n", command.help,
                                usage, command.example);
  for (const auto& [heading, entries] : groups) out += fmt::format("\n{}:\n{}", heading, entries);
  return out;
}

std::string suggestion(const std::string& typed, const std::vector<std::string>& known,
                       const std::string& program) {
  constexpr std::size_t kLettersPerSlip = 3;
  constexpr std::size_t kShortestStem = 4;
  const std::string* best = nullptr;
  std::size_t least = SIZE_MAX;
  for (const std::string& word : known) {
    const std::size_t distance = typing_distance(typed, word);
    const std::size_t letters = word.size() - word.find_first_not_of('-');
    const bool shares_stem =
        typed.size() >= kShortestStem && (word.starts_with(typed) || typed.starts_with(word));
    if (distance >= least || (distance > letters / kLettersPerSlip && !shares_stem)) continue;
    best = &word;
    least = distance;
  }
  return best != nullptr ? fmt::format("did you mean '{}'?", *best)
                         : fmt::format("see '{} --help'", program);
}

}  // namespace cutset::cli
