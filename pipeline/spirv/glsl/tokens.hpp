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

/// Chooses among the tokens of one line.
using TokenFilter = bool (*)(std::span<const std::string_view> line, size_t index);

/// Puts the prefix before each token that is wanted, and changes nothing else.
std::string prefix_tokens(std::string_view text, TokenFilter wanted, std::string_view prefix);

/// Turns each parameter of the form `vec3[9] c` into `vec3 c[9]`, with a name made up if it has none.
std::string move_parameter_lengths(std::string_view text);

/// An identifier, a keyword, a number or an operator.
struct Token {
    std::string text;
    int line = 0;  ///< As #line counts. 0 goes on the line of the token before.

    [[nodiscard]] bool is_word() const;
    bool operator==(std::string_view other) const { return text == other; }
};

/// Of preprocessed text. Directives are left out.
std::vector<Token> tokenize(std::string_view text);

/// Text to follow other text, in which each token has its line number.
std::string join(std::span<const Token> tokens);

/// In decimal; 0 if there is none.
int leading_number(std::string_view text);

}  // namespace tessera::glsl
