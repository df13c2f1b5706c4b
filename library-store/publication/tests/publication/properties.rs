//! What holds for any markup and any damage.

use octavo_publication::fixture::Fixture;
use octavo_publication::{CharOffset, Document, ItemIndex, Locator, Namespace, Publication};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::lantern::*;

fn soup() -> impl Strategy<Value = String> {
    let names =
        ["p", "b", "a", "br", "img", "svg", "math", "title", "style", "table", "td", "li", "body", "html", "x:y"];
    let tag = (prop::sample::select(names.to_vec()), 0..4usize).prop_map(|(name, form)| {
        [format!("<{name}>"), format!("</{name}>"), format!("<{name}/>"), format!("<{name} id='é'")][form].clone()
    });
    let pieces = ["word ", "é😀", "&amp;", "&", "<", ">", "\"", "'", "=", "<!--", "-->", "<![CDATA[", "]]>", "\r\n"];
    prop::collection::vec(prop_oneof![tag, prop::sample::select(pieces.to_vec()).prop_map(str::to_owned)], 0..60)
        .prop_map(|all| all.concat())
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 1000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_markup_gives_a_tree_whose_links_and_offsets_agree(markup in soup()) {
        let document = Document::parse(&markup);
        prop_assert_eq!((document.root().name(), document.body().name()), ("html", "body"));
        prop_assert_eq!(document.text().chars().count(), document.end().0 as usize);
        prop_assert_eq!(document.root().descendants().count(), document.node_count());
        for node in document.nodes() {
            let children: Vec<_> = node.children().collect();
            prop_assert_eq!(children.last().copied(), node.last_child());
            prop_assert!(children.iter().all(|child| child.parent() == Some(node)));
            prop_assert!(children.windows(2).all(|pair| pair[1].previous_sibling() == Some(pair[0])));
            prop_assert!(children.windows(2).all(|pair| pair[0].is_element() || pair[1].is_element()));
            let is_counted = node.ancestors().all(|outer| outer.namespace() == Namespace::Html && !matches!(outer.name(), "head" | "title" | "style"));
            if let Some(text) = node.text().filter(|_| is_counted && !markup.contains("x:y")) {
                prop_assert!(document.text().chars().skip(node.offset().0 as usize).collect::<String>().starts_with(text));
            }
        }
    }

    #[test]
    fn a_tree_written_as_xml_reads_back_with_the_same_text(markup in soup()) {
        let document = Document::parse(&markup);
        prop_assert_eq!(Document::parse(&document.root().to_xml()).root().all_text(), document.root().all_text());
    }

    #[test]
    fn a_damaged_archive_is_refused_or_can_be_read(edits in prop::collection::vec(any::<(prop::sample::Index, u8)>(), 1..6), cut in any::<Option<prop::sample::Index>>()) {
        let mut zip = files().bytes();
        for (at, byte) in edits {
            *at.get_mut(&mut zip) = byte;
        }
        zip.truncate(cut.map_or(zip.len(), |cut| cut.index(zip.len())));
        match Publication::from_bytes("odd.epub", zip) {
            Ok(book) => {
                prop_assert!(book.contents().iter().all(|entry| book.item(entry.target.item).is_some()));
                prop_assert!(LINES.iter().all(|line| text(&book).contains(line)) || !book.warnings().is_empty(), "text is lost in silence");
            }
            Err(error) => prop_assert!(!error.to_string().contains("could not be parsed"), "a panic was caught"),
        }
    }

    #[test]
    fn a_place_moves_by_exactly_what_is_put_before_it(offset in 0..400u32, preface in "[a-z ]{1,50}") {
        let words: String = (0..60).map(|number| format!("wave {number}, ")).collect();
        let book = |text: &str| Fixture::new("Any").chapter("One", text).open();
        let place = Locator::new(ItemIndex(0), &book(&words).document(ItemIndex(0)), CharOffset(offset));
        prop_assert_eq!(place.reanchor(&book(&format!("{preface}{words}"))).offset.0, offset + preface.len() as u32);
    }
}
