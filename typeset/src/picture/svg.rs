//! SVG through resvg, which is given the book's files and our faces and nothing else.

use std::sync::{Arc, Mutex};

use fontdb::{Database, FaceInfo, ID, Source};
use image::RgbaImage;
use octavo_publication::{Document, Href, Node, Publication};
use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{self, FontResolver, ImageHrefResolver, ImageKind, Options, Tree};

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
pub(super) struct Resources<'a> {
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
    resources: &Resources,
) -> Result<RgbaImage, PictureError> {
    let image_href_resolver = ImageHrefResolver {
        resolve_data: Box::new(|_, bytes, options| embed(bytes, options)),
        resolve_string: Box::new(|reference, options| {
            let (book, base) = resources.place?;
            embed(Arc::new(book.read(&book.resolve(base, reference)?).ok()?), options)
        }),
    };
    let faces = Faces { fonts: resources.fonts, used: Mutex::default() };
    let font_resolver = FontResolver {
        select_font: Box::new(|font, database| faces.select(font, database)),
        select_fallback: Box::new(|character, tried, database| {
            faces.fallback(character, database).filter(|id| !tried.contains(id))
        }),
    };
    let options =
        Options { max_depth: MAX_DEPTH, font_size: 16.0, image_href_resolver, font_resolver, ..Options::default() };
    let tree = Tree::from_str(&String::from_utf8_lossy(bytes), &options).map_err(damaged)?;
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
fn embed(bytes: Arc<Vec<u8>>, options: &Options) -> Option<ImageKind> {
    let Ok(format) = image::guess_format(&bytes) else {
        return Tree::from_data_nested(&bytes, options).ok().map(ImageKind::SVG);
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
    used: Mutex<Vec<(Arc<Face>, FaceInfo)>>,
}

impl Faces<'_> {
    fn select(&self, font: &usvg::Font, database: &mut Arc<Database>) -> Option<ID> {
        let generic = font.families().iter().find_map(|family| Generic::of(&family.to_string().to_lowercase()));
        let is_italic = font.style() != usvg::FontStyle::Normal;
        self.enter(self.fonts.builtin(generic.unwrap_or_default(), font.weight(), is_italic), database)
    }

    fn fallback(&self, character: char, database: &mut Arc<Database>) -> Option<ID> {
        self.enter(self.fonts.fallback(character, &FontSpec::new(Language::default()))?, database)
    }

    /// A face's id in a drawing's database. A drawing within a drawing has a database of its own.
    fn enter(&self, face: Arc<Face>, database: &mut Arc<Database>) -> Option<ID> {
        let mut used = lock(&self.used);
        let position = used.iter().position(|(known, _)| known.id == face.id).or_else(|| {
            let info = describe(&face)?;
            used.push((face, info));
            Some(used.len() - 1)
        })?;
        let info = &used[position].1;
        let entered = database.faces().find(|other| other.post_script_name == info.post_script_name);
        Some(entered.map(|other| other.id).unwrap_or_else(|| Arc::make_mut(database).push_face_info(info.clone())))
    }
}

/// The face has been chosen already, so resvg needs only its bytes, and a name that tells it from the others.
fn describe(face: &Face) -> Option<FaceInfo> {
    let (data, index) = face.file()?;
    Some(FaceInfo {
        id: ID::dummy(),
        source: Source::Binary(data),
        index,
        families: Vec::new(),
        post_script_name: face.id.0.to_string(),
        style: fontdb::Style::Normal,
        weight: fontdb::Weight::NORMAL,
        stretch: fontdb::Stretch::Normal,
        monospaced: false,
    })
}
