#include "pipeline/spirv/glsl/tokens.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdint>
#include <memory>
#include <utility>

#include "pipeline/spirv/glsl/vocabulary.hpp"

namespace tessera::glsl {

namespace {

bool is_digit(char c) { return c >= '0' && c <= '9'; }
bool is_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_'; }
bool is_space(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }

/// The length of the space or comment that starts the text. A line's end is neither.
size_t blank_length(std::string_view text) {
    if (text.starts_with("//")) return std::min(text.find('\n'), text.size());
    if (text.starts_with("/*")) return std::min(text.find("*/", 2), text.size() - 2) + 2;
    return is_space(text[0]) && text[0] != '\n' ? 1 : 0;
}

size_t number_length(std::string_view text) {
    const bool hexadecimal = text.starts_with("0x") || text.starts_with("0X");
    size_t length = 1;
    for (; length < text.size(); ++length) {
        const char c = text[length], before = text[length - 1];
        const bool sign = (c == '+' || c == '-') && (before == 'e' || before == 'E') && !hexadecimal;
        if (!is_digit(c) && !is_letter(c) && c != '.' && !sign) break;
    }
    return length;
}

size_t token_length(std::string_view text) {
    if (is_letter(text[0])) {
        return std::ranges::find_if(text, [](char c) { return !is_letter(c) && !is_digit(c); }) - text.begin();
    }
    if (is_digit(text[0]) || (text.size() > 1 && text[0] == '.' && is_digit(text[1]))) return number_length(text);
    constexpr std::array<std::string_view, 21> operators{
        "<<=", ">>=", "<<", ">>", "++", "--", "<=", ">=", "==", "!=", "&&",
        "||",  "^^",  "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^="};
    const auto* const found =
        std::ranges::find_if(operators, [&](std::string_view op) { return text.starts_with(op); });
    return found == operators.end() ? 1 : found->size();
}

/// Calls visit(tokens, line) for each line that has any.
void for_each_line(std::string_view text, auto visit) {
    std::vector<std::string_view> tokens;
    int line = 1;
    while (!text.empty()) {
        const size_t blank = blank_length(text);
        const std::string_view piece = text.substr(0, blank != 0 ? blank : token_length(text));
        text.remove_prefix(piece.size());
        if (blank == 0 && piece != "\n") tokens.push_back(piece);
        if (!tokens.empty() && (piece == "\n" || text.empty())) {
            visit(tokens, line);
            tokens.clear();
        }
        line += int(std::ranges::count(piece, '\n'));
    }
}

/// The words are views of the text, in order.
std::string insert_before(std::string_view text, std::span<const std::string_view> words, std::string_view addition) {
    std::string result;
    size_t copied = 0;
    for (const std::string_view word : words) {
        const size_t start = word.data() - text.data();
        result.append(text.substr(copied, start - copied)).append(addition);
        copied = start;
    }
    return result.append(text.substr(copied));
}

}  // namespace

std::vector<Directive> find_directives(std::string_view text) {
    std::vector<Directive> directives;
    for_each_line(text, [&](const std::vector<std::string_view>& words, int line) {
        if (words.size() > 2 && words[0] == "#") directives.push_back({words[1], words[2], line});
    });
    return directives;
}

std::string disable_directives(std::string_view text, std::string_view name, std::string_view argument) {
    std::vector<std::string_view> names;
    for (const Directive& directive : find_directives(text)) {
        if (directive.name == name && (argument.empty() || directive.argument == argument)) {
            names.push_back(directive.name);
        }
    }
    return insert_before(text, names, "pragma ");
}

std::string prefix_tokens(std::string_view text, TokenFilter wanted, std::string_view prefix) {
    std::vector<std::string_view> chosen;
    for_each_line(text, [&](const std::vector<std::string_view>& words, int) {
        for (size_t index = 0; index < words.size(); ++index) {
            if (wanted(words, index)) chosen.push_back(words[index]);
        }
    });
    return insert_before(text, chosen, prefix);
}

std::string move_parameter_lengths(std::string_view text) {
    std::string moved;
    size_t copied = 0;
    int parentheses = 0;
    for_each_line(text, [&](const std::vector<std::string_view>& words, int) {
        const auto start_of = [&](size_t word) { return size_t(words[word].data() - text.data()); };
        for (size_t at = 0, bracket = words.size(); at < words.size() && words[0] != "#"; ++at) {
            parentheses += int(words[at] == "(") - int(words[at] == ")");
            if (words[at] == "[") bracket = at;
            if (parentheses <= 0 || bracket == 0 || bracket >= at || words[at - 1] != "]") continue;
            // Inside parentheses, only a parameter has a name after a bracket, or a keyword before one.
            const bool named = is_letter(words[at][0]);
            if (!named && (words[at] == "(" || !is_keyword(words[bracket - 1], 100))) continue;
            const size_t length = start_of(std::exchange(bracket, words.size())), end = start_of(at);
            moved.append(text.substr(copied, length - copied)).append(" ");
            moved.append(named ? std::string(words[at]) : "webgl_unnamed" + std::to_string(end));
            moved.append(text.substr(length, end - length));
            copied = end + (named ? words[at].size() : 0);
        }
    });
    return moved.append(text.substr(copied));
}

bool Token::is_word() const { return !text.empty() && is_letter(text[0]); }

std::vector<Token> tokenize(std::string_view text) {
    std::vector<Token> tokens;
    int64_t renumbering = 0;
    for_each_line(text, [&](const std::vector<std::string_view>& words, int line) {
        if (words[0] != "#") {
            for (const std::string_view word : words) tokens.push_back({std::string(word), int(line + renumbering)});
        } else if (words.size() > 2 && words[1] == "line") {
            renumbering = int64_t{leading_number(words[2])} - line - 1;
        }
    });
    return tokens;
}

std::string join(std::span<const Token> tokens) {
    std::string text;
    int line = 0;
    for (const Token& token : tokens) {
        if (token.line != 0 && token.line != line) text += "\n#line " + std::to_string(line = token.line) + "\n";
        text.append(token.text).append(" ");
    }
    return text + '\n';
}

int leading_number(std::string_view text) {
    int number = 0;
    std::from_chars(std::to_address(text.begin()), std::to_address(text.end()), number);
    return number;
}

}  // namespace tessera::glsl
