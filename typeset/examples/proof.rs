//! Prints pages of a book side by side in one picture, to be looked over.
//!
//!     cargo run --example proof -- BOOK.epub OUT.png 600x900 18 PAGE...

use std::error::Error;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use image::{Rgba, RgbaImage};
use octavo_publication::Publication;
use octavo_typeset::{Folio, Fonts, PageNumber, PageSetup, Palette, Side, Typesetter};

const PALETTE: Palette = Palette { paper: [250, 246, 236], ink: [30, 26, 22] };
const GAP: u32 = 4;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let [book, output, size, font_size, numbers @ ..] = &*arguments else {
        return Err("usage: proof BOOK.epub OUT.png WxH FONT_SIZE PAGE...".into());
    };
    let (width, height) = size.split_once('x').ok_or("write the size as 600x900")?;
    let setup = PageSetup::new(width.parse()?, height.parse()?, font_size.parse()?);
    let typesetter = Typesetter::new(Arc::new(Publication::open(book.as_ref())?), Arc::new(Fonts::new()), setup);
    let pagination = typesetter.paginate(&AtomicBool::new(false)).ok_or("the count was cancelled")?;
    println!("{} pages {:?}", pagination.pages(), pagination.warnings());

    let numbers = numbers.iter().map(|number| number.parse().map(PageNumber)).collect::<Result<Vec<_>, _>>()?;
    let pages: Vec<_> = numbers.into_iter().filter_map(|number| Some((number, pagination.page_id(number)?))).collect();
    let step = setup.width + GAP;
    let mut sheet = RgbaImage::from_pixel(step * pages.len().max(1) as u32, setup.height, Rgba([90, 90, 90, 255]));
    for (x, (number, id)) in (0..).step_by(step as usize).zip(pages) {
        let folio =
            Folio { number: Some(number), side: if number.0.is_multiple_of(2) { Side::Left } else { Side::Right } };
        image::imageops::replace(&mut sheet, &typesetter.render(id, folio, PALETTE), x, 0);
    }
    Ok(sheet.save(output)?)
}
