//! Any style sheet with any markup. Time and memory are held by libFuzzer's `-timeout` and `-malloc_limit_mb`.

#![no_main]

#[allow(dead_code, reason = "only `read` is used here")]
#[path = "../../typeset/tests/typeset/pattern.rs"]
mod pattern;

use octavo_publication::fixture::Fixture;

const BODY: &str = "<h1 id='a'>Dusk</h1><p class='b'>The <em>lamp</em> was lit.</p><ol><li>One</li></ol><table><tr><td>Two</td></tr></table>";

libfuzzer_sys::fuzz_target!(|input: &str| {
    let (css, body) = input.split_once('|').unwrap_or((input, BODY));
    pattern::read(&Fixture::new("Tides").css(css).chapter("Dusk", body));
});
