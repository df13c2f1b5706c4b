//! The commands that set a book, by the same code as the reader.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use octavo_publication::{Direction, Publication};
use octavo_typeset::{Folio, Fonts, PageNumber, PageSetup, Pagination, Side, Typesetter};
use serde_json::json;

use super::{Outcome, Whereabouts, printable};
use crate::settings::Theme;

#[derive(clap::Args)]
pub struct Setting {
    /// A file, or an id from `list`
    book: PathBuf,
    /// The page, in pixels
    #[arg(long, value_name = "WxH", default_value = "600x900", value_parser = page_size)]
    size: [u32; 2],
    #[arg(long, value_name = "PX", default_value = "18", value_parser = font_size)]
    font_size: f32,
}

pub struct SetBook {
    name: PathBuf,
    publication: Arc<Publication>,
    typesetter: Typesetter,
    pagination: Pagination,
}

impl Setting {
    pub(super) fn open(self, library: &Whereabouts) -> Outcome<SetBook> {
        let id = self.book.to_str().and_then(|id| id.parse().ok()).filter(|_| !self.book.exists());
        let publication = Arc::new(match id {
            Some(id) => library.open()?.publication(id)?,
            None => Publication::open(&self.book)?,
        });
        let setup = PageSetup::new(self.size[0], self.size[1], self.font_size);
        let typesetter = Typesetter::new(publication.clone(), Arc::new(Fonts::new()), setup);
        let pagination = typesetter
            .paginate(&AtomicBool::new(false))
            .ok_or_else(|| format!("{}: the book could not be set", self.book.display()))?;
        Ok(SetBook { name: self.book, publication, typesetter, pagination })
    }
}

impl SetBook {
    pub fn info(&self, json: bool, out: &mut impl Write) -> Outcome {
        let metadata = self.publication.metadata();
        let pages = self.pagination.pages();
        let cover = self.publication.cover().is_some();
        let authors: Vec<_> = metadata.authors.iter().map(|author| author.name.as_str()).collect();
        let direction = if metadata.direction == Direction::Rtl { "rtl" } else { "ltr" };
        let language = metadata.language.as_deref();
        let contents = self.publication.contents().iter().zip(self.pagination.contents());
        let mut warnings: Vec<_> = self.publication.warnings().iter().map(ToString::to_string).collect();
        warnings.extend(
            self.pagination
                .warnings()
                .iter()
                .filter(|warning| !warnings.contains(warning))
                .cloned()
                .collect::<Vec<_>>(),
        );
        if json {
            let toc: Vec<_> = contents
                .map(|(entry, page)| json!({ "label": entry.label, "depth": entry.depth, "page": page.0 }))
                .collect();
            let info = json!({
                "title": metadata.title, "authors": authors, "language": language, "direction": direction,
                "cover": cover, "pages": pages, "toc": toc, "warnings": warnings,
            });
            return Ok(writeln!(out, "{info}")?);
        }
        let facts = [
            ("Title", metadata.title.clone()),
            ("Authors", authors.join(", ")),
            ("Language", language.unwrap_or("unknown").into()),
            ("Direction", direction.into()),
            ("Cover", if cover { "yes" } else { "no" }.into()),
            ("Pages", pages.to_string()),
        ];
        for (name, fact) in facts.into_iter().chain(warnings.into_iter().map(|warning| ("Warning", warning))) {
            writeln!(out, "{name:<10} {}", printable(&fact))?;
        }
        writeln!(out)?;
        for (entry, page) in contents {
            writeln!(out, "{:>6}  {}{}", page.0, "  ".repeat(entry.depth), printable(&entry.label))?;
        }
        Ok(())
    }

    pub fn text(&self, out: &mut impl Write) -> Outcome {
        for (number, id) in (1..).map_while(|number| Some((number, self.pagination.page_id(PageNumber(number))?))) {
            write!(out, "{}{}", if number > 1 { "\x0c" } else { "" }, self.typesetter.text(id))?;
        }
        Ok(())
    }

    pub fn page(&self, number: u32, output: &Path) -> Outcome {
        let missing =
            || format!("{}: there is no page {number}; the book has {}", self.name.display(), self.pagination.pages());
        let id = self.pagination.page_id(PageNumber(number)).ok_or_else(missing)?;
        let side = if (number % 2 == 1) == (self.publication.metadata().direction == Direction::Ltr) {
            Side::Right
        } else {
            Side::Left
        };
        let page = self.typesetter.render(id, Folio { number: Some(PageNumber(number)), side }, Theme::Paper.palette());
        for warning in self.typesetter.take_drawing_warnings() {
            super::complain(format!("{}: {warning}", self.name.display()));
        }
        Ok(page
            .save_with_format(output, image::ImageFormat::Png)
            .map_err(|cause| format!("{}: {cause}", output.display()))?)
    }
}

fn page_size(text: &str) -> Result<[u32; 2], &'static str> {
    let side = |side: &str| side.parse().ok().filter(|pixels| (48..=8192).contains(pixels));
    let size = text.split_once(['x', 'X']).and_then(|(width, height)| Some([side(width)?, side(height)?]));
    size.ok_or("write it as 600x900, with sides from 48 to 8192")
}

fn font_size(text: &str) -> Result<f32, &'static str> {
    text.parse().ok().filter(|pixels| (4.0..=256.0).contains(pixels)).ok_or("it must be a number from 4 to 256")
}
