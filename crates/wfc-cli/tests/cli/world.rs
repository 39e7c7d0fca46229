use image::{Rgb, RgbImage};

use crate::support::*;

#[test]
fn overlapping_windows_agree_at_any_thread_count() {
    let desk = Desk::with(BEACH);
    desk.run("world r.toml --seed 3 --at=-40,-1000000 --size 70x40 --threads 1 -o a.csv");
    desk.run("world r.toml --seed 3 --at -10,-999990 --size 40x30 --threads 3 -o b.csv");
    let overlap: Vec<_> = desk.rows("a.csv")[10..].iter().map(|row| row[30..].to_vec()).collect();
    assert_eq!(overlap, desk.rows("b.csv"));
}

#[test]
fn borders_hold_along_bounded_axes_and_windows_verify() {
    let desk = Desk::with(&format!("{BEACH}[border]\nall = 'sea'"));
    desk.run(
        "world r.toml --seed 1 --at=-5,0 --size 40x12 --bound y=20 -o m.csv -o m.json -o m.tmx",
    );
    let rows = desk.rows("m.csv");
    assert!(tally(&rows[..1], "sea") == 40 && tally(&rows[11..], "sea") < 40);
    for map in ["m.json", "m.tmx", "m.csv --at=-5,0 --bound y=20"] {
        desk.run(&format!("verify r.toml {map}"));
    }
    assert!(
        desk.exits(1, "verify r.toml m.csv --at=-5,8 --bound y=20").out.contains("south border")
    );

    desk.run("repair r.toml m.json --region 0,5,40x7 -o m.json");
    desk.run("verify r.toml m.json");
}

#[test]
fn a_hex_window_on_an_odd_row_verifies() {
    let tile = "{ name = 'a', edges = { northeast = 'r', southwest = 'r', all = 'g' }, variants = 'rotate' }";
    let desk = Desk::with(&format!(
        "topology = 'hex'\ntile = [{tile}, {{ name = 'b', edges = 'g' }}, {}]",
        tile.replace("'a'", "'c'").replace("southwest = 'r', ", "")
    ));
    desk.run("world r.toml --seed 1 --at=2,-3 --size 20x20 -o m.json -o m.csv");
    desk.run("verify r.toml m.json");
    desk.run("verify r.toml m.csv --at=2,-3");
    desk.exits(1, "verify r.toml m.csv");
}

#[test]
fn pins_regions_and_weights_reach_the_world() {
    let sections = "[[pin]]\nat = [3, 4]\ntile = 'chest'\n\
        [[region]]\nfrom = [0, -2]\nonly = 'wall'\n\
        [[region]]\nto = [1, 1]\nonly = 'floor'\n\
        [[weight]]\ntile = 'chest'\nfactor = 400\nfrom = [0, 8]\nto = [-1, 9]";
    let desk = Desk::with(&format!("{CAVE}{sections}"));
    desk.run(
        "world r.toml --seed 1 --at=-10,0 --size 40x12 --bound y=12 --pin -7,2=chest -o m.csv",
    );
    let rows = desk.rows("m.csv");
    assert_eq!([&rows[4][13], &rows[2][3], &rows[1][11]], ["chest", "chest", "floor"]);
    assert!(tally(&rows[10..], "wall") == 80 && tally(&rows[8..10], "chest") > 55);
}

#[test]
fn an_example_keeps_its_ground_in_a_world_with_a_bottom() {
    let desk = Desk::with("");
    let pixel = |x, y| {
        Rgb(if y == 5 {
            [255, 0, 0]
        } else if x == 2 && y > 2 {
            [0, 255, 0]
        } else {
            [0; 3]
        })
    };
    RgbImage::from_fn(6, 6, pixel).save(desk.path("lawn.png")).unwrap();
    let world = "world lawn.png --ground --symmetry 2 --seed 1 --size 40x10 -o m.csv";
    assert!(desk.exits(2, world).err.contains("ground"));
    desk.run(&format!("{world} --bound y=10 --pin 39,8=#00ff00"));
    let rows = desk.rows("m.csv");
    assert_eq!([tally(&rows, "#ff0000"), tally(&rows[9..], "#ff0000")], [40, 40]);
    assert_eq!(rows[8][39], "#00ff00");
}

#[test]
fn nothing_that_was_asked_for_is_dropped() {
    let desk = Desk::with(BEACH);
    let ran = desk.exits(1, "world r.toml --seed 1 --size 9x9 --pin 3,3=sea --pin 4,3=grass");
    assert!(ran.err.contains("landmark"));
    desk.write("r.toml", &format!("{BEACH}[[count]]\ntile = 'sea'\nmax = 3"));
    assert!(desk.exits(2, "world r.toml --seed 1 --size 9x9").err.contains("r.toml:6: a count"));
}
