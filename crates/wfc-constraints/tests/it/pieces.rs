//! Random pieces and stamps stay whole, and are counted and separated as one.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use wfc_constraints::{Count, Mirror, Separation};
use wfc_core::grid::{Axis, CellId, Shape, Topology};
use wfc_core::tiles::{Map, Rules, RulesBuilder, Stamp, TileId, TileSet, Transform};
use wfc_core::{Problem, Settings, Solver, illegal_pairs};
use wfc_repair::{LayeredRepair, RegionSolver};

/// Free tiles `a` and `b`, a piece `box`, and a stamp `room` of that size with a `b` in a corner.
fn rules(topology: Topology, size: [u32; 3], transforms: &[Transform]) -> Rules {
    let mut tiles = TileSet::with_compass(topology);
    let sides = tiles.compass().side_count();
    let [a, b] = ["a", "b"].map(|name| tiles.add_named(name, vec![0; sides], 8.0).unwrap());
    tiles.add_piece_by("box", size, |_, _| 0, 1.0, transforms.to_vec(), |_, _| false).unwrap();
    let mut builder = RulesBuilder::from(tiles.compile().unwrap());
    let cells = (0..size.iter().product()).map(|cell: u32| Some(if cell == 0 { b } else { a }));
    let stamp = Stamp { size, tiles: cells.collect() };
    builder.add_stamp("room", &stamp, 0.3, transforms.to_vec()).unwrap();
    builder.compile().unwrap()
}

/// The positions of each piece called `name`, found from the names of the tiles alone. It panics
/// unless each is whole.
fn find(map: &Map, name: &str, size: [u32; 3]) -> Vec<Vec<[u32; 3]>> {
    let shape = map.grid().shape().unwrap();
    let transforms = Vec::from_iter(Transform::every(map.rules().compass()));
    let mut pieces = std::collections::BTreeMap::<_, Vec<_>>::new();
    for (at, &tile) in shape.positions().zip(map.tiles()) {
        let text = map.rules().name(tile);
        let Some(part) = text.strip_prefix(name).and_then(|rest| rest.strip_prefix('@')) else {
            continue;
        };
        let (place, index) = part.split_once(' ').unwrap_or((part, "0"));
        let mut drawn = [0; 3];
        place.split(':').zip(&mut drawn).for_each(|(text, to)| *to = text.parse().unwrap());
        let offset = transforms[index.parse::<usize>().unwrap()].position(drawn, size);
        let corner = [0, 1, 2].map(|axis| {
            let corner = i64::from(at[axis]) - i64::from(offset[axis]);
            if shape.wrap()[axis] { corner.rem_euclid(shape.size()[axis].into()) } else { corner }
        });
        pieces.entry((corner, index.to_owned())).or_default().push(at);
    }
    let volume = size.iter().product::<u32>() as usize;
    assert!(pieces.values().all(|cells| cells.len() == volume), "a {name} is cut\n{map}");
    pieces.into_values().collect()
}

fn check(map: &Map, size: [u32; 3]) {
    assert_eq!(illegal_pairs(map).count(), 0);
    let (boxes, rooms) = (find(map, "box", size), find(map, "room", size));
    assert_eq!((boxes.len(), rooms.len(), map.pieces().len()), (3, 1, 4), "{map}");
    let shape = map.grid().shape().unwrap();
    let steps = |a: &[u32; 3], b: &[u32; 3]| -> u32 {
        let along = |axis: usize| {
            let apart = a[axis].abs_diff(b[axis]);
            if shape.wrap()[axis] { apart.min(shape.size()[axis] - apart) } else { apart }
        };
        (0..3).map(along).sum()
    };
    for (index, one) in boxes.iter().enumerate() {
        let mut others = boxes[..index].iter().flatten();
        assert!(others.all(|a| one.iter().all(|b| steps(a, b) >= 3)), "{map}");
    }
}

#[test]
fn pieces_stay_whole_counted_and_apart_through_repair_and_regeneration() {
    let config = Config {
        cases: 60,
        rng_seed: RngSeed::Fixed(12),
        failure_persistence: None,
        ..Config::default()
    };
    let cases = (
        any::<bool>(),
        [2..4u32, 1..4, 1..3],
        any::<[bool; 3]>(),
        vec(0..48usize, 0..4),
        any::<u64>(),
    );
    let outcome = TestRunner::new(config).run(&cases, |(is_cube, mut size, wrap, picks, seed)| {
        let (topology, cells) =
            if is_cube { (Topology::Cube, [10, 9, 5]) } else { (Topology::Square, [22, 18, 1]) };
        size[2] = size[2].min(cells[2]);
        let every = Vec::from_iter(Transform::every(&topology.into()));
        let transforms = Vec::from_iter(picks.iter().map(|pick| every[pick % every.len()]));
        let shape = Shape::new(topology, cells).unwrap().wrapped(wrap).unwrap();
        let mut problem = Problem::new(shape, rules(topology, size, &transforms));
        let [boxes, rooms] = ["box", "room"].map(|name| problem.rules.find_group(name).unwrap());
        problem.add(Count::new(&boxes, 3..=3));
        problem.add(Count::new(rooms, 1..=1));
        problem.add(Separation::new(boxes, 3));

        let settings = Settings::seeded(seed);
        let mut map =
            Solver::from_problem(problem.clone(), settings, LayeredRepair::new())?.run()?;
        check(&map, size);

        let editor = RegionSolver::new(Settings::seeded(seed ^ 1));
        editor.regenerate(&problem, &mut map, &Vec::from_iter((100..290).map(CellId::new)))?;
        check(&map, size);

        // Knock a hole in a piece, and drop a stray part in a corner.
        let cut = map.tiles().iter().position(|&tile| map.rules().piece(tile).is_some()).unwrap();
        map.set(CellId::new(cut), TileId::new(0))?;
        map.set(CellId::new(0), TileId::new(3))?;
        check(&editor.mend(&problem, &map, &[])?, size);
        Ok(())
    });
    outcome.unwrap();
}

#[test]
fn a_piece_without_variants_stands_on_both_sides_of_a_mirror() {
    let size = [3, 2, 1];
    let shape = Shape::new(Topology::Square, [16, 10, 1]).unwrap();
    let mut problem = Problem::new(shape, rules(Topology::Square, size, &[]));
    problem.add(Count::new(problem.rules.find_group("box").unwrap(), 2..=2));
    problem.add(Mirror::new(Axis::X));
    let mut solver =
        Solver::from_problem(problem, Settings::seeded(1), LayeredRepair::new()).unwrap();
    let boxes = find(&solver.run().unwrap(), "box", size);
    assert!(boxes.concat().iter().all(|&[x, y, z]| boxes.concat().contains(&[15 - x, y, z])));
}
