#include "importer/collada_clips.hpp"

#include <map>

#include "formats/strings.hpp"

namespace lanegl::scene::importer {
namespace {

void copyChannels(pugi::xml_node from, pugi::xml_node to) {
    for (const pugi::xml_node child : from) {
        if (child.name() == std::string_view("animation"))
            copyChannels(child, to);
        else
            to.append_copy(child);
    }
}

// A key on either side of the clip stays, to be interpolated with.
template <class Key>
void cutKeys(Key*& keys, unsigned& count, double start, double end) {
    for (; count > 1 && keys[1].mTime <= start; --count) ++keys;
    while (count > 1 && end > start && keys[count - 2].mTime >= end) --count;
    for (Key& key : std::span(keys, count)) key.mTime -= start;
}

}  // namespace

std::vector<ColladaClip> gatherClips(pugi::xml_node root) {
    const pugi::xpath_node_set libraries = root.select_nodes("library_animations | library_animation_clips");
    std::map<std::string, pugi::xml_node> animations;  // by URL
    for (const pugi::xpath_node& found : root.select_nodes("library_animations//animation[@id]"))
        animations[std::string("#").append(found.node().attribute("id").value())] = found.node();

    std::vector<ColladaClip> clips;
    pugi::xml_node gathered = root.append_child("library_animations");
    const auto add = [&](ColladaClip clip) {
        pugi::xml_node animation = gathered.append_child("animation");
        animation.append_attribute("name") = clips.size();
        clips.push_back(std::move(clip));
        return animation;
    };
    for (const pugi::xml_node clip : root.child("library_animation_clips").children("animation_clip")) {
        const pugi::xml_node animation = add({clip.attribute("name").as_string(clip.attribute("id").value()),
                                              clip.attribute("start").as_double(), clip.attribute("end").as_double()});
        for (const pugi::xml_node instance : clip.children("instance_animation"))
            copyChannels(animations[instance.attribute("url").value()], animation);
    }
    const pugi::xml_node whole = clips.empty() ? add({}) : pugi::xml_node();
    for (const pugi::xpath_node& library : libraries) {
        if (whole) copyChannels(library.node(), whole);
        root.remove_child(library.node());
    }
    return clips;
}

void applyClips(std::span<const ColladaClip> clips, const aiScene& scene) {
    for (aiAnimation* animation : animationsOf(scene)) {
        const std::string_view name = textOf(animation->mName);
        const size_t number = parseNumber<size_t>(name.substr(name.rfind('_') + 1)).value_or(clips.size());
        const ColladaClip clip = number < clips.size() ? clips[number] : ColladaClip();
        animation->mName = clip.name;
        const double start = clip.start * animation->mTicksPerSecond;
        const double end = clip.end * animation->mTicksPerSecond;
        for (aiNodeAnim* channel : channelsOf(*animation)) {
            cutKeys(channel->mPositionKeys, channel->mNumPositionKeys, start, end);
            cutKeys(channel->mRotationKeys, channel->mNumRotationKeys, start, end);
            cutKeys(channel->mScalingKeys, channel->mNumScalingKeys, start, end);
        }
    }
}

}  // namespace lanegl::scene::importer
