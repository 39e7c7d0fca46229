//! Example pictures and voxel models.

use std::collections::BTreeSet;

use rand::{RngExt, SeedableRng};
use wfc_kit::formats::{Model, Plan};

use crate::support::*;

fn sample(rows: &str, size: u32, symmetry: u8, ground: bool) -> Model {
    let folder = Folder::new();
    let model = read_with(folder.picture("s.png", rows), |with| {
        (with.pattern_size, with.symmetry, with.ground) = (Some(size), Some(symmetry), ground);
    });
    model.unwrap()
}

fn outputs(model: &Model, plan: &Plan) -> BTreeSet<String> {
    solutions(model, plan, 2000).iter().map(|map| letters(&model.draw(map).unwrap())).collect()
}

#[test]
fn the_size_is_in_pixels_wrapped_or_not() {
    let model = sample("abc bca cab", 3, 1, false);
    let plan = model.plan([6, 4, 1], [true, false, false]).unwrap();
    assert_eq!(plan.grid().shape().unwrap().size(), [6, 2, 1]);
    assert!(outputs(&model, &plan).contains("abcabc bcabca cabcab abcabc"));
    assert!(model.plan([2, 9, 1], OPEN).unwrap_err().cause().contains("smaller than a pattern"));
}

#[test]
fn a_pinned_pixel_holds_anywhere() {
    let model = sample("abc bca cab", 3, 1, false);
    for [x, y] in [[0, 0], [3, 1], [1, 3], [3, 3]] {
        let mut plan = model.plan([4, 4, 1], OPEN).unwrap();
        plan.pin([x, y, 0], "#620000").unwrap();
        let maps = solutions(&model, &plan, 9);
        assert_eq!((maps.len(), model.draw(&maps[0]).unwrap()[(x, y)][0]), (1, b'b'));
    }
}

#[test]
fn ground_lies_at_the_bottom_and_nowhere_else() {
    for (depth, symmetry, wrap) in
        [(1, 2, false), (1, 8, false), (2, 8, true), (4, 2, false), (4, 1, true)]
    {
        let model = sample(
            &format!("ssss ssss ssss stss stss {}", "gggg ".repeat(depth)),
            2,
            symmetry,
            true,
        );
        let found = outputs(&model, &model.plan([3, 7, 1], [wrap; 3]).unwrap());
        assert!(found.len() > 1);
        for output in found {
            let (air, earth) = output.split_at(4 * (7 - depth));
            assert!(!air.contains('g') && !earth.contains(['s', 't']), "{output}");
        }
    }
}

#[test]
fn a_colour_of_the_ground_may_still_stand_where_the_sample_has_it() {
    let model = sample("sssss sggss sggss sggss ggggg ggggg", 2, 2, true);
    assert!(
        outputs(&model, &model.plan([4, 5, 1], OPEN).unwrap()).contains("ssss sggs sggs gggg gggg")
    );
    let (side, bottom) = &model.borders()[0];
    assert_eq!((model.rules().compass().name(*side), bottom.len()), ("south", 1));
}

#[test]
fn a_voxel_example_keeps_its_floor_and_survives_a_round_trip() {
    let folder = Folder::new();
    let mut voxels: Vec<_> = (0..9).map(|at| [at % 3, at / 3, 0, 10]).collect();
    voxels.push([0, 0, 1, 20]);
    let path = folder.file("s.vox", vox([3, 3, 3], &voxels));
    let model = read_with(path, |with| (with.pattern_size, with.ground) = (Some(2), true)).unwrap();
    let mut plan = model.plan([3, 4, 3], OPEN).unwrap();
    plan.pin([2, 3, 1], "#140000").unwrap();
    let map = &solutions(&model, &plan, 1)[0];
    let path = folder.write("m.vox", &model, map);
    let written = dot_vox::load_bytes(&std::fs::read(&path).unwrap()).unwrap();
    let voxels = written.models[0]
        .voxels
        .iter()
        .map(|at| [at.x, at.y, at.z, written.palette[usize::from(at.i)].r]);
    assert!(voxels.clone().all(|[_, _, z, red]| (z == 0) == (red == 10)));
    assert_eq!(voxels.clone().filter(|at| at[2] == 0).count(), 12);
    assert!(voxels.clone().any(|at| at == [2, 0, 1, 20]));
    assert_eq!(&model.read_map(path, OPEN).unwrap().to_map().unwrap(), map);
}

#[test]
fn every_kind_of_png_gives_its_colours_and_clear_is_one_colour() {
    use png::{BitDepth::*, ColorType::*};
    let kinds: [(_, _, &[u8]); 4] = [
        (Indexed, Eight, &[0, 1, 2]),
        (GrayscaleAlpha, Eight, &[9, 0, 7, 0, 255, 255]),
        (GrayscaleAlpha, Sixteen, &[9, 9, 0, 0, 7, 7, 0, 0, 255, 255, 255, 255]),
        (Rgba, Eight, &[1, 2, 3, 0, 4, 5, 6, 0, 255, 255, 255, 255]),
    ];
    for (colour, depth, pixels) in kinds {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, 3, 1);
        encoder.set_color(colour);
        encoder.set_depth(depth);
        if colour == Indexed {
            encoder.set_palette(&[1, 2, 3, 4, 5, 6, 255, 255, 255]);
            encoder.set_trns(&[0, 0]);
        }
        encoder.write_header().unwrap().write_image_data(pixels).unwrap();
        let model =
            read_with(Folder::new().file("s.PNG", bytes), |with| with.symmetry = Some(1)).unwrap();
        assert_eq!(
            ["transparent", "#FFF"].map(|name| model.tiles_named(name).unwrap().len()),
            [2, 1]
        );
    }
}

#[test]
fn a_noisy_sample_gets_a_warning() {
    let mut random = rand_pcg::Pcg32::seed_from_u64(1);
    let mut noise = |last: char| -> String {
        (1..=30 * 31)
            .map(|at| if at % 31 == 0 { ' ' } else { random.random_range('a'..=last) })
            .collect()
    };
    assert!(sample(&noise('z'), 3, 8, false).warnings()[0].contains("a copy of the sample"));
    assert!(sample(&noise('b'), 2, 1, false).warnings()[0].contains("will be noise"));
    assert!(sample("aaaa abba abba aaaa", 3, 8, false).warnings().is_empty());
}

#[test]
fn a_painted_picture_starts_a_map_and_a_stray_pixel_is_a_fault() {
    let (model, folder) = (sample("abc bca cab", 2, 1, false), Folder::new());
    let mut plan = model.plan([4, 3, 1], OPEN).unwrap();
    plan.start_from(folder.picture("start.png", "____ ____ ___a")).unwrap();
    assert_eq!(outputs(&model, &plan), ["bcab cabc abca".to_owned()].into());
    assert!(
        plan.start_from(folder.picture("start.png", "____ _z__ ___a"))
            .unwrap_err()
            .cause()
            .contains("1,1")
    );

    let edited = model.read_map(folder.picture("m.png", "bcab cabc abcc"), OPEN).unwrap();
    let faults: Vec<_> = edited.faults().collect();
    assert_eq!(faults, ["the pattern that starts at 2,1 is not in the sample"]);
}
