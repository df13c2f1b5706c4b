//! What can be told of a drawing from its markup, by our own parser, whose depth and memory are bounded.

use octavo_publication::{Document, Namespace, Node};

use super::Shape;
use crate::css::{Length, Units, tokenize};

/// The root element must start and end within this many bytes.
const HEADER_BYTES: usize = 64 << 10;
/// A file with more tags than this is no mere wrapper.
const WRAPPER_TAGS: usize = 32;

/// A drawing that is one picture from edge to edge.
pub(super) struct Wrapper {
    pub reference: String,
    /// Height over width of the room that the picture is fitted to.
    pub aspect: f32,
}

/// The size of a drawing from its root element alone.
pub(super) fn shape(bytes: &[u8]) -> Option<Shape> {
    let header = String::from_utf8_lossy(&bytes[..bytes.len().min(HEADER_BYTES)]);
    let root = &header[header.find("<svg")?..];
    let document = Document::parse(&root[..=root.find('>')?]);
    document.nodes().find(|node| node.name() == "svg").map(shape_of)
}

pub(super) fn shape_of(svg: Node) -> Shape {
    let attribute =
        |name: &str| svg.attributes().find(|attribute| attribute.name.eq_ignore_ascii_case(name)).map(|a| a.value);
    let side = |name| {
        let units = Units { px: 1.0, em: 16.0, rem: 16.0, width: 0.0, height: 0.0 };
        let text = attribute(name)?.trim();
        let pixels = text.parse().ok().or_else(|| Some(Length::parse(tokenize(text).first()?, &units)?.pixels));
        pixels.filter(|pixels: &f32| pixels.is_finite() && *pixels > 0.0)
    };
    let aspect = match (side("width"), side("height"), view_box(svg)) {
        (Some(width), Some(height), _) => height / width,
        (.., Some([_, _, width, height])) if (height / width).is_normal() => height / width,
        _ => 0.5,
    };
    let aspect = aspect.clamp(1e-3, 1e3);
    Shape { width: side("width").or(side("height").map(|height| height / aspect)), aspect }
}

/// The reference of the `image` that is all that an `svg` element shows.
pub(super) fn sole_image(svg: Node<'_>) -> Option<(Node<'_>, &str)> {
    let mut drawn =
        svg.children().filter(|child| child.is_element() && !matches!(child.name(), "title" | "desc" | "metadata"));
    let only = drawn.next().filter(|_| drawn.next().is_none())?;
    match only.name() {
        "image" => Some((only, only.attribute_in(Namespace::Xlink, "href").or(only.attribute("href"))?)),
        "g" | "a" if only.attributes().all(|attribute| matches!(attribute.name, "id" | "href")) => sole_image(only),
        _ => None,
    }
}

/// What a file wraps, if it does nothing else.
pub(super) fn wrapper(bytes: &[u8]) -> Option<Wrapper> {
    if bytes.iter().filter(|byte| **byte == b'<').nth(WRAPPER_TAGS).is_some() {
        return None;
    }
    let document = Document::parse(std::str::from_utf8(bytes).ok()?);
    let svg = document.nodes().find(|node| node.name() == "svg")?;
    let (image, reference) = sole_image(svg)?;
    let number = |node: Node, name| node.attribute(name)?.trim().trim_end_matches("px").parse::<f32>().ok();
    let [x, y, width, height] = match view_box(svg) {
        Some(view_box) => view_box,
        None => [0.0, 0.0, number(svg, "width")?, number(svg, "height")?],
    };
    let fills = |name, side| image.attribute(name) == Some("100%") || number(image, name) == Some(side);
    let is_plain = image.attributes().all(|attribute| match attribute.name {
        "x" | "y" => number(image, attribute.name) == Some(0.0),
        name => matches!(name, "width" | "height" | "href" | "id" | "preserveAspectRatio"),
    });
    let is_whole = is_plain && x == 0.0 && y == 0.0 && fills("width", width) && fills("height", height);
    is_whole.then(|| Wrapper { reference: reference.into(), aspect: height / width })
}

fn view_box(svg: Node) -> Option<[f32; 4]> {
    let attribute = svg.attributes().find(|attribute| attribute.name.eq_ignore_ascii_case("viewBox"))?;
    let numbers: Vec<_> = attribute.value.split([' ', ',', '\n', '\t']).flat_map(str::parse).take(5).collect();
    numbers.try_into().ok()
}

/// The markup of an `svg` element, with rules from the document that it is in.
pub(super) fn styled(markup: &str, css: &str) -> String {
    if css.is_empty() {
        return markup.into();
    }
    // Attribute values are escaped, so the first bracket ends the root's tag.
    markup.replacen('>', &format!("><style>{}</style>", css.replace('&', "&amp;").replace('<', "&lt;")), 1)
}
