//! The CSS that old HTML attributes stand for.

use std::fmt::Write;

use octavo_publication::{Namespace, Node};

/// Declarations that rank below all of the publisher's rules.
pub(super) fn presentational(node: Node) -> String {
    let mut css = String::new();
    let name = node.name();
    let is_object = matches!(name, "img" | "object" | "embed" | "video" | "table" | "svg");
    let is_sized = is_object || matches!(name, "td" | "th" | "hr" | "col" | "colgroup");
    let mut set = |property: &str, value: &str| _ = write!(css, "{property}:{value};");
    for attribute in node.attributes().filter(|attribute| attribute.namespace == Namespace::None) {
        let value = attribute.value.trim();
        match (name, attribute.name) {
            _ if value.contains([';', '!']) => {}
            (_, "dir") if value.eq_ignore_ascii_case("auto") => set("direction", first_strong_direction(node)),
            (_, "dir") => set("direction", value),
            (_, "align") if is_object && ["left", "right"].contains(&&*value.to_ascii_lowercase()) => {
                set("float", value)
            }
            ("table", "align") => set("margin-inline", "auto"),
            (_, "align") if is_object => set("vertical-align", value),
            (_, "align") => set("text-align", value),
            (_, "valign") => set("vertical-align", value),
            (_, "width" | "height") if is_sized => set(attribute.name, &dimension(value)),
            (_, "bgcolor") => set("background-color", &color(value)),
            ("body" | "table" | "td" | "th", "background") if !value.contains(['"', '\\']) => {
                set("background-image", &format!("url(\"{value}\")"))
            }
            ("font", "color") | ("body", "text") => set("color", &color(value)),
            ("font", "face") => set("font-family", value),
            ("font", "size") => set("font-size", font_size(value)),
            ("br", "clear") => set("clear", value),
            ("td" | "th", "nowrap") => set("white-space", "nowrap"),
            ("table", "cellspacing") => set("border-spacing", &dimension(value)),
            ("table", "border") if value != "0" => set("border", "1px solid #777;border-collapse:collapse"),
            ("img", "hspace") => set("margin-inline", &dimension(value)),
            ("ol" | "ul" | "li", "type") => set("list-style-type", numbering(value)),
            _ => {}
        }
    }
    if matches!(name, "td" | "th")
        && let Some(table) = node.ancestors().find(|ancestor| ancestor.name() == "table")
    {
        if table.attribute("border").is_some_and(|width| width != "0") {
            set("border", "1px solid #777");
        }
        if let Some(padding) = table
            .attribute("cellpadding")
            .filter(|padding| padding.len() < 8)
            .and_then(|padding| padding.parse::<u16>().ok())
        {
            set("padding", &format!("{padding}px"));
        }
    }
    if name == "table" && node.parent().is_some_and(|parent| parent.name() == "center") {
        set("margin-inline", "auto");
    }
    css
}

fn dimension(value: &str) -> String {
    if value.parse::<f32>().is_ok() { format!("{value}px") } else { value.into() }
}

fn color(value: &str) -> String {
    if value.bytes().all(|byte| byte.is_ascii_hexdigit()) { format!("#{value}") } else { value.into() }
}

fn font_size(value: &str) -> &'static str {
    let number: i32 = value.parse().unwrap_or(0);
    let size = if value.starts_with(['+', '-']) { number.saturating_add(3) } else { number };
    ["medium", "x-small", "small", "medium", "large", "x-large", "xx-large", "xxx-large"][size.clamp(0, 7) as usize]
}

fn numbering(value: &str) -> &str {
    match value {
        "1" => "decimal",
        "a" => "lower-alpha",
        "A" => "upper-alpha",
        "i" => "lower-roman",
        "I" => "upper-roman",
        bullet => bullet,
    }
}

fn first_strong_direction(node: Node) -> &'static str {
    // Every section styles the body anew, so the search must not run on through the whole of it.
    const NODES: usize = 256;
    const BYTES: usize = 1024;
    let texts = node.descendants().take(NODES).filter_map(Node::text);
    let directions = texts.map(|text| unicode_bidi::get_base_direction(&text[..text.floor_char_boundary(BYTES)]));
    match { directions }.find(|direction| *direction != unicode_bidi::Direction::Mixed) {
        Some(unicode_bidi::Direction::Rtl) => "rtl",
        _ => "ltr",
    }
}
