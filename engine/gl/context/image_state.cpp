#include "gl/context/image_state.hpp"

#include "gl/framebuffers/framebuffer.hpp"

namespace lanegl::core {

ImageState::ImageState()
    : defaultDraw(std::make_shared<FramebufferObject>()),
      defaultRead(std::make_shared<FramebufferObject>()),
      drawFramebuffer(defaultDraw),
      readFramebuffer(defaultRead) {
    defaultDraw->setDrawBuffers({GL_BACK});
    defaultRead->readBuffer = GL_BACK;
    for (const TextureTarget& target : textureTargets) {
        defaultTextures[target.index()] = std::make_shared<TextureObject>();
        defaultTextures[target.index()]->setTarget(target);
    }
    units.fill({.textures = defaultTextures});
}

void ImageState::release() {
    defaultTextures = {};
    units = {};
    renderbuffer = nullptr;
    defaultDraw = defaultRead = drawFramebuffer = readFramebuffer = nullptr;
}

}  // namespace lanegl::core
