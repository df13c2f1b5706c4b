//! Text that is not in the source: list markers, counters, quotation marks and `content`.

use octavo_publication::Node;

use crate::css::{Token, language};
use crate::style::{Numbering, Style, TextStyle};

/// The most bytes that one pseudo-element may generate, and the most counters alive at once.
const LONGEST_CONTENT: usize = 2048;
const MAX_COUNTERS: usize = 256;
/// In bytes: what stands between the numbers of `counters()`, and a counter's name.
const LONGEST_SEPARATOR: usize = 64;
const LONGEST_NAME: usize = 256;
/// No more of the names and numbers in `counter-reset` or `counter-increment` are read.
const LONGEST_LIST: usize = 64;

#[derive(Clone, Default)]
pub(crate) struct Generator {
    /// Innermost last.
    counters: Vec<Counter>,
    quote_depth: usize,
}

#[derive(Clone)]
struct Counter {
    name: Box<str>,
    value: i32,
    step: i32,
    /// The depth of the element that made it. It lives until that element's parent ends.
    depth: usize,
}

const LIST_ITEM: &str = "list-item";

impl Generator {
    /// Applies `counter-reset` and `counter-increment`.
    pub fn count(&mut self, style: &Style, depth: usize) {
        for (name, value) in pairs(style.own.counter_reset.as_deref(), 0) {
            self.reset(name, value, 1, depth);
        }
        for (name, step) in pairs(style.own.counter_increment.as_deref(), 1).filter(|(name, _)| *name != LIST_ITEM) {
            self.update(name, depth, |counter| counter.value = counter.value.saturating_add(step));
        }
    }

    /// Starts the numbering of a list whose items lie at `depth`.
    pub fn start_list(&mut self, list: Node, depth: usize) {
        let reversed = list.attribute("reversed").is_some();
        let first = integer(list, "start")
            .unwrap_or_else(|| if reversed { list.children().filter(|c| c.name() == "li").count() as i32 } else { 1 });
        let step = if reversed { -1 } else { 1 };
        self.reset(LIST_ITEM, first.saturating_sub(step), step, depth);
    }

    pub fn next_item(&mut self, item: Node, depth: usize) {
        self.update(LIST_ITEM, depth, |counter| {
            counter.value = integer(item, "value").unwrap_or(counter.value.saturating_add(counter.step))
        });
    }

    /// Ends the counters made by the children of an element at `depth`.
    pub fn leave(&mut self, depth: usize) {
        while self.counters.pop_if(|counter| counter.depth > depth).is_some() {}
    }

    pub fn marker(&self, style: &TextStyle) -> String {
        let number = format(self.values(LIST_ITEM).last().unwrap_or(1), style.numbering);
        match (&style.marker_text, style.numbering) {
            (Some(text), _) => text.chars().take(16).collect(),
            (None, Numbering::None | Numbering::Disc | Numbering::Circle | Numbering::Square) => number,
            (None, Numbering::Ideographic | Numbering::Hiragana | Numbering::Katakana) => number + "、",
            (None, _) => number + ".",
        }
    }

    /// The text of a `content` value. Its pictures and its alternative text are left out.
    pub fn content(&mut self, value: &[Token], node: Node, style: &TextStyle) -> String {
        let mut text = String::new();
        for token in value.iter().take_while(|token| **token != Token::Delim('/')) {
            match token {
                Token::String(string) => text.push_str(string),
                Token::Ident(word) => text.push_str(self.quote(word, node, style)),
                Token::Function(name, arguments) => text += &self.function(name, arguments, node).unwrap_or_default(),
                _ => {}
            }
            if text.len() >= LONGEST_CONTENT {
                text.truncate(text.floor_char_boundary(LONGEST_CONTENT));
                break;
            }
        }
        text
    }

    fn function(&self, name: &str, arguments: &[Token], node: Node) -> Option<String> {
        let subject = arguments.first()?.ident()?;
        let numbering =
            arguments.get(2..).and_then(|rest| Numbering::parse(rest.last_chunk::<1>()?)).unwrap_or(Numbering::Decimal);
        match (name, arguments.get(2)) {
            ("attr", _) => node.attribute(subject).map(|text| text[..text.floor_char_boundary(LONGEST_CONTENT)].into()),
            ("counter", _) => Some(format(self.values(subject).last().unwrap_or(0), numbering)),
            ("counters", Some(Token::String(separator))) => {
                let separator = &separator[..separator.floor_char_boundary(LONGEST_SEPARATOR)];
                Some(self.values(subject).map(|value| format(value, numbering)).collect::<Vec<_>>().join(separator))
            }
            _ => None,
        }
    }

    fn quote<'s>(&mut self, word: &str, node: Node, style: &'s TextStyle) -> &'s str {
        let closes = word.ends_with("close-quote");
        self.quote_depth = self.quote_depth.saturating_sub(usize::from(closes));
        let index = 2 * self.quote_depth + usize::from(closes);
        self.quote_depth += usize::from(word.ends_with("open-quote"));
        if !matches!(word, "open-quote" | "close-quote") {
            return "";
        }
        // The package's language is a guess at the text's, which is good enough for hyphens but must not change its marks.
        let is_declared = std::iter::once(node).chain(node.ancestors()).any(|node| language(node).is_some());
        let native = match if is_declared { style.font.language.primary() } else { "" } {
            "de" | "cs" => ["„", "“", "‚", "‘"],
            "fr" => ["«\u{202f}", "\u{202f}»", "“", "”"],
            "es" | "it" | "ru" | "pt" | "el" => ["«", "»", "“", "”"],
            "ja" => ["「", "」", "『", "』"],
            _ => ["“", "”", "‘", "’"],
        };
        match style.quotes.as_deref() {
            None => native[index % 4],
            Some(marks) => match marks.get(index.min(marks.len().saturating_sub(2) + usize::from(closes))) {
                Some(Token::String(mark)) => &mark[..mark.floor_char_boundary(LONGEST_CONTENT)],
                _ => "",
            },
        }
    }

    fn values(&self, name: &str) -> impl Iterator<Item = i32> {
        self.counters.iter().filter(move |counter| &*counter.name == name).map(|counter| counter.value)
    }

    fn reset(&mut self, name: &str, value: i32, step: i32, depth: usize) {
        self.counters.retain(|counter| counter.depth != depth || &*counter.name != name);
        if self.counters.len() < MAX_COUNTERS {
            self.counters.push(Counter { name: name.into(), value, step, depth });
        }
    }

    fn update(&mut self, name: &str, depth: usize, change: impl FnOnce(&mut Counter)) {
        if self.values(name).next().is_none() {
            self.reset(name, 0, 1, depth);
        }
        if let Some(counter) = self.counters.iter_mut().rfind(|counter| &*counter.name == name) {
            change(counter);
        }
    }
}

pub(super) fn integer(node: Node, attribute: &str) -> Option<i32> {
    node.attribute(attribute)?.trim().parse().ok()
}

fn pairs(value: Option<&[Token]>, default: i32) -> impl Iterator<Item = (&str, i32)> {
    let value = value.unwrap_or_default();
    value.iter().enumerate().take(LONGEST_LIST).filter_map(move |(at, token)| {
        Some((
            token.ident().filter(|name| name.len() <= LONGEST_NAME)?,
            if let Some(Token::Number(number)) = value.get(at + 1) { *number as i32 } else { default },
        ))
    })
}

fn format(value: i32, numbering: Numbering) -> String {
    match numbering {
        Numbering::None => String::new(),
        Numbering::Disc => "•".into(),
        Numbering::Circle => "◦".into(),
        Numbering::Square => "▪".into(),
        Numbering::LeadingZero => format!("{value:02}"),
        Numbering::UpperRoman if (1..4000).contains(&value) => roman(value),
        Numbering::LowerRoman if (1..4000).contains(&value) => roman(value).to_lowercase(),
        Numbering::LowerAlpha if value > 0 => alphabetic(value, "abcdefghijklmnopqrstuvwxyz"),
        Numbering::UpperAlpha if value > 0 => alphabetic(value, "ABCDEFGHIJKLMNOPQRSTUVWXYZ"),
        Numbering::LowerGreek if value > 0 => alphabetic(value, "αβγδεζηθικλμνξοπρστυφχψω"),
        Numbering::Hiragana if value > 0 => alphabetic(
            value,
            "あいうえおかきくけこさしすせそたちつてとなにぬねのはひふへほまみむめもやゆよらりるれろわゐゑをん",
        ),
        Numbering::Katakana if value > 0 => alphabetic(
            value,
            "アイウエオカキクケコサシスセソタチツテトナニヌネノハヒフヘホマミムメモヤユヨラリルレロワヰヱヲン",
        ),
        Numbering::Ideographic => digits(value, "〇一二三四五六七八九"),
        Numbering::ArabicIndic => digits(value, "٠١٢٣٤٥٦٧٨٩"),
        Numbering::Persian => digits(value, "۰۱۲۳۴۵۶۷۸۹"),
        Numbering::Devanagari => digits(value, "०१२३४५६७८९"),
        _ => value.to_string(),
    }
}

fn digits(value: i32, digits: &str) -> String {
    let convert = |sign: char| sign.to_digit(10).and_then(|digit| digits.chars().nth(digit as usize)).unwrap_or(sign);
    value.to_string().chars().map(convert).collect()
}

fn roman(mut value: i32) -> String {
    let symbols = ["M", "CM", "D", "CD", "C", "XC", "L", "XL", "X", "IX", "V", "IV", "I"];
    let worths = [1000, 900, 500, 400, 100, 90, 50, 40, 10, 9, 5, 4, 1];
    let mut text = String::new();
    for (symbol, worth) in symbols.into_iter().zip(worths) {
        text += &symbol.repeat((value / worth) as usize);
        value %= worth;
    }
    text
}

fn alphabetic(value: i32, alphabet: &str) -> String {
    let base = alphabet.chars().count() as i32;
    let mut text = if value > base { alphabetic((value - 1) / base, alphabet) } else { String::new() };
    text.extend(alphabet.chars().nth(((value - 1) % base) as usize));
    text
}
