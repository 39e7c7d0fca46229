//! `generate --seeds`.

use crate::support::*;

const RULES: &str = "tile = [{ name = 'a', edges = 'x' }, { name = 'b', edges = 'x' }]";

#[test]
fn each_seed_gives_the_map_that_it_would_alone_at_any_thread_count() {
    let desk = Desk::with(RULES);
    desk.run("generate r.toml --size 9x9 --seeds 1..5 --threads 3 -o m{seed}.csv --contact-sheet all.png");
    for seed in 1..=5 {
        desk.run(&format!("generate r.toml --size 9x9 --seed {seed} -o alone.csv"));
        assert_eq!(desk.text(&format!("m{seed}.csv")), desk.text("alone.csv"));
    }
    assert!(desk.path("all.png").exists());
    assert_eq!(desk.run("generate r.toml --size 9x9 --seeds 1..5 --stats").out.lines().count(), 5);
}

#[test]
fn a_seed_without_a_map_is_named_and_one_file_for_all_is_refused() {
    let desk = Desk::with(RULES);
    let failed = desk.exits(1, "generate r.toml --size 2x2 --seeds 7..8 --count a=5").err;
    assert!(failed.contains("seed 8: impossible") && failed.contains("2 maps"), "{failed}");
    assert!(
        desk.exits(2, "generate r.toml --size 2x2 --seeds 1..2 -o m.csv").err.contains("{seed}")
    );
    let clash = "generate r.toml --size 2x2 --seeds 1..2 -o {seed}.png --contact-sheet 2.png";
    assert!(desk.exits(2, clash).err.contains("another name"));
}
