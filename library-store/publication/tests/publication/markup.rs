//! The tree that markup gives, well-formed or not.

use octavo_publication::fixture::page;
use octavo_publication::{CharOffset, Document, Namespace, Node};

/// A node's children as `name(children)` and bare text.
fn shape(node: Node) -> String {
    node.children()
        .map(|child| child.text().map_or_else(|| format!("{}({})", child.name(), shape(child)), str::to_owned))
        .collect()
}

fn body(markup: &str) -> String {
    shape(Document::parse(&page("Title", markup)).body())
}

fn named<'a>(document: &'a Document, name: &str) -> Node<'a> {
    document.nodes().find(|node| node.name() == name).unwrap()
}

#[test]
fn well_formed_xml_is_taken_as_written() {
    assert_eq!(body("<p>a<div>b</div><p>c</p></p><br></br>"), "p(adiv(b)p(c))br()");
}

#[test]
fn empty_elements_are_empty_even_in_tag_soup() {
    assert_eq!(body("<p><a id='x'/>a<span />b</p>"), "p(a()aspan()b)");
    assert_eq!(body("<p><a id=x/>a<br>b<script src='s'/>c"), "p(a()abr()bscript()c)");
    assert_eq!(shape(Document::parse("<html><head><title/></head><body>a<br>").root()), "head(title())body(abr())");
}

#[test]
fn end_tags_that_html_implies_are_supplied() {
    assert_eq!(body("<p>a<br>b<p>c <b>d</p>e"), "p(abr()b)p(c b(d))e");
    assert_eq!(body("<ul><li>a<ul><li>b</ul><li>c</ul>"), "ul(li(aul(li(b)))li(c))");
    assert_eq!(body("<dl><dt>a<dd>b<dt>c</dl>"), "dl(dt(a)dd(b)dt(c))");
    assert_eq!(body("<table><tr><td>a<td><p>b<tr><th>c</table>d"), "table(tr(td(a)td(p(b)))tr(th(c)))d");
    assert_eq!(body("<h1>a<p>b<h2>c</h3>d"), "h1(a)p(b)h2(c)d");
    assert_eq!(body("<ruby>a<rt>b<rp>c</ruby>"), "ruby(art(b)rp(c))");
}

#[test]
fn stray_and_crossed_end_tags_lose_no_text() {
    assert_eq!(body("a</i>b</div>c"), "abc");
    assert_eq!(body("<b>a<i>b</b>c</i>"), "b(ai(b))c");
    assert_eq!(body("<div><table><td>a</div>b</table>"), "div(table(td(ab)))");
}

#[test]
fn an_anchor_left_open_does_not_hold_the_rest_of_the_chapter() {
    assert_eq!(body("<p><a name=one>a<p>b"), "p(a(a))p(b)");
}

#[test]
fn text_outside_the_body_joins_it() {
    assert_eq!(shape(Document::parse("a<title>t</title>b").root()), "head()body(atitle(t)b)");
    assert_eq!(shape(Document::parse("<html><body>a</body><body>b</body></html>c").body()), "abc");
    assert_eq!(shape(Document::parse("<html><head><p>a</p></head><body>b</body></html>").body()), "p(a)b");
    assert_eq!(shape(Document::parse("").root()), "head()body()");
}

#[test]
fn what_never_ends_does_not_swallow_the_chapter() {
    assert!(Document::parse("<head><title>Page</head><body><p>kept").text().ends_with("kept"));
    assert_eq!(body("<p class=\"a>one</p><p class=\"b\">two</p>"), "p(one)p(two)");
    assert_eq!(body("<p>a<!-- note ><p>b"), "p(a)p(b)");
    assert_eq!(body("<p>a <b <i>b</i>"), "p(a b(i(b)))");
}

#[test]
fn code_in_scripts_and_styles_is_not_markup_or_text() {
    let document = Document::parse("<style><![CDATA[a>b{}]]></style><script>if (a<b) w('<p>')</SCRIPT><p>c");
    assert_eq!((named(&document, "style").all_text().as_str(), document.text()), ("a>b{}", "c"));
}

#[test]
fn html_names_are_lowered_and_svg_names_are_not() {
    let document = Document::parse("<HTML><BODY BGCOLOR=red><P Class=a>x<svg viewBox='0 0 1 1'><clipPath/></svg></p>");
    assert_eq!(
        (document.body().attribute("bgcolor"), named(&document, "p").attribute("class")),
        (Some("red"), Some("a"))
    );
    assert_eq!(named(&document, "clipPath").parent().unwrap().attribute("viewBox"), Some("0 0 1 1"));
}

#[test]
fn references_are_replaced_and_other_ampersands_kept() {
    assert_eq!(body("caf&eacute;&nbsp;&#8212;&#x1F600;&#146;&amp;lt; &copy 1"), "café\u{a0}—😀’&lt; © 1");
    assert_eq!(body("AT&T & &unknown; ?a=1&copy=2 &#; 1 < 2"), "AT&T & &unknown; ?a=1&copy=2 &#; 1 < 2");
    assert_eq!(body("&#xD800;&#0;a\r\nb\rc\0<![CDATA[<&amp;>]]>"), "\u{fffd}a\nb\nc<&amp;>");
}

#[test]
fn a_documents_own_entities_expand_once_and_external_ones_never() {
    let markup =
        r#"<!DOCTYPE html [<!ENTITY a "S&#233;a"><!ENTITY b "&a;&a;"><!ENTITY c SYSTEM "c1.xhtml">]><p>&a; &b; &c;"#;
    assert_eq!(Document::parse(markup).text(), "Séa &a;&a; &c;");
}

#[test]
fn namespaces_follow_declarations_and_usual_prefixes() {
    let document = Document::parse(
        r#"<html xmlns:e="http://www.idpf.org/2007/ops" xmlns:x="urn:x"><body><p e:type="note" x:a="1" xml:lang="fr"/>
           <q epub:type="z"/><m:math><m:mi/></m:math><svg><foreignObject><b xmlns="http://www.w3.org/1999/xhtml"/></foreignObject></svg></body></html>"#,
    );
    let paragraph = named(&document, "p");
    assert_eq!((paragraph.attribute_in(Namespace::Epub, "type"), paragraph.attribute("type")), (Some("note"), None));
    assert_eq!(paragraph.attribute_in(Namespace::Xml, "lang"), Some("fr"));
    assert_eq!(paragraph.attributes().nth(1).unwrap().namespace_url, "urn:x");
    assert_eq!(named(&document, "q").attribute_in(Namespace::Epub, "type"), Some("z"));
    let namespaces = ["p", "mi", "foreignObject", "b"].map(|name| named(&document, name).namespace());
    assert_eq!(namespaces, [Namespace::Html, Namespace::MathMl, Namespace::Svg, Namespace::Html]);
}

#[test]
fn offsets_count_scalars_and_one_for_each_picture_or_formula() {
    let markup = "é😀<img id='i'/><svg id='s'><text id='t'>no</text></svg><style>no</style><math><mi>x</mi></math><a name='n'/>z";
    let document = Document::parse(&page("Not counted", markup));
    assert_eq!((document.text(), document.end()), ("é😀\u{fffc}\u{fffc}\u{fffc}z", CharOffset(6)));
    assert_eq!(["i", "s", "t", "n"].map(|id| document.offset_of_id(id).unwrap().0), [2, 3, 3, 5]);
    assert_eq!((named(&document, "math").end_offset(), document.offset_of_id("none")), (CharOffset(5), None));
}

#[test]
fn the_first_element_with_an_id_has_it() {
    let document = Document::parse("<a name='x'></a><b id='x'></b><i id='x'></i>");
    assert_eq!(document.by_id("x").unwrap().name(), "b");
}

#[test]
fn an_inline_drawing_serialises_as_a_standalone_file() {
    let document = Document::parse(
        "<svg:svg a='1' a='2' x:b='3'><svg:image xlink:href='a&b.png'/><svg:text>1 &lt; 2</svg:text></svg:svg>",
    );
    let expected = concat!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" a="1">"#,
        r#"<image xlink:href="a&amp;b.png"></image><text>1 &lt; 2</text></svg>"#
    );
    assert_eq!(named(&document, "svg").to_xml(), expected);
}
