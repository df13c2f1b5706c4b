//! Small books, and ways to look at their pages.

use std::io::Cursor;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, LazyLock};

use image::{ImageFormat, Rgb, RgbImage, RgbaImage};
use octavo_publication::Locator;
use octavo_publication::fixture::Fixture;
use octavo_typeset::{Folio, Fonts, Page, PageId, PageSetup, Pagination, Palette, PlacedGlyph, Side, Typesetter};

pub static FONTS: LazyLock<Arc<Fonts>> = LazyLock::new(|| Arc::new(Fonts::built_in_only()));
pub const DAY: Palette = Palette { paper: [255; 3], ink: [0; 3] };
pub const NIGHT: Palette = Palette { paper: [24, 24, 24], ink: [220, 220, 220] };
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
