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

/// A sea with a stray meadow, under a layer of boats and with objects, in a renamed layer.
fn furnished(desk: &Desk) -> String {
    desk.run("generate r.toml --size 3x1 --ban sand,grass -o m.tmx");
    let extras = "<layer name='Boats'><data encoding='csv'>0,2,0</data></layer>
        <objectgroup name='Spawns'><object template='hero.tx'/></objectgroup></map>";
    let map = desk.text("m.tmx").replace("</map>", extras).replace("\"Tiles\"", "'Ground'");
    desk.write("m.tmx", &map.replace("1,1,1", "1,3,1"));
    map
}

#[test]
fn a_tiled_map_keeps_all_but_the_tiles_that_were_wrong() {
    let desk = Desk::with(BEACH);
    let sound = furnished(&desk);
    desk.exits(1, "verify r.toml m.tmx");
    let ran = desk.run("repair r.toml m.tmx -o m.tmx --ban sand --seed 1");
    assert_eq!((desk.text("m.tmx"), &*ran.err), (sound, "changed 1 cell\n"));
}

#[test]
fn a_tiled_map_repaired_into_another_folder_still_finds_its_files() {
    let desk = Desk::with(BEACH);
    let sound = furnished(&desk);
    std::fs::create_dir(desk.path("out")).unwrap();
    let line = "repair r.toml m.tmx -o out/m.tmx --ban sand";
    for _ in 0..2 {
        desk.run(line);
    }
    let moved = sound.replace("m.tiles.png", "../m.tiles.png").replace("hero.tx", "../hero.tx");
    assert_eq!(desk.text("out/m.tmx"), moved);

    desk.write("out/m.tmx", &moved.replace("0,2,0", "2,2,0"));
    assert!(desk.exits(2, line).err.contains("would lose"));
}

#[test]
fn an_artists_own_tile_set_and_choice_among_its_tiles_stay() {
    let desk = Desk::with(BEACH);
    let map = "<map width='3' height='1' tilewidth='8' tileheight='8'>
        <tileset firstgid='5' name='Mine' tilewidth='8' tileheight='8'>
        <tile id='0' type='sea'/><tile id='1' type='sea'/></tileset>
        <layer name='Tiles'><data encoding=\"csv\">\n6,0,6\n</data></layer></map>";
    desk.write("m.tmx", map);
    desk.run("repair r.toml m.tmx -o m.tmx --ban sand");
    let repaired = desk.text("m.tmx");
    assert!(
        ["6,5,6", "6,6,6"].iter().any(|row| repaired == map.replace("6,0,6", row)),
        "{repaired}"
    );
}

#[test]
fn what_another_format_cannot_carry_is_not_lost_in_silence() {
    let desk = Desk::with(BEACH);
    furnished(&desk);
    assert!(desk.run("repair r.toml m.tmx -o new.json").err.contains("Ground"));
    assert!(desk.exits(2, "generate r.toml --size 3x1 --start m.tmx").err.contains("Boats"));
}

#[test]
fn a_tile_that_the_tiled_map_lacks_is_named_and_the_map_stays() {
    let desk = Desk::with(BEACH);
    furnished(&desk);
    let before = desk.text("m.tmx");
    desk.write("r.toml", &BEACH.replace("'sand'", "'shingle'"));
    assert!(
        desk.exits(2, "repair r.toml m.tmx -o m.tmx --pin 1,0=shingle").err.contains("shingle")
    );
    assert_eq!(desk.text("m.tmx"), before);
}

#[test]
fn a_map_of_other_rules_is_refused_and_not_painted_over() {
    let desk = Desk::with(BEACH);
    desk.run("generate r.toml --size 4x4 -o m.tmx");
    desk.write("r.toml", CAVE);
    assert!(desk.exits(2, "repair r.toml m.tmx -o m.tmx").err.contains("nothing in this map"));
}

#[test]
fn a_fault_that_needs_a_wide_repair_does_not_widen_the_others() {
    let desk = Desk::with(
        "tile = [{ name = 'a', all = ['a', 'b'] }, { name = 'b', all = ['a', 'b', 'c'] },
            { name = 'c', all = ['b', 'c', 'd'] }, { name = 'd', all = ['c', 'd'] }]",
    );
    desk.write("m.csv", &format!("a,a,d,{}d,d,d\n", "a,".repeat(20)));
    for seed in 0..8 {
        let changes = desk.run(&format!("repair r.toml m.csv -o new.csv --seed {seed}")).out;
        let mut columns =
            changes.lines().map(|line| line.split(',').next().unwrap().parse::<u32>());
        assert!(columns.next() == Some(Ok(2)) && columns.all(|x| x.unwrap() > 10), "{changes}");
    }
}

#[test]
fn wrapping_mistakes_say_what_to_write() {
    let desk = edited(STRAY);
    assert!(desk.exits(2, "verify r.toml m.csv --wrap x").err.contains("--wrap=x"));
    assert!(
        desk.exits(2, "verify r.toml m.csv --wrap --at=1,1").err.contains("cannot be used with")
    );
}
