//! Columns' widths, repeated headers, and tables that are too wide.

use crate::book::*;
use crate::prose;

#[test]
fn columns_take_the_widths_that_they_are_given() {
    let row = format!("<tr><td>{}</td><td>Boats</td></tr>", prose::words(12, 1));
    for (css, columns, expected) in [
        ("", "<col width='25%'/><col width='75%'/>", 101.0),
        ("col { width: 120px }", "<colgroup><col/></colgroup>", 120.0),
        ("table { table-layout: fixed }", "", 202.5),
    ] {
        let css = format!("table {{ width: 100%; border-spacing: 0 }} td {{ padding: 0 }} {css}");
        let [second] = rects(&css, &format!("<table>{columns}{row}</table>"), ["Boats"]);
        assert!((second.x - LEFT - expected).abs() < 2.0, "{css}: {second:?}");
    }
}

#[test]
fn a_header_is_printed_on_each_page_and_read_once() {
    let book =
        set("", &format!("<table><thead><tr><th>Night</th></tr></thead>{}</table>", "<tr><td>x</td></tr>".repeat(60)));
    let pages = pages(&book);
    assert!(pages.len() > 2);
    for page in &pages {
        let lines = lines(page);
        assert!(lines[0].len() == 5 && lines[1].len() == 1 && lines[1][0].y > lines[0][0].y + 20.0);
        assert!(lines.last().unwrap()[0].y < 560.0);
    }
    assert_eq!(texts(&book).concat().matches("Night").count(), 1);
}

#[test]
fn only_a_table_that_is_too_wide_can_be_opened_large() {
    let table = |columns| set("", &format!("<table><tr>{}</tr></table>", "<td>lighthouse</td>".repeat(columns)));
    assert!(pages(&table(3))[0].tables().is_empty());
    for columns in [8, 30] {
        let book = table(columns);
        let picture = book.table(&pages(&book)[0].tables()[0], 4096, DAY).unwrap();
        assert!(
            picture.width() > 1200 && picture.width() <= 4096 && picture.height() < 200,
            "{:?}",
            picture.dimensions()
        );
    }
}

#[test]
fn a_column_of_speakers_is_no_wider_than_their_names() {
    let speech = |name| format!("<tr><td style='width: 40%'>{name}</td><td>Speech {}</td></tr>", prose::words(12, 1));
    let body =
        format!("<table style='width: 100%'>{}</table>", ["Pilot", "Keeper", "Pilot", "Keeper"].map(speech).concat());
    let [name, speech] = rects("", &body, ["Keeper", "Speech"]);
    assert!(speech.x - name.right() < 24.0);
}

#[test]
fn a_group_of_rows_gives_them_its_colour_and_its_place() {
    let css = ".head { display: table-header-group; background: #036; color: white } .row { display: table-row } p { display: table-cell }";
    let head = "<div class='head'><div class='row'><p>Night</p></div></div>";
    let book =
        set(css, &format!("<div style='display: table'>{head}{}</div>", "<div class='row'><p>x</p></div>".repeat(60)));
    assert!(pages(&book).iter().all(|page| lines(page)[0].len() == 5));
    assert!(render(&book, DAY).pixels().filter(|pixel| pixel[0] < 30 && pixel[2] > 70).count() > 300);

    let rows = "<tr><td>x</td></tr>".repeat(60);
    let body =
        format!("<table> <tfoot><tr><td>Total</td></tr></tfoot><tbody>{rows}<tr><td>Last</td></tr></tbody></table>");
    let [(page, total), (last_page, last)] = places("", &body, ["Total", "Last"]);
    assert!((page, total.y) > (last_page, last.y));
    assert!(pages(&set("", &body)).iter().map(|page| page.start().offset).is_sorted());
}

#[test]
fn the_names_of_speakers_stay_within_the_text_block() {
    let speech = |name| format!("<tr><td style='padding: 0'>{name}</td><td>{}</td></tr>", prose::words(30, 1));
    let body =
        format!("<table style='width: 100%'>{}</table>", ["Pilot", "Keeper", "Pilot", "Keeper"].map(speech).concat());
    assert!(rects("", &body, ["Keeper"])[0].x >= LEFT);
}

#[test]
fn a_long_name_that_seldom_speaks_is_set_smaller_and_leaves_the_speeches_room() {
    let play = |last| {
        let speech = |name| format!("<tr><td>{name}</td><td>Speech {}</td></tr>", prose::words(12, 1));
        let names = ["Pilot", "Keeper", "Pilot", "Keeper", "Pilot", "Keeper", last];
        format!("<table style='width: 100%'>{}</table>", names.map(speech).concat())
    };
    let [whole] = rects("", "<p>Harbourmaster</p>", ["Harbourmaster"]);
    let [name, speech] = rects("", &play("Harbourmaster"), ["Harbourmaster", "Speech"]);
    assert!(name.width < 0.85 * whole.width && name.x >= LEFT && name.right() < speech.x);
    assert!(speech.x < LEFT + whole.width);
}

#[test]
fn a_cell_covers_the_rows_that_it_reaches_into() {
    let body =
        "<table><tr><td rowspan='2' style='background: red'>Tall</td><td>a</td></tr><tr><td>Lower</td></tr></table>";
    let css = "tr { background: silver }";
    let [tall, lower] = rects(css, body, ["Tall", "Lower"]);
    let pixel = *render(&set(css, body), DAY).get_pixel(tall.x as u32 - 2, lower.y as u32 + 10);
    assert!(pixel[0] > 180 && pixel[1] < 70, "{pixel:?}");
}

#[test]
fn cells_that_are_made_blocks_stand_one_under_another() {
    let body = "<table><tr><td>Keeper</td><td>Speech</td></tr></table>";
    let [name, speech] = rects("td { display: block }", body, ["Keeper", "Speech"]);
    assert!(name.x == speech.x && name.y < speech.y);
}
