//! The words that the reader has looked up, with the sentences that they were in.

use std::time::SystemTime;

use octavo_publication::one_line;
use rusqlite::params;

use crate::book::Holding;
use crate::catalogue::Time;
use crate::{Article, BookId, Library, Result};

/// Of an article, what fits on the back of a card.
const MOST_LINES: usize = 8;

/// A word that was looked up.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct LookedUp {
    /// As the book has it.
    pub word: String,
    /// As the dictionary files it. If none had it, the word itself.
    pub headword: String,
    /// The start of the dictionary's article, as lines of plain text. It may be empty.
    pub meaning: String,
    /// The sentence that it was in.
    pub sentence: String,
    /// The book that it was in.
    pub book: BookId,
    /// That book's title.
    pub title: String,
    /// When it was looked up.
    pub created: SystemTime,
}

impl Library {
    /// Keeps a word that was looked up, with what was found. The same word in the same sentence is kept once.
    pub fn keep_word(&self, book: BookId, word: &str, sentence: &str, article: Option<&Article>) -> Result<()> {
        let word = one_line(word).trim_matches(|c: char| !c.is_alphanumeric()).to_owned();
        if word.is_empty() {
            return Ok(());
        }
        let headword = article.map_or(&word, |article| &article.headword);
        let lines = article.iter().flat_map(|article| &article.paragraphs).take(MOST_LINES);
        let meaning = lines.map(|paragraph| one_line(&paragraph.text())).collect::<Vec<_>>().join("\n");
        let statement = "
            INSERT INTO looked_up (book, word, sentence, headword, meaning, created) VALUES (?1, ?2, ?3, ?4, ?5, ?6)
            ON CONFLICT DO UPDATE SET headword = ?4, meaning = ?5 WHERE ?5 != ''";
        self.0.catalogue.write(|sql| {
            Holding::of(sql, book)?;
            sql.run(statement, params![book, word, one_line(sentence), headword, meaning, Time::now()]).map(drop)
        })
    }

    /// The words that have been kept, the latest first. Those of removed books are among them.
    pub fn looked_up(&self) -> Result<Vec<LookedUp>> {
        let query = "SELECT word, headword, meaning, sentence, w.book, coalesce(c.title, b.title), created
                     FROM looked_up w JOIN books b ON b.id = w.book LEFT JOIN corrections c ON c.book = w.book
                     ORDER BY w.id DESC";
        self.0.catalogue.read(|sql| {
            sql.all(query, [], |row| {
                let (word, headword, meaning, sentence, book, title, Time(created)) = row.try_into()?;
                Ok(LookedUp { word, headword, meaning, sentence, book, title, created })
            })
        })
    }

    /// Forgets a word, by either of its forms, in every sentence. Says whether it was kept.
    pub fn forget_word(&self, word: &str) -> Result<bool> {
        let statement = "DELETE FROM looked_up WHERE ? IN (word, headword)";
        Ok(self.0.catalogue.write(|sql| sql.run(statement, [word]))? > 0)
    }

    /// The words as text that Anki imports: a note for each, with its meaning and its sentences on the back.
    pub fn export_words(&self) -> Result<String> {
        let mut words = self.looked_up()?;
        words.reverse();
        words.sort_by(|a, b| a.headword.cmp(&b.headword));
        let mut text = String::from("#separator:tab\n#html:true\n#tags:octavo\n#columns:Front\tBack\n");
        for uses in words.chunk_by(|a, b| a.headword == b.headword) {
            let meaning = uses.iter().map(|used| &used.meaning).rfind(|meaning| !meaning.is_empty());
            let meaning = meaning.map(|meaning| meaning.lines().map(html).collect::<Vec<_>>().join("<br>"));
            let back: Vec<String> = meaning.into_iter().chain(uses.iter().map(example)).collect();
            text += &format!("{}\t{}\n", html(&uses[0].headword), back.join("<br><br>"));
        }
        Ok(text)
    }
}

/// The sentence with its word in bold, and its book.
fn example(LookedUp { word, sentence, title, .. }: &LookedUp) -> String {
    let is_whole = |(at, _): &(usize, &str)| {
        !sentence[..*at].ends_with(char::is_alphanumeric)
            && !sentence[at + word.len()..].starts_with(char::is_alphanumeric)
    };
    let found = sentence.match_indices(word.as_str()).find(is_whole).map(|(at, _)| at).or(sentence.find(word.as_str()));
    let sentence = match found {
        Some(at) => format!("{}<b>{}</b>{}", html(&sentence[..at]), html(word), html(&sentence[at + word.len()..])),
        None => html(sentence),
    };
    format!("{sentence} — <i>{}</i>", html(title))
}

/// Anki also takes `"` for quoting, `#` for a comment, `[` for a sound or a formula, `\` for one too, and `{` for a cloze.
fn html(text: &str) -> String {
    let escaped = |c: char| match c {
        '&' | '<' | '>' | '"' | '#' | '[' | '\\' | '{' => format!("&#{};", u32::from(c)),
        _ if c.is_control() => " ".to_owned(),
        _ => c.to_string(),
    };
    text.chars().map(escaped).collect()
}
