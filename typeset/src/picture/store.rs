//! One book's pictures: finds them, keeps their pixels, and tells which could not be drawn.

use std::sync::{Arc, Mutex};

use image::RgbaImage;
use octavo_publication::{Href, Node, Publication};

use super::error::DecodeError;
use super::resources::Resources;
use super::{LetterBox, Picture, Shape, Source, View, bitmap, decode, sandbox, svg_markup};
use crate::cache::{Cache, lock};
use crate::css::Color;
use crate::fonts::Fonts;
use crate::limits::Allowance;
use crate::warning::{Warning, WarningKind, WarningLog};

const SIZE_BYTES: usize = 2 << 20;
const LETTER_BYTES: usize = 4 << 20;
const PIXEL_BYTES: usize = 32 << 20;
/// A wrapper stands for its picture if their proportions differ by less than this share.
const SAME_ASPECT: f32 = 0.01;
/// Every element of a drawing may repeat its namespace, so one that is longer than any real one is refused.
const LONGEST_NAMESPACE: usize = 256;
/// What a drawing, and a try that ended its sandbox, which may have taken seconds, count for in pixels decoded.
const DRAWING_COST: u64 = 250_000;
const FAILURE_COST: u64 = 300_000_000;

pub(crate) struct Pictures {
    book: Arc<Publication>,
    files: Cache<Href, Option<Arc<Picture>>>,
    pixels: Cache<(Source, View), Option<Arc<RgbaImage>>>,
    letters: Cache<Source, Option<Arc<[Vec<LetterBox>]>>>,
    /// What has gone wrong while drawing pages.
    pub warnings: Mutex<WarningLog>,
}

impl Pictures {
    pub fn new(book: Arc<Publication>) -> Self {
        Self {
            book,
            files: Cache::new(SIZE_BYTES),
            pixels: Cache::new(PIXEL_BYTES),
            letters: Cache::new(LETTER_BYTES),
            warnings: Mutex::default(),
        }
    }

    pub fn linked(&self, base: &Href, reference: &str) -> Option<Arc<Picture>> {
        self.file(&self.book.resolve(base, reference)?)
    }

    pub fn file(&self, href: &Href) -> Option<Arc<Picture>> {
        self.files.get_or_make(href, || {
            let picture = self.measure(href);
            let wrapped_bytes = picture.as_ref().map_or(0, |picture| picture.source.bytes());
            (picture.map(Arc::new), href.as_str().len() + wrapped_bytes)
        })
    }

    /// `css` holds the rules of the document that may apply to a drawing.
    pub fn inline(&self, svg: Node, base: &Href, css: &Arc<str>) -> Option<Arc<Picture>> {
        // Covers are often a bitmap wrapped in an `svg` just to scale it.
        if let Some((image, reference)) = svg_markup::sole_image(svg)
            && let Some(wrapped) = self.linked(base, reference)
            && (image.parent() == Some(svg) || is_alike(svg_markup::shape_of(svg).aspect, wrapped.aspect()))
        {
            return Some(Arc::new(Picture {
                source: wrapped.source.clone(),
                shape: Shape { width: None, ..wrapped.shape },
                text: Box::default(),
            }));
        }
        let is_drawn = |child: Node| child.is_element() && !matches!(child.name(), "defs" | "symbol" | "style");
        if !svg.children().any(is_drawn) || svg.descendants().any(|node| node.namespace_url().len() > LONGEST_NAMESPACE)
        {
            return None;
        }
        let source = Source::Inline { markup: svg.to_xml().into(), css: css.clone(), base: base.clone() };
        Some(Arc::new(Picture { source, shape: svg_markup::shape_of(svg), text: svg.drawn_text().into() }))
    }

    /// Pixels that are not yet known are decoded only while `allowance`, which counts them, lasts.
    pub fn pixels(
        &self,
        picture: &Picture,
        view: View,
        fonts: &Fonts,
        allowance: &Allowance,
    ) -> Option<Arc<RgbaImage>> {
        let key = (picture.source.clone(), view);
        if let Some(known) = self.pixels.get(&key) {
            return known;
        }
        if allowance.is_spent() {
            return None;
        }
        let bytes = self.read(&picture.source)?;
        let size = bitmap::is_bitmap(&bytes).then(|| bitmap::size(&bytes).ok()).flatten();
        allowance.spend(size.map_or(DRAWING_COST, bitmap::Size::pixels) + bytes.len() as u64);
        let pixels = match self.draw(&picture.source, &bytes, view, fonts, allowance) {
            Ok(pixels) => Some(Arc::new(pixels)),
            Err(DecodeError::Picture(_)) => None,
            Err(DecodeError::Unavailable(_)) => return None,
        };
        let bytes = picture.source.bytes() + pixels.as_ref().map_or(0, |pixels| pixels.len());
        self.pixels.get_or_make(&key, || (pixels, bytes))
    }

    /// Where the words of a drawing stand, unless asking has cost a sandbox.
    pub fn letters(&self, picture: &Picture, fonts: &Fonts) -> Option<Arc<[Vec<LetterBox>]>> {
        let source = &picture.source;
        if let Some(known) = self.letters.get(source) {
            return known;
        }
        let resources = Resources::new(fonts, Some((&self.book, source.base())));
        let letters = match sandbox::letters(self.read(source)?, picture, &resources) {
            Ok(letters) => Some(letters.into()),
            Err(DecodeError::Picture(_)) => None,
            Err(DecodeError::Unavailable(_)) => return None,
        };
        self.letters.get_or_make(source, || (letters, source.bytes() + picture.text.len() * size_of::<LetterBox>()))
    }

    /// The picture on white, at its own size if it has one that is within `max_side`.
    pub fn enlarged(&self, picture: &Picture, max_side: u32, fonts: &Fonts) -> Option<RgbaImage> {
        let bytes = self.read(&picture.source)?;
        let size = decode::fitted(&bytes, [max_side; 2]).ok()?;
        let mut pixels = self.draw(&picture.source, &bytes, View::all(size), fonts, &Allowance::new(0)).ok()?;
        for pixel in pixels.pixels_mut() {
            pixel.0 = Color(pixel.0).over(Color::WHITE).0;
        }
        Some(pixels)
    }

    fn measure(&self, href: &Href) -> Option<Picture> {
        let bytes = self.book.read(href).ok()?;
        let shape = decode::shape(&bytes).ok()?;
        let wrapped = if bitmap::is_bitmap(&bytes) { None } else { self.wrapped_bitmap(&bytes, href, shape) };
        Some(Picture { source: Source::File(wrapped.unwrap_or_else(|| href.clone())), shape, text: Box::default() })
    }

    /// The bitmap that a drawing only frames, which can be drawn without the sandbox.
    fn wrapped_bitmap(&self, drawing: &[u8], base: &Href, shape: Shape) -> Option<Href> {
        let wrapper = svg_markup::wrapper(drawing)?;
        let href = self.book.resolve(base, &wrapper.reference)?;
        let aspect = bitmap::size(&self.book.read(&href).ok()?).ok()?.shape().aspect;
        (is_alike(aspect, wrapper.aspect) && is_alike(aspect, shape.aspect)).then_some(href)
    }

    fn read(&self, source: &Source) -> Option<Vec<u8>> {
        match source {
            Source::File(href) => self.book.read(href).map_err(|cause| self.warn(source, &cause)).ok(),
            Source::Inline { markup, css, .. } => Some(svg_markup::styled(markup, css).into_bytes()),
        }
    }

    fn draw(
        &self,
        source: &Source,
        bytes: &[u8],
        view: View,
        fonts: &Fonts,
        allowance: &Allowance,
    ) -> Result<RgbaImage, DecodeError> {
        let resources = Resources::new(fonts, Some((&self.book, source.base())));
        let outcome = decode::draw(bytes, view, &resources);
        if resources.has_lost_sandbox() {
            allowance.spend(FAILURE_COST);
        }
        if let Err(cause) = &outcome {
            self.warn(source, cause);
        }
        outcome
    }

    fn warn(&self, source: &Source, cause: &dyn std::error::Error) {
        let name = match source {
            Source::File(href) => format!("the picture {:?}", href.to_string()),
            Source::Inline { base, .. } => format!("a drawing in {:?}", base.to_string()),
        };
        lock(&self.warnings).add(Warning::new(WarningKind::Picture, format!("{name} cannot be drawn: {cause}")));
    }
}

impl Source {
    /// The file that its references start from.
    fn base(&self) -> &Href {
        let (Self::File(base) | Self::Inline { base, .. }) = self;
        base
    }

    fn bytes(&self) -> usize {
        match self {
            Self::File(href) => href.as_str().len(),
            Self::Inline { markup, .. } => markup.len(),
        }
    }
}

fn is_alike(aspect: f32, other: f32) -> bool {
    (aspect / other - 1.0).abs() < SAME_ASPECT
}
