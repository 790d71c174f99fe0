// The lines to and from the referee. You need not read this.

#pragma once

#include <cstdio>
#include <fstream>
#include <iostream>
#include <iterator>
#include <sstream>
#include <string>

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

#include "options.hpp"

class Referee {
public:
    Referee() : replies_(fdopen(dup(1), "w")) {
        // Only replies may reach the referee, so all other printing goes to the log.
        dup2(2, 1);
        std::setvbuf(stdout, nullptr, _IONBF, 0);
        std::cout << std::unitbuf;
        if (auto name = options::text("--input")) {
            std::ifstream file(*name, std::ios::binary);
            if (!file) options::stop("cannot read " + *name);
            file_.str(as_utf8({std::istreambuf_iterator<char>(file), {}}));
            input_ = &file_;
        }
    }

    // The file that --input names, or else stdin.
    std::istream& input() { return *input_; }

    void send(const std::string& line) {
        std::fputs((line + '\n').c_str(), replies_);
        // Without the flush the reply would wait in a buffer, and time would run out.
        std::fflush(replies_);
    }

private:
    // Windows PowerShell's > saves UTF-16.
    static std::string as_utf8(const std::string& bytes) {
        auto byte = [&](std::size_t at) { return at < bytes.size() ? bytes[at] & 0xff : 0; };
        if (byte(0) < 0xfe) return bytes.substr(byte(0) == 0xef && byte(2) == 0xbf ? 3 : 0);
        bool is_big = byte(0) == 0xfe;
        auto unit = [&](std::size_t at) { return byte(at + !is_big) << 8 | byte(at + is_big); };
        std::string text;
        for (std::size_t at = 2; at < bytes.size(); at += 2) {
            int code = unit(at);
            if (code >> 10 == 0xd800 >> 10) code = 0x10000 + ((code & 0x3ff) << 10) + (unit(at += 2) & 0x3ff);
            int more = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
            text += static_cast<char>(more ? 0xff80 >> more | code >> 6 * more : code);
            while (more--) text += static_cast<char>(0x80 | (code >> 6 * more & 0x3f));
        }
        return text;
    }

    std::FILE* replies_;
    std::istringstream file_;
    std::istream* input_ = &std::cin;
};
