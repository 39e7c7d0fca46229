//! The `ghx_proc_gen` crate: fewest candidates first, or with the argument `entropy`, least entropy.

use std::sync::Arc;

use ghx_proc_gen::generator::RngMode;
use ghx_proc_gen::generator::builder::GeneratorBuilder;
use ghx_proc_gen::generator::model::ModelCollection;
use ghx_proc_gen::generator::node_heuristic::NodeSelectionHeuristic;
use ghx_proc_gen::generator::rules::RulesBuilder;
use ghx_proc_gen::generator::socket::{SocketCollection, SocketsCartesian2D};
use ghx_proc_gen::ghx_grid::cartesian::grid::CartesianGrid;
use wfc_peers::{Job, serve};

fn main() {
    let job = Job::read();
    let (mut models, mut sockets) = (ModelCollection::new(), SocketCollection::new());
    let sides: Vec<_> = job.weights.iter().map(|_| [(); 4].map(|()| sockets.create())).collect();
    for (tile, &[y_neg, x_neg, y_pos, x_pos]) in sides.iter().enumerate() {
        let model = models.create(SocketsCartesian2D::Simple { x_pos, x_neg, y_pos, y_neg });
        model.with_weight(job.weights[tile] as f32);
        // A connection holds both ways, so north and west are enough.
        for side in [0, 1] {
            let facing = job.neighbours[tile][side].iter().map(|&other| sides[other][side + 2]);
            sockets.add_connection(sides[tile][side], facing);
        }
    }
    let rules = RulesBuilder::new_cartesian_2d(models, sockets).build();
    let rules = Arc::new(rules.expect("the rules have tiles"));
    let by_entropy = std::env::args().any(|argument| argument == "entropy");

    serve(|seed| {
        let generator = GeneratorBuilder::new()
            .with_shared_rules(rules.clone())
            .with_grid(CartesianGrid::new_cartesian_2d(job.side, job.side, job.wrap, job.wrap))
            .with_rng(RngMode::Seeded(seed))
            .with_node_heuristic(if by_entropy {
                NodeSelectionHeuristic::MinimumEntropy
            } else {
                NodeSelectionHeuristic::MinimumRemainingValue
            });
        let (_, map) = generator.build().ok()?.generate_grid().ok()?;
        Some(map.iter().map(|tile| tile.model_index).collect())
    });
}
