//! Finds out how the publisher sets the running text, so that the reader's size and face can take its place.

use octavo_publication::Layout;

use crate::fonts::{Families, Generic};
use crate::preferences::BodyFace;
use crate::style::BodyText;
use crate::typesetter::Typesetter;

/// The search stops once it has seen this many bytes of text, and says nothing with fewer than the second.
const ENOUGH: usize = 3000;
const TOO_LITTLE: usize = 400;

impl Typesetter {
    /// Looks at the same few chapters wherever the book is opened, so that the answer depends on the book alone.
    pub(crate) fn find_body_text(&self) -> BodyText {
        let sizes: Vec<_> = self
            .book
            .reading_order()
            .iter()
            .map(|item| if item.layout == Layout::Fixed { 0 } else { item.size })
            .collect();
        // The chapters that hold the middle byte of the book and those a sixth either side, where the front
        // and back matter are not.
        let total: u64 = sizes.iter().sum();
        let item_at = |byte: u64| {
            sizes
                .iter()
                .scan(0, |sum, size| Some(std::mem::replace(sum, *sum + size)))
                .take_while(|start| *start <= byte)
                .count()
                - 1
        };
        let mut items = [total / 2, total / 3, total / 3 * 2].map(item_at).to_vec();
        items.dedup();

        let mut tally = Vec::<((f32, Families), usize)>::new();
        let mut seen = 0;
        let mut foreign = 0;
        for item in items.into_iter().filter(|item| sizes[*item] > 0) {
            let chapter = self.chapter(item);
            let (root, _) = self.boxes(self.scope(&chapter, chapter.extent(0)), &self.frame, &BodyText::AS_PUBLISHED);
            root.each_paragraph(&mut |paragraph| {
                for run in paragraph.runs.iter().filter(|run| run.style.text.font.families.generic != Generic::Mono) {
                    let kind = (run.style.text.em, run.style.text.font.families.clone());
                    match tally.iter_mut().rev().take(16).find(|(known, _)| *known == kind) {
                        Some((_, bytes)) => *bytes += run.range.len(),
                        None => tally.push((kind, run.range.len())),
                    }
                    seen += run.range.len();
                    foreign += paragraph.text[run.range.clone()]
                        .chars()
                        .filter(|c| *c > '\u{52f}' && c.is_alphabetic())
                        .count();
                }
            });
            if seen >= ENOUGH {
                break;
            }
        }
        let commonest = tally.into_iter().max_by_key(|(_, bytes)| *bytes).filter(|_| seen >= TOO_LITTLE);
        let (size, families) =
            commonest.map_or((self.frame.em(), None), |((size, families), _)| (size, Some(families)));
        let (is_replaced, installed) = match &self.preferences.body_face {
            // The book face is for the Latin, Greek and Cyrillic alphabets; for others the publisher knows better.
            BodyFace::BuiltIn => (foreign < seen / 8, None),
            BodyFace::Publishers => (false, None),
            BodyFace::Installed(name) => (true, Some(name.as_str().into())),
        };
        BodyText {
            scale: (self.frame.em() / size).clamp(0.5, 2.0),
            families: families.filter(|_| is_replaced),
            installed,
            justify: self.preferences.justify,
            hyphenate: self.preferences.hyphenate,
            line_spacing: self.preferences.line_spacing.factor(),
            typography: self.typography,
        }
    }
}
