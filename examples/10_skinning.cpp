// One mesh in one set of buffers, bent by the vertex shader. Morph targets move each vertex by stored displacements,
// and skinning then carries it along with up to four joints of a skeleton.
#include "support/app.hpp"
#include "support/octopus.hpp"
#include "support/shaders.hpp"

using namespace tessera;
using namespace example;

constexpr glm::vec3 eye(0, 4.6f, 10.5f), to_sun(-0.45f, 0.8f, 0.4f), water(0.02f, 0.16f, 0.26f);

struct Figure {
    glm::mat4 view_projection;
    glm::vec2 morph_weights;
};
struct Surface {
    Vec3 position, normal, color;
};

// A storage buffer is an array in which each lane can read an element of its own.
constexpr auto deform = [](Vec3 position, Vec3 normal, Vec3 color, Vec2 /*uv*/, UVec4 joints, Vec4 weights,
                           VertexIndex vertex, PushConstants<Figure> figure, Storage<Displacement, 0, 0> displacements,
                           Storage<glm::mat4, 0, 1> joint_matrices) {
    for (int target = 0; target < int(Octopus::target_count); ++target) {
        const UInt index = vertex * Octopus::target_count + target;
        position += displacements.load(index, &Displacement::position) * figure->morph_weights[target];
        normal += displacements.load(index, &Displacement::normal) * figure->morph_weights[target];
    }
    Mat4 skin = glm::mat4(0);
    for (int i = 0; i < 4; ++i) skin = skin + joint_matrices[joints[i]] * weights[i];

    const Vec4 world = skin * Vec4(position, 1);
    return VertexOutput{figure->view_projection * world, Surface{world.xyz(), Mat3(skin) * normal, color}};
};

constexpr auto paint_skin = [](Surface in) {
    const Vec3 normal = normalize(in.normal), to_eye = normalize(eye - in.position);
    const Float sunlit = saturate(dot(normal, to_sun) * 0.75f + 0.25f), rim = pow(1 - saturate(dot(normal, to_eye)), 3);
    const Float gloss = pow(saturate(dot(normal, normalize(to_eye + to_sun))), 64);
    return tone_map(in.color * (glm::vec3(0.07f, 0.12f, 0.2f) + sunlit * sunlit * 0.9f) + water * rim + gloss * 0.4f);
};
constexpr auto paint_shadow = [] { return Vec4(water * 0.36f, 1); };
constexpr auto paint_seabed = [](Vec2 ndc) { return Vec4(water * (1.25f - 0.4f * dot(ndc, ndc)), 1); };

// Each joint's matrix takes a vertex from the rest pose to where that joint now holds it: a turn about the joint's own
// place, and then whatever its parent does.
std::vector<glm::mat4> pose(const std::vector<Joint>& joints, const glm::mat4& root, float time, float effort) {
    std::vector<glm::mat4> matrices{root * translation({0, 0.1f * effort * exact::sin(2 * time), 0}) *
                                    rotation(0.08f * effort * exact::sin(time), joints[0].hinge)};
    for (size_t i = 1; i < joints.size(); ++i) {
        const Joint& joint = joints[i];
        const float phase = 2 * time - 5 * joint.along + 4 * joint.hinge.x + 2 * joint.hinge.z;
        const float curl = joint.parent == 0 ? -0.75f : 0.02f + joint.along * (0.5f + 0.35f * exact::sin(phase));
        const glm::mat4 turn =
            rotation(effort * curl, joint.hinge) * rotation(effort * 0.14f * exact::cos(phase), {0, 1, 0});
        matrices.push_back(matrices[joint.parent] * translation(joint.position) * turn * translation(-joint.position));
    }
    return matrices;
}

struct Actor {
    std::vector<glm::mat4> joint_matrices;
    glm::vec2 morph_weights;
};

// On the left the rest pose, on the right morph targets alone, and in front both together.
std::vector<Actor> actors_at(const std::vector<Joint>& joints, float time) {
    const auto behind = [](float x) { return translation({x, 0, -5.5f}) * scaling(glm::vec3(0.72f)); };
    const float breath = 0.5f + 0.5f * exact::sin(2 * time), blink = exact::pow(exact::cos(1.5f * time), 200);
    return {{pose(joints, behind(-3.5f), time, 0), {0, 0}},
            {pose(joints, behind(3.5f), time, 0), {breath, breath}},
            {pose(joints, translation({0, 0.3f, 1.2f}), time, 1), {0.25f * breath, blink}}};
}

struct Pipelines {
    RenderPipeline bodies, shadows, seabed;
};

Pipelines make_pipelines(const Device& device) {
    RenderPipelineDescriptor descriptor{
        .shaders = {deform, paint_skin},
        .buffers = {MeshBuffers::layout(),
                    {.stride = sizeof(Influence),
                     .attributes = {{VertexFormat::Uint8x4, offsetof(Influence, joints)},
                                    {VertexFormat::Float32x4, offsetof(Influence, weights)}}}},
        .targets = {{screen_format}},
        .depth_stencil = {depth_format},
        .primitive = {.cull_mode = CullMode::Back},
        .multisample = {4},
    };
    const auto bodies = device.create_render_pipeline(descriptor);
    descriptor.shaders = {deform, paint_shadow};
    descriptor.depth_stencil.depth_write = false;
    const auto shadows = device.create_render_pipeline(descriptor);
    const auto seabed = device.create_render_pipeline(
        {.shaders = {cover_screen, paint_seabed}, .targets = {{screen_format}}, .multisample = {4}});
    return {bodies, shadows, seabed};
}

int main(int argc, char** argv) {
    const App app(argc, argv, {.name = "skinning", .time = 0.8f});
    const Device& device = app.device();
    const Octopus octopus = make_octopus();
    const MeshBuffers mesh(device, octopus.mesh);
    const auto influences = device.create_buffer(octopus.influences, BufferUsage::Vertex);
    const auto displacements = device.create_buffer(octopus.displacements, BufferUsage::Storage);
    const Pipelines pipelines = make_pipelines(device);

    // A shadow is the same figure, pressed onto the ground along the sun's rays.
    glm::mat4 flatten(1);
    flatten[1] = {-to_sun.x / to_sun.y, 0, -to_sun.z / to_sun.y, 0};

    app.animate([&](const Frame& frame) {
        const glm::mat4 camera = perspective(0.52f, frame.aspect()) * look_at(eye, {0, 1.1f, 0});
        auto encoder = device.create_command_encoder();
        encoder.render_pass(frame.antialiased_pass(backdrop), [&](RenderPass& pass) {
            pass.set_pipeline(pipelines.seabed);
            pass.draw(3);
            pass.set_vertex_buffer(1, influences);
            for (const Actor& actor : actors_at(octopus.joints, frame.time)) {
                // upload() gives each figure's matrices a place of their own, for as long as the commands need it.
                const BufferSlice matrices = encoder.upload(actor.joint_matrices);
                pass.set_bind_group(0, device.create_bind_group({{{0, displacements}, {1, matrices}}}));
                pass.set_pipeline(pipelines.shadows);
                pass.set_push_constants(Figure{camera * flatten, actor.morph_weights});
                mesh.draw(pass);
                pass.set_pipeline(pipelines.bodies);
                pass.set_push_constants(Figure{camera, actor.morph_weights});
                mesh.draw(pass);
            }
        });
        device.queue().submit(encoder.finish());
    });
}
