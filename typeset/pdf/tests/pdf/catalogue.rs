use octavo_pdf::fixture::PdfFixture;
use octavo_pdf::{LinkTarget, PdfError};

use crate::{open, try_open};

fn titled(info: &str) -> Option<String> {
    let mut fixture = PdfFixture::new(info);
    fixture.text_page(&["Dusk"], "");
    open(fixture).0.catalogue().title.clone()
}

#[test]
fn a_title_is_read_in_any_encoding_unless_a_program_made_it_up() {
    assert_eq!(titled("/Title <FEFF041C043E04400435>").unwrap(), "Море");
    assert_eq!(titled(r"/Title (Caf\351 \204 \033[31mnight)").unwrap(), "Café — [31mnight");
    assert_eq!(titled(r"/Title (Book One\013\013Dusk)").unwrap(), "Book One Dusk");
    for made_up in ["Microsoft Word - tides", "tides.dvi", "Untitled-1", "  "] {
        assert_eq!(titled(&format!("/Title ({made_up})")), None);
    }
}

#[test]
fn the_xmp_packet_stands_in_for_the_information_dictionary() {
    let mut fixture = PdfFixture::new("");
    fixture.text_page(&["Dusk"], "");
    let title = "<dc:title><rdf:Alt><rdf:li xml:lang='x-default'>Salt &amp; Tides</rdf:li></rdf:Alt></dc:title>";
    let authors = "<dc:creator><rdf:Seq><rdf:li>One</rdf:li><rdf:li>Two</rdf:li></rdf:Seq></dc:creator>";
    let packet = fixture.stream("/Type /Metadata", &format!("<x:xmpmeta>{title}{authors}</x:xmpmeta>"));
    fixture.add_to_catalogue(&format!("/Metadata {packet} /ViewerPreferences << /Direction /R2L >>"));
    let (pdf, _file) = open(fixture);
    assert_eq!(pdf.catalogue().title.as_deref(), Some("Salt & Tides"));
    assert_eq!(pdf.catalogue().authors, ["One", "Two"]);
    assert!(pdf.catalogue().is_right_to_left);
}

#[test]
fn pages_are_labelled_in_every_style() {
    let mut fixture = PdfFixture::new("");
    for _ in 0..8 {
        fixture.text_page(&[], "");
    }
    let runs = "0 << /P (Cover) >> 1 << /S /r /St 3 >> 3 << /S /D /P (A-) >> 5 << /S /A /St 26 >> 7 << /S /R /St 2000000000 >>";
    fixture.add_to_catalogue(&format!("/PageLabels << /Kids [<< /Nums [{runs}] >>] >>"));
    assert_eq!(open(fixture).0.catalogue().labels, ["Cover", "iii", "iv", "A-1", "A-2", "Z", "AA", "2000000000"]);
}

#[test]
fn an_outline_that_runs_in_a_circle_is_read_once() {
    let mut fixture = PdfFixture::new("");
    let pages = [(); 3].map(|()| fixture.text_page(&[], ""));
    let [part, child, last, tree] = [0, 1, 2, 3].map(|index| fixture.ahead(index));
    fixture.object(&format!("<< /Title (Part) /First {child} /Next {last} >>"));
    fixture.object(&format!("<< /Title (Child) /Dest (there) /First {part} >>"));
    fixture.object(&format!("<< /Title (Last) /A << /S /GoTo /D [{} /Fit] >> /Next {last} >>", pages[2]));
    fixture.object(&format!("<< /Kids [{tree}] /Names [(there) << /D [{} /Fit] >>] >>", pages[1]));
    fixture.add_to_catalogue(&format!("/Outlines << /First {part} >> /Names << /Dests {tree} >>"));
    let (pdf, _file) = open(fixture);
    let outline: Vec<_> =
        pdf.catalogue().outline.iter().map(|entry| (&*entry.label, entry.depth, entry.page)).collect();
    assert_eq!(outline, [("Part", 0, 1), ("Child", 1, 1), ("Last", 0, 2)]);
}

#[test]
fn only_links_to_pages_and_to_the_web_are_kept() {
    let mut fixture = PdfFixture::new("");
    let first = fixture.text_page(&[], "");
    let actions = [
        format!("/S /GoTo /D [{first} /XYZ 100 742 null]"),
        "/S /URI /URI (https://example.org/)".into(),
        "/S /URI /URI (file:///etc/hostname)".into(),
        "/S /URI /URI (javascript:go)".into(),
        "/S /Launch /F (xterm)".into(),
        "/S /JavaScript /JS (app.alert)".into(),
        "/S /GoToR /F (other.pdf) /D [0 /Fit]".into(),
        "/S /SubmitForm /F (https://example.org/)".into(),
    ];
    let links = actions.map(|action| format!("<< /Subtype /Link /Rect [10 822 60 842] /A << {action} >> >>"));
    fixture.text_page(&[], &format!("/Annots [{}]", links.concat()));
    let (pdf, _file) = open(fixture);
    let [inside, outside] = &pdf.contents(1).unwrap().links[..] else { panic!("other links were kept") };
    assert!(matches!(inside.target, LinkTarget::Inside(to) if to.page == 0 && to.point == [100.0, 100.0]));
    assert_eq!((inside.area.top, inside.area.bottom), (0.0, 20.0));
    assert_eq!(outside.target, LinkTarget::Outside("https://example.org/".into()));
}

#[test]
fn a_locked_file_opens_only_with_its_password() {
    let mut fixture = PdfFixture::new("");
    fixture.text_page(&["Dusk"], "");
    fixture.lock();
    let bytes = fixture.bytes();
    for wrong in [None, Some("lamp")] {
        assert_eq!(try_open(&bytes, wrong).err(), Some(PdfError::Password));
    }
    let (pdf, _file) = try_open(&bytes, Some("lantern")).unwrap();
    assert_eq!(pdf.contents(0).unwrap().text.lines(), "Dusk\n");
}

#[test]
fn a_line_of_authors_is_parted_into_names_without_their_addresses() {
    let authors = |line: &str| {
        let mut fixture = PdfFixture::new(&format!("/Author ({line})"));
        fixture.text_page(&["Dusk"], "");
        open(fixture).0.catalogue().authors.clone()
    };
    assert_eq!(
        authors("Jane Austen <jane@example.org>, Mary Shelley and Anne Bronte"),
        ["Jane Austen", "Mary Shelley", "Anne Bronte"]
    );
    assert_eq!(authors("Melville, Herman"), ["Melville, Herman"]);
    assert_eq!(authors("Food and Drug Administration"), ["Food and Drug Administration"]);
}
