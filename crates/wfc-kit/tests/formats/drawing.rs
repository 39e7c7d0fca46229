use std::collections::BTreeSet;
use std::time::Duration;

use insta::assert_snapshot;
use wfc_grid::CellId;
use wfc_kit::formats::{Model, Output, TextStyle};
use wfc_tiles::Map;

use crate::support::*;

fn two_colours(settings: &str) -> Model {
    let tiles = "tile=[{name='a', colour='#610000', weight=3}, {name='e', colour='#650000'}]";
    Folder::new().model("r.toml", &format!("{settings}\n{tiles}"))
}

fn text(model: &Model, map: &Map, colour: bool) -> String {
    let mut bytes = Vec::new();
    model.draw_text(map, TextStyle { colour, ..TextStyle::default() }, &mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}

#[test]
fn hexagons_mesh_in_every_stagger() {
    let drawn = ["odd-rows", "even-rows", "odd-columns", "even-columns"].map(|stagger| {
        let model = two_colours(&format!("topology='hex'\nstagger='{stagger}'\ntile_size=8"));
        let map = map_of(&model, [2, 2, 1], &["a", "e", "e", "a"]);
        let picture = letters(&model.draw(&map).unwrap()).replace(' ', "\n");
        format!("{stagger}\n{picture}\n{}", text(&model, &map, false).replace(' ', "."))
    });
    assert_snapshot!(drawn.join("\n"));
}

#[test]
fn hex_art_turns_with_its_edges() {
    let folder = Folder::new();
    folder.picture(
        "a.png",
        "___aa___ _aaaaaa_ aaaaaaee aaaaaaee aaaaaaee aaaaaaee _aaaaaa_ ___aa___",
    );
    let model = folder
        .model("r.toml", "topology='hex'\n[[tile]]\nname='a'\nimage='a.png'\nvariants='rotate'");
    let marked = |name, [x, y]: [u32; 2]| {
        model.draw(&map_of(&model, [1, 1, 1], &[name])).unwrap()[(x, y)][0] == b'e'
    };
    assert!(marked("a 1", [5, 1]) && marked("a 3", [0, 4]) && marked("a 5", [5, 6]));
    assert!(!marked("a 1", [5, 6]) && !marked("a 3", [7, 4]));
}

#[test]
fn cubes_are_seen_from_the_south_east_and_take_voxel_art() {
    let folder = Folder::new();
    folder.file("a.vox", vox([2, 2, 1], &[[1, 0, 0, 200]]));
    let model = folder
        .model("r.toml", "topology='cube'\n[[tile]]\nname='a'\nimage='a.vox'\nvariants='rotate'");
    let corner = |name| {
        let picture = model.draw(&map_of(&model, [1, 1, 1], &[name])).unwrap();
        let top = picture.enumerate_pixels().find(|(.., pixel)| pixel[0] == 200).unwrap();
        [(top.0 + 2) / 12, top.1 / 6]
    };
    // South-east is nearest, north-east on the right, and north-west farthest.
    assert_eq!(["a 0", "a 1", "a 2"].map(corner), [[2, 2], [3, 1], [2, 0]]);
}

#[test]
fn tiles_without_art_get_distinct_colours() {
    let tiles: String = (0..3000).map(|tile| format!("[[tile]]\nname='t{tile}'\n")).collect();
    let model = Folder::new().model("r.toml", &format!("tile_size=1\n{tiles}"));
    let (shape, rules) = (model.grid_shape([3000, 1, 1], OPEN).unwrap(), model.rules());
    let picture =
        model.draw(&Map::new(shape, rules.clone(), rules.tiles().collect()).unwrap()).unwrap();
    assert_eq!(picture.pixels().map(|pixel| pixel.0).collect::<BTreeSet<_>>().len(), 3000);
}

#[test]
fn the_terminal_shows_glyphs_letters_or_blocks() {
    let lanes = read(fixture("labels.toml"));
    let lane = lanes.read_map(fixture("labels.json"), OPEN).unwrap().to_map().unwrap();
    assert_eq!(text(&lanes, &lane, false), "....\n.o..\n.│..\n");
    assert!(text(&lanes, &lane, true).contains("\x1b[38;2;68;136;204mo\x1b[0m"));

    let plain = two_colours("");
    let map = map_of(&plain, [2, 1, 1], &["e", "a"]);
    assert_eq!(text(&plain, &map, false), "ba\n\na a\nb e\n");
    let block = |red| format!("\x1b[38;2;{red};0;0m\x1b[48;2;{red};0;0m▀▀");
    assert_eq!(text(&plain, &map, true), format!("{}{}\x1b[0m\n", block(101), block(97)));
}

#[test]
fn open_cells_blend_by_weight_and_highlights_are_tinted() {
    let model = two_colours("tile_size=1");
    let plan = model.plan([4, 1, 1], OPEN).unwrap();
    let candidates = |cell: CellId| model.rules().tiles().take([1, 2, 1, 0][cell.index()]);
    let picture = model.draw_partial(plan.grid(), candidates, &[CellId::new(2)]).unwrap();
    assert_eq!(picture.pixels().map(|pixel| pixel[0]).collect::<Vec<_>>(), [97, 98, 176, 255]);
}

#[test]
fn an_animation_stores_only_what_changed_and_appears_when_finished() {
    let path = Folder::new();
    let mut animation = Output::new(path.path("a.gif")).unwrap().animation().unwrap();
    for frame in ["aa aa", "aa ae"] {
        animation.add(&picture(frame), Duration::from_millis(50)).unwrap();
    }
    assert!(animation.add(&picture("a"), Duration::ZERO).is_err() && !path.path("a.gif").exists());
    animation.finish().unwrap();

    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let frames = options.read_info(std::fs::File::open(path.path("a.gif")).unwrap()).unwrap();
    let summary = |frame: gif::Frame| (frame.left, frame.width, frame.delay, frame.buffer[0]);
    let frames: Vec<_> = frames.into_iter().map(|frame| summary(frame.unwrap())).collect();
    assert_eq!(frames, [(0, 480, 5, b'a'), (240, 240, 5, b'e')]);
}

#[test]
fn a_contact_sheet_shows_every_tile_at_one_size() {
    let sheet = two_colours("").contact_sheet().unwrap();
    let area = |red| sheet.pixels().filter(|pixel| pixel.0 == [red, 0, 0, 255]).count();
    assert_eq!([area(b'a'), area(b'e')], [64 * 64; 2]);
}
