//! Layers from rules files and examples, through every job and format.

use insta::assert_snapshot;
use wfc_kit::formats::{Area, ConstraintSpec, Model, Output};
use wfc_kit::jobs::{Repair, WorldWindow};
use wfc_kit::prelude::*;

use crate::support::*;
use crate::tiled::{SHEET, csv, example};

const GARDEN: &str = "
    tile_size = 1
    tile = [{ name = 'grass', edges = 'x', colour = '#670000' }, { name = 'pond', edges = 'x', colour = '#700000' }]
    [[layer]]\nname = 'plants'\non = 'grass'
    tile = [{ name = 'rose', colour = '#720000' }, { name = 'lily', on = 'pond', colour = '#6c0000' }]
    [[layer]]\nname = 'insects'
    tile = { name = 'bee', on = ['rose', 'pond'], colour = '#620000' }";

const STACKS: [&str; 6] =
    ["grass", "grass+rose", "grass+rose+bee", "pond", "pond+empty+bee", "pond+lily"];

/// The name of the stack in each cell.
fn stacks(model: &Model, map: &Map) -> Vec<String> {
    let name = |cell: usize| {
        let names: Vec<_> =
            map.layers().map(|layer| layer.rules().name(layer.tiles()[cell])).collect();
        names.join("+").trim_end_matches("+empty").to_owned()
    };
    assert_eq!(map.layers().count(), model.layers().count());
    (0..map.tiles().len()).map(name).collect()
}

fn distinct(mut names: Vec<String>) -> Vec<String> {
    names.sort();
    names.dedup();
    names
}

#[test]
fn each_tile_stands_on_the_highest_one_under_it_in_maps_and_worlds() {
    let model = Folder::new().model("r.toml", GARDEN);
    let grid = SquareGrid::new(12, 12).unwrap();
    let map =
        WfcManager::new(&grid, model.rules().clone(), WfcConfig::seeded(1)).unwrap().run().unwrap();
    assert_eq!(distinct(stacks(&model, &map)), STACKS);

    let pins = vec![([3, 3, 0], "lily".to_owned())];
    let (window, _) =
        WorldWindow { size: [40, 12, 1], pins, ..Default::default() }.run(&model).unwrap();
    assert_eq!(distinct(stacks(&model, &window)), STACKS);
    assert_eq!(stacks(&model, &window)[3 * 40 + 3], "pond+lily");
}

#[test]
fn layers_are_written_and_read_back_in_every_format() {
    let folder = Folder::new();
    let model = folder.model("r.toml", GARDEN);
    let map = solve(&model, [9, 7, 1]);
    for name in ["m.json", "m.csv", "m.tmx", "m.tmj"] {
        folder.write(name, &model, &map);
        let saved = model.read_map(folder.write(name, &model, &map), OPEN).unwrap();
        assert_eq!((saved.faults().count(), saved.to_map().unwrap()), (0, map.clone()), "{name}");
    }
    let tmx = std::fs::read_to_string(folder.path("m.tmx")).unwrap();
    assert_eq!((tmx.matches("<layer ").count(), tmx.contains("name=\"insects\"")), (3, true));
    let top = |name: &String| name.rsplit('+').next().unwrap().chars().next().unwrap();
    let drawn = letters(&model.draw(&map).unwrap()).replace(' ', "");
    assert_eq!(drawn, stacks(&model, &map).iter().map(top).collect::<String>());
}

#[test]
fn pins_bans_and_constraints_find_the_layer_of_their_names() {
    let model = Folder::new().model("r.toml", GARDEN);
    let mut plan = model.plan([8, 8, 1], OPEN).unwrap();
    (0..8).for_each(|x| plan.pin([x, 0, 0], "lily").unwrap());
    plan.pin([0, 1, 0], "grass+rose").unwrap();
    plan.ban([0..8, 0..8, 0..1].into(), &["bee"]).unwrap();
    let count = |name: &str| ConstraintSpec::Count {
        tiles: vec![name.into()],
        min: 5,
        max: Some(5),
        area: Area::WHOLE,
    };
    assert!(plan.constrain(&count("empty")).unwrap_err().to_string().contains("\"insects:NAME\""));
    plan.constrain(&count("plants:rose")).unwrap();

    let names =
        stacks(&model, &WfcManager::from_plan(&plan, WfcConfig::seeded(1)).unwrap().run().unwrap());
    assert!(names[..8].iter().all(|name| name == "pond+lily") && names[8] == "grass+rose");
    assert_eq!(["rose", "bee"].map(|tile| names.join(" ").matches(tile).count()), [5, 0]);
}

#[test]
fn an_edit_changes_the_upper_layers_only_where_it_must() {
    let model = Folder::new().model("r.toml", GARDEN);
    let grid = SquareGrid::new(12, 12).unwrap();
    let mut manager = WfcManager::new(&grid, model.rules().clone(), WfcConfig::seeded(1)).unwrap();
    let before = stacks(&model, &manager.run().unwrap());
    let changed = manager.regenerate(grid.rect(0..12, 0..3).unwrap(), 2).unwrap();
    let after = stacks(&model, &manager.map().unwrap());
    assert_eq!(
        changed,
        Vec::from_iter(grid.cells().filter(|at| before[at.index()] != after[at.index()]))
    );
    assert!(!changed.is_empty() && before[36..] == after[36..]);
    assert_eq!(distinct(after), STACKS);
}

#[test]
fn a_tile_with_nothing_to_stand_on_is_a_fault_that_repair_mends_alone() {
    let folder = Folder::new();
    let model = folder.model("r.toml", GARDEN);
    let path = folder.file("m.csv", "pond+rose,grass+rose+bee,pond+lily\ngrass,grass+rose,pond\n");
    let mut saved = model.read_map(&path, OPEN).unwrap();
    assert_eq!(
        Vec::from_iter(saved.faults()),
        ["in the layer \"plants\", rose at 0,0 may not stand on pond"]
    );
    let before = stacks(&model, &saved.to_map().unwrap());
    let after = stacks(&model, &Repair::default().run(&model, &mut saved).unwrap().map);
    assert!(STACKS.contains(&&*after[0]) && after[1..] == before[1..], "{after:?}");

    // A region is rolled again in every layer, in place, and the rest stays.
    let path = folder.write("big.tmx", &model, &solve(&model, [10, 10, 1]));
    let mut saved = model.read_map(&path, OPEN).unwrap();
    let before = stacks(&model, &saved.to_map().unwrap());
    let (region, outputs) = (Some([0..10, 0..4, 0..1].into()), vec![Output::new(&path).unwrap()]);
    Repair { region, outputs, ..Default::default() }.run(&model, &mut saved).unwrap();
    let after = stacks(&model, &model.read_map(&path, OPEN).unwrap().to_map().unwrap());
    assert!(before[40..] == after[40..] && before[..40] != after[..40]);
    assert_eq!(distinct(after), STACKS);
}

#[test]
fn an_example_keeps_a_loose_layer_apart_and_fuses_one_that_is_tied_to_the_ground() {
    let folder = Folder::new();
    folder.picture("art/sheet.png", SHEET);
    let tied = folder.model("tied.tmx", &example("", &[&csv([5, 6, 5, 5]), &csv([0, 5, 0, 0])]));
    assert_eq!(names(&tied, tied.rules().tiles()), "tile 0, tile 1+tile 0");
    assert!(tied.upper_layers().is_empty());

    let loose = folder.model("loose.tmx", &example("", &[&csv([5; 4]), &csv([0, 6, 0, 0])]));
    assert_eq!(loose.upper_layers()[0].name(), "L");
    // Maps that were saved with fused names still open.
    let old = folder.file(
        "old.json",
        r#"{"size": [2, 1], "tiles": ["tile 0", "tile 0+tile 1"], "cells": [0, 1]}"#,
    );
    let map = loose.read_map(old, OPEN).unwrap().to_map().unwrap();
    assert_eq!(stacks(&loose, &map), ["tile 0", "tile 0+tile 1"]);
    let path = folder.write("out.tmx", &loose, &map);
    assert_eq!(loose.read_map(path, OPEN).unwrap().to_map().unwrap(), map);
    assert_eq!(letters(&loose.draw(&map).unwrap()), "abeb cdgh");

    let named = folder.model(
        "r.toml",
        "from = 'loose.tmx'\ntile = { name = 'bush', of = 'tile 1' }\ncount = { tile = 'bush', exactly = 1 }",
    );
    assert_eq!(
        stacks(&named, &solve(&named, [6, 6, 1])).iter().filter(|it| it.ends_with("bush")).count(),
        1
    );
}

#[test]
fn a_tile_in_a_fused_layer_is_told_from_the_same_tile_in_the_layer_over_it() {
    let folder = Folder::new();
    folder.picture("art/sheet.png", SHEET);
    let layers = [[5, 5, 6, 6], [0, 6, 6, 6], [6, 0, 0, 0]].map(csv);
    let model = folder.model("m.tmx", &example("", &layers.each_ref().map(String::as_str)));
    let map = model.read_map(folder.path("m.tmx"), OPEN).unwrap().to_map().unwrap();
    let path = folder.write("m.csv", &model, &map);
    assert!(
        std::fs::read_to_string(&path).unwrap().starts_with("tile 0+empty+tile 1,tile 0+tile 1\n")
    );
    assert_eq!(model.read_map(path, OPEN).unwrap().to_map().unwrap(), map);
}

#[test]
fn tiles_of_any_layer_become_objects() {
    let folder = Folder::new();
    let model = folder.model("r.toml", GARDEN);
    let map = solve(&model, [9, 7, 1]);
    for name in ["rose", "pond"] {
        let path = folder.path(&format!("{name}.tmx"));
        Output::new(&path)
            .unwrap()
            .with_objects(vec![name.to_owned()])
            .write(&model, &map, 1)
            .unwrap();
        let objects = std::fs::read_to_string(path).unwrap().matches("<object ").count();
        assert_eq!(objects, stacks(&model, &map).join(" ").matches(name).count());
    }
}

#[test]
fn mistakes_in_layers_get_a_line_and_a_cause() {
    let ground = "tile = { name = 'grass', edges = 'x' }\n";
    let layer = |rest: &str| format!("{ground}[[layer]]\nname = 'top'\n{rest}");
    assert_snapshot!(Folder::new().errors(
        "r.toml",
        &[
            &layer("tile = { name = 'rose', on = 'gras' }"),
            &layer("tile = { name = 'empty', on = 'grass' }"),
            &layer("from = 'r.toml'"),
            &layer("tile = { name = 'rose' }\n[[forbid]]\ntile = 'rose'\nall = 'rose'"),
            &layer("[[layer]]\nname = 'top'"),
            "tile = { name = 'rose', edges = 'x', on = 'grass' }",
        ]
    ));
}
