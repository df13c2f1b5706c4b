// Flat marks that move with the bookcase: the labels on its shelves, the ticks on chosen books, the scrubber's thumb.
// They lie between the shelf and the book in the hand.
blend over
depth test
cull none

[vertex]
in vec2 uv;
out vec4 from_middle;
out vec3 shape;
out vec2 at;
out vec4 ground;
out vec4 ink;

void main() {
    vec2 offset = (uv * 2.0 - 1.0) * (0.5 * size + 1.0);
    from_middle = vec4(offset, offset / max(0.5 * lettering_size, 1e-3));
    shape = vec3(0.5 * size, radius);
    at = lettering.xy + from_middle.zw * lettering.zw;
    ground = vec4(plate.rgb * room_light.rgb, plate.a);
    ink = vec4(engraving.rgb * room_light.rgb, engraving.a);
    gl_Position = clip * vec4(middle + offset, 0.0, 1.0);
}

[fragment]
in vec4 from_middle;
in vec3 shape;
in vec2 at;
in vec4 ground;
in vec4 ink;
out vec4 colour;

void main() {
    vec2 beyond = abs(from_middle.xy) - shape.xy + shape.z;
    float outside = length(max(beyond, 0.0)) + min(max(beyond.x, beyond.y), 0.0) - shape.z;
    float lettered = texture(labels, at).a * step(max(abs(from_middle.z), abs(from_middle.w)), 1.0) * ink.a;
    // Brass is brighter towards the lamp, and has a dark rim.
    vec3 metal = ground.rgb * (1.0 - 0.13 * from_middle.y / shape.y) * (1.0 - 0.3 * clamp(outside + 1.6, 0.0, 1.0));
    float cover = clamp(0.5 - outside * scale, 0.0, 1.0) * step(gl_FragCoord.y, ceiling);
    colour = vec4(mix(metal, ink.rgb, lettered), 1.0) * (ground.a * cover);
}
