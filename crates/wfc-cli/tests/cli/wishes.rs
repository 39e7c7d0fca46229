//! Shares, guides and the other wishes, as options and as sections.

use serde_json::Value;

use crate::support::*;

const MAKE: &str = "generate r.toml --size 40x40 --seed 1 -o m.csv";

fn percent(desk: &Desk, name: &str) -> f64 {
    let rows = desk.rows("m.csv");
    100.0 * tally(&rows, name) as f64 / (rows.len() * rows[0].len()) as f64
}

#[test]
fn a_share_is_met_and_reported_from_an_option_or_a_section() {
    let desk = Desk::with(BEACH);
    let stats = desk.run(&format!("{MAKE} --share sea=30% --clump sea=10 --stats")).out;
    let reached = &serde_json::from_str::<Value>(&stats).unwrap()["shares"][0]["reached"];
    assert!((percent(&desk, "sea") - 30.0).abs() < 2.0);
    assert!((percent(&desk, "sea") - reached.as_f64().unwrap()).abs() < 0.01);

    let from_options = desk.text("m.csv");
    desk.write("r.toml", &format!("{BEACH}\n[[share]]\ntile = 'sea'\npercent = 30\nclump = 10"));
    desk.run(MAKE);
    assert_eq!(desk.text("m.csv"), from_options);
    assert!(desk.run("check r.toml").out.contains("(asked 30%)"));
}

#[test]
fn a_wish_out_of_reach_gets_a_map_and_both_figures() {
    let desk = Desk::with(BEACH);
    let warning = desk.run(&format!("{MAKE} --share sea=50% --count sea=..10%")).err;
    assert!(warning.contains("50% was asked") && percent(&desk, "sea") <= 10.0, "{warning}");
}

#[test]
fn wrong_wishes_are_named() {
    let desk = Desk::with(BEACH);
    desk.draw_sample();
    desk.write("g.csv", "sea,lava\n");
    for (options, cause) in [
        ("--share sea=130%", "130"),
        ("--share sea=30", "30%"),
        ("--share sea=70% --share grass=40%", "110"),
        ("--share see=30%", "see"),
        ("--guide dots.png", "#000000"),
        ("--guide g.csv", "lava"),
    ] {
        let error = desk.exits(2, &format!("{MAKE} {options}")).err;
        assert!(error.contains(cause), "{options}: {error}");
    }
}

#[test]
fn a_guide_is_names_or_colours_and_may_stand_in_the_rules() {
    let desk = Desk::with(BEACH);
    desk.write("g.csv", "sea,,grass\n");
    desk.run(&format!("{MAKE} --guide g.csv"));
    assert!(desk.rows("m.csv").iter().all(|row| row[2] == "sea" && row[37] == "grass"));

    desk.draw_sample();
    let guide = "[[guide]]\nfile = 'dots.png'\nlegend = { '#000000' = 'sea', '#ffffff' = 'grass' }";
    desk.write("r.toml", &format!("{BEACH}\n{guide}"));
    desk.run(MAKE);
    let rows = desk.rows("m.csv");
    assert_eq!([&rows[20][20], &rows[2][2]], ["grass", "sea"]);
    desk.exits(2, "generate r.toml --size 9x9 -o dots.png");
}

#[test]
fn a_guide_of_the_maps_size_lists_what_gave_way() {
    let desk = Desk::with(BEACH);
    desk.write("g.csv", "sea,sea,grass,grass\n");
    let said = desk.run("generate r.toml --size 4x1 --seed 1 --guide g.csv -o m.csv").err;
    assert!(said.contains("1 of the guide's 4 cells") && said.contains("-> sand"), "{said}");
}

#[test]
fn windows_of_a_world_with_shares_agree() {
    let desk = Desk::with(BEACH);
    let world = "world r.toml --seed 3 --share sea=30% --clump sea=10";
    desk.run(&format!("{world} --at=-100,-100 --size 200x200 -o m.csv"));
    desk.run(&format!("{world} --at=-10,5 --size 30x1 -o part.csv"));
    assert_eq!(desk.rows("part.csv")[0], desk.rows("m.csv")[105][90..120]);
    assert!((percent(&desk, "sea") - 30.0).abs() < 5.0);
}
