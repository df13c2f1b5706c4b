//! Titles that no writer gave.

/// What programs call a document that nobody has named, less any number after it.
const STOCK_TITLES: &str = "untitled|untitled document|unknown|none|anonymous|unspecified|no title|title|document|\
    new document|default|index|output|print|scan|slide|layout|powerpoint presentation|sans titre|unbenannt|sin título|\
    senza titolo|без названия|без имени|неизвестно|未命名|无标题|無題";

/// How programs begin the titles that they make from a file's name.
const PROGRAMS: [&str; 3] = ["microsoft word - ", "microsoft powerpoint - ", "microsoft excel - "];

/// Of books, and of the files that they are made from.
const ENDINGS: &str = "epub mobi azw azw3 prc fb2 zip cbz cbr cb7 pdf htm html xhtml md txt doc docx odt rtf wpd pages tex \
    dvi ps eps fig indd qxd qxp pmd p65 fm book cdr ai ppt pptx xls xlsx tif tiff jpg jpeg png psd djvu xml tmp prn";

/// Whether a title is what some program filled in: a stock phrase, or the name of the file that it worked from.
pub fn is_placeholder_title(title: &str) -> bool {
    let title = title.to_lowercase();
    let title = title.trim_matches(|c: char| c.is_whitespace() || "()[]<>\"'".contains(c));
    let phrase = title.trim_end_matches(|c: char| c.is_ascii_digit() || " -_".contains(c));
    let is_file = title.rsplit_once('.').is_some_and(|(_, ending)| ENDINGS.split(' ').any(|known| known == ending));
    is_file
        || STOCK_TITLES.split('|').any(|stock| stock == phrase)
        || PROGRAMS.iter().any(|program| title.starts_with(program))
        || !title.contains(char::is_alphanumeric)
}
