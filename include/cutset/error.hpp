#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>

namespace cutset {

/// The base of everything that the library throws, `std::bad_alloc` aside.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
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

/// A file cannot be opened, read or written.
class FileError : public Error {
 public:
  using Error::Error;
};

/// A file's content is wrong. Lines count from 1; line 0 stands for the file as a whole.
class ParseError : public Error {
 public:
  ParseError(const std::string& file, std::uint64_t line, const std::string& cause)
      : Error(file + (line > 0 ? ", line " + std::to_string(line) : "") + ": " + cause),
        line_(line) {}
  [[nodiscard]] std::uint64_t line() const { return line_; }

 private:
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
