//! Damaged files end in an answer, without a panic or a huge allocation.

use std::path::Path;

use base64::Engine;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use wfc_kit::formats::{Model, ReadOptions, Samples};
use wfc_tiles::Map;

use crate::support::*;
use crate::tiled::{SHEET, encodings, example, tileset};

/// Twice the input limit, since a picture is held as decoded and as converted.
const MOST_BYTES: u64 = 512 << 20;
const ROUNDS: u64 = 300;

fn mutated(bytes: &[u8], random: &mut Pcg32) -> Vec<u8> {
    const NUMBERS: [&str; 8] = ["0", "-1", "3", "300", "999", "4294967295", "1e999", "nan"];
    let mut bytes = bytes.to_vec();
    for _ in 0..random.random_range(1..=2) {
        let at = random.random_range(0..bytes.len());
        let end = (at + random.random_range(1..12)).min(bytes.len());
        let digit = bytes[at..].iter().position(u8::is_ascii_digit).map_or(at, |ahead| at + ahead);
        match random.random_range(0..8) {
            0 => bytes[at] = random.random(),
            1 => bytes[at] ^= 1 << random.random_range(0..7),
            2 => bytes.truncate(at + 1),
            3 => _ = bytes.drain(at + 1..end),
            4 => _ = bytes.splice(at..at, bytes[at..end].to_vec()),
            _ => _ = bytes.splice(digit..=digit, NUMBERS[random.random_range(0..8)].bytes()),
        }
    }
    bytes
}

/// Damages a file in many ways, of which `open` must refuse some. `wrap` packs the damaged bytes.
fn damage(path: &Path, bytes: &[u8], wrap: impl Fn(Vec<u8>) -> Vec<u8>, open: impl Fn() -> bool) {
    std::fs::write(path, wrap(bytes.to_vec())).unwrap();
    assert!(open(), "{path:?} must open before it is damaged");
    let mut refused = 0;
    for seed in 0..ROUNDS {
        std::fs::write(path, wrap(mutated(bytes, &mut Pcg32::seed_from_u64(seed)))).unwrap();
        let memory = allocation_counter::measure(|| refused += u64::from(!open()));
        assert!(memory.bytes_max < MOST_BYTES, "{path:?}, seed {seed}: {memory:?}");
    }
    assert!(refused > 0, "{path:?}");
}

fn damage_file(path: &Path, open: impl Fn() -> bool) {
    damage(path, &std::fs::read(path).unwrap(), |bytes| bytes, open);
}

/// Reads rules, and does what can be done with them.
fn uses(folder: &Folder, path: &Path) -> bool {
    let Ok(model) = Model::read(path, &ReadOptions::default()) else { return false };
    let depth = if model.topology().axes().len() == 3 { 3 } else { 1 };
    _ = format!("{:#}", model.check());
    if let Ok(plan) = model.plan([4, 4, depth], OPEN) {
        let tiles = model.rules().tiles().cycle().take(plan.grid().cell_count()).collect();
        let map = Map::new(plan.grid(), model.rules().clone(), tiles).unwrap();
        for name in ["out.png", "out.tmx", "out.ldtk"] {
            let output =
                wfc_kit::formats::Output::new(folder.path(name)).unwrap().with_limit(1 << 20);
            _ = output.write(&model, &map, 0);
        }
    }
    true
}

#[test]
fn damaged_rules_of_every_kind() {
    let folder = Folder::new();
    folder.picture("art/sheet.png", SHEET);
    let layer = &encodings([5, 0, 5 | 1 << 29, 6])[0];
    let files = [
        folder.file("labels.toml", std::fs::read(fixture("labels.toml")).unwrap()),
        folder.file("lists.toml", std::fs::read(fixture("lists.toml")).unwrap()),
        folder.file("set.xml", crate::tile_xml::PIPES),
        folder.file("set.tsx", tileset("rotate='1' hflip='1'")),
        folder.file(
            "square.tmx",
            example("", &[layer, layer]).replace("name='L'", "offsetx='1' opacity='0.5'"),
        ),
        folder.file(
            "hex.tmx",
            example("orientation='hexagonal' hexsidelength='1' staggeraxis='x'", &[layer]),
        ),
        folder.file("map.tmj", crate::tiled_kinds::JSON),
        folder.file(
            "infinite.tmx",
            crate::tiled_kinds::infinite(&[(-2, 0, "5,6,0,5"), (90, 8, "6,0,0,5")]),
        ),
        folder.file("project.ldtk", crate::ldtk::project().to_string()),
        folder.file("scene.vox", crate::voxels::two_bars()),
        folder.file("sample.vox", bare_vox()),
        folder.picture("sample.png", "ab ba"),
        folder.picture("sample.bmp", "ab ba"),
    ];

    for path in files {
        damage_file(&path, || uses(&folder, &path));
    }
}

/// A model without its palette, which would take most of the damage.
fn bare_vox() -> Vec<u8> {
    let mut bytes = vox([2, 2, 2], &[[0, 0, 0, 1], [1, 1, 1, 2]]);
    bytes.truncate(bytes.len() - 12 - 1024);
    let children = bytes.len() as u32 - 20;
    bytes[16..20].copy_from_slice(&children.to_le_bytes());
    bytes
}

#[test]
fn damaged_compressed_layers() {
    let (folder, base64) = (Folder::new(), base64::engine::general_purpose::STANDARD);
    let path = folder.path("m.tmx");
    for data in &encodings([5, 6, 6, 5])[2..] {
        let text = data.lines().nth(1).unwrap().trim();
        let wrap = |bytes| example("", &[&data.replace(text, &base64.encode(bytes))]).into_bytes();
        damage(&path, &base64.decode(text).unwrap(), wrap, || read_with(&path, |_| ()).is_ok());
    }
}

#[test]
fn damaged_maps_and_sample_lists() {
    let (folder, model) = (Folder::new(), read(fixture("labels.toml")));
    let map = model.read_map(fixture("labels.json"), OPEN).unwrap().to_map().unwrap();
    for name in ["m.json", "m.csv", "m.tmx"] {
        let path = folder.write(name, &model, &map);
        damage_file(&path, || {
            _ = model.plan([4, 3, 1], OPEN).unwrap().start_from(&path);
            model.read_map(&path, OPEN).map(|saved| format!("{:?}", saved.faults().last())).is_ok()
        });
    }
    let path = folder.file("samples.xml", crate::samples::LIST);
    damage_file(&path, || Samples::read(&path).is_ok());
}

#[test]
fn endless_nesting_is_refused() {
    let folder = Folder::new();
    let chunk = |left: u32| [*b"MAIN", [0; 4], (12 * left).to_le_bytes()].concat();
    let nested = [b"VOX \x96\0\0\0".to_vec()].into_iter().chain((0..100_000).rev().map(chunk));
    let files = [
        folder.file("r.vox", nested.flatten().collect::<Vec<_>>()),
        folder.file("r.xml", "<set>".repeat(100_000) + &"</set>".repeat(100_000)),
        folder.file("r.toml", format!("tile = {}", "[".repeat(100_000))),
    ];
    assert!(files.iter().all(|path| !uses(&folder, path)));
    let map = folder.file("m.json", format!("{{\"other\": {}", "[".repeat(100_000)));
    assert!(read(fixture("lists.toml")).read_map(map, OPEN).is_err());
}

#[test]
fn a_huge_picture_is_refused_before_it_is_decoded() {
    let mut bytes = Vec::new();
    let mut writer = png::Encoder::new(&mut bytes, 9000, 9000).write_header().unwrap();
    writer.write_chunk(png::chunk::IDAT, &[0; 8]).unwrap();
    drop(writer);
    let (folder, mut cause) = (Folder::new(), String::new());
    let memory = allocation_counter::measure(|| {
        cause = read_with(folder.file("s.png", bytes), |_| ()).unwrap_err().cause().to_owned();
    });
    assert!(cause.contains("309 MiB") && memory.bytes_max < 1 << 20, "{cause}: {memory:?}");
}

#[test]
fn entities_are_refused_before_they_expand() {
    let (entity, uses) = ("x".repeat(10_000), "&x;".repeat(2_000));
    let text = format!("<!DOCTYPE set [<!ENTITY x '{entity}'>]><set name='{uses}'/>");
    let (folder, mut cause) = (Folder::new(), String::new());
    let memory = allocation_counter::measure(|| {
        cause = read_with(folder.file("r.xml", text), |_| ()).unwrap_err().to_string();
    });
    assert!(memory.bytes_max < 1 << 20 && cause.contains("entities"), "{cause}: {memory:?}");
}
