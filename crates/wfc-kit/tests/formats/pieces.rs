//! Pieces, stamps, facings and shapes in rules files.

use insta::assert_snapshot;
use wfc_kit::formats::{ConstraintSpec, Output, PassageSpec};
use wfc_kit::jobs::WorldWindow;
use wfc_kit::prelude::*;

use crate::support::*;
use crate::tiled::{SHEET, tileset};

const TOWN: &str = "
    [[tile]]\nname = 'grass'\nweight = 9\nedges = 'g'
    [[tile]]\nname = 'road'\nedges = { north = 'r', south = 'r', all = 'g' }\nvariants = 'rotate'
    [[tile]]\nname = 'gate'\nsize = [3, 2]\nvariants = 'rotate'
    edges = { north = ['r', 'g', 'g'], south = ['g', 'g', 'r'], all = 'g' }\nsymmetry = 'F'";

#[test]
fn a_piece_is_drawn_cut_up_and_turned_as_one() {
    let folder = Folder::new();
    folder.picture("p.png", "abc def");
    let model = folder.model("r.toml", "tile = { name = 'p', size = [3, 2], image = 'p.png', edges = 'x', variants = 'all', symmetry = 'F' }");
    let drawn = |variant: &str, size| {
        let mut plan = model.plan(size, OPEN).unwrap();
        plan.pin([0; 3], variant).unwrap();
        let maps = solutions(&model, &plan, 2);
        assert_eq!(maps.len(), 1);
        letters(&model.draw(&maps[0]).unwrap())
    };
    assert_eq!([drawn("p 1", [2, 3, 1]), drawn("p 4", [3, 2, 1])], ["cf be ad", "cba fed"]);
}

#[test]
fn the_json_lists_each_piece_with_its_place_and_transform() {
    let folder = Folder::new();
    let model = folder.model("r.toml", &format!("pin = {{ at = [1, 2], tile = 'gate 1' }}\ncount = {{ tile = 'gate', exactly = 1 }}{TOWN}"));
    let map = solve(&model, [8, 8, 1]);
    let path = folder.write("m.json", &model, &map);
    let text = std::fs::read_to_string(&path).unwrap();
    assert!(
        text.contains(r#""pieces": [{"name":"gate","at":[1,2],"size":[2,3],"transform":1}]"#),
        "{text}"
    );
    for name in ["m.json", "m.csv", "m.tmx"] {
        let saved = model.read_map(folder.write(name, &model, &map), OPEN).unwrap();
        assert_eq!((saved.faults().count(), saved.to_map().unwrap()), (0, map.clone()));
    }
}

#[test]
fn a_road_runs_through_a_piece_from_one_door_to_the_other() {
    let model = Folder::new().model("r.toml", TOWN);
    let mut plan = model.plan([3, 4, 1], OPEN).unwrap();
    plan.pin([0, 1, 0], "gate 0").unwrap();
    let through = PassageSpec::Edges(vec!["r".into()]);
    plan.constrain(&ConstraintSpec::Join {
        cells: vec![[0; 3], [2, 3, 0]],
        through: through.clone(),
    })
    .unwrap();
    plan.constrain(&ConstraintSpec::NoLoops { through }).unwrap();
    WfcManager::from_plan(&plan, WfcConfig::seeded(1)).unwrap().run().unwrap();
}

#[test]
fn a_window_onto_a_world_may_cut_a_piece_and_a_finite_map_may_not() {
    let folder = Folder::new();
    let model = folder.model("r.toml", "tile = [{ name = 'a', edges = 'x' }, { name = 'b', size = [3, 3], edges = 'x', weight = 9 }]");
    let outputs = ["w.json", "w.csv"].map(|name| Output::new(folder.path(name)).unwrap()).into();
    let (map, _) =
        WorldWindow { size: [20, 20, 1], outputs, ..Default::default() }.run(&model).unwrap();
    assert!(map.pieces().iter().any(|placed| placed.at[0] < 0));
    assert_eq!(model.read_map(folder.path("w.json"), OPEN).unwrap().faults().count(), 0);
    let as_finite = model.read_map(folder.path("w.csv"), OPEN).unwrap();
    assert!(as_finite.faults().any(|fault| fault.contains("whole pieces at the west border")));
}

#[test]
fn a_stamp_finds_its_variants_and_its_tiles_keep_their_names() {
    let stamp = "[[stamp]]\nname = 'lane'\nvariants = 'rotate'\nrows = ['road,road', ',grass']";
    let model = Folder::new()
        .model("r.toml", &format!("count = {{ tile = 'lane', exactly = 2 }}{TOWN}\n{stamp}"));
    let original =
        |name| model.rules().name(model.rules().original(tile(&model, name))).into_owned();
    assert_eq!(
        ["lane@0:0 0", "lane@1:0 0", "lane@1:0 1"].map(original),
        ["road 1", "road 1", "road 0"]
    );
    assert_eq!(model.tiles_named("grass").unwrap().len(), 1 + 4);
    let map = solve(&model, [12, 12, 1]);
    assert_eq!(map.pieces().iter().filter(|placed| placed.piece.name() == "lane").count(), 2);
}

#[test]
fn a_stamp_of_tiled_tiles_is_found_again_in_a_map_that_has_only_those() {
    let folder = Folder::new();
    folder.picture("art/sheet.png", SHEET);
    folder.file("t.tsx", tileset("rotate='1'"));
    let plain = read(folder.path("t.tsx"));
    let mut plan = plain.plan([2, 2, 1], OPEN).unwrap();
    plan.ban([0..2, 0..2, 0..1].into(), &["Sea"]).unwrap();
    plan.pin([0, 1, 0], "tile 1 0").unwrap();
    folder.write("isle.tmx", &plain, &solutions(&plain, &plan, 1)[0]);
    let model = folder.model(
        "r.toml",
        "from = 't.tsx'\nstamp = { name = 'isle', map = 'isle.tmx' }\ncount = { tile = 'isle', exactly = 1 }
        tile = { name = 'rough', weight = 0 }",
    );
    let map = solve(&model, [8, 8, 1]);
    let saved = model.read_map(folder.write("m.tmx", &model, &map), OPEN).unwrap();
    assert_eq!((saved.faults().count(), saved.to_map().unwrap().pieces().len()), (0, 1));
}

#[test]
fn halves_with_a_facing_stack_straight_and_pipes_turn_every_way() {
    let model = Folder::new().model(
        "r.toml",
        "topology = 'cube'\ntile = [
          { name = 'low', edges = { up = { label = 'd', facing = 'north' }, all = 'a' }, variants = 'rotate' },
          { name = 'high', edges = { down = { label = 'd', facing = 'north' }, all = 'a' }, variants = 'rotate' },
          { name = 'elbow', edges = { north = 'p', east = 'p', all = 'a' }, variants = 'rotate-3d' },
          { name = 'beam', size = [2, 1, 1], edges = 'a', variants = 'rotate-3d' }]",
    );
    for turn in 0..4 {
        assert_eq!(neighbours(&model, &format!("low {turn}"), "up"), format!("high {turn}"));
    }
    assert_eq!(model.tiles_named("elbow").unwrap().len(), 12);
    let sizes: Vec<_> = model.rules().pieces().iter().map(|piece| piece.size()).collect();
    assert_eq!(sizes, [[2, 1, 1], [1, 2, 1], [1, 1, 2]]);
}

#[test]
fn a_voxel_model_is_tipped_over_with_its_tile() {
    let folder = Folder::new();
    // One voxel in the middle of the north face; the file's y runs the other way.
    folder.file("plug.vox", vox([3; 3], &[[1, 2, 1, 5]]));
    let model = folder.model("r.toml", "topology = 'cube'\ntile = { name = 'plug', image = 'plug.vox', edges = { north = 'p', all = 'a' }, variants = 'rotate-3d' }");
    for value in model.values() {
        let tile = TileId::new(value.index());
        let side =
            model.rules().compass().sides().find(|&side| model.edge(tile, side).unwrap() == ["p"]);
        let at = Topology::Cube.step([0; 3], side.unwrap()).unwrap().map(|step| (1 + step) as u32);
        assert_eq!(model.file().atlas().unwrap().cell_sprite(value).get(at)[3], 255);
    }
}

#[test]
fn the_sections_for_shapes_hold() {
    let model = Folder::new().model(
        "r.toml",
        "tile = [{ name = '#', edges = 'x' }, { name = '.', edges = 'x' }, { name = '~', edges = 'x' }, { name = '+', edges = 'x' }]
        shortest_run = { tile = '.', axis = 'x', length = 3 }
        area_size = { tile = '#', min = 2, max = 4 }
        no_loops = { tile = '~' }
        no_dead_ends = { tile = '+' }",
    );
    let plan = model.plan([16, 16, 1], OPEN).unwrap();
    let described: Vec<_> =
        plan.constraints().iter().map(|it| it.describe(model.rules())).collect();
    assert_eq!(
        described,
        [
            "at least 3 of . in each line along x",
            "areas of 2 to 4 cells of #",
            "no loop of ~",
            "no dead end at +"
        ]
    );
    let text = solve(&model, [16, 16, 1]).to_string().replace(' ', "");
    assert!(
        text.contains('.')
            && text.split(|letter| letter != '.').all(|run| run.is_empty() || run.len() >= 3),
        "{text}"
    );
}

#[test]
fn mistakes_in_pieces_get_a_file_a_line_and_a_cause() {
    let folder = Folder::new();
    let too_large = folder.tidy(folder.model("r.toml", TOWN).plan([2, 2, 1], OPEN).unwrap_err());
    let stamp = |rows: &str| format!("{TOWN}\n[[stamp]]\nname = 's'\nrows = {rows}");
    let errors = folder.errors(
        "r.toml",
        &[
            &stamp("'grass,road 1'"),
            &stamp("['grass', 'gras']"),
            &stamp("'grass,,grass'"),
            "tile = { name = 'a', size = [2, 0], edges = 'x' }",
            "tile = { name = 'a', size = [999, 999], edges = 'x' }",
            "tile = { name = 'a', size = [3, 1], edges = { north = ['x', 'y'], all = 'x' } }",
            "topology = 'hex'\ntile = { name = 'a', size = [2, 2], edges = 'x' }",
            "topology = 'cube'\ntile = { name = 'a', edges = { up = { label = 'x', facing = 'up' }, all = 'x' } }",
            "topology = 'cube'\ntile = { name = 'a', edges = { north = 'x y', all = 'x' }, variants = 'rotate-3d' }",
        ],
    );
    assert_snapshot!(format!("{too_large}\n{errors}"));
}
