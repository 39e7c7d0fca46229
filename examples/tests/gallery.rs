//! The gallery's rules give valid maps, with the qualities that their files describe.

use std::path::Path;

use wfc_kit::formats::{Model, Plan, ReadOptions};
use wfc_kit::prelude::*;
use wfc_kit::solver::{Constraint, faults};

const FOLDER: &str = env!("CARGO_MANIFEST_DIR");

fn read(file: impl AsRef<Path>) -> Model {
    Model::read(Path::new(FOLDER).join(file), &ReadOptions::default()).unwrap()
}

/// Verified maps for several seeds.
fn maps(plan: &Plan, constraints: &[Box<dyn Constraint>]) -> Vec<Map> {
    let solve = |seed| {
        let mut wfc = WfcManager::from_plan(plan, WfcConfig::seeded(seed)).unwrap();
        for constraint in constraints {
            wfc.constrain(constraint.clone()).unwrap();
        }
        let map = wfc.run().unwrap_or_else(|error| panic!("seed {seed}: {error}"));
        assert_eq!(faults(&map, plan.restrictions(), constraints).count(), 0, "seed {seed}");
        map
    };
    (1..=5).map(solve).collect()
}

#[test]
fn every_rules_file_solves_plain_and_wrapped_and_has_its_art() {
    let files = std::fs::read_dir(FOLDER).unwrap().map(|entry| entry.unwrap().path());
    let files: Vec<_> = files
        .filter(|file| file.extension().is_some_and(|e| e == "toml" || e == "xml" || e == "png"))
        .filter(|file| !file.ends_with("Cargo.toml"))
        .collect();
    assert!(!files.is_empty());
    for file in files {
        println!("{}", file.display());
        let model = read(&file);
        assert_eq!(model.check().warnings, [""; 0]);
        model.contact_sheet().unwrap();
        // It needs more room, and a sea along its southern border.
        if file.ends_with("overworld.toml") {
            continue;
        }
        let depth = if model.topology() == Topology::Cube { 5 } else { 1 };
        for wrap in [[false; 3], [true, false, false], [true, true, false]] {
            maps(&model.plan([33, 24, depth], wrap).unwrap(), &[]);
        }
    }
}

#[test]
fn the_terrain_has_slopes_and_hardly_a_cliff() {
    let model = read("terrain.toml");
    for map in maps(&model.plan([200, 24, 1], [false; 3]).unwrap(), &[]) {
        let count = |prefix| {
            map.tiles().iter().filter(|&&tile| map.rules().name(tile).starts_with(prefix)).count()
        };
        assert!(count("corner") > 50 && count("surface") > 50 && count("cliff") < 10, "{map}");
    }
}

#[test]
fn a_road_joins_opposite_corners_of_the_coast() {
    let model = read("coast.toml");
    let mut plan = model.plan([48, 32, 1], [false; 3]).unwrap();
    let corners = [[0, 0, 0], [47, 31, 0]];
    for corner in corners {
        plan.pin(corner, "cottage").unwrap();
    }
    let road = ["road".to_owned()];
    let passage = Passage::edges(model.rules(), |tile, side| model.edge(tile, side) == Some(&road));
    let ends = corners.map(|corner| plan.grid().cell_at(corner).unwrap());
    maps(&plan, &[Joined::new(ends, passage).into()]);
}

#[test]
fn the_dungeon_takes_counts_separation_and_connectivity() {
    let model = read("dungeon.toml");
    let tiles = |name| model.tiles_named(name).unwrap();
    let constraints = [
        Count::new(tiles("chest"), 7..=9).into(),
        Separation::new(tiles("chest"), 6).into(),
        Connected::new(Passage::tiles(tiles("walkable"))).into(),
    ];
    maps(&model.plan([48, 32, 1], [false; 3]).unwrap(), &constraints);
}

#[test]
fn the_overworld_has_its_towns_its_peak_and_plants() {
    let plan = read("overworld.toml").plan([64, 48, 1], [false; 3]).unwrap();
    let map = WfcManager::from_plan(&plan, WfcConfig::seeded(1)).unwrap().run().unwrap();
    let count = |name| map.pieces().iter().filter(|placed| placed.piece.name() == name).count();
    assert_eq!((count("town"), count("peak"), map.upper_layers().len()), (3, 1, 1));
}

#[test]
fn walkable_dungeon_tiles_never_touch_through_a_wall() {
    let model = read("dungeon.toml");
    let (rules, walkable) = (model.rules(), model.tiles_named("walkable").unwrap());
    for (tile, &side) in walkable.iter().flat_map(|t| Direction4::ALL.iter().map(move |s| (t, s))) {
        if rules.neighbours(tile, side).any(|other| walkable.contains(other)) {
            let edge = model.edge(tile, side).unwrap();
            assert!(edge.iter().all(|part| part != "rock"), "{} {side:?}", rules.name(tile));
        }
    }
}
