//! Constraints in a rules file, as a check of saved maps shows them.

use insta::assert_snapshot;

use crate::support::*;

const TILES: &str =
    "tile = [{name='a', edges='x'}, {name='b', edges='x'}, {name='c', edges='x'}]\n";

/// Whether a map, in rows of one-letter names, holds all that the rules ask.
fn holds(rules: &str, rows: &str) -> bool {
    let folder = Folder::new();
    let model = folder.model("r.toml", rules);
    let row = |row: &str| row.chars().map(String::from).collect::<Vec<_>>().join(",") + "\n";
    let map = folder.file("m.csv", rows.split(' ').map(row).collect::<String>());
    model.read_map(map, OPEN).unwrap().faults().next().is_none()
}

#[test]
fn each_section_accepts_and_refuses_what_it_says() {
    let cases = [
        ("[[count]]\ntile='b'\nmin=2\nmax=3", "abb aab", "bbb aab"),
        ("[[count]]\ntile=['b', 'c']\nmin=2", "abc aaa", "aba aaa"),
        ("[[count]]\ntile='b'\nexactly=1\nfrom=[-1, 0]", "bbb bba", "aab aab"),
        ("[[connect]]\ntile='b'", "bab bbb", "bab aba"),
        ("[[connect]]\ntile='b'\ncells=[[0, 0], [-1, -1]]", "baab bbaa abbb", "bbbb bbba bbab"),
        ("[[separate]]\ntile='b'\ndistance=3", "baa aab", "baa aba"),
        ("[[longest_run]]\ntile='b'\naxis='X'\nlength=2", "bba bba bba", "bbb aaa"),
        ("[[mirror]]\naxis='x'\npairs=[['b', 'c']]", "bac aaa", "bab aaa"),
    ];
    for (section, good, bad) in cases {
        let rules = format!("{TILES}{section}");
        assert!(holds(&rules, good) && !holds(&rules, bad), "{section}");
    }
}

#[test]
fn roads_that_only_lie_side_by_side_are_not_connected_by_edge() {
    let rules = |by| {
        format!(
            "tile=[{{name='r', edges={{east='g road g', west='g road g', all='g'}}}}]\n[[connect]]\n{by}"
        )
    };
    assert!(holds(&rules("tile='r'"), "rr rr"));
    assert!(holds(&rules("edge='road'"), "rr") && !holds(&rules("edge='road'"), "rr rr"));
}

#[test]
fn a_malformed_constraint_gets_its_line_and_cause() {
    let sections = [
        "[[count]]\ntile='b'",
        "[[count]]\ntile='b'\nmin=3\nmax=2",
        "[[count]]\ntile='b'\nmin=-1",
        "[[count]]\nmin=1\ntile='bb'",
        "[[count]]\ntiles='b'",
        "[[count]]\ntile=[]\nmin=1",
        "[[connect]]",
        "[[connect]]\nedge='y'",
        "[[connect]]\ntile='b'\ncells=[0, 0]",
        "[[connect]]\ntile='b'\ncells=[[0, 0]]",
        "[[separate]]\ntile='b'\ndistance=0",
        "[[longest_run]]\ntile='b'\naxis='z'\nlength=2",
        "[[mirror]]\naxis='across'",
        "[[mirror]]\naxis='x'\npairs=['a', 'b']",
        "[[mirror]]\naxis='x'\npairs=[['a', 'b'], ['a', 'c']]",
        "[[weight]]\ntile='b'\nfactor=-1",
    ];
    let texts = sections.map(|section| format!("{TILES}{section}"));
    assert_snapshot!(Folder::new().errors("r.toml", &texts.each_ref().map(String::as_str)));
}

#[test]
fn what_cannot_hold_in_a_world_is_refused_by_name() {
    let folder = Folder::new();
    let sections = [
        "[[count]]\ntile='b'\nmin=1",
        "[[connect]]\ntile='b'",
        "[[pin]]\nat=[-1, 0]\ntile='b'",
        "[[pin]]\nat=[0, 9]\ntile='b'",
        "[[region]]\nto=[99999, 3]\nban='b'",
    ];
    let errors = sections.map(|section| {
        let model = folder.model("r.toml", &format!("{TILES}{section}"));
        folder.tidy(model.plan_world([None, Some(9), None]).unwrap_err())
    });
    assert_snapshot!(errors.join("\n"));
}
