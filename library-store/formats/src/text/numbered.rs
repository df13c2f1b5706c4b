//! Recognises the words with which a chapter or a part announces itself.

use super::lines::columns;

const VOLUMES: &str = "volume vol tome tomo band том";
const PARTS: &str = "book part act livre partie acte buch teil akt aufzug libro parte acto atto livro boek deel \
    księga część книга часть частина действие";
const CHAPTERS: &str = "chapter chap stave canto letter scene lecture fit chapitre chant scène lettre kapitel capitel \
    gesang capítulo capitulo capitolo hoofdstuk rozdział kapitola luku fejezet глава розділ песнь κεφάλαιο";

/// Headings that have no number.
const NAMES: &str = "preface foreword introduction prologue epilogue afterword conclusion appendix postscript contents \
    préface avant-propos épilogue vorwort einleitung nachwort prolog epilog prólogo prefacio epílogo prefazione prologo \
    epilogo предисловие вступление пролог эпилог послесловие заключение \
    序 序言 序章 自序 前言 引子 楔子 尾声 尾聲 后记 後記 终章 終章 番外 プロローグ エピローグ あとがき 프롤로그 에필로그";

const NUMBER_WORDS: &str = "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen \
    sixteen seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety hundred last final \
    un une deux trois uno dos tres eins zwei drei";

/// How ordinals start, in the languages of the words above.
const ORDINALS: &str = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth \
    fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth thirtieth \
    premi deuxi troisi quatri cinqui sixi septi huiti neuvi dixi onzi douzi derni \
    erste zweite dritte vierte fünfte sechste sieb achte neunte zehnte elfte zwölfte dreizehn vierzehn fünfzehn sechzehn \
    achtzehn neunzehn zwanzig letzte prim segund terce terz cuart quart quint sext sest sépti setti octav ottav noven décim decim \
    перв втор трет четв пят шест седьм восьм восем девят десят одиннадцат двенадцат тринадцат четырнадцат семнадцат \
    двадцат тридцат сорок последн";

const IDEOGRAPHIC_DIGITS: &str = "〇○零一二三四五六七八九十百千两兩廿卅壹贰叁肆伍陆柒捌玖拾佰上中下";

/// No heading is wider, in columns.
const WIDEST: usize = 110;

/// How much of a book a heading stands over, from the most.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Rank {
    Volume,
    Part,
    Chapter,
}

/// A line that is a heading by its words, such as "Chapter IV. The Storm", "第四回" or "Preface".
#[derive(Debug)]
pub(crate) struct Numbered {
    pub rank: Rank,
    /// Its number, or its name if it has none, in lower case.
    pub key: String,
    /// Whether a title follows the number.
    pub has_title: bool,
}

impl Numbered {
    pub(crate) fn parse(line: &str) -> Option<Self> {
        let line = line.trim().trim_matches(['_', '*', '=', '【', '】', ' ']);
        if line.len() > 4 * WIDEST || columns(line) > WIDEST || line.starts_with(char::is_lowercase) {
            return None;
        }
        Self::ideographic(line).or_else(|| Self::alphabetic(line))
    }

    /// A line that is only a number, or a number with a stop and a title, as some books head their chapters.
    pub(super) fn bare(line: &str) -> Option<Self> {
        let (number, title) = line.split_once(['.', '、']).unwrap_or((line, ""));
        let is_number = is_roman(number) || is_ideographic_number(number) || (number.len() < 4 && is_digits(number));
        let is_title =
            columns(title) < 70 && !title.trim_start().starts_with(|c: char| c.is_lowercase() || c.is_numeric());
        let is_sentence =
            title.ends_with(['.', '。', ',', ';']) && title.contains(|c: char| !c.is_uppercase() && c.is_alphabetic());
        (is_number && is_title && !is_sentence && !number.contains(char::is_lowercase)).then(|| Self {
            rank: Rank::Chapter,
            key: number.to_lowercase(),
            has_title: !title.is_empty(),
        })
    }

    fn ideographic(line: &str) -> Option<Self> {
        let line = line.strip_prefix("正文").map_or(line, str::trim_start);
        let is_digit = |c: char| c.is_numeric() || IDEOGRAPHIC_DIGITS.contains(c) || c == ' ';
        let after_mark = line.strip_prefix(['第', '卷', '제'])?.trim_start_matches('之');
        let after_number = after_mark.trim_start_matches(is_digit);
        let number = after_mark[..after_mark.len() - after_number.len()].trim();
        let mut rest = after_number.chars();
        let rank = match if line.starts_with('卷') { '卷' } else { rest.next()? } {
            '卷' | '巻' | '册' | '권' => Rank::Volume,
            '部' | '篇' | '集' | '幕' | '編' | '부' => Rank::Part,
            '回' | '章' | '节' | '節' | '話' | '话' | '折' | '장' | '화' => Rank::Chapter,
            _ => return None,
        };
        let title = rest.as_str();
        let is_set_off = title.is_empty() || title.starts_with(|c: char| c.is_whitespace() || "：:、·.".contains(c));
        let is_sentence =
            title.contains('。') || (!is_set_off && (title.contains(['，', '“', '”']) || columns(title) > 36));
        (!number.is_empty() && !is_sentence).then(|| Self {
            rank,
            key: number.to_owned(),
            has_title: !title.is_empty(),
        })
    }

    fn alphabetic(line: &str) -> Option<Self> {
        let is_separator = |c: char| c.is_whitespace() || ".:—–,".contains(c);
        let spaced = line.replace("--", " ");
        let written: Vec<&str> = spaced.split(is_separator).filter(|word| !word.is_empty()).collect();
        let mut words: Vec<String> = written.iter().take(5).map(|word| word.to_lowercase()).collect();
        let articles = words.iter().take(2).position(|word| word == "the").map(|at| words.remove(at)).iter().count();
        let (rank, key, used) = match words.as_slice() {
            [kind, number, ..] if rank_of(kind).is_some() && is_number(number) => (rank_of(kind)?, number, 2),
            [number, kind, ..] if rank_of(kind).is_some() && is_ordinal(number) => (rank_of(kind)?, number, 2),
            [name, rest @ ..] if articles == 0 && lists(NAMES, name) => {
                let is_set_off = line.get(written[0].len()..)?.starts_with([':', '.', '—', '：', '\u{3000}']);
                let is_heading = rest.is_empty() || is_set_off || !line.contains(char::is_lowercase);
                is_heading.then_some((Rank::Chapter, name, 1))?
            }
            _ => return None,
        };
        // "Chapter two of that book says" is a sentence. "Глава двадцать первая" is not.
        let title = &written[(used + articles).min(written.len())..];
        let is_sentence = title.first().is_some_and(|word| word.starts_with(char::is_lowercase) && !is_number(word));
        (!is_sentence && !line.ends_with([',', ';'])).then(|| Self {
            rank,
            key: key.clone(),
            has_title: !title.is_empty(),
        })
    }
}

fn lists(list: &str, word: &str) -> bool {
    list.split(' ').any(|listed| listed == word)
}

fn rank_of(word: &str) -> Option<Rank> {
    let kinds = [(CHAPTERS, Rank::Chapter), (PARTS, Rank::Part), (VOLUMES, Rank::Volume)];
    kinds.into_iter().find_map(|(list, rank)| lists(list, word).then_some(rank))
}

fn is_number(word: &str) -> bool {
    is_digits(word) || is_roman(word) || is_ordinal(word) || lists(NUMBER_WORDS, word.split('-').next().unwrap_or(word))
}

fn is_ordinal(word: &str) -> bool {
    ORDINALS.split(' ').any(|stem| word.starts_with(stem))
}

fn is_digits(word: &str) -> bool {
    !word.is_empty() && word.chars().all(char::is_numeric)
}

fn is_ideographic_number(word: &str) -> bool {
    !word.is_empty() && word.chars().all(|c| IDEOGRAPHIC_DIGITS.contains(c))
}

/// Up to 399, which leaves out "mix" and "did".
fn is_roman(word: &str) -> bool {
    let word = word.to_ascii_lowercase();
    let tens = word.trim_start_matches('c');
    let units = tens.strip_prefix("xc").or(tens.strip_prefix("xl"));
    let units = units.unwrap_or_else(|| tens.strip_prefix('l').unwrap_or(tens).trim_start_matches('x'));
    !word.is_empty() && ["", "i", "ii", "iii", "iiii", "iv", "v", "vi", "vii", "viii", "ix"].contains(&units)
}
