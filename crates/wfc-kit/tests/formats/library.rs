//! What a program gets from a model, with and without a disk.

use std::error::Error;

use wfc_kit::formats::{ErrorKind, MemoryFiles, Model, Output, ReadOptions, Request};
use wfc_kit::jobs::Generate;
use wfc_kit::prelude::*;

use crate::support::*;

const RULES: &str = "tile = [{name='a', edges='x'}, {name='b', edges='x'}, {name='c', edges='x'}]
    border = {north = 'b'}
    pin = [{at = [1, -1], tile = 'c'}]\n";

fn load(text: &str) -> Result<Model, wfc_kit::formats::FormatError> {
    Model::load("r.toml", MemoryFiles::from_iter([("r.toml", text)]), &ReadOptions::default())
}

fn solve(grid: impl Into<Grid>, model: &Model) -> Result<String, WfcError> {
    let map = WfcManager::new(grid, model.rules().clone(), WfcConfig::seeded(1))?.run()?;
    Ok(map.tiles().iter().map(|&tile| model.rules().name(tile)).collect())
}

#[test]
fn a_manager_made_from_a_models_rules_keeps_its_borders_pins_and_constraints() {
    let model = load(&format!("{RULES}count = {{tile = 'a', exactly = 5}}")).unwrap();
    assert_eq!(solve(SquareGrid::new(3, 3).unwrap(), &model).unwrap(), "bbbaaaaca");

    let shape = model.grid_shape([3, 4, 1], OPEN).unwrap();
    let masked = Grid::masked(shape, |[_, y, _]| y > 0).unwrap();
    assert_eq!(solve(masked, &model).unwrap(), "bbbaaaaca");
}

#[test]
fn on_a_graph_they_hold_unless_they_need_coordinates() {
    let mut graph = GridSystem::<Direction4>::new().unwrap();
    let [top, bottom] = [(); 2].map(|()| graph.add_cell());
    graph.connect(top, Direction4::South, bottom).unwrap();
    let counted =
        RULES.replace("pin = [{at = [1, -1], tile = 'c'}]", "count = {tile = 'c', min = 1}");
    assert_eq!(solve(&graph, &load(&counted).unwrap()).unwrap(), "bc");
    assert!(solve(&graph, &load(RULES).unwrap()).unwrap_err().to_string().contains("r.toml:3"));
}

#[test]
fn a_world_made_from_a_models_rules_keeps_its_borders_and_pins() {
    let model = load(RULES).unwrap();
    let builder = || World::builder(model.rules().clone(), Topology::Square, 1);
    let map = builder().bound(Axis::Y, 4).build().unwrap().window([0; 3], [30, 4, 1]).unwrap();
    assert_eq!(map.tiles()[..30], [tile(&model, "b"); 30]);
    assert_eq!(map.tile_at([1, 3, 0]), Some(tile(&model, "c")));
    assert!(builder().build().unwrap_err().to_string().contains("endless"));
}

#[test]
fn a_whole_job_runs_in_memory() {
    let files = MemoryFiles::from_iter([("in/r.toml", RULES), ("start.csv", ",\na,")]);
    let model = Model::load("in/r.toml", files.clone(), &ReadOptions::default()).unwrap();
    let outputs =
        ["out/m.csv", "out/m.tmx"].map(|name| Output::in_memory(name, &files).unwrap()).into();
    let request = Request { start: Some("start.csv".into()), ..Request::default() };
    Generate { size: [2, 2, 1], request, outputs, ..Generate::default() }.run(&model).unwrap();
    assert_eq!(files.get("out/m.csv").unwrap(), b"b,b\na,c\n");
    assert!(files.get("out/m.tiles.png").is_some());
    assert_eq!(model.read_map("out/m.tmx", OPEN).unwrap().faults().count(), 0);
}

#[test]
fn errors_have_kinds_and_sources() {
    let kinds = ["[[tile", "topology = 'hx'", "[[tile]]\nname = 'a'\nweight = -1", "format = 99"];
    let wanted =
        [ErrorKind::Syntax, ErrorKind::UnknownName, ErrorKind::Invalid, ErrorKind::Unsupported];
    assert_eq!(kinds.map(|text| load(text).unwrap_err().kind()), wanted);

    let missing = read_with(Folder::new().path("gone.toml"), |_| ()).unwrap_err();
    let source = missing.source().and_then(|source| source.downcast_ref::<std::io::Error>());
    assert_eq!(
        (missing.kind(), source.unwrap().kind()),
        (ErrorKind::Io, std::io::ErrorKind::NotFound)
    );
}
