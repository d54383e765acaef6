#include "cutset/message.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "cutset/error.hpp"

namespace cutset {
namespace {

std::string for_shell(const std::string& word) {
  const auto is_plain = [](unsigned char c) {
    return std::isalnum(c) != 0 || c > 127 || c == '_' || c == '.' || c == '-' || c == ':';
  };
  if (!word.empty() && std::all_of(word.begin(), word.end(), is_plain)) return word;
  std::string quoted = "'";
  for (const char c : word) quoted += c == '\'' ? std::string("'\\''") : std::string(1, c);
  return quoted + '\'';
}

struct Flag {
  std::string name;

  std::string operator()(std::monostate /*none*/) const { return "--" + name; }
  std::string operator()(bool on) const {
    return (on ? "--" : name == "directed" ? "--un" : "--no-") + name;
  }
  std::string operator()(const std::string& text) const {
    return fmt::format("--{}{}{}", name, text.starts_with('-') ? '=' : ' ', for_shell(text));
  }
  std::string operator()(auto number) const { return fmt::format("--{} {}", name, number); }
};

Message after(const std::string& place, const Message& cause) {
  Message message = place + ": ";
  return message += cause;
}

}  // namespace

std::string as_flags(const Advice& advice) {
  std::string text;
  for (const Option& option : advice) {
    Flag flag{option.name};
    std::replace(flag.name.begin(), flag.name.end(), '_', '-');
    text.append(text.empty() ? "" : " ").append(std::visit(flag, option.value));
  }
  return text;
}

Message::Message(Advice advice) : std::string(as_flags(advice)) {
  mentions_.push_back({0, size(), std::move(advice)});
}

Message& Message::operator+=(const Message& more) {
  for (const Mention& mention : std::vector(more.mentions_))
    mentions_.push_back({size() + mention.begin, size() + mention.end, mention.advice});
  append(more);
  return *this;
}

std::vector<Advice> Message::advice() const {
  std::vector<Advice> all(mentions_.size());
  std::transform(mentions_.begin(), mentions_.end(), all.begin(), std::mem_fn(&Mention::advice));
  return all;
}

std::string Message::spelled(const Spelling& spelling) const {
  std::string text;
  std::size_t done = 0;
  for (const Mention& mention : mentions_) {
    text.append(*this, done, mention.begin - done).append(spelling(mention.advice));
    done = mention.end;
  }
  return text.append(*this, done);
}

InvalidEdge::InvalidEdge(std::string_view kind, std::uint64_t edge, const Message& cause)
    : InvalidArgument(after(fmt::format("{} {}", kind, edge), cause)), edge_(edge), cause_(cause) {}

ParseError::ParseError(const std::string& file, std::uint64_t line, const Message& cause)
    : Error(after(line > 0 ? fmt::format("{}, line {}", file, line) : file, cause)),
      file_(file),
      line_(line) {}

}  // namespace cutset
