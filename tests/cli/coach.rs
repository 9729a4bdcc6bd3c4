//! Writing the coach page. `tests/coach/` uses it in a browser.

use crate::sandbox::{Sandbox, text};

#[test]
fn the_page_replaces_an_earlier_one_but_no_other_file() {
    let sandbox = Sandbox::new();
    sandbox.write("small.toml", "dice = 3");
    sandbox.run("coach --rules small.toml");
    let first = sandbox.read("coach.html");
    sandbox.run("coach --rules small.toml --title Anchor");
    assert_ne!(sandbox.read("coach.html"), first);
    assert_eq!(sandbox.run("coach --rules small.toml --save -"), first);

    sandbox.write("index.html", "<h1>Our bar</h1>");
    sandbox.refuses("coach --rules small.toml --save index.html", "no earlier coach page");
    sandbox.refuses("coach --rules small.toml --save small.toml --force", "the rules file");
    assert_eq!(sandbox.read("index.html"), "<h1>Our bar</h1>");
    sandbox.run("coach --rules small.toml --save index.html --force");
    assert_eq!(sandbox.read("index.html"), first);
}

#[test]
fn what_the_page_lacks_is_said_and_a_refusal_writes_nothing() {
    let sandbox = Sandbox::new();
    sandbox.refuses("coach --match 101", "limit of 1 to 100");
    sandbox.refuses("coach casul", "casual");
    assert!(sandbox.files("").is_empty());
    let output = sandbox.command("coach threes --rules threes --match 2").output().unwrap();
    assert!(text(&output.stderr).starts_with("The page has no races"));
    assert!(output.status.success() && sandbox.path("coach.html").is_file());
}
