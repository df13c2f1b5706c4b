//! Finds the lines that head a text's chapters.

use std::collections::HashMap;
use std::ops::Range;

use super::lines::{Line, Typing};
use super::numbered::{Numbered, Rank};

/// Headings with fewer bytes than this between them may be lines of a table of contents.
const LEAST_CHAPTER: usize = 240;

/// A title on a line of its own is no wider, in columns.
const WIDEST_TITLE: usize = 72;

pub(super) struct Heading {
    pub lines: Range<usize>,
    /// Its number and then its title, if they are on separate lines.
    pub words: Vec<String>,
    pub rank: Rank,
    key: String,
}

/// By their words if that finds a few; or else by their numbers; or else by how they are set off.
pub(super) fn find(lines: &[Line], typing: Typing) -> Vec<Heading> {
    let finder = Finder { lines, typing };
    let worded = finder.all(|index| Numbered::parse(lines[index].text));
    let numbered = |headings: &[Heading]| {
        let has_number = |heading: &&Heading| heading.rank == Rank::Chapter && heading.words[0].contains([' ', '第']);
        headings.iter().filter(has_number).count()
    };
    if numbered(&worded) >= 2 {
        return worded;
    }
    let bare = finder.all(|index| Numbered::parse(lines[index].text).or_else(|| finder.bare_number(index)));
    let set_off = finder.all(|index| {
        Numbered::parse(lines[index].text).or_else(|| finder.bare_number(index)).or_else(|| finder.set_off(index))
    });
    // Page numbers and speakers' names are set off too, but come much more often than chapters.
    let bytes: usize = lines.iter().map(|line| line.text.len()).sum();
    let adds =
        |found: &[Heading], least: usize| found.len() >= worded.len() + least && found.len() * LEAST_CHAPTER <= bytes;
    if adds(&bare, 3) && bare.len() * 2 > set_off.len() {
        bare
    } else if adds(&set_off, 2) {
        set_off
    } else {
        worded
    }
}

struct Finder<'a> {
    lines: &'a [Line<'a>],
    typing: Typing,
}

impl Finder<'_> {
    fn all(&self, recognise: impl Fn(usize) -> Option<Numbered>) -> Vec<Heading> {
        let mut headings = Vec::<Heading>::new();
        for index in 0..self.lines.len() {
            let last_end = headings.last().map_or(0, |last| last.lines.end);
            if index >= last_end
                && (index == last_end || self.may_start(index))
                && let Some(numbered) = recognise(index)
            {
                headings.extend(self.heading(index, numbered));
            }
        }
        self.without_contents(headings)
    }

    /// Whether a line is not in the middle of a paragraph.
    fn may_start(&self, index: usize) -> bool {
        let before = &self.lines[index - 1];
        let is_after_end =
            |measure| before.width * 4 < measure * 3 || (!self.typing.is_spaced && before.ends_sentence());
        self.lines[index].blanks_before > 0 || self.typing.measure.is_none_or(is_after_end)
    }

    fn stands_alone(&self, index: usize) -> bool {
        self.lines[index].blanks_before > 0 && self.lines.get(index + 1).is_some_and(|next| next.blanks_before > 0)
    }

    fn bare_number(&self, index: usize) -> Option<Numbered> {
        let numbered = Numbered::bare(self.lines[index].text)?;
        (self.stands_alone(index) || (!numbered.has_title && self.lines[index].blanks_before > 1)).then_some(numbered)
    }

    fn set_off(&self, index: usize) -> Option<Numbered> {
        let line = &self.lines[index];
        let is_plain =
            !line.starts_in_lower_case() && !line.ends_sentence() && line.text.starts_with(char::is_alphanumeric);
        let is_spaced = (line.is_in_capitals() && line.blanks_before > 1) || (is_plain && line.blanks_before > 2);
        let is_heading = (is_spaced && self.stands_alone(index)) || self.is_underlined(index);
        (is_heading && line.width - line.indent <= WIDEST_TITLE && !line.text.ends_with(',')).then(|| Numbered {
            rank: Rank::Chapter,
            key: line.text.to_lowercase(),
            has_title: true,
        })
    }

    fn is_underlined(&self, index: usize) -> bool {
        let line = &self.lines[index];
        let is_rule = |next: &Line| next.text.chars().all(|c| "=-~".contains(c)) && next.width.abs_diff(line.width) < 4;
        line.text.contains(char::is_alphabetic)
            && self.lines.get(index + 1).is_some_and(|next| next.blanks_before == 0 && is_rule(next))
    }

    /// The heading that starts at a line, with the title under it. `None` if it turns out to start a paragraph.
    fn heading(&self, index: usize, numbered: Numbered) -> Option<Heading> {
        let mut words = vec![self.lines[index].text.to_owned()];
        let mut end = index + 1;
        let rest = self.lines[end..].iter().take(4).enumerate();
        let run = rest.take_while(|(nth, line)| *nth == 0 || line.blanks_before == 0).count();
        let below = &self.lines[end..end + run];
        let is_close = below.first().is_some_and(|line| line.blanks_before == 0);
        if self.is_underlined(index) {
            end += 1;
        } else if self.is_title(below, is_close, &numbered) && end + run < self.lines.len() {
            words.push(below.iter().map(|line| line.text).collect::<Vec<_>>().join(" "));
            end += run;
        } else if is_close && below[0].starts_in_lower_case() {
            return None;
        }
        Some(Heading { lines: index..end, words, rank: numbered.rank, key: numbered.key })
    }

    /// Whether the run of lines under a heading is its title, or the rest of that.
    fn is_title(&self, below: &[Line], is_close: bool, numbered: &Numbered) -> bool {
        let Some(last) = below.last() else { return false };
        let is_heading = |line: &Line| Numbered::parse(line.text).or_else(|| Numbered::bare(line.text)).is_some();
        let is_short = below.len() < 4 && below.iter().all(|line| line.width - line.indent <= WIDEST_TITLE + 8);
        if !is_short
            || below.iter().any(is_heading)
            || below[0].blanks_before > 2
            || below[0].text.starts_with(['[', '*'])
        {
            return false;
        }
        let is_capitalised = |word: &str| word.chars().count() < 5 || !word.starts_with(char::is_lowercase);
        let is_speech = below[0].text.starts_with(['"', '“', '\'', '‘', '«', '—', '-', '「']);
        let is_named = below.len() == 1 && !is_speech && !last.text.ends_with([',', ':', '，']);
        let is_named = is_named
            && (!last.ends_sentence() || (last.starts_with_capital() && last.text.split(' ').all(is_capitalised)));
        let is_number =
            numbered.key.chars().count() < 7 || !numbered.key.chars().all(char::is_alphabetic) || last.is_in_capitals();
        (is_close && self.typing.is_spaced && self.typing.measure.is_some() && !last.text.contains(['。', '，']))
            || (!numbered.has_title && is_number && (is_named || below.iter().all(Line::is_in_capitals)))
    }

    /// Drops runs of headings that have no text between them and that all come again.
    fn without_contents(&self, headings: Vec<Heading>) -> Vec<Heading> {
        let last: HashMap<_, _> =
            headings.iter().map(|heading| ((heading.rank, &heading.key), heading.lines.start)).collect();
        let comes_again = |heading: &Heading| last[&(heading.rank, &heading.key)] > heading.lines.start;
        let is_near = |heading: &Heading, next: &Heading| {
            self.lines[heading.lines.end..next.lines.start].iter().map(|line| line.text.len()).sum::<usize>()
                < LEAST_CHAPTER
        };
        let mut kept = Vec::new();
        for run in headings.chunk_by(is_near) {
            let is_list = run.len() > 2
                && run.windows(2).any(|pair| pair[0].rank == pair[1].rank)
                && run.iter().filter(|heading| comes_again(heading)).count() * 2 > run.len();
            let listed = if is_list { run.len() - opening(run) } else { 0 };
            let is_own_heading = |nth: usize| nth == 0 && !comes_again(&run[0]);
            kept.extend((0..run.len()).map(|nth| nth >= listed || is_own_heading(nth)));
        }
        headings.into_iter().zip(kept).filter_map(|(heading, is_kept)| is_kept.then_some(heading)).collect()
    }
}

/// How many headings at the end of a table of contents are not part of it, but open the book.
fn opening(run: &[Heading]) -> usize {
    let [before @ .., last] = run else { return 0 };
    let is_named = !last.words[0].contains([' ', '第']) && Numbered::bare(&last.words[0]).is_none();
    let is_repeat = before.iter().take(6).any(|other| (other.rank, &other.key) == (last.rank, &last.key));
    if !is_named && !is_repeat {
        return 0;
    }
    1 + run.windows(2).rev().take_while(|pair| pair[0].rank < pair[1].rank).count()
}
