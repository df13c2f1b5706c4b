//! What a spine says, and how Chinese, Japanese and Korean stand upright on it.

use image::{GrayImage, imageops};
use octavo_publication::fold;
use octavo_typeset::{Fonts, LabelStyle};

/// A name with one of these in it is a body's, and has no surname.
const BODIES: [&str; 24] = [
    "the",
    "team",
    "project",
    "list",
    "group",
    "committee",
    "society",
    "foundation",
    "association",
    "institute",
    "university",
    "library",
    "museum",
    "press",
    "company",
    "community",
    "contributors",
    "developers",
    "authors",
    "editors",
    "staff",
    "council",
    "inc",
    "ltd",
];
/// In words.
const LONGEST_NAME: usize = 10;
/// From one upright character to the next, in ems.
const PITCH: f32 = 1.06;

/// One upright character, or a run of others, which lie along the spine.
struct Piece {
    image: GrayImage,
    length: u32,
}

/// A subtitle is the first thing that a binder drops.
pub fn title(whole: &str) -> &str {
    whole.split([':', ';', '：']).next().filter(|main| main.chars().count() > 3).unwrap_or(whole)
}

/// A person's surname, or else the whole name. `filed` only tells where the surname is, for it may be in another script.
pub fn author<'a>(name: &'a str, filed: &str) -> &'a str {
    let is_body = fold(name).split(|c: char| !c.is_alphanumeric()).any(|word| BODIES.contains(&word));
    if is_body || stands_upright(name) {
        return name.strip_prefix("The ").unwrap_or(name);
    }
    let surname = fold(filed.split(',').next().unwrap_or_default().trim());
    let gaps = || name.match_indices([' ', ',']).map(|(gap, _)| gap).take(LONGEST_NAME);
    let starts = gaps().map(|gap| gap + 1).chain([0]);
    let mut stretches = starts.flat_map(|start| gaps().chain([name.len()]).filter_map(move |end| name.get(start..end)));
    stretches.find(|words| !words.is_empty() && fold(words) == surname).unwrap_or(name)
}

pub fn stands_upright(text: &str) -> bool {
    text.contains(is_upright)
}

/// One line, lying with its head to the left as a spine does while it is painted. It shrinks to fit, and is then cut short.
pub fn upright(fonts: &Fonts, text: &str, style: &LabelStyle) -> GrayImage {
    let length_of = |pieces: &[Piece]| pieces.iter().map(|piece| piece.length).sum::<u32>();
    let mut line = pieces(fonts, text, style.size, style);
    if length_of(&line) > style.max_width {
        let size = (0.97 * style.size * style.max_width as f32 / length_of(&line) as f32).max(style.min_size);
        line = pieces(fonts, text, size, style);
        if length_of(&line) > style.max_width {
            let ellipsis = pieces(fonts, "…", size, style);
            while length_of(&line) + length_of(&ellipsis) > style.max_width && line.pop().is_some() {}
            line.extend(ellipsis);
        }
    }
    let breadth = line.iter().map(|piece| piece.image.height()).max().unwrap_or(1);
    let mut lettering = GrayImage::new(length_of(&line).max(1), breadth);
    let mut start = 0;
    for Piece { image, length } in line {
        let left = start + (length as i32 - image.width() as i32) / 2;
        let top = (breadth - image.height()) / 2;
        for (x, y, covered) in image.enumerate_pixels() {
            if let Some(pixel) = lettering.get_pixel_mut_checked(x.wrapping_add_signed(left), top + y) {
                pixel[0] = pixel[0].max(covered[0]);
            }
        }
        start += length as i32;
    }
    lettering
}

/// It stops once there are more than could fit.
fn pieces(fonts: &Fonts, text: &str, size: f32, style: &LabelStyle) -> Vec<Piece> {
    let style = LabelStyle { size, min_size: size, max_lines: 1, ..*style };
    let characters: Vec<char> = text.chars().collect();
    let piece = |run: &[char]| {
        let words = String::from_iter(run);
        if words.trim().is_empty() {
            return Piece { image: GrayImage::new(1, 1), length: (0.3 * size) as u32 };
        }
        let image = fonts.label(words.trim(), &style);
        if stands_upright(&words) {
            Piece { image: imageops::rotate270(&image), length: (PITCH * size).round() as u32 }
        } else {
            Piece { length: image.width() + (0.2 * size) as u32, image }
        }
    };
    let most = 2 * (style.max_width as f32 / size.max(1.0)) as usize + 2;
    characters.chunk_by(|a, b| !is_upright(*a) && !is_upright(*b)).take(most).map(piece).collect()
}

/// Ideographs, kana and hangul. Brackets, dashes and the long vowel mark turn with the line.
fn is_upright(character: char) -> bool {
    matches!(character,
        '\u{3005}'..='\u{3007}' | '\u{3041}'..='\u{30fb}' | '\u{30fd}'..='\u{31ff}' | '\u{3400}'..='\u{9fff}'
        | '\u{ac00}'..='\u{d7a3}' | '\u{f900}'..='\u{faff}' | '\u{20000}'..='\u{323af}')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_person_goes_by_a_surname_and_anyone_else_by_the_whole_name() {
        let cases = [
            ("Herman Melville", "Melville, Herman", "Melville"),
            ("Ada de la Mer", "de la Mer, Ada", "de la Mer"),
            ("Ada Mér", "MER, ADA", "Mér"),
            ("Mer, Ada", "Mer, Ada", "Mer"),
            ("The Harbour Press", "Press, The Harbour", "Harbour Press"),
            ("Harbour Reference Team", "Team, Harbour Reference", "Harbour Reference Team"),
            ("Tides mailing list", "list, Tides mailing", "Tides mailing list"),
            ("Лев Толстой", "Tolstoy, Leo", "Лев Толстой"),
            ("夏目 漱石", "ナツメ ソウセキ", "夏目 漱石"),
            ("夏目 漱石", "漱石, 夏目", "夏目 漱石"),
            ("", "", ""),
        ];
        for (name, filed, wanted) in cases {
            assert_eq!(author(name, filed), wanted);
        }
    }
}
