// Just enough JSON for the referee's lines, which are always well formed. You need not read this.

#pragma once

#include <iomanip>
#include <istream>
#include <string>
#include <vector>

struct Json {
    std::string key;          // Its name, if it is a field of an object.
    std::string text;         // A string, a number or a word such as true.
    std::vector<Json> items;  // Those of a list, or the fields of an object.

    // A field of this object. One that is missing reads as "", 0 or an empty list.
    const Json& operator[](const std::string& name) const {
        static const Json missing;
        for (const Json& field : items) {
            if (field.key == name) return field;
        }
        return missing;
    }

    int number() const { return text.empty() ? 0 : std::stoi(text); }

    static Json read(std::istream& input) {
        Json json;
        int first = skip_separators(input);
        if (first == '{' || first == '[') {
            input.get();
            while (!is_among(skip_separators(input), "]}") && input.good()) {
                std::string name = first == '{' ? read(input).text : "";
                json.items.push_back(read(input));
                json.items.back().key = name;
            }
            input.get();
        } else if (first == '"') {
            // The referee's strings hold no control characters, so an escape stands for itself.
            input >> std::quoted(json.text);
        } else {
            while (!is_among(input.peek(), " ,]}") && input.good()) json.text += static_cast<char>(input.get());
        }
        return json;
    }

    // Puts text in quotes. A byte that is not UTF-8 becomes a question mark.
    static std::string quote(const std::string& plain) {
        const char* digits = "0123456789abcdef";
        std::string quoted = "\"";
        for (std::size_t at = 0; at < plain.size();) {
            std::size_t length = character_length(reinterpret_cast<const unsigned char*>(&plain[at]));
            char next = plain[at];
            if (length == 1 && (next < ' ' || next == '"' || next == '\\')) {
                quoted += {'\\', 'u', '0', '0', digits[next / 16], digits[next % 16]};
            } else {
                quoted += length > 0 ? plain.substr(at, length) : "?";
            }
            at += length > 0 ? length : 1;
        }
        return quoted + '"';
    }

private:
    // The bytes in the UTF-8 character at `at`, or 0 if there is none.
    static std::size_t character_length(const unsigned char* at) {
        std::size_t length = *at < 0x80 ? 1 : *at < 0xc2 ? 0 : *at < 0xe0 ? 2 : *at < 0xf0 ? 3 : *at < 0xf5 ? 4 : 0;
        for (std::size_t i = 1; i < length; i++) {
            int low = i > 1 ? 0x80 : *at == 0xe0 ? 0xa0 : *at == 0xf0 ? 0x90 : 0x80;
            int high = i > 1 ? 0xbf : *at == 0xed ? 0x9f : *at == 0xf4 ? 0x8f : 0xbf;
            if (at[i] < low || at[i] > high) return 0;
        }
        return length;
    }

    static bool is_among(int next, const std::string& characters) {
        return characters.find(static_cast<char>(next)) != std::string::npos;
    }

    static int skip_separators(std::istream& input) {
        while (is_among(input.peek(), " \t,:")) input.get();
        return input.peek();
    }
};
