//! MathML.

use octavo_typeset::PageSetup;

use crate::book::*;
use crate::reference::check_page;

fn math(inner: &str) -> String {
    format!("<math xmlns='http://www.w3.org/1998/Math/MathML'>{inner}</math>")
}

fn displayed(inner: &str) -> String {
    math(inner).replace("<math ", "<math display='block' ")
}

#[test]
fn a_formula_reads_as_it_would_be_typed() {
    let fraction =
        math("<mfrac> <msup><mi>a</mi><mn>2</mn></msup> <mrow><mi>b</mi><mo>+</mo><mn>1</mn></mrow></mfrac>");
    assert_eq!(text("", &format!("<p>so {fraction}.</p>")), "so (a^2)/(b+1).");
    let annotated = math("<semantics><mi>x</mi><annotation encoding='TeX'>\\chi</annotation></semantics>");
    assert_eq!(text("", &annotated), "x");
}

#[test]
fn a_formula_stands_on_the_baseline_with_its_scripts_off_it() {
    let page = first_page("", &format!("<p>a {}</p>", math("<msubsup><mi>x</mi><mi>i</mi><mn>2</mn></msubsup>")));
    let inked: Vec<_> = glyphs(&page).into_iter().filter(|glyph| glyph.offset.is_some()).collect();
    let [word, base, lower, upper] = inked[..] else { panic!("{inked:?}") };
    assert_eq!(word.y, base.y);
    assert!(upper.y < base.y - 4.0 && lower.y > base.y + 2.0 && lower.x >= base.x + base.advance - 0.01);
}

#[test]
fn a_long_formula_breaks_between_terms_and_a_wide_one_shrinks() {
    let sum = math(&["<mi>x</mi><mi>y</mi>"; 60].join("<mo>+</mo>"));
    let page = first_page("", &format!("<p>{sum}</p>"));
    assert!(lines(&page).len() > 2 && page.runs().all(|run| run.size == SETUP.font_size));

    let page = first_page("", &displayed(&format!("<msqrt>{}</msqrt>", "<mi>w</mi>".repeat(90))));
    assert!(right_end(&glyphs(&page)) <= SETUP.width as f32 - SETUP.inner_margin());
}

#[test]
fn equations_line_up_and_run_over_pages() {
    let row = |left: &str| format!("<mtr><mtd columnalign='right'><mi>{left}</mi></mtd><mtd><mo>=</mo></mtd></mtr>");
    let book = set("", &displayed(&format!("<mtable>{}</mtable>", (row("x") + &row("long")).repeat(30))));
    let signs: Vec<_> = pages(&book).iter().flat_map(lines).map(|line| line[line.len() - 1].x).collect();
    assert!(ids(&book).len() > 1 && signs.len() == 60 && signs.iter().all(|x| (x - signs[0]).abs() < 0.01));
}

#[test]
fn malformed_and_absurd_formulas_keep_their_text_on_the_page() {
    let names =
        "mfrac msqrt mroot msub msubsup mover munderover mmultiscripts mtable mtr mfenced menclose mstyle unknown";
    for name in names.split(' ') {
        let nested =
            format!("<{name} columnspan='1e9' scriptlevel='-99' linethickness='1e30em'><mo>(</mo>").repeat(300);
        for inner in [format!("<{name}/><mi>q</mi>"), format!("<{name}><mi>q</mi></{name}>"), nested + "<mi>q</mi>"] {
            let book = open(&fixture("", &math(&inner)), PageSetup::new(200, 200, 20.0));
            assert!(texts(&book).concat().contains('q'), "{name}");
            render(&book, DAY);
        }
    }
}

#[test]
fn fractions_roots_limits_accents_and_matrices() {
    let quadratic = displayed(
        "<mi>x</mi><mo>=</mo><mfrac><mrow><mo>-</mo><mi>b</mi><mo>±</mo><msqrt><msup><mi>b</mi><mn>2</mn></msup><mo>-</mo>\
        <mn>4</mn><mi>a</mi><mi>c</mi></msqrt></mrow><mrow><mn>2</mn><mi>a</mi></mrow></mfrac><mo>,</mo>\
        <munderover><mo>∑</mo><mrow><mi>i</mi><mo>=</mo><mn>1</mn></mrow><mi>n</mi></munderover><mroot><mi>i</mi><mn>3</mn></mroot>\
        <mo>≤</mo><msubsup><mo>∫</mo><mn>0</mn><mi>π</mi></msubsup><mi>sin</mi><mi>θ</mi>",
    );
    let inline = math(
        "<mover><mi>v</mi><mo>→</mo></mover><mo>∈</mo><msup><mi mathvariant='double-struck'>R</mi><mi>n</mi></msup><mo>,</mo>\
        <mover><mrow><mi>a</mi><mi>b</mi></mrow><mo>¯</mo></mover><mo>=</mo><mover><mi>x</mi><mo>^</mo></mover>\
        <msup><mi>f</mi><mo>′</mo></msup><mo>(</mo><mfrac><mn>1</mn><mn>2</mn></mfrac><mo>)</mo>",
    );
    let rows = "<mtr><mtd><mn>1</mn></mtd><mtd><mo>-</mo><mi>λ</mi></mtd></mtr>".repeat(4);
    let matrix = displayed(&format!(
        "<mfenced open='{{' close=']'><mtable>{rows}</mtable></mfenced><munder><munder><mrow><mi>a</mi><mo>+</mo><mi>b</mi>\
        <mo>+</mo><mi>c</mi></mrow><mo>⏟</mo></munder><mtext>all</mtext></munder><menclose notation='box'><mi>z</mi></menclose>"
    ));
    check_page("formulas", DAY, "", &format!("{quadratic}<p>Let {inline} hold.</p>{matrix}"));
}
