//! One Criterion group for each layer: `cargo bench -p wfc-benches [GROUP]`.

use std::hint::black_box;
use std::sync::Arc;

use criterion::{BatchSize, Criterion};
use wfc_benches::{cavern, heights, irregular_graph, labelled, pipes};
use wfc_kit::grid::Shape;
use wfc_kit::prelude::*;
use wfc_kit::solver::illegal_pairs;
use wfc_kit::tiles::{PatternOptions, Patterns, Sample};

type Outcome = Result<(), Box<dyn std::error::Error>>;

const HEX: Topology = Topology::Hex(Stagger::OddRows);

fn main() -> Outcome {
    let mut criterion = Criterion::default().configure_from_args();
    for layer in [grid, tiles, core, repair, constraints, world] {
        layer(&mut criterion)?;
    }
    criterion.final_summary();
    Ok(())
}

fn manager(rules: Rules) -> Result<WfcManager, WfcError> {
    WfcManager::new(SquareGrid::new(64, 64)?, rules, WfcConfig::seeded(0))
}

/// A routine that makes another map on each call.
fn next_map(mut manager: WfcManager) -> impl FnMut() -> Map {
    move || {
        let seed = manager.seed() + 1;
        manager.reset(seed);
        manager.run().expect("the rules are solvable")
    }
}

fn grid(criterion: &mut Criterion) -> Outcome {
    let mut group = criterion.benchmark_group("grid");
    let grids: [(&str, Grid); 3] = [
        ("square neighbours", SquareGrid::new(64, 64)?.into()),
        ("hex neighbours", HexGrid::new(64, 64, Stagger::OddRows)?.into()),
        ("graph neighbours", irregular_graph(64)?),
    ];
    for (name, grid) in &grids {
        let count = |grid: &Grid| grid.cells().flat_map(|cell| grid.neighbours(cell)).count();
        group.bench_function(*name, |bench| bench.iter(|| count(black_box(grid))));
    }
    Ok(())
}

fn tiles(criterion: &mut Criterion) -> Outcome {
    let mut group = criterion.benchmark_group("tiles");
    let set = labelled(1000, 64)?;
    group.bench_function("compile 1000 tiles", |bench| bench.iter(|| set.compile().unwrap()));

    let shape = Shape::new(Topology::Square, [32, 32, 1])?.wrapped([true; 3])?;
    let values = shape.positions().map(|[x, y, _]| ((x * x + y * y) / 90 % 3) as u16).collect();
    let rings = Sample::new(shape, values)?;
    let learn = || Patterns::learn(&rings, PatternOptions::default()).unwrap();
    group.bench_function("learn patterns", |bench| bench.iter(learn));
    Ok(())
}

fn core(criterion: &mut Criterion) -> Outcome {
    let mut group = criterion.benchmark_group("core");
    let square = Grid::from(SquareGrid::new(64, 64)?);
    let cases = [
        ("8 tiles", square.clone(), heights(Topology::Square, 1.0)?),
        ("128 tiles", square.clone(), labelled(128, 4)?.compile()?),
        ("1000 tiles", square.clone(), labelled(1000, 6)?.compile()?),
        ("neighbour weights", square, heights(Topology::Square, 3.0)?),
        ("hex", HexGrid::new(64, 64, Stagger::OddRows)?.into(), pipes(HEX)?),
        ("cube", CubeGrid::new(16, 16, 16)?.into(), pipes(Topology::Cube)?),
        ("graph", irregular_graph(64)?, pipes(HEX)?),
    ];
    for (name, grid, rules) in cases {
        let mut solve = next_map(WfcManager::new(grid, rules, WfcConfig::seeded(0))?);
        group.bench_function(name, |bench| bench.iter(&mut solve));
    }
    let map = manager(pipes(Topology::Square)?)?.run()?;
    group.bench_function("verify", |bench| bench.iter(|| illegal_pairs(black_box(&map)).count()));
    Ok(())
}

fn repair(criterion: &mut Criterion) -> Outcome {
    let mut group = criterion.benchmark_group("repair");
    let mut live = manager(pipes(Topology::Square)?)?;
    let mut edited = live.run()?;
    for cell in (100..4000).step_by(397) {
        edited.set(CellId::new(cell), TileId::new(cell % 12))?;
    }
    let mend = |manager: &mut WfcManager| {
        manager.load(&edited).and_then(|()| manager.resolve_conflicts()).unwrap()
    };
    group.bench_function("mend ten edits", |bench| {
        bench.iter_batched_ref(|| live.clone(), mend, BatchSize::LargeInput);
    });

    let (region, mut seed) = (SquareGrid::new(64, 64)?.rect(20..30, 20..30)?, 0);
    let mut regenerate = || {
        seed += 1;
        live.regenerate(region.iter().copied(), seed).unwrap()
    };
    group.bench_function("regenerate 10x10", |bench| bench.iter(&mut regenerate));
    Ok(())
}

fn constraints(criterion: &mut Criterion) -> Outcome {
    let mut group = criterion.benchmark_group("constraints");
    let [ground, treasure] = [1, 2].map(TileId::new);
    let cases = [
        ("none", None),
        ("count", Some(Box::from(Count::new(treasure, 7..=9)))),
        ("separation", Some(Separation::new(treasure, 6).into())),
        ("connected", Some(Connected::new(Passage::tiles([ground, treasure])).into())),
    ];
    for (name, constraint) in cases {
        let mut manager = manager(cavern()?)?;
        if let Some::<Box<dyn wfc_kit::solver::Constraint>>(constraint) = constraint {
            manager.constrain(constraint)?;
        }
        let mut solve = next_map(manager);
        group.bench_function(name, |bench| bench.iter(&mut solve));
    }
    Ok(())
}

fn world(criterion: &mut Criterion) -> Outcome {
    let mut group = criterion.benchmark_group("world");
    let world = World::builder(Arc::new(pipes(Topology::Square)?), Topology::Square, 1).build()?;
    let mut x = 0;
    let mut walk = || {
        x += 1;
        world.chunk([x, 0, 0]).unwrap()
    };
    group.bench_function("next chunk", |bench| bench.iter(&mut walk));
    group.bench_function("cached chunk", |bench| bench.iter(|| world.chunk([0; 3]).unwrap()));
    Ok(())
}
