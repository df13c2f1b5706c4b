//! Pictures: their sizes for layout, and their pixels once a page that shows them is rendered.

mod decode;
mod svg;

use std::sync::Arc;

use image::RgbaImage;
use octavo_publication::{Href, Namespace, Node, Publication};

pub use decode::{PictureError, decode_picture};

use crate::cache::Cache;
use crate::css::{Color, Length};
use crate::fonts::Fonts;
use crate::setup::Frame;
use crate::style::{Style, WritingMode};

const SIZE_BYTES: usize = 2 << 20;
const PIXEL_BYTES: usize = 32 << 20;
/// A picture leaves this share of the page for a caption or a heading.
const CAPTION_ROOM: f32 = 0.12;

pub(crate) struct Picture {
    source: Source,
    shape: Shape,
}

#[derive(Clone, PartialEq, Eq, Hash)]
enum Source {
    File(Href),
    /// The markup of an `svg` element, and the document it is in.
    Inline(Arc<str>, Href),
}

#[derive(Clone, Copy)]
struct Shape {
    /// In CSS pixels. A drawing without one fills its column.
    width: Option<f32>,
    /// Height over width.
    aspect: f32,
}

/// The pixels wanted of a picture that is `whole` in size.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct View {
    pub whole: [u32; 2],
    pub corner: [u32; 2],
    pub size: [u32; 2],
}

impl View {
    fn all(whole: [u32; 2]) -> Self {
        Self { whole, corner: [0; 2], size: whole }
    }
}

/// One book's pictures.
pub(crate) struct Pictures {
    book: Arc<Publication>,
    files: Cache<Href, Option<Arc<Picture>>>,
    pixels: Cache<(Source, View), Option<Arc<RgbaImage>>>,
}

impl Picture {
    /// Its own size in CSS pixels, or if it has none, its size when it is `width` wide.
    pub fn natural_size(&self, width: f32) -> [f32; 2] {
        let width = self.shape.width.unwrap_or(width);
        [width, width * self.shape.aspect]
    }

    /// Height over width.
    pub fn aspect(&self) -> f32 {
        self.shape.aspect
    }

    /// Its size along and across the lines of a column. It always keeps its proportions, and always fits the page.
    pub fn size(&self, style: &Style, column: f32, frame: &Frame) -> [f32; 2] {
        let own = &style.own;
        let Shape { width: natural, aspect } = self.shape;
        // It stands upright among vertical lines.
        let (natural, aspect) = match frame.mode {
            WritingMode::Horizontal => (natural, aspect),
            _ => (natural.map(|width| width * aspect), 1.0 / aspect),
        };
        let across = |length: Option<Length>| length.map(|length| length.of(column));
        let down = |length: Option<Length>| length.map(|length| length.of(frame.depth) / aspect);
        let asked = match (across(own.width), down(own.height)) {
            // A percentage of a height that depends on the content means nothing.
            (None, Some(_)) if own.height.is_some_and(|height| height.share > 0.0) && natural.is_some() => None,
            (Some(width), Some(by_height)) if own.width.is_some_and(|width| width.share == 0.0) => {
                Some(width.min(by_height))
            }
            (width, by_height) => width.or(by_height),
        };
        let width = asked.or(natural.map(|width| width * frame.px())).unwrap_or(column);
        let limits = [
            across(own.max_width),
            down(own.max_height),
            Some(column),
            Some(frame.depth * (1.0 - CAPTION_ROOM) / aspect),
        ];
        let width = limits.into_iter().flatten().fold(width, f32::min).max(0.0);
        [width, width * aspect]
    }
}

impl Pictures {
    pub fn new(book: Arc<Publication>) -> Self {
        Self { book, files: Cache::new(SIZE_BYTES), pixels: Cache::new(PIXEL_BYTES) }
    }

    pub fn linked(&self, base: &Href, reference: &str) -> Option<Arc<Picture>> {
        self.file(&self.book.resolve(base, reference)?)
    }

    pub fn file(&self, href: &Href) -> Option<Arc<Picture>> {
        self.files.get_or_make(href, || {
            let shape = self.book.read(href).ok().and_then(|bytes| decode::shape(&bytes));
            (shape.map(|shape| Arc::new(Picture { source: Source::File(href.clone()), shape })), href.as_str().len())
        })
    }

    /// `css` gives the rules of the document that may apply to a drawing.
    pub fn inline(&self, svg: Node, base: &Href, css: impl Fn() -> String) -> Option<Arc<Picture>> {
        let mut drawn =
            svg.children().filter(|child| child.is_element() && !matches!(child.name(), "title" | "desc" | "metadata"));
        // Covers are often a bitmap wrapped in an `svg` just to scale it.
        if let (Some(image), None) = (drawn.next(), drawn.next())
            && let Some(reference) = image.attribute_in(Namespace::Xlink, "href").or(image.attribute("href"))
            && image.name() == "image"
            && let Some(wrapped) = self.linked(base, reference)
        {
            return Some(Arc::new(Picture {
                source: wrapped.source.clone(),
                shape: Shape { width: None, ..wrapped.shape },
            }));
        }
        let is_drawn = |child: Node| child.is_element() && !matches!(child.name(), "defs" | "symbol" | "style");
        let source = || Source::Inline(svg::styled(svg, &css()).into(), base.clone());
        svg.children().any(is_drawn).then(|| Arc::new(Picture { source: source(), shape: svg::shape_of(svg) }))
    }

    pub fn pixels(&self, picture: &Picture, view: View, fonts: &Fonts) -> Option<Arc<RgbaImage>> {
        self.pixels.get_or_make(&(picture.source.clone(), view), || {
            let key_bytes = match &picture.source {
                Source::File(href) => href.as_str().len(),
                Source::Inline(markup, _) => markup.len(),
            };
            let pixels = self.read(picture).and_then(|(bytes, base)| self.draw(&bytes, base, view, fonts));
            let bytes = key_bytes + pixels.as_ref().map_or(0, |pixels| pixels.len());
            (pixels.map(Arc::new), bytes)
        })
    }

    /// The picture on white, at its own size if it has one that is within `max_side`.
    pub fn enlarged(&self, picture: &Picture, max_side: u32, fonts: &Fonts) -> Option<RgbaImage> {
        let (bytes, base) = self.read(picture)?;
        let size = decode::fitted(&bytes, picture.shape, [max_side; 2]);
        let mut pixels = self.draw(&bytes, base, View::all(size), fonts)?;
        for pixel in pixels.pixels_mut() {
            pixel.0 = Color(pixel.0).over(Color::WHITE).0;
        }
        Some(pixels)
    }

    /// A picture's bytes, and the file that its references start from.
    fn read<'p>(&self, picture: &'p Picture) -> Option<(Vec<u8>, &'p Href)> {
        match &picture.source {
            Source::File(href) => Some((self.book.read(href).ok()?, href)),
            Source::Inline(markup, base) => Some((markup.as_bytes().into(), base)),
        }
    }

    fn draw(&self, bytes: &[u8], base: &Href, view: View, fonts: &Fonts) -> Option<RgbaImage> {
        decode::draw(bytes, view, &svg::Resources { fonts, place: Some((&self.book, base)) }).ok()
    }
}
