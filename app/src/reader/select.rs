//! Selecting words: the actions of `selection.fsm`, and the bar that acts on them.

use std::ops::Range;

use egui::{Color32, Pos2, Rect, Ui, pos2, vec2};
use octavo_geometry::Side;
use octavo_library_store::MarkId;
use octavo_publication::CharOffset;
use octavo_reader_fsm::{AppEvent, PanelEvent, Point, ReaderEvent, SelectionController, SelectionEvent, Way};
use octavo_typeset::Typesetter;

use super::Reader;
use super::marks::{COLOURS, colour_of};
use super::print::{Brush, Caret, Proof, Wash};
use super::tools::Act;
use crate::input::Request;
use crate::strings::say;
use crate::ui::{self, Icon, Kit};

const SELECTED: [u8; 3] = [150, 184, 232];
/// How far the keyboard looks for the next word.
const LONGEST_GAP: u32 = 400;

#[derive(Clone, Copy)]
pub enum Unit {
    Word,
    Sentence,
}

#[derive(Default)]
pub struct Selection {
    /// It runs from the one to the other, and takes in both.
    anchor: Range<Caret>,
    reach: Range<Caret>,
    /// The highlight that it is, if it is one.
    pub mark: Option<MarkId>,
    pub text: String,
    /// Whether the pointer is past a corner of the book, where it has turned a leaf.
    is_past_corner: bool,
}

impl Selection {
    pub fn span(&self) -> Range<Caret> {
        self.anchor.start.min(self.reach.start)..self.anchor.end.max(self.reach.end)
    }

    pub fn washes(&self, proof: &Proof) -> impl Iterator<Item = Wash> + use<> {
        let rects = if self.mark.is_none() { proof.rects(self.span()) } else { Vec::new() };
        rects.into_iter().map(|rect| Wash { rect, colour: SELECTED, brush: Brush::Tint })
    }
}

impl Unit {
    fn at(self, typesetter: &Typesetter, Caret(item, offset): Caret) -> Range<Caret> {
        let Range { start, end } = match self {
            Self::Word => typesetter.word_at(item, offset),
            Self::Sentence => typesetter.sentence_at(item, offset),
        };
        Caret(item, start)..Caret(item, end)
    }

    /// The first one with a letter in it, from `from` on or before it.
    fn next(self, typesetter: &Typesetter, from: Caret, way: Way) -> Option<Range<Caret>> {
        let offsets = (0..LONGEST_GAP)
            .filter_map(|gap| if way == Way::Forward { Some(from.1.0 + gap) } else { from.1.0.checked_sub(gap + 1) });
        let is_new = |span: &Range<Caret>| if way == Way::Forward { span.end > from } else { span.start < from };
        let mut spans = offsets.map(|offset| self.at(typesetter, Caret(from.0, CharOffset(offset)))).filter(is_new);
        spans.find(|span| passage(typesetter, span).contains(char::is_alphanumeric))
    }
}

pub fn passage(typesetter: &Typesetter, span: &Range<Caret>) -> String {
    typesetter.passage(&span.start.locator(), &span.end.locator())
}

impl Reader {
    pub(super) fn select(&self, at: Caret, unit: Unit) {
        self.ask(move |press| unit.at(&press.typesetter, at), |reader, span| reader.choose(span.clone(), span, None));
    }

    pub(super) fn select_mark(&mut self, (id, span): (MarkId, Range<Caret>)) {
        self.choose(span.clone(), span, Some(id));
    }

    /// Moves the selection by the keyboard, or starts one at the top of the open pages.
    pub fn step_selection(&self, unit: Unit, way: Way, extends: bool) {
        let Selection { anchor, reach, .. } = &self.tools.selection;
        let Some(first) = self.open_pages().map(|page| Caret::from(&page.proof.start)).next() else { return };
        let is_in_view = !self.rects(reach.clone()).is_empty();
        let (from, way) = if !is_in_view {
            (first, Way::Forward)
        } else {
            (if way == Way::Forward { reach.end } else { reach.start }, way)
        };
        let anchor = Some(anchor.clone()).filter(|_| extends && !self.is_empty());
        self.ask(
            move |press| unit.next(&press.typesetter, from, way),
            move |reader, reach| {
                let Some(reach) = reach else { return };
                if is_in_view && reader.is_at_rest() && reader.rects(reach.clone()).is_empty() {
                    reader.services.raise(AppEvent::Reader(ReaderEvent::Turn(way)));
                }
                reader.choose(anchor.unwrap_or(reach.clone()), reach, None);
            },
        );
    }

    fn choose(&mut self, anchor: Range<Caret>, reach: Range<Caret>, mark: Option<MarkId>) {
        if !reach.is_empty() {
            self.tools.selection = Selection { anchor, reach, mark, ..Selection::default() };
            self.tools.revision += 1;
            self.quote_selection();
            self.services.raise(AppEvent::Selection(SelectionEvent::Choose));
        }
    }

    fn quote_selection(&self) {
        self.with_selected_text(|reader, span, text| {
            if reader.tools.selection.span() == span {
                reader.tools.selection.text = text;
            }
        });
    }

    pub(super) fn with_selected_text(&self, then: impl FnOnce(&mut Self, Range<Caret>, String) + Send + 'static) {
        let span = self.tools.selection.span();
        if !span.is_empty() {
            self.ask(
                |press| (passage(&press.typesetter, &span), span),
                |reader, (text, span)| then(reader, span, text),
            );
        }
    }

    pub(super) fn unselect(&self) {
        self.services.raise(AppEvent::Selection(SelectionEvent::Clear));
    }

    pub fn copy(&self) {
        self.with_selected_text(|reader, _, text| reader.services.request(Request::Copy(text)));
    }

    /// Beside the selection, and never over it if there is room.
    pub(super) fn selection_bar(&mut self, ui: &Ui, kit: &Kit) {
        let last: (_, _, Act) = match self.tools.selection.mark {
            Some(_) => (Icon::Trash, "delete", Self::delete_selected_mark),
            None => (Icon::Sentence, "whole-sentence", |reader| reader.widen(Unit::Sentence)),
        };
        let mark = self
            .tools
            .marks
            .list
            .iter()
            .find(|saved| Some(saved.id) == self.tools.selection.mark)
            .map(|saved| saved.mark.clone());
        let note = mark.as_ref().map_or("", |mark| &mark.note);
        let acts: [(Icon, &str, Act); 5] = [
            (Icon::Edit, if note.is_empty() { "add-note" } else { "edit-note" }, Self::annotate),
            (Icon::Copy, "copy", |reader| {
                reader.copy();
                reader.unselect();
            }),
            (Icon::Dictionary, "look-up", |reader| reader.look_up()),
            (Icon::Search, "find-this", |reader| reader.open(PanelEvent::Search)),
            last,
        ];
        let window = ui.max_rect();
        let rects = self.rects(self.tools.selection.span());
        let across = if window.width() < 420.0 { 5 } else { 9 };
        let size = vec2(42.0 * across as f32, 44.0 * 9_usize.div_ceil(across) as f32) + vec2(12.0, 6.0);
        let note = kit.text(ui, note, ui::Type::BODY.lines(6), size.x - 28.0).filter(|_| !note.is_empty());
        let whole = size + vec2(0.0, note.as_ref().map_or(0.0, |note| note.size().y + 10.0));
        let bar = Rect::from_min_size(beside(&rects, whole, window), whole);
        for end in [rects.first().map(Rect::left_top), rects.last().map(Rect::right_bottom)].into_iter().flatten() {
            ui.painter().circle_filled(end, 4.0, Color32::from_rgb(70, 110, 176));
        }
        ui::plate(ui, bar);
        kit.claim(ui, bar);
        note.inspect(|note| note.paint(ui, bar.min + vec2(14.0, size.y)));
        let place =
            |index: usize| bar.min + vec2(27.0 + 42.0 * (index % across) as f32, 25.0 + 44.0 * (index / across) as f32);
        for (index, (key, [r, g, b])) in COLOURS.into_iter().enumerate() {
            if mark.as_ref().is_some_and(|mark| colour_of(mark) == Color32::from_rgb(r, g, b)) {
                ui.painter().circle_stroke(place(index), 19.0, (1.5, ui::CREAM));
            }
            if kit.tinted_button(ui, place(index), Icon::Dot, &say!(key), Color32::from_rgb(r, g, b)) {
                self.highlight(index);
            }
        }
        for (index, (icon, key, act)) in acts.into_iter().enumerate() {
            if kit.icon_button(ui, place(COLOURS.len() + index), icon, &say!(key)) {
                act(self);
            }
        }
    }

    fn widen(&self, unit: Unit) {
        let Range { start, end } = self.tools.selection.span();
        let last = Caret(end.0, CharOffset(end.1.0.saturating_sub(1)));
        self.ask(
            move |press| [start, last].map(|caret| unit.at(&press.typesetter, caret)),
            move |reader, [first, last]| {
                if reader.tools.selection.span() == (start..end) && !first.is_empty() {
                    reader.choose(first, last, None);
                }
            },
        );
    }
}

fn beside(lines: &[Rect], size: egui::Vec2, window: Rect) -> Pos2 {
    // Upright lines stand side by side, so the bar must clear them all.
    let all = lines
        .iter()
        .copied()
        .reduce(Rect::union)
        .filter(|_| lines.iter().any(|line| line.height() > 2.5 * line.width()));
    let lines = if all.is_some() { all.as_slice() } else { lines };
    let above = lines.first().map(|line| line.center_top() - vec2(size.x / 2.0, size.y + 10.0));
    let below = lines.last().map(|line| line.center_bottom() + vec2(-size.x / 2.0, 10.0));
    let fits = |at: &Pos2| at.y > window.top() && at.y + size.y < window.bottom();
    let at =
        above.filter(fits).or(below.filter(fits)).unwrap_or(window.center_bottom() - vec2(size.x / 2.0, size.y + 4.0));
    pos2(at.x.min(window.right() - size.x - 4.0).max(4.0), at.y).round()
}

impl SelectionController for Reader {
    fn do_anchor(&mut self, Point(at): Point) {
        let caret = self.caret_near(at.into()).unwrap_or_default();
        self.tools.selection = Selection { anchor: caret..caret, reach: caret..caret, ..Selection::default() };
    }

    /// From within the selection it grows either way. From near an end, that end moves.
    fn do_extend(&mut self, Point(at): Point) {
        let (Some(caret), span) = (self.caret_near(at.into()), self.tools.selection.span()) else { return };
        let place = |caret: Caret| (caret.0.0 as i64) << 32 | i64::from(caret.1.0);
        let far = if place(caret) - place(span.start) < place(span.end) - place(caret) { span.end } else { span.start };
        let is_a_word = !self.tools.selection.text.contains(' ');
        let anchor = if is_a_word && span.contains(&caret) { span } else { far..far };
        self.tools.selection = Selection { anchor, ..Selection::default() };
        self.do_reach(Point(at));
    }

    fn do_reach(&mut self, Point(at): Point) {
        let at = Pos2::from(at);
        let pages = self.open_pages().fold(Rect::NOTHING, |all, page| all.union(page.rect));
        let way = self.way_at(if at.x < pages.center().x { Side::Left } else { Side::Right });
        let from_corner = if way == Way::Forward { pages.bottom() - at.y } else { at.y - pages.top() };
        let is_past = !pages.x_range().contains(at.x) && from_corner < 0.25 * pages.height();
        if !std::mem::replace(&mut self.tools.selection.is_past_corner, is_past) && is_past {
            self.services.raise(AppEvent::Reader(ReaderEvent::Turn(way)));
        }
        let Some(caret) = self.caret_near(at) else { return };
        if std::mem::replace(&mut self.tools.selection.reach, caret..caret).start != caret {
            self.tools.revision += 1;
            self.quote_selection();
        }
    }

    /// Part of a word can still be had by staying within it.
    fn do_round_to_words(&mut self) {
        self.with_selected_text(|reader, span, text| {
            if text.contains(char::is_whitespace) && reader.tools.selection.span() == span {
                reader.widen(Unit::Word);
            }
        });
    }

    fn is_empty(&self) -> bool {
        self.tools.selection.span().is_empty()
    }

    fn do_unselect(&mut self) {
        self.tools.selection = Selection::default();
        self.tools.revision += 1;
    }
}
