#include "program.hpp"

#include <CLI/CLI.hpp>

#include "help.hpp"

namespace cutset::cli {
namespace {

void declare(CLI::App& parser, const Option& option) {
  CLI::Option* declared = nullptr;
  if (option.value_name.empty()) {
    declared = parser.add_flag_callback(option.names, [&option] { option.set(""); }, option.help);
  } else {
    declared = parser.add_option_function<std::string>(option.names, option.set, option.help);
  }
  declared->required(option.required);
  for (const std::string& other : option.excludes) declared->excludes(other);
}

// What is wrong with the first option that the parser does not know, if there is one.
std::optional<std::string> unknown_option(const CLI::App& parser, const Command& command) {
  std::vector<std::string> known;
  for (const CLI::Option* option : parser.get_options())
    for (const std::string& name : option->get_lnames()) known.push_back("--" + name);
  for (const std::string& word : parser.remaining()) {
    const std::size_t dashes = word.find_first_not_of('-');
    if (dashes == 0 || dashes == std::string::npos ||
        std::isdigit(static_cast<unsigned char>(word[dashes])) != 0)
      continue;
    const std::string name = word.substr(0, word.find('='));
    return fmt::format("{} has no option {}; {}", command.name, name,
                       suggestion(name, known, "cutset " + command.name));
  }
  return std::nullopt;
}

// Returns false after printing the help.
bool set_options(const Command& command, int count, char** arguments) {
  CLI::App parser;
  for (const Option& option : command.options) declare(parser, option);
  try {
    parser.parse(count, arguments);
  } catch (const CLI::CallForHelp&) {
    fmt::print("{}", command_help(command));
    return false;
  } catch (const CLI::ParseError& error) {
    throw UsageError(
        unknown_option(parser, command)
            .value_or(fmt::format("{}; see 'cutset {} --help'", error.what(), command.name)));
  } catch (const InvalidArgument& error) {
    throw UsageError(error.what());
  }
  return true;
}

const Command& find_command(const std::vector<Command>& commands, const std::string& name) {
  std::vector<std::string> names;
  for (const Command& command : commands) {
    if (command.name == name) return command;
    names.push_back(command.name);
  }
  if (name.starts_with('-')) throw UsageError("the command comes first; see 'cutset --help'");
  throw UsageError(
      fmt::format("'{}' is not a command; {}", name, suggestion(name, names, "cutset")));
}

std::string shell_word(std::string_view word) {
  const auto is_plain = [](unsigned char letter) {
    return std::isalnum(letter) != 0 ||
           std::string_view("%+,-./:=@_").find(letter) != std::string_view::npos;
  };
  if (!word.empty() && std::all_of(word.begin(), word.end(), is_plain)) return std::string(word);
  std::string out = "'";
  for (const char letter : word) out += letter == '\'' ? R"('\'')" : std::string(1, letter);
  return out + "'";
}

}  // namespace

const Command* parse_arguments(const std::vector<Command>& commands, int count, char** arguments) {
  if (count < 2) throw UsageError("no command given\n\n" + program_help(commands));
  const std::string first = arguments[1];
  if (first == "--version") {
    fmt::print("cutset " CUTSET_VERSION "\n");
    return nullptr;
  }
  if (first == "--help" || first == "-h" || first == "help") {
    fmt::print("{}", count > 2 ? command_help(find_command(commands, arguments[2]))
                               : program_help(commands));
    return nullptr;
  }
  const Command& command = find_command(commands, first);
  return set_options(command, count - 1, arguments + 1) ? &command : nullptr;
}

std::string command_line(int count, char** arguments) {
  std::string line = "cutset";
  for (int i = 1; i < count; ++i) {
    const std::string_view word = arguments[i];
    const std::string_view name = word.substr(0, word.find('='));
    if (name != "--threads" && name != "--vectors") {
      (line += ' ') += shell_word(word);
    } else if (name == word) {
      ++i;
    }
  }
  return line;
}

}  // namespace cutset::cli
