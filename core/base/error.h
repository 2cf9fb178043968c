// The exception for invalid input. Its message names the file or option, the location and the cause.
#pragma once

#include "core/base/translatable_string.h"

#include <stdexcept>

namespace raygrove::inline base {

class Error : public std::runtime_error {
public:
    explicit Error(Text message) : std::runtime_error(message.toEnglish()), m_message(std::move(message)) {}

    const Text& message() const { return m_message; }

private:
    Text m_message;
};

struct Cancelled : std::exception {
    const char* what() const noexcept override { return "cancelled"; }
};

/// Returns the message of the current exception. Must be called from a catch block.
Text getCurrentErrorMessage();

} // namespace raygrove::inline base
