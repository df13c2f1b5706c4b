//! The numbers that are printed on the pages.

use hayro::hayro_syntax::Pdf;
use hayro::hayro_syntax::object::{Dict, Name};

use super::{strings, trees};

/// Higher numbers are written in figures, since their numerals or letters would go on for ever.
const MOST_SPELT: usize = 4999;
const LONGEST_PREFIX: usize = 40;

/// A run of pages that are numbered in one way.
#[derive(Default)]
struct Run {
    first_page: usize,
    prefix: String,
    /// The letter that names its kind of numeral, if it has any.
    style: Option<u8>,
    first_number: usize,
}

/// One for each page, or none.
pub fn of(pdf: &Pdf) -> Vec<String> {
    let xref = pdf.xref();
    let tree = trees::root(xref).get("PageLabels").unwrap_or_default();
    let runs = trees::entries(tree, "Nums", xref).into_iter().filter_map(|(key, value)| {
        Some(Run::new(usize::try_from(key.into_i32()?).ok()?, &trees::resolve(value, xref)?.into_dict()?))
    });
    let mut runs: Vec<_> = runs.collect();
    if runs.is_empty() {
        return Vec::new();
    }
    runs.sort_by_key(|run| run.first_page);
    let label = |page| {
        let run = runs[..runs.partition_point(|run| run.first_page <= page)].last();
        run.map_or_else(|| (page + 1).to_string(), |run| run.label(page))
    };
    (0..pdf.pages().len()).map(label).collect()
}

impl Run {
    fn new(first_page: usize, stated: &Dict) -> Self {
        let prefix = stated.get::<hayro::hayro_syntax::object::String>("P").map(|prefix| strings::decode(&prefix));
        Self {
            first_page,
            prefix: prefix.unwrap_or_default().chars().filter(|c| !c.is_control()).take(LONGEST_PREFIX).collect(),
            style: stated.get::<Name>("S").and_then(|style| style.first().copied()),
            first_number: stated.get::<u32>("St").unwrap_or(1) as usize,
        }
    }

    fn label(&self, page: usize) -> String {
        let number = self.first_number + (page - self.first_page);
        let can_be_spelt = (1..=MOST_SPELT).contains(&number);
        let numeral = match self.style {
            None => String::new(),
            Some(b'R') if can_be_spelt => roman(number),
            Some(b'r') if can_be_spelt => roman(number).to_lowercase(),
            Some(first @ (b'A' | b'a')) if can_be_spelt => {
                char::from(first + ((number - 1) % 26) as u8).to_string().repeat(number.div_ceil(26))
            }
            Some(_) => number.to_string(),
        };
        format!("{}{numeral}", self.prefix).trim().to_owned()
    }
}

fn roman(mut number: usize) -> String {
    let signs = ["M", "CM", "D", "CD", "C", "XC", "L", "XL", "X", "IX", "V", "IV", "I"];
    let mut numeral = String::new();
    for (sign, value) in signs.into_iter().zip([1000, 900, 500, 400, 100, 90, 50, 40, 10, 9, 5, 4, 1]) {
        numeral += &sign.repeat(number / value);
        number %= value;
    }
    numeral
}
