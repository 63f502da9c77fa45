uniform mat4 modelView;
uniform mat4 projection;
uniform mat3 normalMatrix;
uniform float handedness;  // -1 where the node is mirrored
uniform float pointSize;
uniform mat3 coordinateTransforms[5];

in vec3 storedPosition;
in vec3 storedNormal;
in vec4 storedTangent;
in vec4 storedColor;
in vec2 storedCoordinates0, storedCoordinates1, storedCoordinates2, storedCoordinates3, storedCoordinates4;

vec2 transformed(mat3 transform, vec2 stored) { return (transform * vec3(stored, 1.0)).xy; }

void main() {
    position = (modelView * vec4(storedPosition, 1.0)).xyz;
    gl_Position = projection * vec4(position, 1.0);
    gl_PointSize = pointSize;
#ifdef HAS_NORMALS
    normal = direction(normalMatrix * storedNormal);
#endif
#ifdef HAS_TANGENTS
    tangent = vec4(direction(mat3(modelView) * storedTangent.xyz), storedTangent.w * handedness);
#endif
#ifdef HAS_COLORS
    color = storedColor;
#endif
#if COORDINATE_SETS > 0
    coordinates[0] = transformed(coordinateTransforms[0], storedCoordinates0);
#endif
#if COORDINATE_SETS > 1
    coordinates[1] = transformed(coordinateTransforms[1], storedCoordinates1);
#endif
#if COORDINATE_SETS > 2
    coordinates[2] = transformed(coordinateTransforms[2], storedCoordinates2);
#endif
#if COORDINATE_SETS > 3
    coordinates[3] = transformed(coordinateTransforms[3], storedCoordinates3);
#endif
#if COORDINATE_SETS > 4
    coordinates[4] = transformed(coordinateTransforms[4], storedCoordinates4);
#endif
}
