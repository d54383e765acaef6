#include "program.hpp"

#include <CLI/CLI.hpp>

namespace cutset::cli {
namespace {

void declare(CLI::App& parser, const Option& option) {
  CLI::Option* declared = nullptr;
  if (option.value_name.empty()) {
    declared = parser.add_flag_callback(
        option.names, [&option] { option.set(""); }, option.help);
  } else {
    declared = parser.add_option_function<std::string>(option.names, option.set, option.help);
    std::string shown = option.names.starts_with('-') ? option.value_name : "";
    if (!option.default_value.empty()) shown += " [" + option.default_value + "]";
    declared->option_text(shown.empty() ? " " : shown);
  }
  declared->group(option.group)->required(option.required);
  for (const std::string& other : option.excludes) declared->excludes(other);
}

}  // namespace

const Command* parse_arguments(const std::vector<Command>& commands, int count, char** arguments) {
  CLI::App program("Score, cut and cluster graphs.", "cutset");
  program.set_version_flag("--version", "cutset " CUTSET_VERSION);
  program.footer("Run 'cutset COMMAND --help' for a command's options and an example.");
  program.get_formatter()->label("SUBCOMMAND", "COMMAND");
  program.get_formatter()->label("Positionals", "Arguments");
  program.require_subcommand(1);

  const Command* chosen = nullptr;
  for (const Command& command : commands) {
    CLI::App* parser = program.add_subcommand(command.name, command.help)->group("Commands");
    if (count < 2 || command.name != arguments[1]) continue;
    chosen = &command;
    parser->footer("Example:\n  " + command.example);
    for (const Option& option : command.options) declare(*parser, option);
  }
  if (count < 2) throw UsageError("no command given\n\n" + program.help());
  if (chosen == nullptr && arguments[1][0] != '-')
    throw UsageError(fmt::format("'{}' is not a command; see 'cutset --help'", arguments[1]));

  const std::string hint = fmt::format("; see 'cutset {}--help'", chosen ? chosen->name + " " : "");
  try {
    program.parse(count, arguments);
  } catch (const CLI::Success& help_or_version) {
    program.exit(help_or_version);
    return nullptr;
  } catch (const CLI::ParseError& error) {
    throw UsageError(error.what() + hint);
  } catch (const InvalidArgument& error) {
    throw UsageError(error.what());
  }
  if (chosen == nullptr) throw UsageError("the command comes first" + hint);
  return chosen;
}

}  // namespace cutset::cli
