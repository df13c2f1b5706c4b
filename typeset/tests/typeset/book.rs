//! Small books, and ways to look at their pages.

use std::io::Cursor;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, LazyLock};

use image::{ImageFormat, Rgb, RgbImage, RgbaImage};
use octavo_publication::fixture::Fixture;
use octavo_publication::{CharOffset, ItemIndex, Locator};
use octavo_typeset::{
    Folio, Fonts, Page, PageId, PageSetup, Pagination, Palette, PlacedGlyph, Rect, Side, Typesetter, Typography,
};

pub static FONTS: LazyLock<Arc<Fonts>> = LazyLock::new(|| Arc::new(Fonts::built_in_only()));
pub const DAY: Palette = Palette { paper: [255; 3], ink: [0; 3] };
pub const NIGHT: Palette = Palette { paper: [24, 24, 24], ink: [220, 220, 220] };
/// The sides of the text block of `SETUP`.
pub const LEFT: f32 = 48.0;
pub const RIGHT: f32 = 453.0;
/// One CSS pixel is one device pixel here.
pub const SETUP: PageSetup = PageSetup { width: 500, height: 600, font_size: 16.0 };

pub fn fixture(css: &str, body: &str) -> Fixture {
    Fixture::new("Tides").css(css).chapter("Dusk", body).resource(
        "sea.png",
        "image/png",
        picture(120, 80, ImageFormat::Png),
    )
}

pub fn open(fixture: &Fixture, setup: PageSetup) -> Typesetter {
    Typesetter::new(Arc::new(fixture.open()), FONTS.clone(), setup)
}

pub fn set(css: &str, body: &str) -> Typesetter {
    open(&fixture(css, body), SETUP)
}

pub fn with_typography(fixture: &Fixture, change: impl FnOnce(&mut Typography)) -> Typesetter {
    let mut typography = Typography::default();
    change(&mut typography);
    open(fixture, SETUP).with_typography(typography)
}

/// Where some words first stand in a chapter's source.
pub fn span_of(fixture: &Fixture, item: usize, words: &str) -> std::ops::Range<CharOffset> {
    let document = fixture.open().document(ItemIndex(item));
    let start = document.text()[..document.text().find(words).unwrap()].chars().count() as u32;
    CharOffset(start)..CharOffset(start + words.chars().count() as u32)
}

/// The number of the page that shows each of some words, from zero, and where they are on it.
pub fn places<const N: usize>(css: &str, body: &str, words: [&str; N]) -> [(usize, Rect); N] {
    let fixture = fixture(css, body);
    let pages = pages(&open(&fixture, SETUP));
    words.map(|words| {
        let span = span_of(&fixture, 0, words);
        let shown = |(number, page): (usize, &Page)| Some((number, *page.rects(span.clone()).first()?));
        pages.iter().enumerate().find_map(shown).unwrap_or_else(|| panic!("{words} is on no page"))
    })
}

pub fn rects<const N: usize>(css: &str, body: &str, words: [&str; N]) -> [Rect; N] {
    places(css, body, words).map(|(_, rect)| rect)
}

pub fn ids(book: &Typesetter) -> Vec<PageId> {
    std::iter::successors(Some(book.page_at(&Locator::start())), |id| book.next(*id)).collect()
}

pub fn pages(book: &Typesetter) -> Vec<Page> {
    ids(book).into_iter().map(|id| book.page(id)).collect()
}

pub fn texts(book: &Typesetter) -> Vec<String> {
    ids(book).into_iter().map(|id| book.text(id)).collect()
}

pub fn text(css: &str, body: &str) -> String {
    texts(&set(css, body)).join("\n")
}

pub fn first_page(css: &str, body: &str) -> Page {
    pages(&set(css, body)).remove(0)
}

pub fn count(book: &Typesetter) -> Pagination {
    book.paginate(&AtomicBool::new(false)).unwrap()
}

pub fn render(book: &Typesetter, palette: Palette) -> RgbaImage {
    book.render(book.page_at(&Locator::start()), Folio { number: None, side: Side::Right }, palette)
}

pub fn glyphs(page: &Page) -> Vec<PlacedGlyph> {
    page.runs().flat_map(|run| run.glyphs.iter().copied()).collect()
}

/// The glyphs of each baseline.
pub fn lines(page: &Page) -> Vec<Vec<PlacedGlyph>> {
    glyphs(page).chunk_by(|a, b| a.y == b.y).map(<[_]>::to_vec).collect()
}

pub fn right_end(line: &[PlacedGlyph]) -> f32 {
    line.iter().map(|glyph| glyph.x + glyph.advance).fold(0.0, f32::max)
}

/// A red sun on a blue ground.
pub fn picture(width: u32, height: u32, format: ImageFormat) -> Vec<u8> {
    let is_sun =
        |x: u32, y: u32| (x as f32 - width as f32 / 2.0).hypot(y as f32 - height as f32 / 2.0) < height as f32 / 3.0;
    let pixels =
        RgbImage::from_fn(width, height, |x, y| Rgb(if is_sun(x, y) { [220, 40, 30] } else { [90, 140, 200] }));
    let mut bytes = Cursor::new(Vec::new());
    pixels.write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}
