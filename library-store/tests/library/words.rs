//! The words that have been looked up.

use octavo_library_store::Storage;

use crate::desk::*;
use crate::dictionaries::write;

#[test]
fn words_are_kept_with_their_sentences_and_exported_as_one_note_each() {
    let desk = Desk::new();
    let (id, _) = desk.add("Lantern", Storage::Copy);
    write(&desk.folders.dictionaries(), "D", "sametypesequence=m", &[("gull", b"1. A bird.\n2. A <dupe>.")]);
    let article = desk.library.dictionaries().articles("gulls", None).unwrap().pop();
    for (word, sentence) in
        [("gull,", "A gullet of a gull, asleep."), ("Gulls", "Gulls\tcry."), ("Gulls", "Gulls\tcry.")]
    {
        desk.library.keep_word(id, word, sentence, article.as_ref()).unwrap();
    }
    desk.library.keep_word(id, "#rail", "\"On the #rail\" [sound:a.mp3] {{c1::x}}", None).unwrap();
    desk.library.remove(id).unwrap();
    let expected = [
        "#separator:tab\n#html:true\n#tags:octavo\n#columns:Front\tBack\n",
        "gull\t1. A bird.<br>2. A &#60;dupe&#62;.<br><br>A gullet of a <b>gull</b>, asleep. — <i>Lantern</i>",
        "<br><br><b>Gulls</b> cry. — <i>Lantern</i>\n",
        "rail\t&#34;On the &#35;<b>rail</b>&#34; &#91;sound:a.mp3] &#123;&#123;c1::x}} — <i>Lantern</i>\n",
    ];
    assert_eq!(desk.library.export_words().unwrap(), expected.concat());
    assert_eq!([desk.library.forget_word("gull").unwrap(), desk.library.forget_word("gull").unwrap()], [true, false]);
    assert_eq!(desk.library.looked_up().unwrap().len(), 1);
}
