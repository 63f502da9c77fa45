//desktop
#version 330 core
#define JOIN(a, b) a##b
layout(location = 0) in vec4 position;
layout(std140, row_major) uniform Camera { mat4 view; bool isOn[2]; } camera;
struct Ray { vec3 way; float length; };
uniform Ray ray = Ray(vec3(1), 2);
out Data { flat int id; noperspective vec2 place[2]; } data;
float shift(float x);
void main() {
    gl_Position = camera.view * position + shift(ray.JOIN(len, gth));
    gl_ClipDistance[1] = determinant(mat2(1, 2, 3, 4));
    data.id = gl_VertexID;
    data.place[gl_InstanceID] = ray.way.xy;
}
@#version 150
in Data { flat int id; noperspective vec2 place[2]; };
layout(origin_upper_left) in vec4 gl_FragCoord;
uniform sampler2DRect image;
uniform isamplerBuffer table;
float weights[];
void main() {
    weights[2] = noise1(place[0]);
    switch (id) { case 1: discard; default: break; }
    gl_FragData[id] = texture(image, gl_FragCoord.xy) * weights[2] + texelFetch(table, gl_PrimitiveID);
}
@#version 150
layout(lines) in;
layout(line_strip, max_vertices = 2) out;
in gl_PerVertex { vec4 gl_Position; float gl_ClipDistance[]; } gl_in[];
in Data { flat int id; noperspective vec2 place[2]; } inputs[];
out Data { flat int id; noperspective vec2 place[2]; };
void main() {
    for (int i = 0; i < gl_in.length(); ++i) {
        gl_Position = gl_in[i].gl_Position * gl_in[i].gl_ClipDistance[1];
        id = gl_Layer = inputs[i].id;
        place = inputs[i].place;
        EmitVertex();
    }
}
@#version 120
uniform float offsets[];
float shift(float x) { return x + offsets[3]; }
