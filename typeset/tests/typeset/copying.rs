//! Passages as they are copied and quoted.

use octavo_publication::{CharOffset, ItemIndex};

use crate::book::*;
use crate::prose;

fn copy_all(css: &str, body: &str) -> String {
    let book = set(css, body);
    book.passage(&book.locator(ItemIndex(0), CharOffset(0)), &book.locator(ItemIndex(0), CharOffset(u32::MAX / 4)))
}

#[test]
fn code_is_copied_as_it_was_written() {
    let long = format!("call({})", "argument,  ".repeat(12));
    let code = format!("  light:\n\ttrim\t\twick\n\n\n{long}\n{}douse:", "    sleep\n\n".repeat(60));
    assert_eq!(copy_all("", &format!("<pre>{code}</pre>")), code);
}

#[test]
fn code_is_copied_without_its_numbers_however_they_are_made() {
    let counter = "pre { counter-reset: n } pre > span::before { counter-increment: n; content: counter(n) ' ' }";
    let boxed = format!("{counter} pre > span::before {{ display: inline-block; width: 2em }}");
    let spans = "<pre><span>a = 1</span>\n<span></span>\n<span>  2</span></pre>";
    let rows = "<tr><td>1</td><td>a = 1</td></tr><tr><td>2</td><td><br/></td></tr><tr><td>3</td><td>  2</td></tr>";
    let listings = [
        (counter, spans),
        (&boxed, spans),
        ("", "<pre><i>1 </i>a = <b>1</b>\n<i>2 </i>\n<i>3 </i>  <b>2</b></pre>"),
        ("", "<table><tr><td><pre>1\n2\n3</pre></td><td><pre>a = 1\n\n  2</pre></td></tr></table>"),
        ("td + td { white-space: pre; font-family: monospace }", &format!("<table>{rows}</table>")),
        ("", "<pre><ol><li>a = 1</li><li> </li><li>  2</li></ol></pre>"),
        ("", "<p><code>a = 1<br/><br/>&#160;&#160;2</code></p>"),
    ];
    for (css, listing) in listings {
        assert_eq!(copy_all(css, &format!("<p>Try:</p>{listing}")), "Try:\na = 1\n\n  2", "{css} {listing}");
    }
}

#[test]
fn verse_is_copied_as_lines_without_their_numbers() {
    let long = prose::words(30, 1);
    let poems = [
        ("span { float: right }", "<div>Ebb,<span>5</span></div><div>LONG<span>10</span></div><div>flood.</div>"),
        ("span { float: left }", "<p><span>4</span>Ebb,<br/>LONG<br/><span>8</span> flood.</p>"),
        (
            "p { position: relative } b { position: absolute; right: 0; top: 0 }",
            "<p>Ebb,<b>5</b></p><p>LONG<b>10</b></p><p>flood.</p>",
        ),
        ("", "<p>Ebb, <small class='linenum'>35</small><br/>LONG<br/>flood.</p>"),
        (
            "p { counter-increment: n } p::after { content: counter(n); float: right }",
            "<p>Ebb,</p><p>LONG</p><p>flood.</p>",
        ),
    ];
    for (css, poem) in poems {
        assert_eq!(copy_all(css, &poem.replace("LONG", &long)), format!("Ebb,\n{long}\nflood."), "{css} {poem}");
    }
}

#[test]
fn calls_and_page_numbers_are_left_out_of_a_sentence() {
    let long = prose::words(30, 1);
    let signs = [
        "<a epub:type='noteref' href='#n'>1</a>",
        "<sup><a href='#n'>a</a></sup>",
        "<sup>[<a href='#n'>12</a>]</sup>",
        "[<a href='#n'>12</a>]",
        " <a class='up' href='#n'>3</a>",
        "<a href='#n'>*</a>",
        "<span class='pagenum'>[Pg 12]</span>",
    ];
    for sign in signs {
        let css = ".up { vertical-align: super } .pagenum { position: absolute; left: 92% }";
        assert_eq!(copy_all(css, &format!("<p>The lamp{sign} {long}</p>")), format!("The lamp {long}"), "{sign}");
    }
}

#[test]
fn numbers_that_say_something_are_kept() {
    let sentence = "<p>By <a href='#e'>(3)</a>, x<sup>2</sup> and x<sup>3</sup> are in <a href='#t'>4</a>.</p>";
    assert_eq!(copy_all("", sentence), "By (3), x2 and x3 are in 4.");
    let years = "<p><b>1805</b>Trafalgar</p><p><b>1812</b>Moscow</p>";
    assert_eq!(copy_all("b { float: left }", years), "1805\nTrafalgar\n1812\nMoscow");
    assert_eq!(copy_all("", "<p>Do:</p><ol><li>Ebb</li><li>Flood</li></ol>"), "Do:\n1. Ebb\n2. Flood");
    assert_eq!(copy_all("", "<pre>1\n2\n3</pre><pre>done</pre>"), "1\n2\n3\ndone");
    assert_eq!(copy_all("", "<p><span class='linenum'>10</span></p>"), "10");
}
