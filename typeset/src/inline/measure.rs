//! Lists every place where a paragraph's lines may end, with running totals of width up to each.

use std::ops::Range;

use super::hyphenate::SHORTEST;
use super::pairs::{Pairs, Prefix};
use super::paragraph::{Paragraph, RunKind};
use super::word::{Ending, Split, ending_between, is_ideographic};
use super::{Setter, german};
use crate::style::{Case, Hyphens, TextStyle, WhiteSpace, WordBreak};

/// The room between two ideographs counts as a word space of this many ems when a line is stretched.
pub(super) const IDEOGRAPH_SPACE: f32 = 0.1;

/// Any would do, to stand for text that breaks like one.
const IDEOGRAPH: char = '一';

#[derive(Clone, Copy, Debug)]
pub(super) struct Breakpoint {
    /// Where a line that breaks here ends, and where the next begins.
    pub end: Total,
    pub next: Total,
    pub ending: Ending,
    /// The bytes of the word after it, if that has not been hyphenated yet. Most words never fall at a line's end, so
    /// this waits until one does.
    pub unhyphenated_word: u8,
}

impl Breakpoint {
    fn new(end: Total, next: Total, ending: Ending) -> Self {
        Self { end, next, ending, unhyphenated_word: 0 }
    }
}

/// Sums from the start of the paragraph, in double precision so that an endless one stays exact.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Total {
    pub byte: usize,
    pub width: f64,
    /// The part of `width` that is word spaces.
    pub spaces: f64,
    /// Room that can stretch but not shrink.
    pub slack: f64,
}

/// How far a character at the end of a justified line hangs into the margin, in ems, so that the edge looks
/// straight. These are about half to two thirds of each mark's own width.
pub(super) fn hang(character: char) -> f32 {
    match character {
        '-' | '‐' => 0.2,
        '.' | ',' | '’' | '‘' | '\'' => 0.15,
        '”' | '“' | '"' => 0.2,
        ';' | ':' => 0.08,
        '—' | '–' => 0.12,
        _ => 0.0,
    }
}

struct List<'a> {
    text: &'a str,
    points: Vec<Breakpoint>,
    total: Total,
    /// The totals after the last thing that is not a space, and whether any came since the last forced break.
    inked: Total,
    line_has_ink: bool,
    last: char,
    /// The white space mode of the last space.
    space_mode: WhiteSpace,
}

/// What holds for all the words of a run.
struct Spacing<'a> {
    style: &'a TextStyle,
    /// The width of a word space.
    space: f32,
    narrowest: f32,
    /// Whether patterns may hyphenate them.
    automatic: bool,
}

impl Setter<'_> {
    /// The first breakpoint is the start. Anything wider than `narrowest` gets emergency breaks.
    pub(super) fn breakpoints(
        &mut self,
        paragraph: &Paragraph,
        range: Range<usize>,
        column: f32,
        narrowest: f32,
    ) -> Vec<Breakpoint> {
        let total = Total { byte: range.start, ..Total::default() };
        let mut points = std::mem::take(&mut self.shaper.spare_points);
        points.clear();
        points.reserve(range.len() / 4 + 2);
        points.push(Breakpoint::new(total, total, Ending::Forced));
        let mut list = List {
            text: &paragraph.text,
            points,
            total,
            inked: total,
            line_has_ink: false,
            last: ' ',
            space_mode: WhiteSpace::Normal,
        };
        self.shaper.trim();
        let mut after_formula = false;
        for (run, range) in paragraph.runs_in(range) {
            let style = &run.style.text;
            match &run.kind {
                RunKind::Combined => {
                    if !list.leave_space(style, IDEOGRAPH)
                        && let Some(ending) = ending_between(list.last, IDEOGRAPH).filter(|_| list.line_has_ink)
                    {
                        list.split_here(ending);
                    }
                    list.advance(range.end, style.size);
                    list.ink(IDEOGRAPH);
                }
                RunKind::Formula(formula) => {
                    if !list.leave_space(style, 'a') && list.line_has_ink {
                        let glued = ending_between(list.last, 'a').unwrap_or(Ending::Emergency);
                        list.split_here(if after_formula { Ending::Dash } else { glued });
                    }
                    list.advance(range.end, formula.width * formula.em(style, column, self.frame));
                    list.ink('a');
                }
                RunKind::Text => self.measure_text(&mut list, range, style, narrowest),
                RunKind::Gap(width) => {
                    list.leave_space(style, 'a');
                    list.advance(range.end, width.min(narrowest / 2.0));
                    list.inked = list.total;
                }
                RunKind::Shift(by) => {
                    list.leave_space(style, 'a');
                    list.advance(range.end, *by);
                    list.inked = list.total;
                }
                RunKind::Picture(picture) => {
                    list.object(range.end, picture.size(&run.style, column, self.frame)[0], style);
                }
                RunKind::Box(set) => list.object(range.end, set.width, style),
            }
            after_formula = matches!(run.kind, RunKind::Formula(_));
        }
        // A line ends within the base of a ruby only if it must.
        for point in list.points.iter_mut().take_while(|_| !paragraph.annotations.is_empty()) {
            let next = paragraph.annotations.partition_point(|(base, _)| base.end <= point.next.byte);
            let is_within = paragraph.annotations.get(next).is_some_and(|(base, _)| base.start < point.end.byte);
            if is_within && point.ending == Ending::Ideograph {
                point.ending = Ending::Emergency;
            }
        }
        if list.line_has_ink || list.points.len() == 1 {
            list.points.push(Breakpoint::new(list.inked, list.total, Ending::Forced));
        }
        list.points
    }

    /// Adds the places where the word after `point` may be hyphenated.
    pub(super) fn hyphenate_after(&mut self, paragraph: &Paragraph, point: Breakpoint, out: &mut Vec<Breakpoint>) {
        let start = point.next;
        let word = start.byte..start.byte + usize::from(point.unhyphenated_word);
        let Some((run, _)) = paragraph.runs_in(word.clone()).next() else { return };
        let style = &run.style.text;
        let (stack, words) = self.shaper.stack(self.fonts, &style.font);
        let hyphen = f64::from((stack.hyphen - hang('-')) * style.size);
        words.hyphenate_plain(stack, self.fonts, &paragraph.text[word], |byte, prefix| {
            let width = prefix.width * style.size + prefix.characters as f32 * style.letter_spacing;
            let next = Total { byte: start.byte + byte, width: start.width + f64::from(width), ..start };
            out.push(Breakpoint::new(Total { width: next.width + hyphen, ..next }, next, Ending::Hyphen));
        });
    }

    fn measure_text(&mut self, list: &mut List, range: Range<usize>, style: &TextStyle, narrowest: f32) {
        let (stack, words) = self.shaper.stack(self.fonts, &style.font);
        let space = (stack.space * style.size + style.word_spacing + style.letter_spacing).max(0.0);
        let hyphen = (stack.hyphen - hang('-')) * style.size;
        let width_of = |split: &Split| split.width * style.size + split.clusters as f32 * style.letter_spacing;
        let breaks_anywhere = style.word_break == WordBreak::BreakAll && style.white_space != WhiteSpace::NoWrap;
        let automatic = style.hyphens == Hyphens::Auto
            && style.font.case != Case::Capitalize
            && style.word_break == WordBreak::Normal;
        let is_german = automatic && stack.hyphenation == Some(hypher::Lang::German);
        let text = &list.text[..range.end];
        let bytes = text.as_bytes();
        let is_ordinary =
            style.word_break == WordBreak::Normal && style.white_space != WhiteSpace::NoWrap && stack.is_builtin();
        let mut at = range.start;
        while at < range.end {
            if bytes[at] <= b' ' {
                at += 1;
                if bytes[at - 1] == b'\n' {
                    list.force(at)
                } else {
                    list.space(at, space, style.white_space)
                }
                continue;
            }
            let plain = if is_ordinary { words.plain(stack, self.fonts, &text[at..]) } else { None };
            let end = at + plain.map_or_else(|| word_length(&bytes[at..]), |(length, _)| length);
            let word = &list.text[at..end];
            let first = word.chars().next().unwrap_or(' ');
            let is_name = is_german && german::may_be_name(&list.text[..at], word);
            // A full stop on its own clings like a comma, but one that starts a word does not.
            let spaced = list.leave_space(style, if word == "." { ',' } else { first });
            if !spaced && list.line_has_ink {
                let after_picture =
                    (list.last == '\u{fffc}' && first.is_alphanumeric() && !style.is_code()).then_some(Ending::Dash);
                if let Some(ending) = after_picture.or_else(|| ending_between(list.last, first)) {
                    list.split_here(if style.white_space == WhiteSpace::NoWrap { Ending::Emergency } else { ending });
                }
            }
            if let Some((length, Prefix { width, characters })) = plain
                && let Some(point) = list.points.last_mut().filter(|point| point.next.byte == at)
                && let width = width * style.size + characters as f32 * style.letter_spacing
                && width <= narrowest
                // What is joined to it in another style may have places of its own, which must come after these.
                && (end < range.end || end == list.text.len() || !automatic)
            {
                point.unhyphenated_word = if automatic && !is_name && length >= SHORTEST { length as u8 } else { 0 };
                list.advance(end, width);
                list.ink(word.chars().next_back().unwrap_or(' '));
                let spacing = Spacing { style, space, narrowest, automatic };
                at = if is_german { end } else { list.plain_words(words.pairs(), text, spacing) };
                continue;
            }
            let mut splits = words.measure(stack, self.fonts, &list.text[at..], word.len());
            let unbroken = list.points.last().map_or(0.0, |point| list.total.width - point.next.width) as f32;
            let is_allowed = |split: &Split, is_dire: bool| match split.ending {
                _ if style.white_space == WhiteSpace::NoWrap => false,
                Ending::Ideograph => style.word_break != WordBreak::KeepAll,
                Ending::Hyphen if split.automatic => automatic && (is_dire || !is_name),
                Ending::Hyphen => style.hyphens != Hyphens::None,
                _ => true,
            };
            let whole_width = splits.last().map_or(0.0, width_of);
            let too_wide = unbroken + whole_width > narrowest && {
                let stops = splits.iter().filter(|split| is_allowed(split, false)).map(width_of).chain([whole_width]);
                stops
                    .scan(-unbroken, |from, to| Some(to - std::mem::replace(from, to)))
                    .any(|piece| piece + hyphen > narrowest)
            };
            if too_wide || breaks_anywhere {
                if unbroken > 0.0 {
                    list.split_here(Ending::Emergency);
                }
                splits = words.split_anywhere(stack, self.fonts, word);
            }
            let Some((whole, splits)) = splits.split_last() else { return };

            for split in splits {
                let ending = if is_allowed(split, too_wide) && split.ending != Ending::Emergency {
                    split.ending
                } else if breaks_anywhere && word[split.byte as usize..].starts_with(char::is_alphanumeric) {
                    Ending::Ideograph
                } else if too_wide {
                    Ending::Emergency
                } else {
                    continue;
                };
                if ending == Ending::Ideograph && word[..split.byte as usize].ends_with(is_ideographic) {
                    list.total.slack += f64::from(IDEOGRAPH_SPACE * style.size);
                }
                let next = Total {
                    byte: at + split.byte as usize,
                    width: list.total.width + f64::from(width_of(split)),
                    ..list.total
                };
                let added = if ending == Ending::Hyphen { f64::from(hyphen) } else { 0.0 };
                list.points.push(Breakpoint::new(Total { width: next.width + added, ..next }, next, ending));
            }
            list.advance(end, width_of(whole));
            list.ink(word.chars().next_back().unwrap_or(' '));
            at = end;
        }
    }
}

/// The number of bytes before the first space or line feed, found eight at a time.
fn word_length(bytes: &[u8]) -> usize {
    const ONES: u64 = u64::MAX / 255;
    let (eights, rest) = bytes.as_chunks();
    for (index, eight) in eights.iter().enumerate() {
        let eight = u64::from_le_bytes(*eight);
        // The subtraction borrows into the top bit of each byte that is at most a space.
        let blanks = eight.wrapping_sub(ONES * 0x21) & !eight & (ONES * 0x80);
        if blanks != 0 {
            return 8 * index + blanks.trailing_zeros() as usize / 8;
        }
    }
    8 * eights.len() + rest.iter().take_while(|byte| **byte > b' ').count()
}

impl List<'_> {
    /// After a plain word, takes those that follow it with one space between each two, and gives the byte that it stops
    /// at. This is what `measure_text` would do with them, less all that it asks of each word, and is most of a novel.
    #[inline(never)]
    fn plain_words(
        &mut self,
        pairs: &Pairs,
        text: &str,
        Spacing { style, space, narrowest, automatic }: Spacing,
    ) -> usize {
        let bytes = text.as_bytes();
        let shortest_hyphenated = if automatic { SHORTEST } else { usize::MAX };
        let size = style.size;
        let letter_spacing = style.letter_spacing;
        let space = f64::from(space);
        let mut total = self.total;
        let mut last = self.last;
        // Whatever may cling to its neighbour is left to `leave_space`.
        while let Some(&[b' ', b'A'.. | b'0'..=b'9' | b'"']) = bytes.get(total.byte..total.byte + 2)
            && last != '('
            && let Some((length, word)) = pairs.known_word(&text[total.byte + 1..])
            && let width = word.width * size + word.characters as f32 * letter_spacing
            && let end = total.byte + 1 + length
            && width <= narrowest
            && end < bytes.len()
        {
            let mut before = total;
            if !last.is_ascii_lowercase() {
                before.width -= f64::from(hang(last) * size);
            }
            total = Total { byte: total.byte + 1, width: total.width + space, spaces: total.spaces + space, ..total };
            let unhyphenated_word = if length >= shortest_hyphenated { length as u8 } else { 0 };
            self.points.push(Breakpoint { end: before, next: total, ending: Ending::Space, unhyphenated_word });
            total.byte = end;
            total.width += f64::from(width);
            last = match bytes[end - 1] {
                byte @ ..0x80 => byte.into(),
                _ => text[..end].chars().next_back().unwrap_or(' '),
            };
        }
        self.total = total;
        self.ink(last);
        total.byte
    }

    fn advance(&mut self, byte: usize, width: f32) {
        self.total.byte = byte;
        self.total.width += f64::from(width);
    }

    /// A picture or a box. One that is raised calls a note, and stays with its word.
    fn object(&mut self, byte: usize, width: f32, style: &TextStyle) {
        if !self.leave_space(style, 'a') && self.line_has_ink {
            self.split_here(if style.rise > 0.0 { Ending::Emergency } else { Ending::Dash });
        }
        self.advance(byte, width);
        self.ink('\u{fffc}');
    }

    fn ink(&mut self, last: char) {
        self.inked = self.total;
        self.line_has_ink = true;
        self.last = last;
    }

    fn space(&mut self, byte: usize, width: f32, mode: WhiteSpace) {
        self.space_mode = mode;
        self.advance(byte, width);
        self.total.spaces += f64::from(width);
    }

    fn force(&mut self, byte: usize) {
        self.total.byte = byte;
        self.points.push(Breakpoint::new(self.inked, self.total, Ending::Forced));
        self.inked = self.total;
        self.line_has_ink = false;
    }

    fn split_here(&mut self, ending: Ending) {
        if self.points.last().is_some_and(|point| point.next.byte < self.total.byte) {
            self.points.push(Breakpoint::new(self.inked, self.total, ending));
        }
    }

    /// Adds the breakpoint for the spaces before `next`, and says whether there were any.
    #[inline(always)]
    fn leave_space(&mut self, style: &TextStyle, next: char) -> bool {
        let spaced = self.total.byte > self.inked.byte;
        if spaced && self.line_has_ink {
            // French spacing and spaced dots stay with their word.
            let clings =
                matches!(next, '!' | '?' | ':' | ';' | '»' | ',' | ')' | '।' | '॥') || matches!(self.last, '«' | '(');
            let mut end = self.inked;
            end.width -= f64::from(hang(self.last) * style.size);
            let ending =
                if clings || self.space_mode == WhiteSpace::NoWrap { Ending::Emergency } else { Ending::Space };
            self.points.push(Breakpoint::new(end, self.total, ending));
        }
        spaced
    }
}
