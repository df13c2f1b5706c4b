//! Backgrounds, flex boxes and grids, inline blocks, positions and code on pages that flow.

use image::RgbaImage;
use octavo_typeset::{Rect, WarningKind};

use crate::book::*;
use crate::prose;

fn is_near(a: f32, b: f32) -> bool {
    (a - b).abs() <= 1.5
}

fn red_pixels(image: &RgbaImage) -> usize {
    image.pixels().filter(|pixel| pixel[0] > 180 && pixel[1] < 70).count()
}

/// The darkest and the lightest pixel within a rectangle.
fn range_of_light(image: &RgbaImage, rect: Rect) -> [u8; 2] {
    let part = image::imageops::crop_imm(image, rect.x as u32, rect.y as u32 + 4, rect.width as u32, 12).to_image();
    let light = image::imageops::grayscale(&part).into_raw();
    [*light.iter().min().unwrap(), *light.iter().max().unwrap()]
}

#[test]
fn pictures_that_only_a_style_names_are_drawn() {
    for (css, body, least) in [
        ("body { background: url(sea.png) center / cover }", "", 30_000),
        (
            "div { background: url(sea.png) 0 0 / contain no-repeat; width: 900px; height: 600px }",
            "<div></div>",
            15_000,
        ),
        ("hr { border: none; height: 80px; background: url(sea.png) no-repeat center }", "<p>a</p><hr/><p>b</p>", 2000),
        ("p::before { content: url(sea.png) ' ' }", "<p>a</p>", 2000),
        ("ul { list-style: url(sea.png) }", "<ul><li>a</li></ul>", 100),
        ("", "<p>a</p><div style='height: 80px; background: image-set(url(sea.png) 1x)'></div>", 2000),
        ("p { background: radial-gradient(#f00 0 50%, #fff 50%); padding: 3em }", "<p>a</p>", 0),
    ] {
        let page = render(&set(css, body), DAY);
        assert!(red_pixels(&page) > least || (least == 0 && page.get_pixel(250, 110)[1] < 110), "{css}");
    }
}

#[test]
fn a_page_that_is_only_a_background_is_kept_among_others() {
    let css = "div { background: url(sea.png); height: 100%; break-before: page }";
    assert_eq!(texts(&set(css, "<p>a</p>\n<div></div>\n<div></div>\n<p>b</p>")), ["a", "", "", "b"]);
}

#[test]
fn text_over_a_picture_stands_out_in_every_theme() {
    for ground in ["url(sea.png)", "linear-gradient(90deg, #000, #fff)", "linear-gradient(#000, #111)"] {
        for (color, palette) in [("white", DAY), ("black", DAY), ("white", NIGHT), ("black", NIGHT)] {
            let css = format!("p {{ background: {ground}; color: {color}; padding: 1em }}");
            let body = format!("<p>First {} Last</p>", prose::words(7, 1));
            let page = render(&set(&css, &body), palette);
            for rect in rects(&css, &body, ["First", "Last"]) {
                let [darkest, lightest] = range_of_light(&page, rect);
                assert!(lightest - darkest > 100, "{color} on {ground} in {palette:?}");
            }
        }
    }
}

#[test]
fn shadows_opacity_and_side_borders_show() {
    let page = |css| render(&set(css, "<p>a <span>word</span></p>"), DAY);
    let plain = page("");
    for css in [
        "p { box-shadow: 0 4px 8px }",
        "p { opacity: 0.6 }",
        "span { border-left: 2px solid }",
        "p { text-shadow: 2px 2px }",
    ] {
        assert!(page(css) != plain, "{css}");
    }
}

#[test]
fn flex_items_stand_apart_grow_and_wrap() {
    let body = "<div><span>Oil</span><span>Wicks</span><span>Glass</span></div>";
    let row = |css: &str| rects(&format!("div {{ display: flex; {css}"), body, ["Oil", "Wicks", "Glass"]);
    let [a, _, c] = row("justify-content: space-between }");
    assert!(is_near(a.x, LEFT) && is_near(c.right(), RIGHT) && a.y == c.y);
    let [_, b, c] = row("gap: 15px } span { flex: 1 }");
    assert!(is_near(b.x, LEFT + 140.0) && is_near(c.x, LEFT + 280.0));
    let [a, b, c] = row("flex-wrap: wrap } span { width: 45% }");
    assert!(a.y == b.y && c.y > a.y && c.x == a.x);
    let [a, b, _] = row("} span:first-child { order: 1 }");
    assert!(a.x > b.x);
    assert_eq!(text("div { display: flex }", body), "Oil\nWicks\nGlass");
}

#[test]
fn a_grid_has_tracks_spans_and_areas() {
    let body = "<div><b>Oil</b><i>Wicks</i><u>Glass</u></div>";
    let grid = |css: &str| rects(&format!("div {{ display: grid; {css}"), body, ["Oil", "Wicks", "Glass"]);
    let [a, b, c] = grid("grid-template-columns: 6em 1fr }");
    assert!(is_near(b.x, LEFT + 96.0) && c.x == a.x && c.y > a.y);
    let [a, b, c] = grid("grid-template-columns: repeat(auto-fill, minmax(150px, 1fr)) } b { grid-column: 1 / -1 }");
    assert!(b.y > a.y && b.y == c.y && is_near(c.x, LEFT + 202.5));
    let [a, b, c] = grid("grid-template: 'x Y' 'z Y' / 1fr 2fr } b { grid-area: Y }");
    assert!(is_near(a.x, LEFT + 135.0) && b.x == c.x && c.y > b.y);
    let [a, b, _] = grid("grid-template-columns: 300px 300px }");
    assert!(a.y == b.y && is_near(b.x, LEFT + 202.5));
}

#[test]
fn tall_columns_go_on_side_by_side_and_narrow_ones_are_stacked() {
    let columns =
        |count| (0..count).map(|n| format!("<div>Top{n} {} End{n}</div>", prose::words(200, 1))).collect::<String>();
    for css in
        ["section { display: flex } div { flex: 1 }", "div { display: inline-block; width: 48%; vertical-align: top }"]
    {
        let [(page, first), (other_page, second)] =
            places(css, &format!("<section>{}</section>", columns(2)), ["End0", "End1"]);
        assert!(page > 0 && page == other_page && first.x < 250.0 && second.x > 240.0, "{css}");
    }
    let [(_, first), (_, second)] =
        places("section { display: flex }", &format!("<section>{}</section>", columns(5)), ["Top0", "Top1"]);
    assert!(is_near(first.x, second.x));
}

#[test]
fn an_inline_block_has_a_width_and_blocks_and_is_read_in_its_place() {
    let body = "<p>Go <span><b>lux</b><b>light</b></span> on</p>";
    let css = "span { display: inline-block; width: 100px } b { display: block }";
    let [go, upper, lower, on] = rects(css, body, ["Go", "lux", "light", " on"]);
    assert!(upper.x == lower.x && upper.x > go.right() && upper.y < lower.y && is_near(on.x, upper.x + 100.0));
    assert_eq!(text(css, body).split_whitespace().collect::<Vec<_>>(), ["Go", "lux", "light", "on"]);
}

#[test]
fn boxes_are_pinned_to_their_parent_and_never_over_each_others_text() {
    let css = "div { position: relative; height: 200px } p { position: absolute; margin: 0; top: 50%; left: 100px } b { position: absolute; bottom: 0; right: 0 }";
    let [top, first, second, corner] =
        rects(css, "<div>Top<p>Ebb</p><p>Flow</p><b>End</b></div>", ["Top", "Ebb", "Flow", "End"]);
    assert!(is_near(first.x, LEFT + 100.0) && is_near(first.y, top.y + 100.0) && second.y >= first.bottom());
    assert!(is_near(corner.right(), RIGHT) && is_near(corner.bottom(), top.y + 200.0));
    let [moved] = rects("p { position: relative; left: 30px; width: 50% }", "<p>Ebb</p>", ["Ebb"]);
    assert!(is_near(moved.x, LEFT + 30.0));
}

#[test]
fn a_bullet_with_a_negative_margin_hangs_level_with_its_line() {
    for bullet in ["float: left; width: 0; margin-left: -1em", "position: absolute; left: -1em"] {
        let css = format!(
            "p {{ position: relative; margin: 0.4em 0 0 2em; text-indent: 0 }} p::before {{ content: '-'; {bullet} }}"
        );
        let body = "<div>a</div><p>Ebb<br/>Flow</p>";
        let [first, second] = rects(&css, body, ["Ebb", "Flow"]);
        let line = &lines(&first_page(&css, body))[1];
        assert!(first.x == second.x && line.len() == 4 && is_near(line[0].x, first.x - 16.0), "{bullet}");
    }
}

#[test]
fn an_indent_can_hang_and_start_again_after_each_break() {
    let body = format!("<p>{}<br/>Second</p>", prose::words(14, 1));
    for (words, expected) in
        [("hanging", [0.0, 32.0, 32.0]), ("each-line", [32.0, 0.0, 32.0]), ("hanging each-line", [0.0, 32.0, 0.0])]
    {
        let page = first_page(&format!("p {{ text-indent: 2em {words} }}"), &body);
        assert_eq!(lines(&page).iter().map(|line| line[0].x - LEFT).collect::<Vec<_>>(), expected, "{words}");
    }
}

#[test]
fn code_spreads_and_shrinks_before_it_wraps_and_is_marked_when_it_does() {
    let page = |length| first_page("", &format!("<blockquote><pre>{}</pre></blockquote>", "x".repeat(length)));
    assert_eq!([40, 64].map(|length| lines(&page(length)).len()), [1, 1]);
    assert!(page(64).runs().next().unwrap().size < page(40).runs().next().unwrap().size);
    let wrapped = page(90);
    assert_eq!(glyphs(&wrapped).iter().filter(|glyph| glyph.offset.is_none()).count(), 1);
}

#[test]
fn code_keeps_step_with_its_numbers() {
    let code = format!("one\ntwo {}rest\nthree", "word ".repeat(14));
    for body in [
        format!("<table><tr><td><pre>7\n8\n9</pre></td><td><pre>{code}</pre></td></tr></table>"),
        format!("<div style='display: flex'><pre>7\n8\n9</pre><pre>{code}</pre></div>"),
    ] {
        let [number, line, rest] = rects("", &body, ["9", "three", "rest"]);
        assert!(number.y == line.y && rest.y < line.y, "{body}");
    }
    let css = "span::before { content: counter(n); counter-increment: n; display: inline-block; width: 3em }";
    let spans: Vec<_> = code.lines().map(|line| format!("<span>{line}</span>")).collect();
    let page = first_page(css, &format!("<pre>{}</pre>", spans.join("\n")));
    let starts: Vec<_> = lines(&page)
        .iter()
        .filter_map(|line| line.iter().find(|glyph| glyph.offset.is_some()))
        .map(|glyph| glyph.x)
        .collect();
    assert!(matches!(starts[..], [one, two, rest, three] if one == two && two == three && rest > two), "{starts:?}");
}

#[test]
fn code_among_ideographs_keeps_its_own_leading() {
    let pitch = |language| {
        let lines = lines(&pages(&open(&fixture("", "<pre>a\nb</pre>").language(language), SETUP))[0]);
        lines[1][0].y - lines[0][0].y
    };
    assert!(is_near(pitch("zh"), pitch("en")));
}

#[test]
fn content_that_cannot_be_shown_gives_a_warning() {
    let warnings = |css, body| count(&set(css, body)).warnings_of(WarningKind::Unsupported).collect::<String>();
    assert!(warnings("", "<iframe src='c1.xhtml'></iframe>").contains("iframe"));
    assert!(warnings("p { background: paint(waves) }", "<p>a</p>").contains("paint()"));
    assert!(warnings("p::after { content: target-text(a) }", "<p>a</p>").contains("target-text()"));
    let answer = "<p>The answer is that the tide had turned.</p>";
    assert!(warnings("p { display: none } p:target { display: block }", answer).contains("hides text"));
    assert_eq!(warnings("p { display: none }", answer), "");
    assert_eq!(count(&set("p { background: url(gone.png) }", answer)).warnings_of(WarningKind::Picture).count(), 1);
}

#[test]
fn the_words_of_a_drawing_are_read_and_found() {
    let drawing = "<svg xmlns='http://www.w3.org/2000/svg' width='200' height='90'><title>Unseen</title>\
        <text y='20'>High<tspan x='0' dy='20'>wa</tspan>ter</text><text y='80'>mark</text></svg>";
    let fixture = fixture("", &format!("<p>See</p>{drawing}<p>it.</p>"));
    let book = open(&fixture, SETUP);
    assert!(texts(&book)[0].contains("High water mark"));
    let [hit] = &fixture.open().find(octavo_publication::ItemIndex(0), "water mark")[..] else { panic!() };
    assert_eq!(book.passage(&hit.start, &book.locator(hit.start.item, hit.end)), "High water mark");
    assert_eq!(pages(&book)[0].rects(hit.start.offset..hit.end).len(), 1);
}

#[test]
fn a_picture_that_is_stretched_between_the_edges_of_the_page_fills_it() {
    let css = "div { position: absolute; top: 0; right: 0; bottom: 0; left: 0; background: url(sea.png) 0 0 / cover }";
    assert!(red_pixels(&render(&set(css, "<div></div>"), DAY)) > 30_000);
}

#[test]
fn a_white_box_covers_the_picture_under_it() {
    let css =
        "div { position: relative; height: 200px; background: linear-gradient(red, red) } p { background: white }";
    let red = |body| red_pixels(&render(&set(css, body), DAY));
    let bare = red("<div></div>");
    assert!(red("<div><p>a</p></div>") + 5000 < bare);
    assert!(red("<div><p style='position: absolute; top: 20px; width: 90%'>a</p></div>") + 5000 < bare);
}

#[test]
fn a_picture_in_a_flex_row_keeps_its_width_beside_long_text() {
    let body = format!("<div><img src='sea.png'/><p>{}</p></div>", prose::words(60, 1));
    let page = first_page("div { display: flex } img { width: 40% }", &body);
    assert!(is_near(page.pictures().next().unwrap().rect.width, 0.4 * (RIGHT - LEFT)));
}

#[test]
fn an_inline_flex_box_holds_its_items_on_one_line_whatever_the_gap() {
    let body = "<p>An <span><i>oil</i><i>lamp</i></span></p>";
    let [oil, lamp] = rects("span { display: inline-flex; gap: 4.5px }", body, ["oil", "lamp"]);
    assert!(oil.y == lamp.y && oil.right() < lamp.x);
}
