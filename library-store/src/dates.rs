//! Reads a date in any of the ways that programs write one.

use std::time::{Duration, SystemTime, UNIX_EPOCH};

use crate::calendar::Date;

/// Longer than any date, even with its weekday and its zone spelt out.
const MOST_BYTES: usize = 128;

const MONTHS: [&str; 12] = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
];

/// Hours ahead of UTC: the zones of RFC 2822, and some others that have only one meaning.
#[rustfmt::skip]
const ZONES: [(&str, i64); 15] = [
    ("est", -5), ("edt", -4), ("cst", -6), ("cdt", -5), ("mst", -7), ("mdt", -6), ("pst", -8), ("pdt", -7),
    ("bst", 1), ("cet", 1), ("cest", 2), ("eet", 2), ("eest", 3), ("msk", 3), ("jst", 9),
];

/// A time with no zone is taken as UTC. `None` for what is no date, or could be either of two.
pub(crate) fn parse(text: &str) -> Option<SystemTime> {
    let text = (text.len() <= MOST_BYTES).then(|| text.trim().to_lowercase())?;
    if let Some(number) = text.strip_prefix("/date(") {
        return from_number(number.split([')', '+', '-']).next()?);
    }
    // What is in brackets names a zone whose offset has been given already.
    let text = text.split(['(', '[']).next()?;
    from_number(text).or_else(|| Fields::read(text)?.moment())
}

/// Seconds since 1970, or thousandths, millionths or billionths of them: only one gives a year from 1973 to 5138.
fn from_number(text: &str) -> Option<SystemTime> {
    let number: f64 = text.parse().ok()?;
    // Fourteen digits are a date and a time with nothing between them.
    if text.len() == 14 && text.bytes().all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    let seconds =
        [1.0, 1e3, 1e6, 1e9].into_iter().map(|unit| number / unit).find(|seconds| (1e8..1e11).contains(seconds))?;
    Some(UNIX_EPOCH + Duration::from_millis((seconds * 1e3).round() as u64))
}

#[derive(Default)]
struct Fields<'a> {
    /// The date's own, as written.
    numbers: Vec<&'a str>,
    named_month: Option<u64>,
    /// Whether the date's numbers have slashes between them.
    has_slashes: bool,
    time: Option<Duration>,
    is_afternoon: Option<bool>,
    /// Minutes ahead of UTC.
    offset: i64,
}

impl<'a> Fields<'a> {
    fn read(mut rest: &'a str) -> Option<Self> {
        let mut fields = Self::default();
        while let Some(first) = rest.chars().next() {
            let is_dated = fields.numbers.len() + usize::from(fields.named_month.is_some()) >= 3;
            if first.is_ascii_digit() {
                fields.number(&mut rest, is_dated)?;
            } else if first.is_ascii_alphabetic() {
                fields.word(take(&mut rest, |c| c.is_ascii_alphabetic()));
            } else {
                rest = &rest[first.len_utf8()..];
                fields.has_slashes |= first == '/';
                let is_sign = matches!(first, '+' | '-' | '\u{2212}') && rest.starts_with(|c: char| c.is_ascii_digit());
                if is_sign && (fields.time.is_some() || is_dated) {
                    fields.offset = offset(&mut rest)? * if first == '+' { 1 } else { -1 };
                }
            }
        }
        Some(fields)
    }

    fn number(&mut self, rest: &mut &'a str, is_dated: bool) -> Option<()> {
        let mut digits = take(rest, |c| c.is_ascii_digit());
        if self.numbers.is_empty() && digits.len() >= 8 {
            self.numbers = vec![&digits[..4], &digits[4..6], &digits[6..8]];
            digits = &digits[8..];
            if digits.is_empty() {
                return Some(());
            }
        } else if !is_dated && !rest.starts_with(':') {
            self.numbers.push(digits);
            return Some(());
        }
        self.time.replace(time_of_day(digits, rest)?).is_none().then_some(())
    }

    /// Weekdays, and words such as "at", say nothing.
    fn word(&mut self, word: &str) {
        if let Some(month) = MONTHS.iter().position(|month| word.len() >= 3 && month.starts_with(word)) {
            self.named_month = Some(month as u64 + 1);
        } else if let Some((_, hours)) = ZONES.iter().find(|(name, _)| *name == word) {
            self.offset = hours * 60;
        } else if matches!(word, "am" | "pm") && self.time.is_some() {
            self.is_afternoon = Some(word == "pm");
        }
    }

    fn moment(&self) -> Option<SystemTime> {
        let noon = Duration::from_hours(12);
        let time = match (self.time.unwrap_or_default(), self.is_afternoon) {
            (time, Some(true)) if time < noon => time + noon,
            (time, Some(false)) if time >= noon => time - noon,
            (time, _) => time,
        };
        let local = self.date()?.start()? + time;
        let offset = Duration::from_mins(self.offset.unsigned_abs());
        if self.offset > 0 { local.checked_sub(offset) } else { local.checked_add(offset) }
    }

    fn date(&self) -> Option<Date> {
        let numbers: Vec<u64> = self.numbers.iter().map(|number| number.parse().ok()).collect::<Option<_>>()?;
        let is_year_first = self.numbers.first()?.len() == 4;
        let (year, month, day) = match (self.named_month, &numbers[..]) {
            (Some(month), &[year, day]) if is_year_first => (year, month, day),
            (Some(month), &[day, year]) => (year, month, day),
            (None, &[year, month, day]) if is_year_first => (year, month, day),
            (None, &[year, month]) if is_year_first => (year, month, 1),
            (None, &[month, day, year]) if day > 12 => (year, month, day),
            (None, &[day, month, year]) if day > 12 || day == month || !self.has_slashes => (year, month, day),
            // With slashes, only the twelve-hour clock shows that the month comes first.
            (None, &[month, day, year]) if self.is_afternoon.is_some() => (year, month, day),
            _ => return None,
        };
        let century = match year {
            0..70 => 2000,
            70..100 => 1900,
            _ => 0,
        };
        Some(Date { year: century + year, month, day })
    }
}

/// `10:00`, `10:00:00.123`, `10.00.00` or `100000`, of which the first digits have been taken.
fn time_of_day(first: &str, rest: &mut &str) -> Option<Duration> {
    let mut parts = match first.len() {
        1 | 2 => vec![first],
        4 => vec![&first[..2], &first[2..]],
        6 => vec![&first[..2], &first[2..4], &first[4..]],
        _ => return None,
    };
    while parts.len() < 3
        && let Some(part) = digits_after(rest, &[':', '.'])
    {
        parts.push(part);
    }
    let mut seconds = 0;
    for (part, (most, unit)) in parts.into_iter().zip([(24, 3_600), (59, 60), (60, 1)]) {
        seconds += part.parse::<u64>().ok().filter(|part| *part <= most)? * unit;
    }
    let millis = format!("{:0<3.3}", digits_after(rest, &['.', ',']).unwrap_or_default()).parse().ok()?;
    Some(Duration::from_secs(seconds) + Duration::from_millis(millis))
}

/// The minutes in `1`, `01`, `0100` or `01:00`.
fn offset(rest: &mut &str) -> Option<i64> {
    let digits = take(rest, |c| c.is_ascii_digit());
    let (hours, minutes) = match digits.len() {
        1 | 2 => (digits, digits_after(rest, &[':']).unwrap_or("0")),
        length => digits.split_at(length - 2),
    };
    // Old local times have seconds in their offsets.
    digits_after(rest, &[':']);
    let within = |text: &str, most| text.parse::<i64>().ok().filter(|number| *number <= most);
    Some(within(hours, 23)? * 60 + within(minutes, 59)?)
}

fn digits_after<'a>(rest: &mut &'a str, separators: &[char]) -> Option<&'a str> {
    *rest = rest.strip_prefix(separators).filter(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))?;
    Some(take(rest, |c| c.is_ascii_digit()))
}

fn take<'a>(rest: &mut &'a str, keep: impl Fn(char) -> bool) -> &'a str {
    let (taken, left) = rest.split_at(rest.find(|c| !keep(c)).unwrap_or(rest.len()));
    *rest = left;
    taken
}

#[cfg(test)]
mod tests {
    use super::parse;
    use crate::calendar::iso;

    #[test]
    fn one_moment_is_read_however_it_is_written() {
        let ways = "2024-03-04T10:00:00Z | 2024-03-04t10:00:00z | 2024-03-04T10:00:00+0000 | 2024-03-04T10:00:00+00 | \
            2024-03-04 10:00:00 | 2024-03-04T10:00 | 2024-03-04 11:00:00 +0100 | 2024-03-04T15:30:00+05:30 | \
            2024-03-03T23:00:00-11 | 2024-03-04T10:00:00.000000000Z | 2024-03-04 10:00:00 UTC | 20240304T100000Z | \
            20240304100000 | 20240304T1100+0100 | 2024/03/04 10:00:00 | 2024.03.04 10:00:00 | 2024-3-4 10.00.00 | \
            2024-03-04T11:00:00+01:00[Europe/Paris] | 2024-03-04 11:00:00 +0100 CET | 1709546400 | 1709546400.0 | \
            1709546400000 | 1709546400000000 | 1709546400000000000 | 1.7095464e9 | /Date(1709546400000+0100)/ | \
            Mon, 04 Mar 2024 10:00:00 GMT | Mon, 4 Mar 2024 05:00:00 -0500 | 4 Mar 24 05:00 EST | \
            Monday, 04-Mar-24 10:00:00 GMT | Mon Mar  4 10:00:00 2024 | Mon Mar 04 10:00:00 +0000 2024 | \
            Mon Mar 04 2024 11:00:00 GMT+0100 (Central European Standard Time) | Monday, 4 March 2024 10:00:00 | \
            March 4th, 2024 at 10:00 AM | 3/4/2024, 10:00:00\u{202f}AM | 3/4/2024 12:00 PM GMT+2 | 04.03.2024 10:00 | \
            Mar 4, 2024 12:00 AM -10:00 | 2024年3月4日 10:00:00";
        for written in ways.split(" | ") {
            assert_eq!(parse(written).map(iso).as_deref(), Some("2024-03-04T10:00:00.000Z"), "{written}");
        }
    }

    #[test]
    fn fractions_and_bare_dates_are_kept() {
        let cases = [
            ("2024-03-04T10:00:00.096999+00:00", "2024-03-04T10:00:00.096Z"),
            ("2024-03-04 10:00:00,5", "2024-03-04T10:00:00.500Z"),
            ("1709546400.25", "2024-03-04T10:00:00.250Z"),
            ("2024-03-04", "2024-03-04T00:00:00.000Z"),
            ("20240304", "2024-03-04T00:00:00.000Z"),
            ("2024-03-04-02:00", "2024-03-04T02:00:00.000Z"),
            ("25/12/2024", "2024-12-25T00:00:00.000Z"),
            ("12/25/2024", "2024-12-25T00:00:00.000Z"),
        ];
        for (written, expected) in cases {
            assert_eq!(parse(written).map(iso).as_deref(), Some(expected), "{written}");
        }
    }

    #[test]
    fn what_is_not_surely_one_date_is_none() {
        for written in
            ["", "now", "0", "NaN", "1e99", "3/4/2024", "2023-02-29", "2024-03-04T25:00", "4 mars 2024", "10:00"]
        {
            assert_eq!(parse(written), None, "{written}");
        }
    }

    #[test]
    fn no_text_causes_a_panic() {
        let pieces =
            ["2024", "0", "99999999999", "12", "-", "+", ":", ".", "/", "T", " ", "pm", "Mar", "é", "\u{2212}"];
        let mut random = fastrand::Rng::with_seed(1);
        let text = |_| (0..random.usize(..12)).map(|_| pieces[random.usize(..pieces.len())]).collect::<String>();
        assert!((0..20_000).map(text).filter_map(|text| parse(&text)).count() > 0);
    }
}
