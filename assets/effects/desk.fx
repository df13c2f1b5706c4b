// The desk, in a pool of lamplight. It fills the picture, behind the book.
blend none
depth test
cull none

[vertex]
in vec2 uv;
out vec2 at;

void main() {
    at = uv * 2.0 - 1.0;
    gl_Position = clip * vec4(at, 0.9999, 1.0);
}

[fragment]
in vec2 at;
out vec4 colour;

void main() {
    vec2 away = (at - vec2(-0.45, 0.9)) * vec2(0.55, 0.42);
    float pool = 1.0 / (1.0 + 1.15 * dot(away, away));
    vec3 albedo = timber(at * size * vec2(0.4, 0.42));
    // The wax shows the lamp.
    vec3 wax = DIRECT * (pool * pool * pool * pool * (0.018 + 0.1 * albedo.r));
    vec3 lit = encoded(albedo * (0.9 * DIRECT * pool + 0.5 * AMBIENT) + wax) * brightness;
    colour = vec4(lit + dither(at * size) * step(0.01, brightness), 1.0);
}
