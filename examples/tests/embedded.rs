//! Two programs as a game would have them, with the rules and art inside the program.

use wfc_kit::formats::{Format, MemoryFiles, Model, ReadOptions};
use wfc_kit::prelude::*;

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

fn coast() -> Result<Model> {
    let files = MemoryFiles::default();
    files.insert("coast.toml", include_bytes!("../coast.toml"));
    macro_rules! art {
        ($($name:literal)*) => {$(
            files.insert(concat!("coast/", $name, ".png"), include_bytes!(concat!("../coast/", $name, ".png")));
        )*};
    }
    art! {
        "beach-bay" "beach-cape" "beach" "bend" "boat" "boulder" "cottage-e" "cottage-n"
        "cottage-s" "cottage-w" "deep" "flowers" "fork" "glade-ne" "glade-nw" "glade-se"
        "glade-sw" "grass" "lane" "oak" "oaks" "pines" "ripple" "sea" "shelf-bay" "shelf-cape"
        "shelf" "swell" "tufts" "woods-e" "woods-n" "woods-ne" "woods-nw" "woods-s" "woods-se"
        "woods-sw" "woods-w"
    }
    Ok(Model::load("coast.toml", files, &ReadOptions::default())?)
}

#[test]
fn embedded_rules_make_a_map_and_a_png_in_memory() -> Result {
    let model = coast()?;
    let map =
        WfcManager::new(SquareGrid::new(24, 16)?, model.rules().clone(), WfcConfig::seeded(1))?
            .run()?;
    let mut png = Vec::new();
    model.write(&map, Format::Png, &mut png)?;

    let on_disk =
        Model::read(concat!(env!("CARGO_MANIFEST_DIR"), "/coast.toml"), &ReadOptions::default())?;
    let mut wanted = Vec::new();
    on_disk.write(&map, Format::Png, &mut wanted)?;
    assert!(png.starts_with(b"\x89PNG") && png == wanted);
    Ok(())
}

/// It has no lifetime, so an engine can keep it, and send it to another thread.
struct Editor {
    model: Model,
    solver: WfcManager,
}

#[test]
fn an_editor_owns_its_model_takes_a_pin_back_and_saves_its_map() -> Result {
    let (model, grid) = (coast()?, SquareGrid::new(24, 16)?);
    let plan = model.plan([24, 16, 1], [false; 3])?;
    let solver = WfcManager::from_plan(&plan, WfcConfig::seeded(1))?;
    let editor = Editor { model, solver };
    let Editor { model, mut solver } = std::thread::spawn(|| editor).join().unwrap();

    let (cell, boat) = (grid.cell(5, 5)?, model.rules().find("boat").ok_or("no boat")?);
    solver.pre_collapse(cell, boat)?;
    assert_eq!(solver.wave().tile(cell), Some(boat));
    assert!(solver.unpin(cell));
    assert_eq!(solver.wave().tile(cell), None);

    let map = solver.run()?;
    let loaded: Map = serde_json::from_str(&serde_json::to_string(&map)?)?;
    assert_eq!((&loaded, loaded.to_string()), (&map, map.to_string()));
    assert_eq!(model.draw(&loaded)?, model.draw(&map)?);
    Ok(())
}
