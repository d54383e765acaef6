#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>

#include "cutset/message.hpp"

namespace cutset {

/// The base of everything that the library throws, `std::bad_alloc` aside.
class Error : public std::runtime_error {
 public:
  explicit Error(Message message) : std::runtime_error(message), message_(std::move(message)) {}
  /// `what()`, with the options that it names.
  [[nodiscard]] const Message& message() const { return message_; }

 private:
  Message message_;
};

/// An option is out of range, or the request has no valid answer on this graph.
class InvalidArgument : public Error {
 public:
  using Error::Error;
};

/// The options are wrong for any graph.
class InvalidOption : public InvalidArgument {
 public:
  using InvalidArgument::InvalidArgument;
};

/// One edge of a list, or entry of a matrix, is wrong. They count from 0.
class InvalidEdge : public InvalidArgument {
 public:
  InvalidEdge(std::string_view kind, std::uint64_t edge, const Message& cause);
  [[nodiscard]] std::uint64_t edge() const { return edge_; }
  [[nodiscard]] const Message& cause() const { return cause_; }

 private:
  std::uint64_t edge_;
  Message cause_;
};

/// A file cannot be opened, read or written.
class FileError : public Error {
 public:
  using Error::Error;
};

/// A file's content is wrong. Lines count from 1; line 0 stands for the file as a whole.
class ParseError : public Error {
 public:
  ParseError(const std::string& file, std::uint64_t line, const Message& cause);
  [[nodiscard]] const std::string& file() const { return file_; }
  [[nodiscard]] std::uint64_t line() const { return line_; }

 private:
  std::string file_;
  std::uint64_t line_;
};

/// The eigensolver did not reach the accuracy that was asked for.
class NotConverged : public Error {
 public:
  using Error::Error;
};

/// `Execution::cancelled` returned true.
class Cancelled : public Error {
 public:
  Cancelled() : Error("interrupted") {}
};

}  // namespace cutset
