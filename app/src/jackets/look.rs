//! How a book is bound: its shape and colour, the same at every launch.

use glam::Vec3;
use octavo_geometry::{Binding, Book as Shape, Bound};
use octavo_library_store::Book;
use octavo_publication::Direction;

/// Binders' cloths, for books that bring no colour of their own.
const CLOTHS: [[u8; 3]; 10] = [
    [110, 32, 34],
    [34, 62, 92],
    [38, 78, 60],
    [28, 44, 78],
    [72, 42, 74],
    [30, 76, 84],
    [132, 52, 36],
    [44, 48, 62],
    [96, 98, 56],
    [84, 28, 50],
];

/// No book is wider than this share of the tallest one's height.
const WIDEST: f32 = 0.73;

/// No dye parts its strongest and weakest channels by more than this, of 255.
const MOST_VIVID: f32 = 92.0;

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
    pub fn of(book: &Book, cover: Option<CoverFacts>) -> Self {
        // FNV-1a, because the standard hasher may change between releases.
        let name = book.title.bytes().chain(book.authors.iter().flat_map(|author| author.bytes()));
        let seed =
            name.fold(0xcbf2_9ce4_8422_2325, |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3));
        // True proportion would make a pamphlet too thin to letter and an epic a cube.
        let breadth = (0.075 + 0.095 * (book.length as f32 / 1e6).sqrt()).min(0.25);
        let pages = (book.length / 1700).clamp(2, 20_000) as u32;
        let shape = Shape {
            width: 1.0,
            pages,
            paper_thickness: 2.0 * breadth / pages as f32,
            page: pages as f32 / 2.0,
            binding: if book.has_cover && book.length < 100_000 { Binding::Paperback } else { Binding::Hardback },
            bound: if book.direction == Direction::Rtl { Bound::Right } else { Bound::Left },
            ..Shape::default()
        };
        let mut look =
            Self { shape, size: Vec3::ZERO, middle: Vec3::ZERO, shelved: Vec3::ZERO, cloth: CLOTHS[0], seed };
        let proportion = cover.map_or(1.46 + 0.1 * look.chance(2), |cover| cover.proportion.clamp(0.6, 1.8));
        look.cloth = cover.and_then(|cover| cover.cloth).map(dyed).unwrap_or(CLOTHS[look.choice(3, CLOTHS.len())]);
        look.shape.height = shape.height_for_cover(proportion);
        let stature = 0.85 + 0.15 * look.chance(1);
        let [least, most] = look.shape.shut_bounds();
        let scale = (stature / (most - least).y).min(WIDEST / (most - least).x);
        look.shape.paper_thickness += 2.0 * (breadth / scale - (most - least).z) / pages as f32;
        let [least, most] = look.shape.shut_bounds();
        let size = most - least;
        let middle = (least + most) / 2.0;
        Self { size, middle, shelved: (size * scale).with_z(breadth), ..look }
    }

    /// The thickness of its leaves, in page widths.
    pub fn thickness(&self) -> f32 {
        self.shape.pages as f32 / 2.0 * self.shape.paper_thickness
    }

    /// A number from 0 to 1 that depends only on the book and the question.
    pub fn chance(&self, question: u64) -> f32 {
        fastrand::Rng::with_seed(self.seed ^ question.wrapping_mul(0x9e37_79b9_7f4a_7c15)).f32()
    }

    pub fn choice(&self, question: u64, among: usize) -> usize {
        ((self.chance(question) * among as f32) as usize).min(among - 1)
    }
}

/// The nearest that cloth comes to a printer's colour: deeper and greyer, if that is too vivid.
fn dyed(ink: [u8; 3]) -> [u8; 3] {
    let ink = Vec3::from(ink.map(f32::from));
    let excess = (ink.max_element() - ink.min_element()) / MOST_VIVID;
    let kept = excess.max(1.0).sqrt().recip();
    let grey = Vec3::splat(ink.element_sum() / 3.0);
    (grey.lerp(ink, kept) * kept).round().to_array().map(|channel| channel as u8)
}
