//! Looks the selected words up in the dictionaries, and keeps them with their sentence.

mod article;
mod card;
mod web;

use std::ops::Range;

use card::Press;
use egui::{Rect, Ui};
use octavo_library_store::{Article, BookId, Error, Library, Result};
use octavo_publication::one_line;
use octavo_reader_fsm::{PanelEvent, PanelState};

use super::{Action, Outbox, Panel, Reading, Tool};
use crate::document::{Caret, PageSource, TextUnit};
use crate::input::{Request, Wanted};
use crate::jobs::Task;
use crate::strings::say;
use crate::ui::Kit;

/// More words than this are a passage to be translated, and not a phrase to be learnt.
const LONGEST_PHRASE: usize = 4;
/// The same in characters, for scripts that have no spaces.
const LONGEST_WORD: usize = 40;

#[derive(Default)]
pub struct LookUp {
    /// It gives the sentence too.
    looking: Task<(Answer, String)>,
    following: Task<Answer>,
    keeping: Task<Result<()>>,
    /// The words in the book, which the card stands beside.
    span: Range<Caret>,
    /// The answer for those words, and then one for each link that has been followed.
    trail: Vec<Answer>,
}

struct Answer {
    words: String,
    /// The book's.
    language: Option<String>,
    articles: Vec<Article>,
    /// Why there are none, or may be more.
    remarks: Vec<String>,
    /// Whether some dictionary is, or may be, of the book's language.
    has_dictionary: bool,
}

impl Tool for LookUp {
    fn perform(&mut self, action: &Action, reading: &Reading, _: &mut Outbox) {
        let Action::LookUp(span) = action else { return };
        let Some(source) = reading.shown.source().cloned() else { return };
        self.span = span.clone();
        let span = span.clone();
        let library = reading.services.library.clone();
        let book = reading.session.id;
        self.following = Task::default();
        self.looking = reading
            .services
            .jobs
            .spawn(move || (look_up(&source.passage(span.clone()), book, &library), sentence_round(span, &*source)));
    }

    fn update(&mut self, reading: &Reading, out: &mut Outbox) {
        if let Some((answer, sentence)) = out.poll(&mut self.looking) {
            self.keep(&answer, sentence, reading);
            self.trail = vec![answer];
            out.open(PanelEvent::Define);
        }
        self.trail.extend(out.poll(&mut self.following));
        // A library that is read-only says so when a place is at stake, which matters more.
        if let Some(kept) = out.poll(&mut self.keeping).filter(|kept| !matches!(kept, Err(Error::ReadOnly { .. }))) {
            out.report(kept);
        }
    }

    fn panel(&mut self, panel: Panel, ui: &mut Ui, kit: &Kit, reading: &Reading, out: &mut Outbox) {
        let Some(answer) = self.trail.last().filter(|_| panel.state == PanelState::Defined) else { return };
        let words = reading.shown.rects(self.span.clone()).into_iter().reduce(Rect::union);
        let mut pressed = None;
        panel.bare(ui, |ui| pressed = card::show(ui, kit, answer, words, self.trail.len() > 1));
        match pressed {
            Some(Press::Close) => out.dismiss(),
            Some(Press::Back) => drop(self.trail.pop()),
            Some(Press::Link(word)) => {
                let library = reading.services.library.clone();
                let book = reading.session.id;
                self.following = reading.services.jobs.spawn(move || look_up(&word, book, &library));
            }
            Some(Press::Web(site)) => {
                out.request(Request::Open(site.address(&answer.words, answer.language.as_deref()).into()));
            }
            Some(Press::GetDictionaries) => out.request(Request::Open(say!("dictionaries-address").into())),
            Some(Press::AddDictionary) => {
                out.dismiss();
                out.request(Request::PickFiles(Wanted::Dictionary));
            }
            None => {}
        }
    }
}

impl LookUp {
    fn keep(&mut self, answer: &Answer, sentence: String, reading: &Reading) {
        if is_phrase(&answer.words) {
            let library = reading.services.library.clone();
            let book = reading.session.id;
            let word = answer.words.clone();
            let article = answer.articles.first().cloned();
            self.keeping =
                reading.services.jobs.save(move || library.keep_word(book, &word, &sentence, article.as_ref()));
        }
    }
}

fn is_phrase(words: &str) -> bool {
    words.split(' ').count() <= LONGEST_PHRASE && words.chars().count() <= LONGEST_WORD
}

fn sentence_round(span: Range<Caret>, source: &dyn PageSource) -> String {
    let first = source.span_at(span.start, TextUnit::Sentence);
    let last = source.span_at(span.end.moved_by(-1).unwrap_or(span.end), TextUnit::Sentence);
    source.passage(first.start.min(span.start)..last.end.max(span.end)).replace('\u{ad}', "")
}

fn look_up(words: &str, book: BookId, library: &Library) -> Answer {
    let words = one_line(&words.replace('\u{ad}', ""));
    let language = library.book(book).ok().and_then(|book| book.language);
    let dictionaries = library.dictionaries();
    let mut remarks: Vec<_> = dictionaries.problems().iter().map(ToString::to_string).collect();
    let articles = dictionaries.articles(&words, language.as_deref()).unwrap_or_else(|cause| {
        remarks.push(cause.to_string());
        Vec::new()
    });
    let has_dictionary = dictionaries.may_cover(language.as_deref());
    if dictionaries.is_empty() {
        let _one_can_be_added_anyway = std::fs::create_dir_all(library.folders().dictionaries());
        remarks.insert(0, say!("no-dictionary-yet"));
    } else if words.is_empty() {
        remarks.insert(0, say!("nothing-to-look-up"));
    } else if articles.is_empty() && !is_phrase(&words) {
        remarks.insert(0, say!("passage-undefined"));
    } else if articles.is_empty() {
        remarks.insert(0, say!("no-definition", word = words.as_str()));
        remarks.extend((!has_dictionary).then(|| say!("no-dictionary-of-language")));
    }
    Answer { words, language, articles, remarks, has_dictionary }
}
