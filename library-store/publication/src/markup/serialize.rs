//! A subtree back to well-formed XML.

use super::{Namespace, Node};

impl Node<'_> {
    /// This element and its contents as a standalone XML document, such as an inline `<svg>` for a renderer.
    ///
    /// Attributes are kept if they have no namespace, or that of `xlink:` or `xml:`.
    pub fn to_xml(self) -> String {
        let mut xml = String::new();
        write(self, None, &mut xml);
        xml
    }
}

/// Recursion is bounded by the limit on depth.
fn write(node: Node, outer_namespace: Option<&str>, xml: &mut String) {
    if let Some(text) = node.text() {
        return xml.push_str(&escape(text));
    }
    let name = if is_xml_name(node.name()) { node.name() } else { "unknown" };
    xml.extend(["<", name]);
    if outer_namespace != Some(node.namespace_url()) {
        xml.extend([" xmlns=\"", &escape(node.namespace_url()), "\""]);
    }
    if outer_namespace.is_none() {
        xml.extend([" xmlns:xlink=\"", Namespace::Xlink.url(), "\""]);
    }
    let mut written = Vec::new();
    for attribute in node.attributes() {
        let prefix = match attribute.namespace {
            Namespace::None => "",
            Namespace::Xlink => "xlink:",
            Namespace::Xml => "xml:",
            _ => continue,
        };
        if is_xml_name(attribute.name) && attribute.name != "xmlns" && !written.contains(&(prefix, attribute.name)) {
            written.push((prefix, attribute.name));
            xml.extend([" ", prefix, attribute.name, "=\"", &escape(attribute.value), "\""]);
        }
    }
    xml.push('>');
    for child in node.children() {
        write(child, Some(node.namespace_url()), xml);
    }
    xml.extend(["</", name, ">"]);
}

fn is_xml_name(name: &str) -> bool {
    name.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_')
        && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_.".contains(&byte))
}

/// Text as it must be written in XML content or in a double-quoted attribute.
pub fn escape(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for character in text.chars() {
        match character {
            '&' => escaped.push_str("&amp;"),
            '<' => escaped.push_str("&lt;"),
            '>' => escaped.push_str("&gt;"),
            '"' => escaped.push_str("&quot;"),
            '\n' | '\t' => escaped.push(character),
            '\u{fffe}' | '\u{ffff}' => {}
            _ if character.is_control() => {}
            _ => escaped.push(character),
        }
    }
    escaped
}
