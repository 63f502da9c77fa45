uniform float lineWidth;
uniform vec4 ink;  // multiplied by its alpha
in vec2 offset;
flat in float strength;

out vec4 pixel;

void main() { pixel = ink * strength * clamp(0.5 * lineWidth + 0.5 - abs(offset.x / offset.y), 0.0, 1.0); }
