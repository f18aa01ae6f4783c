// The only file that knows tinygltf.
#include "assets/gltf_file.h"

#include <algorithm>
#include <memory>
#include <tiny_gltf.h>

namespace
{

using tinygltf::Value;

struct parsed_file : pni_gltf_file {
    tinygltf::Model model;
    pni_arena arena = {};

    ~parsed_file()
    {
        pni_arena_free(&arena);
    }
};

// Extensions and extras

const Value& member(const Value& object, const char* key)
{
    static const Value nothing;
    return object.IsObject() ? object.Get(key) : nothing;
}

Value extension(const tinygltf::ExtensionMap& extensions, const char* name)
{
    auto found = extensions.find(name);
    return found == extensions.end() ? Value() : found->second;
}

double number(const Value& value, double otherwise)
{
    return value.IsNumber() ? value.GetNumberAsDouble() : otherwise;
}

double number(const Value& list, int index, double otherwise)
{
    return list.IsArray() ? number(list.Get(index), otherwise) : otherwise;
}

template <typename Info> pni_gltf_map map_of(const Info& info)
{
    Value transform = extension(info.extensions, "KHR_texture_transform");
    const Value& uv_set = member(transform, "texCoord");
    const Value& offset = member(transform, "offset");
    const Value& scale = member(transform, "scale");
    return {info.index,
            uv_set.IsInt() ? uv_set.GetNumberAsInt() : info.texCoord,
            {number(offset, 0, 0), number(offset, 1, 0)},
            {number(scale, 0, 1), number(scale, 1, 1)},
            number(member(transform, "rotation"), 0)};
}

// Each of tinygltf's classes as its struct, which borrows from it.
struct translator {
    pni_arena* arena;

    template <typename Span, typename List> Span list(const List& from)
    {
        using Item = decltype(item(*from.begin()));
        auto* items = static_cast<Item*>(pni_arena_alloc(arena, from.size() * sizeof(Item)));
        std::transform(from.begin(), from.end(), items, [this](const auto& one) { return this->item(one); });
        return {items, from.size()};
    }

    template <typename Span, typename List> void fill(Span& span, const List& from)
    {
        span = list<Span>(from);
    }

    static pni_gltf_numbers span(const std::vector<double>& from)
    {
        return {from.data(), from.size()};
    }

    static pni_gltf_indices span(const std::vector<int>& from)
    {
        return {from.data(), from.size()};
    }

    static const char* item(const Value& text)
    {
        return text.Get<std::string>().c_str();
    }

    static pni_gltf_view item(const tinygltf::BufferView& view)
    {
        return {view.buffer, view.byteOffset, view.byteLength, view.byteStride};
    }

    static pni_gltf_accessor item(const tinygltf::Accessor& from)
    {
        pni_gltf_accessor to = {{from.bufferView, from.byteOffset, from.componentType},
                                from.count,
                                tinygltf::GetNumComponentsInType(uint32_t(from.type)),
                                from.normalized};
        if (const auto& sparse = from.sparse; sparse.isSparse) {
            to.sparse_count = size_t(sparse.count);
            to.sparse_indices = {sparse.indices.bufferView, size_t(sparse.indices.byteOffset),
                                 sparse.indices.componentType};
            to.sparse_values = {sparse.values.bufferView, size_t(sparse.values.byteOffset),
                                from.componentType};
        }
        return to;
    }

    static pni_gltf_sampler item(const tinygltf::Sampler& sampler)
    {
        return {sampler.wrapS, sampler.wrapT, sampler.magFilter};
    }

    static pni_gltf_texture item(const tinygltf::Texture& texture)
    {
        return {texture.source, texture.sampler};
    }

    static pni_gltf_material item(const tinygltf::Material& from)
    {
        const tinygltf::PbrMetallicRoughness& base = from.pbrMetallicRoughness;
        return {
            span(base.baseColorFactor),
            span(from.emissiveFactor),
            number(member(extension(from.extensions, "KHR_materials_emissive_strength"), "emissiveStrength"),
                   1),
            base.metallicFactor,
            base.roughnessFactor,
            from.normalTexture.scale,
            from.occlusionTexture.strength,
            from.alphaCutoff,
            from.alphaMode.c_str(),
            from.doubleSided,
            from.extensions.count("KHR_materials_unlit") > 0,
            {map_of(base.baseColorTexture), map_of(from.normalTexture), map_of(base.metallicRoughnessTexture),
             map_of(from.emissiveTexture), map_of(from.occlusionTexture)}};
    }

    static pni_gltf_attribute item(const std::pair<const std::string, int>& attribute)
    {
        return {attribute.first.c_str(), attribute.second};
    }

    pni_gltf_attributes item(const std::map<std::string, int>& attributes)
    {
        return list<pni_gltf_attributes>(attributes);
    }

    pni_gltf_primitive item(const tinygltf::Primitive& from)
    {
        int indices = from.extras.IsInt() ? from.extras.GetNumberAsInt() : -1;
        pni_gltf_primitive to = {item(from.attributes), {}, indices, from.material, from.mode};
        fill(to.targets, from.targets);
        return to;
    }

    pni_gltf_mesh item(const tinygltf::Mesh& from)
    {
        pni_gltf_mesh to = {from.name.c_str(), {}, span(from.weights)};
        fill(to.primitives, from.primitives);
        fill(to.target_names, member(from.extras, "targetNames").Get<Value::Array>());
        return to;
    }

    static pni_gltf_node item(const tinygltf::Node& node)
    {
        return {node.name.c_str(),   node.mesh,         node.skin,
                span(node.children), span(node.matrix), span(node.translation),
                span(node.rotation), span(node.scale),  span(node.weights)};
    }

    static pni_gltf_skin item(const tinygltf::Skin& skin)
    {
        return {span(skin.joints), skin.inverseBindMatrices};
    }

    static pni_gltf_channel item(const tinygltf::AnimationChannel& channel)
    {
        return {channel.target_node, channel.sampler, channel.target_path.c_str()};
    }

    static pni_gltf_curve item(const tinygltf::AnimationSampler& sampler)
    {
        return {sampler.input, sampler.output, sampler.interpolation.c_str()};
    }

    pni_gltf_animation item(const tinygltf::Animation& from)
    {
        pni_gltf_animation to = {from.name.c_str()};
        fill(to.channels, from.channels);
        fill(to.curves, from.samplers);
        return to;
    }

    static pni_gltf_indices item(const tinygltf::Scene& scene)
    {
        return span(scene.nodes);
    }
};

void translate(parsed_file& file)
{
    translator to = {&file.arena};
    const tinygltf::Model& model = file.model;
    to.fill(file.views, model.bufferViews);
    to.fill(file.accessors, model.accessors);
    to.fill(file.samplers, model.samplers);
    to.fill(file.textures, model.textures);
    to.fill(file.materials, model.materials);
    to.fill(file.meshes, model.meshes);
    to.fill(file.nodes, model.nodes);
    to.fill(file.skins, model.skins);
    to.fill(file.animations, model.animations);
    to.fill(file.scenes, model.scenes);
    file.scene = model.defaultScene;
}

bool load(tinygltf::Model* model, const char* json, std::string* problem)
{
    std::string ignored;
    try {
        return tinygltf::TinyGLTF().LoadASCIIFromString(model, problem, &ignored, json,
                                                        unsigned(strlen(json)), "");
    } catch (const std::exception& exception) {
        *problem = exception.what();
        return false;
    }
}

} // namespace

pni_gltf_file* pni_gltf_parse(const char* json, pn_error* error)
{
    auto file = std::make_unique<parsed_file>();
    std::string problem;
    if (!load(&file->model, json, &problem)) {
        std::replace(problem.begin(), problem.end(), '\n', ' ');
        problem.erase(problem.find_last_not_of(' ') + 1);
        pni_fail(error, "this is not valid glTF: %.300s", problem.c_str());
        return nullptr;
    }
    translate(*file);
    return file.release();
}

void pni_gltf_close(pni_gltf_file* file)
{
    delete static_cast<parsed_file*>(file);
}
