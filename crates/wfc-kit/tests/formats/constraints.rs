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

#[test]
fn counts_that_contradict_each_other_are_refused_before_solving() {
    let cases = [
        ("tile='b'\nmin=6", "tile='b'\nmax=5", true),
        ("tile=['a', 'b']\nmax=5", "tile='b'\nmin=6\nto=[2, 2]", true),
        ("tile='a'\nmin=9", "tile='b'\nmin=8", true),
        ("tile='a'\nmin=8", "tile='b'\nmin=8", false),
        ("tile=['a', 'b']\nmin=16", "tile='b'\nmin=1\nmax=5", false),
        ("tile='b'\nmin=6", "tile='b'\nmax=5\nto=[2, 2]", false),
    ];
    for (first, second, clash) in cases {
        let rules = format!("{TILES}[[count]]\n{first}\n[[count]]\n{second}");
        let error = Folder::new().model("r.toml", &rules).plan([4, 4, 1], [false; 3]).err();
        let is_named = error.map(|error| error.to_string().contains("cannot both hold"));
        assert_eq!(is_named, clash.then_some(true), "{rules}");
    }
}

#[test]
fn a_variant_with_no_mirrored_twin_faces_the_turn_that_has_its_mirrored_labels() {
    let folder = Folder::new();
    let rules = "[[tile]]\nname='end'\nedges={north='r', all='g'}\nvariants='rotate'\nsymmetry='F'\n\
        [[mirror]]\naxis='x'";
    let model = folder.model("r.toml", rules);
    for (row, is_valid) in [("end 0,end 0", true), ("end 3,end 1", true), ("end 0,end 2", false)] {
        let map = model.read_map(folder.file("m.csv", row), OPEN).unwrap();
        assert_eq!(map.faults().next().is_none(), is_valid, "{row}");
    }
}
