#include "pipeline/spirv/glsl/sampler_structs.hpp"

#include <algorithm>
#include <map>

#include "pipeline/spirv/glsl/diagnostic.hpp"
#include "pipeline/spirv/glsl/vocabulary.hpp"

namespace tessera::glsl {

namespace {

using Tokens = std::vector<Token>;

struct SamplerMember {
    std::string type, name;
    Tokens subscript;  ///< With its brackets; empty if it is no array.
};
using Samplers = std::vector<SamplerMember>;

/// Copies the tokens in one pass, and rewrites what concerns structs with samplers.
class Flattener {
public:
    Flattener(const Tokens& tokens, int version) : in_(tokens), version_(version) {}

    Tokens run() {
        while (at_ < in_.size()) step();
        return std::move(out_);
    }

private:
    [[nodiscard]] const Token& next(size_t ahead = 0) const { return in_[std::min(at_ + ahead, in_.size() - 1)]; }
    [[nodiscard]] bool follows(std::string_view text) const { return !out_.empty() && out_.back() == text; }
    void copy() { out_.push_back(in_[at_++]); }
    void add(std::string text) { out_.push_back({std::move(text)}); }
    void add(const Tokens& tokens) {
        for (const Token& token : tokens) add(token.text);
    }

    void step() {
        const std::string& word = next().text;
        if (follows(".")) return copy();
        if (word == "struct") return struct_definition();
        if (const auto type = structs_.find(word); type != structs_.end()) {
            copy();
            return declarators(type->second);
        }
        if (const Samplers* samplers = find_variable(word)) return use(*samplers);
        depth_ += int(word == "{") - int(word == "}");
        parentheses_ += int(word == "(") - int(word == ")");
        if (depth_ == 0 && (word == "}" || word == ";")) parameters_.clear();
        // A parameter or a variable of another type hides a uniform of its name, for the rest of the function.
        const bool is_type = next().is_word() && word != "return" && word != "else" && word != "do";
        if (is_type && uniforms_.contains(next(1).text)) parameters_[next(1).text] = {};
        copy();
    }

    [[nodiscard]] const Samplers* find_variable(const std::string& name) const {
        for (const auto* scope : {&parameters_, &uniforms_}) {
            if (const auto found = scope->find(name); found != scope->end()) {
                return found->second.empty() ? nullptr : &found->second;
            }
        }
        return nullptr;
    }

    /// Takes the brackets that come next, if any, and what is in them.
    Tokens take_subscript() {
        Tokens subscript;
        for (int open = 0; open > 0 || (subscript.empty() && next() == "[");) {
            open += int(next() == "[") - int(next() == "]");
            subscript.push_back(in_[at_++]);
        }
        return subscript;
    }

    void struct_definition() {
        copy();
        const std::string name = next().text;
        while (!follows("{")) copy();
        Samplers samplers;
        while (next() != "}") member_declaration(samplers);
        if (follows("{")) add(tokenize("float unused;"));
        copy();
        if (samplers.empty()) return;
        if (name != "{") structs_[name] = samplers;
        declarators(samplers);
    }

    void member_declaration(Samplers& samplers) {
        const size_t precision = next() == "lowp" || next() == "mediump" || next() == "highp" ? 1 : 0;
        const std::string type = next(precision).text;
        if (structs_.contains(type)) {
            throw Diagnostic("'" + type + "' : a struct with a sampler cannot be a member of another", next().line);
        }
        if (!is_sampler_type(type, version_)) {
            while (next() != ";") copy();
            return copy();
        }
        at_ += precision + 1;
        const Tokens of_type = take_subscript();
        do {
            const std::string name = in_[at_++].text;
            const Tokens subscript = take_subscript();
            samplers.push_back({type, name, subscript.empty() ? of_type : subscript});
        } while (in_[at_++] == ",");
    }

    /// What follows the type: one parameter, whose name a prototype may leave out, or a list of uniforms.
    void declarators(const Samplers& samplers) {
        const bool is_parameter = parentheses_ > 0;
        const Tokens of_type = take_subscript();
        add(of_type);
        if (!is_parameter && next() == ";") return;
        const size_t end_of_list = at_;
        Tokens companions;
        do {
            if (at_ != end_of_list) copy();
            const std::string name = next().is_word() ? next().text : "";
            if (!name.empty()) copy();
            const Tokens subscript = take_subscript();
            add(subscript);
            (is_parameter ? parameters_ : uniforms_)[name] = samplers;
            for (const SamplerMember& sampler : samplers) {
                declare(companions, name, subscript.empty() ? of_type : subscript, sampler);
            }
        } while (!is_parameter && next() == ",");
        add(companions);
    }

    void declare(Tokens& to, const std::string& owner, const Tokens& subscript, const SamplerMember& sampler) const {
        if (!subscript.empty() && !sampler.subscript.empty()) {
            throw Diagnostic("'" + owner + "' : an array of structs cannot have arrays of samplers", next().line);
        }
        to.push_back({parentheses_ > 0 ? "," : ";"});
        if (parentheses_ == 0) to.push_back({"uniform"});
        to.push_back({sampler.type});
        if (!owner.empty()) to.push_back({owner + "." + sampler.name});
        const Tokens& brackets = subscript.empty() ? sampler.subscript : subscript;
        to.insert(to.end(), brackets.begin(), brackets.end());
    }

    /// Such a variable can only have a member selected, or be an argument.
    void use(const Samplers& samplers) {
        const Token name = in_[at_++];
        const Tokens subscript = take_subscript();
        const bool selects = next() == ".";
        const bool selects_sampler = selects && std::ranges::count(samplers, next(1).text, &SamplerMember::name) > 0;
        out_.push_back({selects_sampler ? name.text + "." + next(1).text : name.text, name.line});
        add(subscript);
        if (selects_sampler) at_ += 2;
        if (selects || (next() != "," && next() != ")")) return;
        for (const SamplerMember& sampler : samplers) {
            add(",");
            add(name.text + "." + sampler.name);
            add(subscript);
        }
    }

    const Tokens& in_;
    int version_;
    size_t at_ = 0;
    Tokens out_;
    int depth_ = 0;  ///< In braces.
    int parentheses_ = 0;
    std::map<std::string, Samplers> structs_, uniforms_, parameters_;
};

}  // namespace

void flatten_sampler_structs(Tokens& tokens, int version) { tokens = Flattener(tokens, version).run(); }

}  // namespace tessera::glsl
