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

private:
    static bool is_among(int next, const std::string& characters) {
        return characters.find(static_cast<char>(next)) != std::string::npos;
    }

    static int skip_separators(std::istream& input) {
        while (is_among(input.peek(), " \t,:")) input.get();
        return input.peek();
    }
};
