//! Where lines, boxes and page breaks fall.

use std::sync::Arc;

use octavo_typeset::{Method, PageSetup, Preferences, Typesetter};

use crate::book::*;
use crate::prose;

#[test]
fn justified_lines_end_together_and_hyphens_hang() {
    let page = first_page("", &format!("<p>{}</p>", prose::words(230, 2)));
    let mut lines = lines(&page);
    lines.pop();
    let (hyphenated, plain): (Vec<_>, Vec<_>) = lines.iter().partition(|line| line.last().unwrap().offset.is_none());
    let edge = plain.iter().map(|line| right_end(line)).fold(f32::INFINITY, f32::min);
    assert!(plain.iter().all(|line| right_end(line) - edge < 3.0));
    assert!(!hyphenated.is_empty() && hyphenated.iter().all(|line| right_end(line) > edge + 2.0));
}

#[test]
fn hyphens_follow_the_language_and_never_come_three_in_a_row() {
    let body = format!("<p>{}</p>", "understanding extraordinary conversation nevertheless a ".repeat(60));
    let hyphens = |css: &str, language: &str| -> Vec<bool> {
        let book = open(&fixture(css, &body).language(language), SETUP);
        pages(&book).iter().flat_map(lines).map(|line| line.last().unwrap().offset.is_none()).collect()
    };
    let english = hyphens("", "en");
    assert!(english.contains(&true) && !english.windows(3).any(|three| three == [true; 3]));
    assert!(!hyphens("", "zxx").contains(&true));
    assert!(!hyphens("p { -epub-hyphens: none }", "en").contains(&true));
}

#[test]
fn total_fit_halves_the_loose_lines() {
    let book = Arc::new(fixture("", &prose::paragraphs(150)).open());
    let [total_fit, greedy] = [Method::TotalFit, Method::Greedy].map(|method| {
        let preferences = Preferences { method, ..Preferences::default() };
        count(&Typesetter::with_preferences(book.clone(), FONTS.clone(), SETUP, preferences)).loose_lines()
    });
    assert!(greedy > 50 && total_fit * 2 <= greedy, "{total_fit} against {greedy}");
}

#[test]
fn a_line_holds_55_to_75_characters_where_the_page_allows() {
    for (width, height) in [(600, 690), (600, 900), (1000, 1200)] {
        let book = open(&fixture("", &format!("<p>{}</p>", prose::words(900, 3))), PageSetup::new(width, height, 18.0));
        let page = &pages(&book)[0];
        let per_line = page.text().len() / lines(page).len();
        assert!((55..=75).contains(&per_line), "{per_line} characters at {width}");
    }
}

#[test]
fn no_page_has_a_widow_an_orphan_or_a_stranded_heading() {
    let body: String = (0..60)
        .map(|n| format!("<h3>Heading</h3><p>{}</p><p>{}</p>", prose::words(30 + n, 1), prose::words(90 - n, 2)))
        .collect();
    let pages = pages(&set("", &body));
    assert!(pages.len() > 20);
    for page in &pages {
        let text = page.text();
        let first = text.lines().next().unwrap();
        let last = text.lines().last().unwrap();
        assert_ne!(last, "Heading");
        // No single line is as long as this.
        assert!(last.len() > 75, "orphan: {last}");
        let second_line_start = lines(page)[1][0].offset.unwrap() - page.start().offset.0;
        assert!(first == "Heading" || (second_line_start as usize) < first.len(), "widow: {first}");
    }
}

#[test]
fn body_text_keeps_to_one_grid_after_headings_pictures_and_superscripts() {
    let part = format!(
        "<h2>Head</h2>{}<img src='sea.png'/><p>x<sup>2</sup></p><blockquote>q</blockquote>",
        prose::paragraphs(3)
    );
    let baselines =
        |page: &octavo_typeset::Page| page.runs().filter(|run| run.size == 16.0).map(|run| run.glyphs[0].y).collect();
    let pages: Vec<Vec<f32>> = pages(&set("", &part.repeat(8))).iter().map(baselines).collect();
    let foot = pages.iter().flatten().copied().fold(0.0, f32::max);
    let off_grid: Vec<_> = pages.iter().filter(|page| page.iter().any(|y| (foot - y) % 21.0 != 0.0)).collect();
    // A page leaves the grid only as a last resort, to end on the same line as the others.
    assert!(
        3 * off_grid.len() <= pages.len() && off_grid.iter().all(|page| page.last() == Some(&foot)),
        "{off_grid:?}"
    );
}

#[test]
fn margins_collapse_unless_padding_parts_them() {
    let gap = |css: &str| {
        let page = first_page(
            &format!("div {{ font-size: 20px; line-height: 30px }} {css}"),
            "<div id='a'>a</div><div id='b'><div id='c'>b</div></div>",
        );
        lines(&page)[1][0].y - lines(&page)[0][0].y - 30.0
    };
    assert_eq!(gap("#a { margin-bottom: 20px } #b { margin-top: 10px } #c { margin-top: 35px }"), 35.0);
    assert_eq!(gap("#a { margin-bottom: 20px } #b { padding-top: 1px } #c { margin-top: 35px }"), 56.0);
    assert_eq!(gap("#a { margin-bottom: 20px } #b { margin-top: -5px }"), 15.0);
}

#[test]
fn break_rules_start_pages_without_leaving_blank_ones() {
    let css = "div { page-break-before: always; page-break-after: always }";
    assert_eq!(texts(&set(css, "<div>a</div><div></div><div>b</div><p>c</p>")), ["a", "b", "c"]);
    let body = format!("<p>{}</p><div>one<br/>{}</div>", "x<br/>".repeat(18), "y<br/>".repeat(9));
    assert!(texts(&set("div { break-inside: avoid }", &body))[1].starts_with("one"));
}

#[test]
fn a_chapter_heading_starts_a_page_but_stays_with_its_parts_title() {
    let chapter = format!("<h1>Chapter</h1>{}", prose::paragraphs(3));
    let texts = texts(&set("", &format!("<h1>Part</h1>{chapter}{chapter}")));
    assert!(texts[0].starts_with("Part\nChapter"));
    assert_eq!(texts.iter().filter(|text| text.starts_with("Chapter")).count(), 1);
}

#[test]
fn text_runs_beside_a_float_and_then_under_it() {
    let page = first_page("img { float: left }", &format!("<p><img src='sea.png'/>{}</p>", prose::words(120, 1)));
    let picture = page.pictures().next().unwrap().rect;
    let (beside, under): (Vec<_>, Vec<_>) =
        lines(&page).into_iter().partition(|line| line[0].y - 12.0 < picture.bottom());
    assert!(beside.len() >= 3 && beside.iter().all(|line| line[0].x > picture.right()));
    assert_eq!(under.last().unwrap()[0].x, picture.x);
}

#[test]
fn a_drop_capital_stands_on_a_baseline_and_stays_in_its_word() {
    let sentence = prose::words(80, 1);
    for css in ["float: left; font-size: 4.5em; line-height: 0.7", "initial-letter: 3"] {
        let page = first_page(&format!("p::first-letter {{ {css} }}"), &format!("<p>{sentence}</p>"));
        let lines = lines(&page);
        assert_eq!(lines[0][0].y, lines[3][0].y, "{css}");
        assert!(lines[3][0].x > right_end(&lines[0]) && lines[4][0].x == lines[0][0].x);
        assert_eq!(page.text(), sentence);
    }
}

#[test]
fn a_floated_line_number_is_read_after_its_line() {
    assert_eq!(
        text("span { float: right }", "<div>April is here<span>10</span></div><div>again</div>"),
        "April is here\n10\nagain"
    );
}

#[test]
fn table_columns_follow_their_content_and_spans() {
    let body = "<table><tr><td rowspan='2'>a</td><td>mmmmmmmm</td><td>b</td></tr><tr><td>c</td><td>d</td></tr>
                <tr><td colspan='2'>e</td><td>g</td></tr></table>";
    let glyphs = glyphs(&first_page("", body));
    let [a, m, .., last_m, b, c, d, e, g] = glyphs[..] else { panic!() };
    assert_eq!([c.x, d.x, e.x, g.x], [m.x, b.x, a.x, b.x]);
    assert!(a.y == b.y && c.y > a.y && b.x - last_m.x < 32.0);
}

#[test]
fn a_row_taller_than_a_page_is_split() {
    let speech = prose::words(700, 1);
    let texts = texts(&set("", &format!("<table><tr><td>Keeper</td><td>{speech}</td></tr></table>")));
    assert!(texts.len() > 2);
    assert_eq!(texts.concat().replace([' ', '\n'], ""), format!("Keeper{speech}").replace(' ', ""));
}

#[test]
fn a_table_too_wide_is_scaled_before_its_words_are_broken() {
    let page = first_page("", &format!("<table><tr>{}</tr></table>", "<td>through</td>".repeat(8)));
    assert_eq!(lines(&page).len(), 1);
    assert!(page.runs().all(|run| (10.0..16.0).contains(&run.size)));
}

#[test]
fn code_and_endless_words_wrap() {
    let word = "x".repeat(300);
    for body in [format!("<pre>{word}</pre>"), format!("<p style='white-space: nowrap'>{word}</p>")] {
        let page = first_page("", &body);
        let letters = glyphs(&page).iter().filter(|glyph| glyph.offset.is_some()).count();
        assert_eq!((letters, page.text()), (300, word.clone()));
        assert!(lines(&page).len() > 4);
    }
}

#[test]
fn right_to_left_text_is_reordered_round_embedded_words() {
    let page = first_page("", "<p dir='rtl'>אב cd גד</p>");
    let mut glyphs = glyphs(&page);
    glyphs.sort_by(|a, b| a.x.total_cmp(&b.x));
    let offsets: Vec<_> = glyphs.iter().map(|glyph| glyph.offset.unwrap() - page.start().offset.0).collect();
    assert_eq!(offsets, [7, 6, 3, 4, 1, 0]);
    assert!(glyphs[0].x > 350.0);
    assert_eq!(page.text(), "אב cd גד");
}

#[test]
fn twice_the_scale_gives_the_same_lines() {
    let book = fixture("p { margin: 0 30px }", &prose::paragraphs(2));
    let starts = |setup| lines(&pages(&open(&book, setup))[0]).iter().map(|line| line[0].offset).collect::<Vec<_>>();
    assert_eq!(starts(PageSetup::new(600, 900, 18.0)), starts(PageSetup::new(1200, 1800, 36.0)));
}

#[test]
fn a_chapters_last_page_has_three_lines_or_more() {
    for count in 20..32 {
        let pages = pages(&set("", &"<p>Tide.</p>".repeat(count)));
        assert!(lines(&pages[pages.len() - 1]).len() >= 3, "{count}");
    }
}

#[test]
fn wrapped_code_is_indented() {
    let lines = lines(&first_page("", &format!("<pre>{}\nnext</pre>", "word ".repeat(16))));
    let [first, wrapped, next] = [0, 1, 2].map(|line| lines[line][0].x);
    assert!(wrapped > first + 8.0 && next == first);
}

#[test]
fn a_percentage_height_follows_a_parent_that_has_one() {
    let page = first_page(
        "",
        "<p>a <span style='display: inline-block; height: 40px'><img src='sea.png' style='height: 50%'/></span></p>",
    );
    assert_eq!(page.pictures().next().unwrap().rect.height.round(), 20.0);
}

#[test]
fn an_inline_block_is_centred_by_its_parent_whatever_its_own_alignment() {
    let css = "div { text-align: center } p { display: inline-block; text-align: left }";
    let line = glyphs(&first_page(css, "<div><p>Tide</p></div>"));
    assert!(((line[0].x + right_end(&line)) / 2.0 - SETUP.width as f32 / 2.0).abs() < 2.0);
}

#[test]
fn a_hairline_margin_does_not_cost_a_line_of_the_grid() {
    let pitch = |css| {
        let lines = lines(&first_page(css, "<div>Ebb</div><div>Flow</div>"));
        lines[1][0].y - lines[0][0].y
    };
    assert_eq!([pitch("div { margin: 2px }"), pitch("div { margin: 8px }")], [pitch(""), 2.0 * pitch("")]);
}
