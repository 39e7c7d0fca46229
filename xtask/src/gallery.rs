//! Remakes the pictures in `docs/images` from the rules in `examples`.

use std::fs::{self, File};
use std::io::BufWriter;
use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Result, ensure};
use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::imageops::{self, FilterType::Nearest, FilterType::Triangle};
use image::{Rgba, RgbaImage};

use crate::workspace;

/// Each picture, and the arguments of the `wfc generate` that draws it.
const PICTURES: [(&str, &str); 9] = [
    ("terrain.png", "terrain.toml --size 64x19 --seed 2"),
    ("coast.png", "coast.toml --size 56x36 --seed 7"),
    (
        "dungeon.png",
        "dungeon.toml --size 48x32 --seed 6 --connect walkable --count chest=7..9 \
         --separate chest=6",
    ),
    ("lair.png", "lair.toml --size 64x48 --seed 1"),
    ("overworld.png", "overworld.toml --size 64x48 --seed 2"),
    ("island.png", "island.toml --size 28x22 --seed 7"),
    ("castle.png", "castle.toml --size 14x14x5 --seed 1"),
    ("pipes.png", "pipes.xml --size 40x24 --seed 1 --wrap"),
    ("lagoon.png", "lagoon.png --size 128x72 --seed 1"),
];

/// The same tiles by their weights alone, with shares, and after a sketch.
const SHAPING: [&str; 3] =
    ["", " --share water=40% --clump water=24 --share woods=20%", " --guide sketch.csv"];

/// The animated solve. The road makes it hard enough to need repairs now and then.
const ANIMATION: &str =
    "coast.toml --size 32x20 --pin 3,3=cottage --pin 28,16=cottage --join-edges 3,3:28,16=road";

const PANEL: [u32; 2] = [448, 304];
const GAP: u32 = 6;
const SKY: Rgba<u8> = Rgba([0xa5, 0xdc, 0xf0, 0xff]);

#[derive(serde::Deserialize)]
struct Stats {
    repairs: u64,
    restarts: u64,
}

pub(crate) fn run() -> Result<()> {
    let (wfc, examples) = (workspace::build_wfc()?, workspace::root().join("examples"));
    let folder = workspace::root().join("docs/images");
    fs::create_dir_all(&folder)?;
    let generate = |arguments: &str, name| {
        let output = Command::new(&wfc)
            .current_dir(&examples)
            .args(["generate", "--stats", "--output"])
            .arg(folder.join(name))
            .args(arguments.split(' '))
            .stderr(Stdio::inherit())
            .output()?;
        ensure!(output.status.success(), "`wfc generate {arguments}` failed");
        Ok(serde_json::from_slice::<Stats>(&output.stdout)?)
    };
    for (name, arguments) in PICTURES {
        generate(arguments, name)?;
    }
    // The animation is there to show repair, so it takes the first seed that needs a few.
    for seed in 1.. {
        let stats = generate(&format!("{ANIMATION} --seed {seed}"), "solve.gif")?;
        if (3..12).contains(&stats.repairs) && stats.restarts == 0 {
            break;
        }
        ensure!(seed < 200, "no seed of `{ANIMATION}` needs a few repairs");
    }

    let open = |name| anyhow::Ok(image::open(folder.join(name))?.into_rgba8());
    let mut shaped = Vec::new();
    for wishes in SHAPING {
        generate(&format!("coast.toml --size 56x38 --seed 7{wishes}"), "shaping.png")?;
        shaped.push(imageops::resize(&open("shaping.png")?, PANEL[0], PANEL[1], Triangle));
    }
    save(&banner(&shaped), &folder.join("shaping.png"))?;
    let sample = image::open(examples.join("lagoon.png"))?.into_rgba8();
    save(&beside_its_sample(&open("lagoon.png")?, &sample), &folder.join("lagoon.png"))?;

    for name in ["lair.png", "overworld.png"] {
        save(&open(name)?, &folder.join(name))?;
    }
    let mut panels = Vec::new();
    for name in ["coast.png", "castle.png", "dungeon.png", "island.png", "terrain.png", "pipes.png"]
    {
        let picture = open(name)?;
        // The command compresses for speed, and these files are kept.
        save(&picture, &folder.join(name))?;
        panels.push(match name {
            // A part of the castle would say little.
            "castle.png" => imageops::resize(&picture, PANEL[0], PANEL[1], Triangle),
            _ => picture,
        });
    }
    save(&banner(&panels), &folder.join("banner.png"))
}

/// The middles of pictures, three to a row.
fn banner(pictures: &[RgbaImage]) -> RgbaImage {
    let [width, height] = PANEL;
    let rows = pictures.len().div_ceil(3) as u32;
    let mut banner = RgbaImage::new(3 * (width + GAP) - GAP, rows * (height + GAP) - GAP);
    for (index, picture) in (0..).zip(pictures) {
        let mut panel = RgbaImage::from_pixel(width, height, SKY);
        let centred = |outer: u32, inner: u32| (i64::from(outer) - i64::from(inner)) / 2;
        let (x, y) = (centred(width, picture.width()), centred(height, picture.height()));
        imageops::overlay(&mut panel, picture, x, y);
        let (x, y) = (index % 3 * (width + GAP), index / 3 * (height + GAP));
        imageops::replace(&mut banner, &panel, x.into(), y.into());
    }
    banner
}

/// A sample and its output at one scale, enlarged until the pixels show.
fn beside_its_sample(output: &RgbaImage, sample: &RgbaImage) -> RgbaImage {
    let left = sample.width() + GAP;
    let mut both = RgbaImage::new(left + output.width(), output.height());
    imageops::replace(&mut both, sample, 0, ((output.height() - sample.height()) / 2).into());
    imageops::replace(&mut both, output, left.into(), 0);
    imageops::resize(&both, 5 * both.width(), 5 * both.height(), Nearest)
}

fn save(picture: &RgbaImage, path: &Path) -> Result<()> {
    let file = BufWriter::new(File::create(path)?);
    let encoder = PngEncoder::new_with_quality(file, CompressionType::Best, FilterType::NoFilter);
    Ok(picture.write_with_encoder(encoder)?)
}
