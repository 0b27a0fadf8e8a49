#include "pipeline/spirv/translate/pieces.hpp"

#include "pipeline/spirv/translate/interface.hpp"

namespace tessera::translator {

namespace {

Semantic semantic_of(spv::BuiltIn built_in, const std::string& name) {
    switch (built_in) {
        case spv::BuiltInPosition: return Semantic::Position;
        case spv::BuiltInPointSize: return Semantic::PointSize;
        case spv::BuiltInClipDistance: return Semantic::ClipDistance;
        case spv::BuiltInCullDistance: return Semantic::CullDistance;
        case spv::BuiltInVertexIndex: return Semantic::VertexIndex;
        case spv::BuiltInInstanceIndex: return Semantic::InstanceIndex;
        case spv::BuiltInPrimitiveId: return Semantic::PrimitiveId;
        case spv::BuiltInInvocationId: return Semantic::InvocationIndex;
        case spv::BuiltInLayer: return Semantic::Layer;
        case spv::BuiltInTessLevelOuter: return Semantic::OuterLevels;
        case spv::BuiltInTessLevelInner: return Semantic::InnerLevels;
        case spv::BuiltInTessCoord: return Semantic::TessCoord;
        case spv::BuiltInFragCoord: return Semantic::FragCoord;
        case spv::BuiltInPointCoord: return Semantic::PointCoord;
        case spv::BuiltInFrontFacing: return Semantic::FrontFacing;
        case spv::BuiltInSampleId: return Semantic::SampleIndex;
        case spv::BuiltInSamplePosition: return Semantic::SamplePosition;
        case spv::BuiltInSampleMask: return Semantic::SampleMask;
        case spv::BuiltInFragDepth: return Semantic::FragDepth;
        default: refuse("it uses built-in " + std::to_string(built_in) + " (\"" + name + "\"), which Tessera lacks");
    }
}

/// Members inherit the decorations of what they are in. All that is in something with an offset is captured, without
/// gaps.
class Splitter {
public:
    Splitter(const Module& module, std::vector<Piece>& pieces) : module_(module), pieces_(pieces) {}

    void split(const Type& type, Decorations decorations, const Decorations& own) {
        if (!decorations.has(spv::DecorationOffset)) offset_ = own.get(spv::DecorationOffset);
        for (const auto& [decoration, value] : own.values) decorations.values[decoration] = value;
        location_ = own.get(spv::DecorationLocation, location_);
        const std::string name = decorations.name;
        if (decorations.has(spv::DecorationBuiltIn)) {
            decorations.name = own.name;
            add_built_in(type, decorations);
        } else if (type.is_struct()) {
            for (uint32_t i = 0; i < type.members.size(); ++i) {
                const Decorations& member = module_.decorations(type.id, i);
                decorations.name = name + "." + member.name;
                split(*type.members[i], decorations, member);
            }
        } else if (type.is_array() || type.op == spv::OpTypeMatrix) {
            for (uint32_t i = 0; i < type.count; ++i) {
                decorations.name = name + "[" + std::to_string(i) + "]";
                split(*type.element, decorations, {});
                // Each block of an array goes to a buffer of its own.
                if (module_.decorations(type.element->id).has(spv::DecorationBlock) &&
                    decorations.has(spv::DecorationXfbBuffer)) {
                    ++decorations.values[spv::DecorationXfbBuffer];
                }
            }
        } else {
            add_own(type, decorations);
        }
    }

private:
    void add(ShaderVariable variable, const std::string& name, const Decorations& decorations) {
        variable.first_register = uint16_t(std::exchange(word_, word_ + variable.components));
        pieces_.push_back({variable, name, decorations.get(spv::DecorationComponent)});
        if (!decorations.has(spv::DecorationOffset) || !decorations.has(spv::DecorationXfbBuffer)) return;
        pieces_.back().captured = {decorations.get(spv::DecorationXfbBuffer), decorations.get(spv::DecorationXfbStride),
                                   offset_};
        offset_ += variable.components * sizeof(uint32_t);
    }

    void add_built_in(const Type& type, const Decorations& decorations) {
        const std::string& name = decorations.name;
        ShaderVariable variable{semantic_of(spv::BuiltIn(decorations.get(spv::DecorationBuiltIn)), name),
                                type.scalar == Scalar::Float ? ScalarType::Float : ScalarType::Uint};
        if (variable.semantic == Semantic::SampleMask && (variable.type == ScalarType::Float || type.words == 0)) {
            refuse("its sample mask is not made of integers");
        }
        if (variable.semantic == Semantic::ClipDistance || variable.semantic == Semantic::CullDistance) {
            for (uint32_t i = 0; i < type.words; ++i, ++variable.location) {
                add(variable, name + "[" + std::to_string(i) + "]", decorations);
            }
        } else {
            variable.components = variable.semantic == Semantic::SampleMask ? 1 : uint8_t(type.words);
            add(variable, name, decorations);
        }
    }

    void add_own(const Type& type, const Decorations& decorations) {
        ShaderVariable variable{decorations.has(spv::DecorationPatch) ? Semantic::PerPatch : Semantic::User,
                                scalar_type_of(type.scalar), uint8_t(type.words)};
        if (decorations.has(spv::DecorationNoPerspective)) variable.interpolation = Interpolation::Linear;
        if (decorations.has(spv::DecorationFlat)) variable.interpolation = Interpolation::Flat;
        if (decorations.has(spv::DecorationCentroid)) variable.sampling = Sampling::Centroid;
        if (decorations.has(spv::DecorationSample)) variable.sampling = Sampling::Sample;
        if (location_ >= locations_per_component) {
            refuse("\"" + decorations.name + "\" has location " + std::to_string(location_) + ", but they end at " +
                   std::to_string(locations_per_component - 1));
        }
        // The second source of dual-source blending is the second colour.
        variable.location = uint16_t(location_++ + decorations.get(spv::DecorationIndex));
        add(variable, decorations.name, decorations);
    }

    const Module& module_;
    std::vector<Piece>& pieces_;
    uint32_t location_ = 0;
    uint32_t word_ = 0;
    uint32_t offset_ = 0;
};

}  // namespace

std::vector<Piece> split_into_pieces(const Module& module, Id variable, const Type& type) {
    const Decorations &own = module.decorations(variable), &block = module.decorations(type.without_arrays().id);
    std::vector<Piece> pieces;
    Splitter(module, pieces).split(type, {block.has(spv::DecorationBlock) ? block.name : own.name, {}}, own);
    return pieces;
}

}  // namespace tessera::translator
