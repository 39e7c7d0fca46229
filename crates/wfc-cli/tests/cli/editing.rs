//! `check`, `verify` and `repair`.

use insta::assert_snapshot;

use crate::support::*;

const STRAY: &str = "sea,sea,sea,sea\nsea,grass,sea,sea\nsea,sea,sea,sea\nsea,sea,sea,sea\n";

fn edited(map: &str) -> Desk {
    let desk = Desk::with(BEACH);
    desk.write("m.csv", map);
    desk
}

#[test]
fn check_reports_and_draws_a_contact_sheet() {
    let desk = Desk::with(
        "tile = [{ name = 'wall', all = 'wall', east = ['wall', 'door'] }, { name = 'door', east = [] }]",
    );
    assert_snapshot!(desk.run("check r.toml --all -o sheet.png").out);
    assert!(image::open(desk.path("sheet.png")).unwrap().width() > 100);

    desk.draw_sample();
    let sample = desk.bytes("dots.png");
    desk.exits(2, "check dots.png -o dots.png");
    assert_eq!(desk.bytes("dots.png"), sample);
}

#[test]
fn verify_lists_each_fault_and_exits_1() {
    let ran = edited("sea,grass,\n").exits(1, "verify r.toml m.csv --pin 0,0=sand");
    assert_snapshot!(ran.out + &ran.err);
}

#[test]
fn a_stray_edit_is_mended_by_changing_it_alone() {
    let desk = edited(STRAY);
    for seed in 0..8 {
        let changes = desk.run(&format!("repair r.toml m.csv -o new.csv --seed {seed}")).out;
        assert!(
            changes.starts_with("1,1: grass -> s") && changes.lines().count() == 1,
            "{changes}"
        );
        desk.run("verify r.toml new.csv");
    }
}

#[test]
fn a_kept_edit_stays_and_its_neighbours_give_way() {
    let desk = edited(STRAY);
    let changes = desk.run("repair r.toml m.csv -o m.csv --keep 1,1").out;
    assert_eq!(changes, "1,0: sea -> sand\n0,1: sea -> sand\n2,1: sea -> sand\n1,2: sea -> sand\n");
    desk.run("verify r.toml m.csv");
}

#[test]
fn gaps_are_filled_to_fit_and_a_valid_map_is_left_alone() {
    let desk = edited("sea,,grass\n");
    assert_eq!(desk.run("repair r.toml m.csv -o m.csv").out, "1,0: nothing -> sand\n");
    assert_eq!(desk.run("repair r.toml m.csv -o m.csv").out, "");
}

#[test]
fn a_gap_that_nothing_fits_is_filled_by_changing_its_surroundings() {
    let desk = Desk::with("tile = [{ name = 'a', all = 'b' }, { name = 'b', all = 'a' }]");
    desk.write("m.csv", "a,b,a,,b,a\n");
    desk.run("repair r.toml m.csv -o m.csv --seed 1");
    desk.run("verify r.toml m.csv");
}

#[test]
fn repair_restores_a_constraint() {
    let desk = edited(&STRAY.replace("grass", "sea"));
    desk.run("repair r.toml m.csv -o m.csv --count sand=2 --seed 1");
    assert_eq!(tally(&desk.rows("m.csv"), "sand"), 2);
}

#[test]
fn a_region_is_rolled_again_even_if_it_holds_faults() {
    let desk = edited(STRAY);
    let roll = |seed| {
        desk.run(&format!("repair r.toml m.csv -o new.csv --region 1,1,3x2 --seed {seed}"));
        desk.run("verify r.toml new.csv");
        let rows = desk.rows("new.csv");
        assert!(tally(&rows[..1], "sea") + tally(&rows[3..], "sea") == 8);
        assert!(rows.iter().all(|row| row[0] == "sea"));
        rows
    };
    assert_ne!(roll(1), roll(2));
}

#[test]
fn a_region_of_an_example_changes_no_pixel_outside_it() {
    let desk = Desk::with("");
    desk.draw_sample();
    desk.run("generate dots.png --size 24x24 --seed 1 -o m.png");
    let changes = desk.run("repair dots.png m.png -o new.png --region 10,12,14x12 --seed 2").out;
    let [old, new] =
        ["m.png", "new.png"].map(|name| image::open(desk.path(name)).unwrap().into_rgb8());
    let changed: Vec<_> =
        old.enumerate_pixels().filter(|&(x, y, was)| new[(x, y)] != *was).collect();
    assert!(!changed.is_empty() && changed.iter().all(|&(x, y, _)| x >= 10 && y >= 12));
    assert_eq!(changes.lines().count(), changed.len());
}

#[test]
fn a_repair_that_fails_leaves_the_map_as_it_was() {
    let desk = edited(STRAY);
    assert!(desk.exits(1, "repair r.toml m.csv -o m.csv --keep 0,0,4x2").err.contains("keep less"));
    desk.exits(1, "repair r.toml m.csv -o m.csv --region 3,3,1x1");
    desk.exits(2, "repair r.toml m.csv -o m.csv --region 3,3,2x2");
    assert_eq!(desk.text("m.csv"), STRAY);
}

#[test]
fn objects_in_a_tiled_map_are_not_lost_in_silence() {
    let desk = Desk::with(BEACH);
    desk.run("generate r.toml --size 4x4 -o m.tmx");
    let furnished = desk.text("m.tmx").replace("</map>", "<objectgroup name='Spawns'/></map>");
    desk.write("m.tmx", &furnished);
    assert!(desk.exits(2, "repair r.toml m.tmx -o m.tmx").err.contains("Spawns"));
    assert!(desk.run("repair r.toml m.tmx -o new.tmx").err.contains("Spawns"));
    assert_eq!(desk.text("m.tmx"), furnished);
}
