//! Rules, maps and requests through serde.

use serde_json::{Value, from_value, json, to_value};
use wfc_kit::formats::{Area, ConstraintSpec, Request};
use wfc_kit::prelude::*;

use crate::support::*;

/// All that can be seen of some rules.
fn described(rules: &Rules) -> String {
    let tile = |tile| {
        let sides = rules.compass().sides();
        let sides: Vec<_> = sides
            .map(|side| {
                (rules.neighbours(tile, side).collect::<Vec<_>>(), rules.pair_weights(tile, side))
            })
            .collect();
        let group = rules.find_group(rules.base_name(tile));
        format!(
            "{} {} {:?} {group:?} {sides:?}",
            rules.name(tile),
            rules.weight(tile),
            rules.variant(tile)
        )
    };
    rules.tiles().map(tile).collect()
}

#[test]
fn rules_come_back_as_they_were() {
    let picture = Folder::new();
    for path in
        [fixture("labels.toml"), fixture("lists.toml"), picture.picture("s.png", "aab aba bbb")]
    {
        let model = read(path);
        let rules: &Rules = model.rules();
        let saved = to_value(rules).unwrap();
        assert_eq!(described(&from_value(saved).unwrap()), described(rules));
    }
}

#[test]
fn maps_come_back_on_whole_masked_and_irregular_grids() {
    let model = read(fixture("labels.toml"));
    let shape = model.grid_shape([3, 2, 1], [true, false, false]).unwrap();
    let mut graph = GridSystem::<Direction4>::new().unwrap();
    let [west, east] = [(); 2].map(|()| graph.add_cell());
    graph.connect(west, Direction4::East, east).unwrap();
    for grid in [shape.into(), Grid::masked(shape, |[x, y, _]| x != y).unwrap(), Grid::from(&graph)]
    {
        let tiles = model.rules().tiles().take(grid.cell_count()).collect();
        let map = Map::new(grid, model.rules().clone(), tiles).unwrap();
        assert_eq!(from_value::<Map>(to_value(&map).unwrap()).unwrap(), map);
    }
}

#[test]
fn what_is_read_is_checked() {
    let model = read(fixture("labels.toml"));
    let saved = to_value(map_of(&model, [2, 1, 1], &["meadow"; 2])).unwrap();
    let edits: [(&str, Value, &str); 7] = [
        ("/cells/shape/size", json!([30000, 30000, 1]), "cannot fill"),
        ("/cells/shape/size", json!([0, 1, 1]), "is 0"),
        ("/layers/0/tiles/0", json!(999), "no tile 999"),
        ("/layers/0/rules/format", json!(2), "newer release"),
        ("/layers/0/rules/neighbours/0", json!(0), "the other way round"),
        ("/layers/0/rules/catalogue/tiles/0/weight", json!(-1), "not negative"),
        ("/layers/0/rules/catalogue/tiles/1/variant/base", json!(999), "no tile 999"),
    ];
    for (pointer, value, cause) in edits {
        let mut edited = saved.clone();
        *edited.pointer_mut(pointer).unwrap() = value;
        let error = from_value::<Map>(edited).unwrap_err().to_string();
        assert!(error.contains(cause), "{pointer}: {error}");
    }
}

#[test]
fn a_request_needs_only_what_it_asks() {
    let text =
        json!({"bans": ["lane"], "constraints": [{"kind": "count", "tiles": ["well"], "max": 2}]});
    let count = ConstraintSpec::Count {
        tiles: vec!["well".into()],
        min: 0,
        max: Some(2),
        area: Area::WHOLE,
    };
    let request =
        Request { bans: vec!["lane".into()], constraints: vec![count], ..Request::default() };
    assert_eq!(from_value::<Request>(text).unwrap(), request);
    assert_eq!(from_value::<Request>(to_value(&request).unwrap()).unwrap(), request);
}
