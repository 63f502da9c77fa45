#version 300 es
// The start of every shader that does not draw a model.
precision highp float;
precision highp int;
