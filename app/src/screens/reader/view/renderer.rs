//! Draws a book's pages as they stand in a spread.

use std::sync::Arc;

use image::RgbaImage;
use octavo_geometry::{Bound, Side};
use octavo_typeset::{Folio, PageNumber, Palette};

use crate::document::{Half, PageAddress, PageSource};

/// It goes to other threads.
#[derive(Clone)]
pub struct PageRenderer {
    pub source: Arc<dyn PageSource>,
    pub palette: Palette,
    pub bound: Bound,
}

impl PageRenderer {
    /// Any page, once the book has been counted. It blocks.
    pub fn render(&self, number: PageNumber) -> Option<RgbaImage> {
        let page = self.source.page(PageAddress::Number(number)).ok()?;
        Some(page.render(self.folio(Some(number), self.half_of(number)), self.palette))
    }

    /// Odd pages are the later ones, as in any printed book, unless the pairing has been shifted.
    pub fn half_of(&self, number: PageNumber) -> Half {
        if number.0.is_multiple_of(2) == self.source.pairs_first_page() { Half::Later } else { Half::Earlier }
    }

    pub fn folio(&self, number: Option<PageNumber>, half: Half) -> Folio {
        let side = match half.side(self.bound) {
            Side::Left => octavo_typeset::Side::Left,
            Side::Right => octavo_typeset::Side::Right,
        };
        Folio { number, side }
    }
}

impl PartialEq for PageRenderer {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.source, &other.source) && self.palette == other.palette && self.bound == other.bound
    }
}
