// The bot's command line, as in: broadside score "my-bot --spread 0.3"

#pragma once

#include <algorithm>
#include <cstdlib>
#include <iostream>
#include <optional>
#include <sstream>
#include <string>
#include <vector>

namespace options {

// Empty until main sets it, which is after the global variables have been made.
inline std::optional<std::vector<std::string>>& words() {
    static std::optional<std::vector<std::string>> kept;
    return kept;
}

[[noreturn]] inline void stop(const std::string& message) {
    std::cerr << message << '\n';
    std::exit(1);
}

// The word after `name`, if that is there.
inline std::optional<std::string> text(const std::string& name) {
    if (!words()) stop(name + " cannot be read for a global variable: read it in Strategy");
    auto found = std::find(words()->begin(), words()->end(), name);
    if (found == words()->end()) return std::nullopt;
    if (++found == words()->end()) stop(name + " must be followed by a value");
    return *found;
}

// The number after `name`, such as "--spread", or else `fallback`.
inline double number(const std::string& name, double fallback) {
    std::optional<std::string> word = text(name);
    if (!word) return fallback;
    std::istringstream input(*word);
    double value = 0;
    if (!(input >> value) || !input.eof()) stop(name + " must be followed by a number");
    return value;
}

}  // namespace options
