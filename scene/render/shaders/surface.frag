// Every pass but the colour. For each that is wanted, a macro gives its location.
uniform float unit;
uniform mat4 viewToModel;
uniform mat3 turnToModel, uvTransform;
uniform vec3 cameraAxes;  // which way each points in the frame's convention
uniform highp uint nodeId;

layout(location = OUTPUT_DEPTH) out float depthPass;
#ifdef OUTPUT_NORMAL
layout(location = OUTPUT_NORMAL) out vec4 normalPass;
#endif
#ifdef OUTPUT_ALBEDO
layout(location = OUTPUT_ALBEDO) out vec4 albedoPass;
#endif
#ifdef OUTPUT_ID
layout(location = OUTPUT_ID) out highp uint idPass;
#endif
#ifdef OUTPUT_POSITION
layout(location = OUTPUT_POSITION) out vec4 positionPass;
#endif
#ifdef OUTPUT_UV
layout(location = OUTPUT_UV) out vec2 uvPass;
#endif
#ifdef OUTPUT_MODEL_NORMAL
layout(location = OUTPUT_MODEL_NORMAL) out vec4 modelNormalPass;
#endif

void main() {
    READ_TEXELS
#ifdef FACES_EYE
    vec3 n = directionToEye();
#else
    vec3 n = frontNormal() * side();
#endif
    cutHoles();
    depthPass = -position.z * unit;
#ifdef OUTPUT_NORMAL
    normalPass = vec4(n * cameraAxes, 0.0);
#endif
#ifdef OUTPUT_ALBEDO
    albedoPass = vec4(encodeSrgb(baseColor().rgb), 1.0);
#endif
#ifdef OUTPUT_ID
    idPass = nodeId;
#endif
#ifdef OUTPUT_POSITION
    positionPass = viewToModel * vec4(position, 1.0);
#endif
#if defined(OUTPUT_UV) && defined(shownUv)
    uvPass = (uvTransform * vec3(shownUv, 1.0)).xy;
#elif defined(OUTPUT_UV)
    uvPass = vec2(0.0);
#endif
#ifdef OUTPUT_MODEL_NORMAL
    modelNormalPass = vec4(turnToModel * n, 0.0);
#endif
}
