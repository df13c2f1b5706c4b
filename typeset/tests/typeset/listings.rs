//! Numbered code, as different tools write it.

use crate::book::*;

const LONG: &str = "    second(one, two, three, four, five, six, seven, eight, nine, ten, eleven, turnover)";

#[test]
fn numbers_that_float_or_stand_in_rows_keep_step() {
    let row =
        |(number, line)| format!("<tr><td>{number}</td><td><code style='white-space: pre'>{line}</code></td></tr>");
    let rows = [(41, "first"), (42, LONG), (43, "third")].map(row).concat();
    for body in [
        format!("<div><pre style='float: left'>41\n42\n43</pre><pre>first\n{LONG}\nthird</pre></div>"),
        format!("<table>{rows}</table>"),
        format!("<pre><span>41</span> first\n<span>42</span> {LONG}\n<span>43</span> third</pre>"),
    ] {
        let [number, third, second] = rects("", &body, ["43", "third", "second"]);
        assert!((number.y - third.y).abs() < 4.0 && number.right() < third.x, "{body}");
        let page = first_page("", &body);
        let runover = glyphs(&page).into_iter().filter(|glyph| glyph.y > second.bottom() && glyph.y < third.y);
        assert!(
            runover.filter(|glyph| glyph.offset.is_some()).map(|glyph| glyph.x).reduce(f32::min) > Some(second.x),
            "{body}"
        );
    }
}

#[test]
fn counters_that_are_pinned_beside_a_long_listing_keep_step_on_every_page() {
    let css = "pre { position: relative; padding-left: 4em; counter-reset: n } code { position: relative }
        .rows { position: absolute; top: 0; left: -4em; width: 3em }
        .rows span { display: block; counter-increment: n } .rows span::before { content: counter(n) }";
    let body = format!(
        "<pre><code>{}<span class='rows'>{}</span></code></pre>",
        format!("{LONG}\n").repeat(50),
        "<span></span>".repeat(50)
    );
    let mut numbered = 0;
    for page in pages(&set(css, &body)) {
        let (numbers, code): (Vec<_>, Vec<_>) = glyphs(&page).into_iter().partition(|glyph| glyph.x < LEFT + 30.0);
        assert!(numbers.iter().all(|number| number.offset.is_none() && code.iter().any(|glyph| glyph.y == number.y)));
        assert!(numbers.windows(2).all(|pair| pair[0].y == pair[1].y || pair[1].y - pair[0].y > 25.0));
        numbered += numbers.chunk_by(|a, b| a.y == b.y).count();
    }
    assert_eq!(numbered, 50);
}

#[test]
fn code_with_a_paragraph_for_each_line_is_all_of_one_size() {
    let page = first_page(
        "p { font-family: monospace; white-space: pre-wrap; margin: 0 }",
        &format!("<p>first</p><p>{LONG}</p>"),
    );
    let sizes: Vec<_> = page.runs().filter(|run| run.glyphs[0].offset.is_some()).map(|run| run.size).collect();
    assert!(sizes.iter().all(|size| (size - sizes[0]).abs() < 0.01), "{sizes:?}");
}

#[test]
fn paragraphs_that_are_classed_as_code_wrap_as_code() {
    let body = format!("<p class='code'>first</p><p class='code'>{}</p>", LONG.replace("    ", "&#160;&#160;"));
    let css = ".code { font-family: monospace }";
    let [first, second] = rects(css, &body, ["first", "second"]);
    let rest = glyphs(&first_page(css, &body)).into_iter().filter(|glyph| glyph.y > second.bottom());
    assert!(rest.filter(|glyph| glyph.offset.is_some()).map(|glyph| glyph.x).reduce(f32::min) > Some(second.x));
    assert!(first.x < second.x);
}
