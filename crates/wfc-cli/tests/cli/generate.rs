use std::io::Cursor;

use image::AnimationDecoder;
use image::codecs::gif::GifDecoder;
use insta::assert_snapshot;

use crate::support::*;

/// Three colours, none beside itself: a solve of these rules needs repairs.
const PATCHWORK: &str = "tile = [
    { name = 'a', all = ['b', 'c'], colour = '#000' },
    { name = 'b', all = ['a', 'c'], colour = '#00f' },
    { name = 'c', all = ['a', 'b'], colour = '#0f0' },
]";

#[test]
fn the_drawn_seed_is_reported_and_makes_the_map_again() {
    let desk = Desk::with(BEACH);
    let first = desk.run("generate r.toml --size 30x9");
    let seed = first.err.trim().strip_prefix("seed ").unwrap();
    assert_eq!(first.out.lines().map(str::len).collect::<Vec<_>>(), [30; 9]);
    assert_eq!(desk.run(&format!("generate r.toml --size 30x9 --seed {seed}")).out, first.out);
}

#[test]
fn every_output_of_every_order_verifies() {
    let desk = Desk::with(BEACH);
    for order in ["auto", "entropy", "fewest", "scanline", "outward"] {
        let outputs = "-o m.json -o m.csv -o m.tmx -o m.png";
        desk.run(&format!(
            "generate r.toml --size 12x8 --seed 1 --wrap=x --order {order} {outputs}"
        ));
        for kind in ["json", "csv", "tmx", "png"] {
            assert_eq!(desk.run(&format!("verify r.toml m.{kind} --wrap=x")).out, "valid: 12x8\n");
        }
    }
    assert!(desk.text("m.json").contains("\"wrap\": [true,false]"));
}

#[test]
fn stats_are_one_json_object() {
    let ran = Desk::with(BEACH).run("generate r.toml --size 9x9 --seed 5 --order scanline --stats");
    let stats: serde_json::Map<_, _> = serde_json::from_str(&ran.out).unwrap();
    assert_eq!((stats["seed"].as_u64(), stats["order"].as_str()), (Some(5), Some("scanline")));
    assert!(stats["solve_ms"].as_f64().unwrap() > 0.0);
    assert_snapshot!(stats.keys().cloned().collect::<Vec<_>>().join("\n"));
}

#[test]
fn pins_bans_and_constraints_from_options_hold() {
    let desk = Desk::with(CAVE);
    let asked = "--pin 0,0=floor --count chest=7..9 --connect floor,chest --separate chest=3";
    desk.run(&format!("generate r.toml --size 30x20 --seed 1 -o m.csv {asked}"));
    let rows = desk.rows("m.csv");
    assert!(rows[0][0] == "floor" && (7..=9).contains(&tally(&rows, "chest")));
    desk.run(&format!("verify r.toml m.csv {asked}"));
    assert!(desk.exits(1, "verify r.toml m.csv --count chest=..6").out.contains("chest"));

    let asked = "--ban chest --mirror x --join 0,0:0,19=floor";
    desk.run(&format!("generate r.toml --size 30x20 --seed 1 -o m.csv {asked}"));
    let rows = desk.rows("m.csv");
    assert!(tally(&rows, "chest") == 0 && rows.iter().all(|row| row.iter().eq(row.iter().rev())));
    desk.run(&format!("verify r.toml m.csv {asked}"));
}

#[test]
fn a_weight_applies_in_its_box_alone() {
    let desk = Desk::with(&format!("{CAVE}[[weight]]\ntile = 'chest'\nfactor = 400\nto = [-1, 9]"));
    desk.run("generate r.toml --size 20x20 --seed 1 -o m.csv");
    let rows = desk.rows("m.csv");
    assert!(tally(&rows[..10], "chest") > 150 && tally(&rows[10..], "chest") < 20);
}

#[test]
fn a_painted_start_is_kept_and_never_replaced() {
    let desk = Desk::with(BEACH);
    desk.write("start.csv", "sea,,grass\n");
    assert_eq!(desk.run("generate r.toml --size 3x1 --start start.csv").out, "~.,\n");
    desk.exits(2, "generate r.toml --size 3x1 --start start.csv -o start.csv");
    assert_eq!(desk.text("start.csv"), "sea,,grass\n");
}

#[test]
fn constraints_on_an_example_hold_in_its_pixels() {
    let desk = Desk::with("");
    desk.draw_sample();
    for seed in 0..8 {
        desk.run(&format!(
            "generate dots.png --size 20x12 --seed {seed} --count #ffffff=16 -o m.csv"
        ));
        assert_eq!(tally(&desk.rows("m.csv"), "#ffffff"), 16);
        desk.run(&format!("generate dots.png --size 21x12 --seed {seed} --mirror x -o m.csv"));
        let rows = desk.rows("m.csv");
        assert!(
            tally(&rows, "#ffffff") > 0 && rows.iter().all(|row| row.iter().eq(row.iter().rev()))
        );
    }
}

#[test]
fn a_gif_shows_repairs_and_ends_on_the_map() {
    let desk = Desk::with(&format!("tile_size = 1\n{PATCHWORK}"));
    desk.run("generate r.toml --size 48x48 --wrap --seed 1 -o m.gif -o m.png");
    let frames = GifDecoder::new(Cursor::new(desk.bytes("m.gif"))).unwrap().into_frames();
    let frames: Vec<_> = frames.map(|frame| frame.unwrap().into_buffer()).collect();
    let has_red = |frame: &image::RgbaImage| frame.pixels().any(|pixel| pixel[0] > 100);
    assert!((10..=102).contains(&frames.len()) && frames.iter().any(has_red));

    let (last, map) =
        (frames.last().unwrap(), image::open(desk.path("m.png")).unwrap().into_rgba8());
    let scale = last.width() / map.width();
    assert!(map.enumerate_pixels().all(|(x, y, pixel)| last[(x * scale, y * scale)] == *pixel));
}

#[test]
fn no_map_exits_1_and_writes_nothing() {
    let desk = Desk::with("tile = [{ name = 'a', all = 'b' }, { name = 'b', all = 'a' }]");
    assert!(
        desk.exits(1, "generate r.toml --size 5x5 --wrap -o m.json").err.contains("impossible")
    );
    desk.write("r.toml", PATCHWORK);
    let ran = desk.exits(1, "generate r.toml --size 99x99 --wrap --seed 1 --budget 1 -o m.json");
    assert!(ran.err.contains("gave up"));
    assert_eq!(desk.list(""), ["r.toml"]);
}

#[test]
fn bad_input_exits_2_and_names_the_cause() {
    let desk = Desk::with(BEACH);
    let lines = [
        "--size 9",
        "--size 0x9",
        "--size 9x9 --wrap=q",
        "--size 9x9 --subset Dense",
        "--size 9x9 --pin 9,0=sea",
        "--size 9x9 --pin -1,0=sea",
        "--size 9x9 --pin 0,0=sae",
        "--size 9x9 --pin 0,0=sea --pin 1,0=grass",
        "--size 9x9 --count sea=9..2",
        "--size 9x9 --count sea=many",
        "--size 9x9 --connect-edges road",
        "--size 9x9 --join 0,0:9,9=sand",
        "--size 9x9 -o m.jpg",
        "--size 9x9 -o missing/m.png",
        "--size 30000x30000",
        "--size 900x900 --memory-limit 20MiB -o m.png",
    ];
    let errors = lines.map(|line| {
        let ran = desk.exits(2, &format!("generate r.toml --seed 1 {line}"));
        let cause = ran.err.lines().next().unwrap();
        // The estimate of working memory may change with the engine.
        format!("{line}\n  {}", cause.split(" needs about").next().unwrap())
    });
    assert_snapshot!(errors.join("\n"));
}
