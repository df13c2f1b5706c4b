// Bare paper in the place of a page. Its print is drawn over it, all but the outline.
blend none
depth write
cull back

[vertex]
in vec3 position;
in vec3 normal;
in vec2 uv;
out vec4 lit;

void main() {
    lit = vec4(paper * paper_light(normal, position), uv.x);
    gl_Position = clip * vec4(position, 1.0);
}

[fragment]
in vec4 lit;
out vec4 colour;

void main() {
    colour = vec4(lit.rgb * gutter_light(lit.a), 1.0);
}
