use octavo_pdf::fixture::PdfFixture;
use octavo_pdf::{Area, PdfError};

use crate::{open, try_open};

const CORNER: Area = Area { left: 90.0, top: 90.0, right: 190.0, bottom: 140.0 };

fn sample() -> PdfFixture {
    let mut fixture = PdfFixture::new("/Title (Tides)");
    let first = fixture.text_page(&["The lamp was lit", "at dusk."], "");
    let link = format!("<< /Subtype /Link /Rect [10 10 60 60] /Dest [{first} /FitR 1 2 3 4] >>");
    fixture.text_page(&["It burned."], &format!("/Rotate 90 /Annots [{link}]"));
    let entry = fixture.object(&format!("<< /Title (One) /Dest [{first} /XYZ 0 9 0] >>"));
    fixture.add_to_catalogue(&format!("/Outlines << /First {entry} >> /PageLabels << /Nums [0 << /S /r /St 4 >>] >>"));
    fixture
}

#[test]
fn a_part_is_drawn_afresh_at_any_size() {
    let (pdf, _file) = open(sample());
    let edge_share = |pixels| {
        let picture = pdf.draw(0, CORNER, pixels).unwrap();
        let count = |levels: std::ops::Range<u8>| picture.pixels().filter(|pixel| levels.contains(&pixel[0])).count();
        count(30..225) as f32 / count(0..225) as f32
    };
    assert!(edge_share([2000, 1000]) < 0.2 * edge_share([100, 50]));
}

#[test]
fn a_file_that_is_rewritten_is_not_read_as_the_old_one() {
    let (pdf, file) = open(sample());
    std::fs::write(file.path(), b"%PDF-1.4").unwrap();
    assert_eq!(pdf.contents(1).err(), Some(PdfError::Changed));
    assert_eq!(pdf.draw(0, CORNER, [10, 10]).err(), Some(PdfError::Changed));
}

#[test]
fn a_file_that_has_lost_its_table_is_still_read_and_a_stump_is_refused() {
    let bytes = sample().bytes();
    let table = bytes.windows(5).position(|window| window == b"xref\n").unwrap();
    let (pdf, _file) = try_open(&bytes[..table], None).unwrap();
    assert_eq!(pdf.contents(1).unwrap().text.lines(), "It burned.\n");
    assert!(matches!(try_open(&bytes[..40], None).err(), Some(PdfError::Damaged(_))));
}

#[test]
fn what_is_read_from_a_mangled_file_is_sound() {
    let original = sample().bytes();
    let mut random = fastrand::Rng::with_seed(1);
    let mut opened = 0;
    for _ in 0..400 {
        let mut bytes = original.clone();
        for _ in 0..random.usize(1..6) {
            let at = random.usize(..bytes.len());
            bytes[at] = *random.choice(b"0123456789-. /[]<>()R").unwrap();
        }
        let Ok((pdf, _file)) = try_open(&bytes, None) else { continue };
        let catalogue = pdf.catalogue();
        opened += 1;
        assert!([0, catalogue.sizes.len()].contains(&catalogue.labels.len()));
        assert!(catalogue.outline.iter().all(|entry| entry.page < catalogue.sizes.len()));
        for page in 0..catalogue.sizes.len() {
            let characters = pdf.contents(page).unwrap().text.characters.clone();
            assert!(characters.iter().all(|at| at.area.left <= at.area.right && at.area.top <= at.area.bottom));
            assert!(pdf.draw(page, CORNER, [20, 10]).unwrap().pixels().all(|pixel| pixel[3] == 255));
        }
    }
    assert!(opened > 200);
}
