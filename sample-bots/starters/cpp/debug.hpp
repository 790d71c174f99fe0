// Shows what your bot thinks in the replay. It is sent with the next reply.

#pragma once

#include <cmath>
#include <iomanip>
#include <map>
#include <sstream>
#include <string>
#include <utility>

#include "game.hpp"
#include "json.hpp"

class Debug {
public:
    // Colours a cell of the enemy's board by a number, such as its chance.
    static void heat(Cell cell, double value) {
        if (is_number(value)) heat_[{cell.column, cell.row}] = value;
    }

    // A number that the report charts turn by turn, such as a count of samples.
    static void figure(const std::string& name, double value) {
        std::string key = name.substr(0, MAX_NAME);
        if (is_number(value) && (figures_.size() < MAX_FIGURES || figures_.count(key))) figures_[key] = value;
    }

    // A line of text.
    static void text(const std::string& line) { text_ += (text_.empty() ? "" : "\n") + line; }

    // All that was shown since the last reply, as the last field of the next. main.cpp calls this.
    static std::string take(const Rules& rules) {
        if (heat_.empty() && figures_.empty() && text_.empty()) return "";
        std::ostringstream field;
        field.imbue(std::locale::classic());
        field << R"(,"debug":{"heat":{)" << std::setprecision(4);
        const char* comma = "";
        for (const auto& [at, value] : std::exchange(heat_, {})) {
            Cell cell{at.first, at.second};
            if (rules.contains(cell)) field << std::exchange(comma, ",") << Json::quote(cell.name()) << ':' << value;
        }
        field << R"(},"figures":{)" << std::setprecision(15);
        comma = "";
        for (const auto& [name, value] : std::exchange(figures_, {})) {
            field << std::exchange(comma, ",") << Json::quote(name) << ':' << value;
        }
        field << R"(},"text":)" << Json::quote(std::exchange(text_, {}).substr(0, MAX_TEXT)) << '}';
        return field.str();
    }

private:
    // With these limits a reply always fits on the 64 KiB that a line may take.
    static constexpr std::size_t MAX_FIGURES = 32, MAX_NAME = 40, MAX_TEXT = 2000;

    // False for NaN and infinity, which JSON cannot hold.
    static bool is_number(double value) { return std::abs(value) < 1e300; }

    static inline std::map<std::pair<int, int>, double> heat_;
    static inline std::map<std::string, double> figures_;
    static inline std::string text_;
};
