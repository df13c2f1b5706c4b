//! How a book is bound: its shape and colour, the same at every launch.

use glam::Vec3;
use octavo_geometry::{Bindery, Book as Shape, Bound, Detail, Style};
use octavo_library_store::Book;
use octavo_publication::Direction;

use super::{styles, tooling};

/// Binders' cloths, for books that bring no colour of their own.
const CLOTHS: [[u8; 3]; 12] = [
    [104, 32, 34],
    [40, 60, 84],
    [36, 70, 56],
    [32, 44, 74],
    [66, 44, 62],
    [36, 68, 72],
    [120, 54, 38],
    [50, 50, 56],
    [78, 84, 58],
    [80, 30, 42],
    [186, 170, 136],
    [166, 126, 66],
];
const LEATHERS: [[u8; 3]; 6] = [[112, 44, 30], [74, 42, 28], [116, 66, 32], [30, 56, 44], [88, 26, 28], [42, 40, 44]];

/// No book is wider than this share of the tallest one's height.
const WIDEST: f32 = 0.73;

/// No dye parts its strongest and weakest channels by more than this, of 255.
const MOST_VIVID: f32 = 80.0;

/// What a cover tells of its book.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CoverFacts {
    /// Height over width.
    pub proportion: f32,
    /// A cover in black and white has none.
    pub cloth: Option<[u8; 3]>,
}

#[derive(Clone, Copy)]
pub struct Look {
    /// Shut, and a unit wide.
    pub shape: Shape,
    pub style: Style,
    /// The style, if the reader chose it.
    pub chosen: Option<Style>,
    /// The size and the middle of the box round it.
    pub size: Vec3,
    pub middle: Vec3,
    /// The box's size on the shelf, where the tallest book is a unit high. No cover changes the thickness there, so
    /// that books do not shift along a row as their covers come.
    pub shelved: Vec3,
    pub cloth: [u8; 3],
    seed: u64,
}

impl Look {
    pub fn of(book: &Book, cover: Option<CoverFacts>, chosen: Option<Style>) -> Self {
        // FNV-1a, because the standard hasher may change between releases.
        let name = book.title.bytes().chain(book.authors.iter().flat_map(|author| author.bytes()));
        let seed =
            name.fold(0xcbf2_9ce4_8422_2325, |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3));
        let style = chosen.unwrap_or_else(|| styles::suiting(book, cover, chance(seed, 10)));
        // True proportion would make a pamphlet too thin to letter and an epic a cube.
        let breadth = match (chosen, book.length) {
            (Some(Style::Pamphlet), _) | (None, ..30_000) => 0.066,
            (_, length) => (0.078 + 0.095 * (length as f32 / 1e6).sqrt()).min(0.25),
        };
        let pages = (book.length / 1700).clamp(2, 20_000) as u32;
        let proportion = cover.map_or(1.46 + 0.1 * chance(seed, 2), |cover| cover.proportion.clamp(0.6, 1.8));
        let mut shape = Shape {
            width: 1.0,
            height: style.height_for_cover(proportion),
            pages,
            paper_thickness: 2.0 * breadth / pages as f32,
            page: pages as f32 / 2.0,
            bound: if book.direction == Direction::Rtl { Bound::Right } else { Bound::Left },
            ..Shape::default()
        };
        let bindery = Bindery::new(style, Detail::Coarse);
        let stature = 0.84 + 0.16 * chance(seed, 1);
        let [least, most] = bindery.shut_bounds(&shape);
        let scale = (stature / (most - least).y).min(WIDEST / (most - least).x);
        shape.paper_thickness += 2.0 * (breadth / scale - (most - least).z) / pages as f32;
        let [least, most] = bindery.shut_bounds(&shape);
        let size = most - least;
        let own = cover.and_then(|cover| cover.cloth).map(dyed);
        let cloth = match own {
            Some(own) if style == Style::Leather => deepened(tanned(own), 0.24),
            Some(own) if style == Style::Cloth => deepened(own, 0.29),
            Some(own) => own,
            None if style == Style::Leather => LEATHERS[choice(seed, 3, LEATHERS.len())],
            None => CLOTHS[choice(seed, 3, CLOTHS.len())],
        };
        let middle = (least + most) / 2.0;
        Self { shape, style, chosen, size, middle, shelved: (size * scale).with_z(breadth), cloth, seed }
    }

    /// The thickness of its leaves, in page widths.
    pub fn thickness(&self) -> f32 {
        self.shape.pages as f32 / 2.0 * self.shape.paper_thickness
    }

    /// A number from 0 to 1 that depends only on the book and the question.
    pub fn chance(&self, question: u64) -> f32 {
        chance(self.seed, question)
    }

    pub fn choice(&self, question: u64, among: usize) -> usize {
        choice(self.seed, question, among)
    }
}

fn chance(seed: u64, question: u64) -> f32 {
    fastrand::Rng::with_seed(seed ^ question.wrapping_mul(0x9e37_79b9_7f4a_7c15)).f32()
}

fn choice(seed: u64, question: u64, among: usize) -> usize {
    ((chance(seed, question) * among as f32) as usize).min(among - 1)
}

/// Leather takes a dye over its own brown.
fn tanned(dye: [u8; 3]) -> [u8; 3] {
    (Vec3::from(dye.map(f32::from)) * Vec3::new(1.0, 0.8, 0.68)).to_array().map(|channel| channel as u8)
}

/// Gilt needs a dark ground, and boards must stand out from the pages that lie on them.
fn deepened(dye: [u8; 3], lightest: f32) -> [u8; 3] {
    // A brown would be lost on the wood.
    let lightest = if dye[0] > dye[1] && dye[1] > dye[2] && dye[1] > dye[0] / 2 { 0.72 * lightest } else { lightest };
    dye.map(|channel| (f32::from(channel) * (lightest / tooling::lightness(dye)).min(1.0)) as u8)
}

/// The nearest that cloth comes to a printer's colour: deeper and greyer, if that is too vivid.
fn dyed(ink: [u8; 3]) -> [u8; 3] {
    let ink = Vec3::from(ink.map(f32::from));
    let excess = (ink.max_element() - ink.min_element()) / MOST_VIVID;
    let kept = excess.max(1.0).sqrt().recip();
    let grey = Vec3::splat(ink.element_sum() / 3.0);
    (grey.lerp(ink, kept) * kept).round().to_array().map(|channel| channel as u8)
}
