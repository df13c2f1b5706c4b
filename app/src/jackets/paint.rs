//! A book's spine and cover, painted side by side.

use std::sync::Arc;

use glam::{UVec2, Vec2, Vec3, uvec2, vec2};
use image::imageops::{self, FilterType};
use image::{GrayImage, RgbaImage};
use octavo_geometry::Binding;
use octavo_library_store::{Book, BookId, Library};
use octavo_typeset::{Fonts, LabelFace, LabelStyle};

use super::look::{CoverFacts, Look};
use super::{covers, materials, spine_words};
use crate::render::colour;
use crate::run_log::RunLog;
use crate::services::Services;
use crate::ui::is_plain;

const GILT: [u8; 3] = [232, 198, 122];
const DARK_INK: [u8; 3] = [38, 28, 22];
/// Pixels round each picture that repeat its edge, so that filtering never reaches a neighbour.
pub const BLEED: u32 = 1;

/// The room for a jacket, in pixels.
#[derive(Clone, Copy, PartialEq)]
pub struct JacketSize {
    pub height: u32,
    /// The most that a spine may take.
    pub spine: u32,
    pub cover: u32,
}

/// It goes to other threads, since its methods block.
pub struct JacketPainter {
    library: Library,
    fonts: Arc<Fonts>,
    run_log: Arc<RunLog>,
}

pub struct Jacket {
    pub image: RgbaImage,
    /// How much of the spine's room it uses.
    pub spine: u32,
    pub look: Look,
    pub facts: Option<CoverFacts>,
}

impl JacketSize {
    /// `cover` is a share of the height.
    pub fn new(height: u32, cover: f32) -> Self {
        Self { height, spine: height * 28 / 100 + 1, cover: (height as f32 * cover) as u32 + 1 }
    }

    pub fn pixels(self) -> UVec2 {
        uvec2(self.spine + self.cover + 4 * BLEED, self.height + 2 * BLEED)
    }
}

impl JacketPainter {
    pub fn new(services: &Services) -> Self {
        Self { library: services.library.clone(), fonts: services.fonts.clone(), run_log: services.run_log.clone() }
    }

    /// What a book's own cover is like.
    pub fn measure_cover(&self, id: BookId) -> Option<CoverFacts> {
        let book = self.library.book(id).ok().filter(|book| book.has_cover)?;
        covers::decode(&self.library, &self.run_log, &book).map(|(_, facts)| facts)
    }

    pub fn jacket(&self, book: &Book, size: JacketSize) -> Jacket {
        let (cover, facts) = self.cover(book, size.height);
        let look = Look::of(book, facts);
        let breadth = ((size.height as f32 * look.size.z / look.size.y) as u32).max(1);
        let name = format!("spine {breadth} {:?} {}", look.cloth, spine_author(book));
        let spine =
            lettered(&self.library, book, &name, size.height, || spine(&self.fonts, book, &look, breadth, size.height));
        let mut image = RgbaImage::new(size.pixels().x, size.pixels().y);
        for (picture, left, width) in [(spine, 0, breadth.min(size.spine)), (cover, size.spine + 2 * BLEED, size.cover)]
        {
            let picture = imageops::resize(&picture, width, size.height, FilterType::CatmullRom);
            for (x, y) in (0..image.height()).flat_map(|y| (0..width + 2 * BLEED).map(move |x| (x, y))) {
                image[(left + x, y)] =
                    picture[(x.saturating_sub(BLEED).min(width - 1), y.saturating_sub(BLEED).min(size.height - 1))];
            }
        }
        Jacket { image, spine: breadth.min(size.spine), look, facts }
    }

    /// The book's own cover and its facts, or else a cover in cloth.
    pub fn cover(&self, book: &Book, height: u32) -> (RgbaImage, Option<CoverFacts>) {
        match book.has_cover.then(|| covers::own(&self.library, &self.run_log, book, height)).flatten() {
            Some((cover, facts)) => (cover, Some(facts)),
            None => (lettered(&self.library, book, "cloth", height, || cloth_cover(&self.fonts, book, height)), None),
        }
    }

    pub fn endpaper(&self, book: &Book, look: &Look) -> RgbaImage {
        lettered(&self.library, book, &format!("endpaper {:?}", look.cloth), 0, || materials::marbled(look))
    }
}

/// Lettering that needs an installed font is not cached, since the reader may yet install one.
fn lettered(library: &Library, book: &Book, name: &str, height: u32, paint: impl Fn() -> RgbaImage) -> RgbaImage {
    let words = format!("{} {:?} {}", book.title, book.authors, book.sort_author);
    let key = format!("{name} {height} {words}");
    let cached = is_plain(&words).then(|| covers::cached(library, book, &key, || Some((paint(), String::new()))));
    cached.flatten().map_or_else(paint, |(picture, _)| picture)
}

fn ink_on(ground: [u8; 3]) -> [u8; 3] {
    if colour(ground).dot(Vec3::new(0.3, 0.59, 0.11)) > 0.47 { DARK_INK } else { GILT }
}

fn cloth_cover(fonts: &Fonts, book: &Book, height: u32) -> RgbaImage {
    let look = Look::of(book, None);
    let mut cover = materials::cloth((height as f32 * 0.66) as u32, height, look.cloth);
    let size = vec2(cover.width() as f32, height as f32);
    let ink = ink_on(look.cloth);
    for (inset, weight) in [(0.04, 0.006), (0.055, 0.002)].map(|(inset, weight)| (inset * size.y, weight * size.y)) {
        let across = size - 2.0 * inset;
        for side in [inset, size.y - inset] {
            bar(&mut cover, vec2(size.x / 2.0, side), vec2(across.x + weight, weight), ink);
        }
        for side in [inset, size.x - inset] {
            bar(&mut cover, vec2(side, size.y / 2.0), vec2(weight, across.y), ink);
        }
    }
    let style = |face, size: f32, max_lines| {
        let size = size * height as f32;
        let max_width = cover.width() * 7 / 10;
        LabelStyle { face, size, min_size: size * 0.62, max_width, max_lines }
    };
    let title = fonts.label(&book.title, &style(LabelFace::Regular, 0.088, 4));
    let author = fonts.label(&book.authors.join(", "), &style(LabelFace::SmallCaps, 0.05, 2));
    stamp(&mut cover, &title, size * vec2(0.5, 0.34), ink);
    stamp(&mut cover, &author, size * vec2(0.5, 0.78), ink);
    for (x, reach) in [(0.5, 0.022), (0.41, 0.009), (0.59, 0.009)] {
        stamp(&mut cover, &lozenge(reach * size.y), size * vec2(x, 0.63), ink);
    }
    cover
}

/// Lettered from head to tail. It is painted lying down, head to the left, and then stood up.
fn spine(fonts: &Fonts, book: &Book, look: &Look, breadth: u32, length: u32) -> RgbaImage {
    let mut spine = materials::cloth(length, breadth, look.cloth);
    let size = vec2(length as f32, breadth as f32);
    let ink = ink_on(look.cloth);
    let hardback = look.shape.binding == Binding::Hardback;
    let author = spine_author(book);
    let (title_at, title_room) = if author.is_empty() { (0.5, 0.76) } else { (0.375, 0.54) };
    let mut title_ink = ink;
    if hardback {
        let rules: &[f32] = [&[0.035, 0.05][..], &[0.04], &[0.028, 0.04, 0.052]][look.choice(5, 3)];
        for at in rules.iter().flat_map(|at| [*at, 1.0 - at]) {
            bar(&mut spine, size * vec2(at, 0.5), size * vec2(0.005, 1.0), ink);
        }
        // Some have their title on a leather label, as does any whose cloth is of a middling shade that no ink suits.
        if look.chance(6) < 0.3 || (0.36..0.56).contains(&colour(look.cloth).dot(Vec3::new(0.3, 0.59, 0.11))) {
            let leather = [[30, 24, 22], [92, 26, 24], [24, 44, 36]][look.choice(7, 3)];
            bar(&mut spine, size * vec2(title_at, 0.5), size * vec2(title_room + 0.06, 1.0), GILT);
            bar(&mut spine, size * vec2(title_at, 0.5), size * vec2(title_room + 0.05, 1.0), leather);
            title_ink = GILT;
        }
    }
    let title = spine_words::title(&book.title);
    let largest = (0.62 * size.y).min(0.078 * size.x);
    let letter = |text: &str, face, most: f32, room: f32, max_lines| {
        let style = LabelStyle {
            face,
            size: most,
            min_size: most.min(0.042 * size.x),
            max_width: (room * size.x) as u32,
            max_lines,
        };
        if spine_words::stands_upright(text) {
            spine_words::upright(fonts, text, &style)
        } else {
            fonts.label(text, &style)
        }
    };
    let mut lettering = letter(title, LabelFace::Bold, largest, title_room, 1);
    let is_long = lettering.width() as f32 > 0.9 * title_room * size.x && title.chars().count() > 17;
    let is_broad = size.y > 0.125 * size.x;
    if is_broad && is_long && !spine_words::stands_upright(title) {
        lettering = letter(title, LabelFace::Bold, largest.min(0.38 * size.y).min(0.064 * size.x), title_room, 2);
    }
    stamp(&mut spine, &lettering, size * vec2(title_at, 0.5), title_ink);
    let author_lines = if size.y > 0.1 * size.x && author.contains(' ') { 2 } else { 1 };
    let author_size = largest.min(0.058 * size.x).min(0.76 * size.y / author_lines as f32);
    stamp(
        &mut spine,
        &letter(author, LabelFace::Regular, author_size, 0.25, author_lines),
        size * vec2(0.808, 0.5),
        ink,
    );
    imageops::rotate90(&spine)
}

fn spine_author(book: &Book) -> &str {
    spine_words::author(book.authors.first().map_or("", String::as_str), &book.sort_author)
}

fn lozenge(reach: f32) -> GrayImage {
    let side = 2 * reach.ceil() as u32 + 2;
    let from_middle = |at: u32| (at as f32 + 0.5 - side as f32 / 2.0).abs();
    GrayImage::from_fn(side, side, |x, y| [((reach - from_middle(x) - from_middle(y) + 0.5) * 255.0) as u8].into())
}

/// A rectangle with smooth edges.
fn bar(image: &mut RgbaImage, middle: Vec2, size: Vec2, ink: [u8; 3]) {
    let least = middle - size / 2.0;
    let most = middle + size / 2.0;
    for (x, y) in (least.y as u32..=most.y as u32).flat_map(|y| (least.x as u32..=most.x as u32).map(move |x| (x, y))) {
        let corner = vec2(x as f32, y as f32);
        blend(image, x, y, ink, ((corner + 1.0).min(most) - corner.max(least)).max(Vec2::ZERO).element_product());
    }
}

fn stamp(image: &mut RgbaImage, coverage: &GrayImage, middle: Vec2, ink: [u8; 3]) {
    let corner = (middle - vec2(coverage.width() as f32, coverage.height() as f32) / 2.0).round().as_ivec2();
    for (x, y, covered) in coverage.enumerate_pixels() {
        blend(
            image,
            x.wrapping_add_signed(corner.x),
            y.wrapping_add_signed(corner.y),
            ink,
            f32::from(covered[0]) / 255.0,
        );
    }
}

fn blend(image: &mut RgbaImage, x: u32, y: u32, ink: [u8; 3], share: f32) {
    for (channel, ink) in image.get_pixel_mut_checked(x, y).into_iter().flat_map(|pixel| &mut pixel.0).zip(ink) {
        *channel = (f32::from(*channel) + (f32::from(ink) - f32::from(*channel)) * share).round() as u8;
    }
}
