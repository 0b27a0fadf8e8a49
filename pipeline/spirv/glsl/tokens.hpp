// GLSL as tokens.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace tessera::glsl {

/// A line that starts with #, outside comments. Its words are views of the text.
struct Directive {
    std::string_view name;
    std::string_view argument;  ///< Only the first.
    int line;
};

std::vector<Directive> find_directives(std::string_view text);

/// Turns directives with this name, and this argument if one is given, into pragmas that mean nothing.
std::string disable_directives(std::string_view text, std::string_view name, std::string_view argument = {});

/// An identifier, a keyword, a number, an operator, or a whole #line directive.
struct Token {
    std::string text;
    int line = 0;  ///< In the text that it came from. 0 goes on the line of the token before.

    [[nodiscard]] bool is_word() const;
    bool operator==(std::string_view other) const { return text == other; }
};

/// Of preprocessed text. Directives other than #line are left out.
std::vector<Token> tokenize(std::string_view text);

/// The text again, with each token on its line.
std::string join(std::span<const Token> tokens);

}  // namespace tessera::glsl
