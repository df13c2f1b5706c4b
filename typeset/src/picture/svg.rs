//! SVG through resvg, which is given the book's files and our faces and nothing else.

use std::sync::{Arc, Mutex};

use image::RgbaImage;
use octavo_publication::{Document, Href, Node, Publication};
use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{self, FontData, FontKey, ImageHrefResolver, ImageKind, Options, Resolvers, Tree};

use super::decode::{PictureError, bitmap_shape, damaged, unweighted};
use super::{Shape, View};
use crate::cache::lock;
use crate::css::{Length, Units, tokenize};
use crate::fonts::{Face, FontSpec, Fonts, Generic, Language};

/// Parsing and drawing recurse over the elements, so deeper drawings are refused.
const MAX_DEPTH: u32 = 64;
/// The root element must start and end within this many bytes.
const HEADER_BYTES: usize = 64 << 10;

/// What a drawing may refer to.
pub(super) struct Surroundings<'a> {
    pub fonts: &'a Fonts,
    pub place: Option<(&'a Publication, &'a Href)>,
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
    let view_box: Vec<f32> =
        attribute("viewBox").unwrap_or_default().split([' ', ',', '\n', '\t']).flat_map(str::parse).collect();
    let aspect = match (side("width"), side("height"), &*view_box) {
        (Some(width), Some(height), _) => height / width,
        (.., [_, _, width, height]) if (height / width).is_normal() => height / width,
        _ => 0.5,
    };
    let aspect = aspect.clamp(1e-3, 1e3);
    Shape { width: side("width").or(side("height").map(|height| height / aspect)), aspect }
}

/// An `svg` element as a drawing of its own, with rules from the document that it is in.
pub(super) fn styled(svg: Node, css: &str) -> String {
    let xml = svg.to_xml();
    if css.is_empty() {
        return xml;
    }
    // Attribute values are escaped, so the first bracket ends the root's tag.
    xml.replacen('>', &format!("><style>{}</style>", css.replace('&', "&amp;").replace('<', "&lt;")), 1)
}

pub(super) fn draw(
    bytes: &[u8],
    View { whole, corner, size: [width, height] }: View,
    surroundings: &Surroundings,
) -> Result<RgbaImage, PictureError> {
    let options = Options { max_depth: MAX_DEPTH, font_size: 16.0, ..Options::default() };
    let image_href = ImageHrefResolver {
        resolve_data: Box::new(|_, bytes, options, resolvers| embed(bytes, options, resolvers)),
        resolve_string: Box::new(|reference, options, resolvers| {
            let (book, base) = surroundings.place?;
            embed(Arc::new(book.read(&book.resolve(base, reference)?).ok()?), options, resolvers)
        }),
    };
    let faces = Faces { fonts: surroundings.fonts, used: Mutex::default() };
    let tree = Tree::from_str(&String::from_utf8_lossy(bytes), &options, &Resolvers { image_href, font: &faces })
        .map_err(damaged)?;
    let mut pixmap = Pixmap::new(width, height).ok_or(PictureError::TooLarge)?;
    let across = whole[0] as f32 / tree.size().width();
    let down = whole[1] as f32 / tree.size().height();
    let scale = across.min(down);
    let spare = [(across - scale) * tree.size().width() / 2.0, (down - scale) * tree.size().height() / 2.0];
    let [x, y] = [0, 1].map(|axis| spare[axis] - corner[axis] as f32);
    resvg::render(&tree, Transform::from_scale(scale, scale).post_translate(x, y), &mut pixmap.as_mut());
    RgbaImage::from_raw(width, height, pixmap.take()).map(unweighted).ok_or(PictureError::TooLarge)
}

/// A picture within a drawing. A drawing within one can name no further files, so there are no loops.
fn embed(bytes: Arc<Vec<u8>>, options: &Options, resolvers: &Resolvers) -> Option<ImageKind> {
    let Ok(format) = image::guess_format(&bytes) else {
        return Tree::from_data_nested(&bytes, options, resolvers).ok().map(ImageKind::SVG);
    };
    bitmap_shape(&bytes).ok()?;
    match format {
        image::ImageFormat::Jpeg => Some(ImageKind::JPEG(bytes)),
        image::ImageFormat::Png => Some(ImageKind::PNG(bytes)),
        image::ImageFormat::Gif => Some(ImageKind::GIF(bytes)),
        image::ImageFormat::WebP => Some(ImageKind::WEBP(bytes)),
        _ => None,
    }
}

struct Faces<'a> {
    fonts: &'a Fonts,
    used: Mutex<Vec<Arc<Face>>>,
}

impl Faces<'_> {
    fn key(&self, face: Arc<Face>) -> FontKey {
        let key = FontKey(face.id.0.into());
        let mut used = lock(&self.used);
        if used.iter().all(|known| known.id != face.id) {
            used.push(face);
        }
        key
    }
}

impl usvg::FontResolver for Faces<'_> {
    fn select_font(&self, font: &usvg::Font) -> Option<FontKey> {
        let generic = font.families().iter().find_map(|family| Generic::of(&family.to_string().to_lowercase()));
        Some(self.key(self.fonts.builtin(
            generic.unwrap_or_default(),
            font.weight(),
            font.style() != usvg::FontStyle::Normal,
        )))
    }

    fn select_fallback(&self, character: char, _: &usvg::Font, tried: &[FontKey]) -> Option<FontKey> {
        Some(self.key(self.fonts.fallback(character, &FontSpec::new(Language::default()))?))
            .filter(|key| !tried.contains(key))
    }

    fn load(&self, key: FontKey) -> Option<FontData> {
        let (data, index) = lock(&self.used).iter().find(|face| u64::from(face.id.0) == key.0)?.file()?;
        Some(FontData { data, index })
    }
}
