//! The plain data that the bindings share.

use wfc_kit::api::{self, ErrorKind, Level, MapOptions, Solve, Summary, World};
use wfc_kit::formats::{MemoryFiles, Model, ReadOptions, STARTER_RULES};
use wfc_kit::jobs::WorldWindow;

const SHORE: &str = "
[[tile]]
name = 'sea'
edges = 'water'
[[tile]]
name = 'land'
edges = 'earth'
[[tile]]
name = 'pier'
edges = { north = 'plank', all = 'water' }";

fn model(text: &str) -> Model {
    let files = MemoryFiles::from_iter([("rules.toml", text)]);
    Model::load("rules.toml", files, &ReadOptions::default()).unwrap()
}

fn options(json: &str) -> MapOptions {
    api::parse(json).unwrap()
}

#[test]
fn a_wrong_option_is_named() {
    let message = |json| api::parse::<MapOptions>(json).unwrap_err().message;
    assert_eq!(message(r#"{"sead": 1}"#), r#"there is no option "sead"; did you mean "seed"?"#);
    assert_eq!(message(r#"{"size": [4]}"#), "size: give two numbers, or three among cubes");
    assert!(message(r#"{"size": [4, 4], "seed": -1}"#).starts_with("seed: "));
    assert!(message(r#"{"order": "scan"}"#).starts_with(r#"order: there is no order "scan""#));
    assert_eq!(message(r#"{"wrap": "w"}"#), "wrap: an axis is x, y or z");
}

#[test]
fn options_come_back_from_their_own_json() {
    let given = options(
        r#"{"size": [9, 8], "wrap": "y", "seed": 18446744073709551615, "order": "outward", "bans": null,
            "constraints": [{"kind": "join", "cells": [[0, 0], [-1, -1]], "through": {"tiles": ["a"]}}]}"#,
    );
    assert_eq!((given.size, given.wrap), ([9, 8, 1], [false, true, false]));
    assert_eq!(given.config.random_seed, Some(u64::MAX));
    assert_eq!(options(&serde_json::to_string(&given).unwrap()), given);
}

#[test]
fn steps_end_at_the_map_of_one_call() {
    let (model, options) = (model(STARTER_RULES), options(r#"{"size": [30, 20], "seed": 3}"#));
    let mut solve = Solve::new(&model, &options).unwrap();
    assert!(solve.level().is_err() && solve.cells().contains(&Solve::OPEN));
    while !solve.advance(7).unwrap() {}
    assert_eq!(solve.cells(), Level::generate(&model, &options).unwrap().cells(0).unwrap());
}

#[test]
fn a_roll_changes_only_its_region() {
    let level =
        Level::generate(&model(STARTER_RULES), &options(r#"{"size": [30, 20], "seed": 3}"#));
    let level = level.unwrap();
    let rolled = level.repair(&api::parse(r#"{"region": [0, 0, 30, 10], "seed": 4}"#).unwrap());
    let [before, after] = [level, rolled.unwrap()].map(|level| level.cells(0).unwrap());
    assert_ne!(before[..300], after[..300]);
    assert_eq!(before[300..], after[300..]);
}

#[test]
fn a_window_is_the_one_that_the_job_gives() {
    let model = model(STARTER_RULES);
    let world = World::new(&model, &api::parse(r#"{"seed": 5, "bound": {"y": 9}}"#).unwrap());
    let chunk = world.unwrap().chunk([-2, 0, 0]).unwrap();
    let mut job = WorldWindow { size: chunk.info().size, seed: 5, ..WorldWindow::default() };
    job.window.origin = chunk.info().at.unwrap();
    job.window.bounds[1] = Some(9);
    assert_eq!(chunk.map().tiles(), job.run(&model).unwrap().0.tiles());
}

#[test]
fn errors_give_their_line_or_their_cells() {
    let pinned = model(&format!("{SHORE}\n[[pin]]\nat = [50, 0]\ntile = 'sea'"));
    let error = Level::generate(&pinned, &options(r#"{"size": [8, 8]}"#)).unwrap_err();
    assert_eq!((error.file.as_deref(), error.line), (Some("rules.toml"), Some(11)));

    let clash = options(r#"{"size": [8, 8], "pins": [[[1, 2], "sea"], [[2, 2], "land"]]}"#);
    let stepped = Solve::new(&model(SHORE), &clash).and_then(|mut solve| {
        while !solve.advance(100)? {}
        solve.level()
    });
    for error in [Level::generate(&model(SHORE), &clash).unwrap_err(), stepped.unwrap_err()] {
        assert_eq!(error.kind, ErrorKind::Invalid);
        assert!(error.cells.contains(&[1, 2, 0]) && error.cells.contains(&[2, 2, 0]), "{error:?}");
    }
}

#[test]
fn findings_stand_beside_their_tiles() {
    let tiles = &Summary::of(&model(SHORE)).layers[0].tiles;
    assert!(tiles[0].findings.is_empty());
    assert!(tiles[2].findings[0].starts_with("pier has no neighbour to its north"));
}

#[test]
fn the_share_reached_is_that_of_the_cells() {
    let tiles = "[[tile]]\nname = 'a'\nedges = 'x'\n[[tile]]\nname = 'b'\nedges = 'x'";
    let asked = options(r#"{"size": [20, 20], "seed": 1, "shares": {"a": 20}}"#);
    let level = Level::generate(&model(tiles), &asked).unwrap();
    let count = level.cells(0).unwrap().iter().filter(|&&tile| tile == 0).count();
    assert_eq!(level.outcome().unwrap().shares[0].reached, count as f64 / 4.0);
}

#[test]
fn each_cell_is_drawn_where_the_geometry_says() {
    let tiles = "[[tile]]\nname = 'a'\nedges = 'x'\ncolour = '#ff0000'
        [[tile]]\nname = 'b'\nedges = 'x'\ncolour = '#0000ff'";
    for grid in ["", "topology = 'hex'", "topology = 'hex'\nstagger = 'even-columns'"] {
        let model = model(&format!("{grid}\n{tiles}"));
        let level = Level::generate(&model, &options(r#"{"size": [9, 7], "seed": 1}"#)).unwrap();
        let picture = level.picture().unwrap();
        let centres = api::geometry(&model, [9, 7, 1]).unwrap().centres.into_iter();
        let blue = centres.map(|[x, y]| u32::from(picture.get_pixel(x as u32, y as u32)[2] > 128));
        assert_eq!(blue.collect::<Vec<_>>(), level.cells(0).unwrap(), "{grid}");
    }
}
