//! The addresses at which the browser can say more of some words. Octavo itself asks nothing of them.

/// For a book or a system that does not say what its language is.
const FALLBACK: &str = "en";

#[derive(Clone, Copy)]
pub enum Site {
    Wikipedia,
    Wiktionary,
    Translation,
}

impl Site {
    pub fn address(self, words: &str, book_language: Option<&str>) -> String {
        let locale = ["LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"].iter().filter_map(|name| std::env::var(name).ok());
        let own = locale.filter_map(|locale| code(&locale)).next();
        self.address_for(words, book_language.and_then(code).as_deref(), own.as_deref().unwrap_or(FALLBACK))
    }

    /// An encyclopedia knows a name in the book's language. A word is best explained in the reader's.
    fn address_for(self, words: &str, book: Option<&str>, reader: &str) -> String {
        let bare = encoded(words.trim_matches(|c: char| !c.is_alphanumeric()));
        match self {
            Self::Wikipedia => format!("https://{}.wikipedia.org/w/index.php?search={bare}", book.unwrap_or(reader)),
            Self::Wiktionary => format!("https://{reader}.wiktionary.org/w/index.php?search={bare}"),
            Self::Translation => format!("https://translate.google.com/?sl=auto&tl={reader}&text={}", encoded(words)),
        }
    }
}

/// The two letters that a tag or a locale starts with. Nothing else that a book says may become part of a host's name.
fn code(tag: &str) -> Option<String> {
    let first = tag.split(['-', '_', '.', ':']).next()?;
    (first.len() == 2 && first.bytes().all(|byte| byte.is_ascii_alphabetic())).then(|| first.to_ascii_lowercase())
}

fn encoded(text: &str) -> String {
    let escape = |byte: u8| if byte.is_ascii_alphanumeric() { char::from(byte).into() } else { format!("%{byte:02X}") };
    text.bytes().map(escape).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn neither_a_books_words_nor_its_language_can_steer_the_address() {
        assert_eq!(
            ["fr-CA", "de_DE.UTF-8", "a.example/", "C.UTF-8"].map(code),
            [Some("fr".into()), Some("de".into()), None, None]
        );
        let address = Site::Wikipedia.address_for("“café&x=#/y”", Some("fr"), "de");
        assert_eq!(address, "https://fr.wikipedia.org/w/index.php?search=caf%C3%A9%26x%3D%23%2Fy");
        assert!(Site::Wiktionary.address_for("mer", Some("fr"), "de").starts_with("https://de.wiktionary.org/"));
    }
}
