//! `cargo xtask playground`: builds the wasm module, the npm package and the site on it.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, ensure};

use crate::workspace;

const TARGET: &str = "wasm32-unknown-unknown";
/// Names the `bin` folder of a Rust that has the target, if the usual one cannot get it.
const OTHER_RUST: &str = "WFC_WASM_TOOLCHAIN";
const OLDEST_NODE: [u32; 2] = [20, 19];
const NPM: &str = if cfg!(windows) { "npm.cmd" } else { "npm" };

/// Where the site goes.
#[derive(clap::Args)]
pub(crate) struct Options {
    /// Only build the site, into this folder. The files that are there stay
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

pub(crate) fn run(options: &Options) -> Result<()> {
    build()?;
    match &options.out {
        Some(out) => {
            copy(&folder().join("playground/dist"), out)
                .with_context(|| format!("cannot write the site to {}", out.display()))?;
            println!("The site is in {}", out.display());
            Ok(())
        }
        None => finish(npm().args(["run", "serve"])),
    }
}

/// The folder of the npm package.
pub(crate) fn folder() -> PathBuf {
    workspace::root().join("crates/wfc-web")
}

/// Builds the package and the site, each in its usual place.
pub(crate) fn build() -> Result<()> {
    let missing: Vec<_> = missing_target()?.into_iter().chain(missing_node()).collect();
    ensure!(missing.is_empty(), "the playground needs\n  {}", missing.join("\n  "));

    // A folder of its own, so that two toolchains never rebuild each other's work.
    let built = workspace::root().join("target/wasm");
    let mut cargo = rust_tool("cargo")?;
    cargo.args(["build", "--locked", "--package=wfc-web", "--profile=web", "--target", TARGET]);
    finish(cargo.arg("--target-dir").arg(&built))?;
    let glue = workspace::build("wasm-glue", "dev")?.pop().context("wasm-glue has no binary")?;
    let module = built.join(TARGET).join("web/wfc_web.wasm");
    finish(Command::new(glue).arg(module).arg(folder().join("wasm")))?;

    let changed = |name| fs::metadata(folder().join(name)).and_then(|file| file.modified()).ok();
    if changed("node_modules/.package-lock.json") < changed("package-lock.json") {
        finish(npm().args(["ci", "--no-audit", "--no-fund"]))?;
    }
    finish(npm().args(["run", "build"]))
}

fn missing_target() -> Result<Option<String>> {
    let answer = rust_tool("rustc")?.args(["--print=target-libdir", "--target", TARGET]).output();
    let library = String::from_utf8(answer.context("cannot run rustc")?.stdout)?;
    let advice = format!("Rust's wasm target: run `rustup target add {TARGET}` in this folder");
    Ok((!Path::new(library.trim()).is_dir()).then_some(advice))
}

fn missing_node() -> Option<String> {
    let [major, minor] = OLDEST_NODE;
    let wanted = format!("Node.js {major}.{minor} or later, with npm: see https://nodejs.org");
    let (Ok(node), Ok(_)) = (Command::new("node").arg("-v").output(), npm().arg("-v").output())
    else {
        return Some(wanted);
    };
    let version = String::from_utf8_lossy(&node.stdout);
    let numbers =
        version.trim_start_matches('v').split('.').map_while(|part| part.parse::<u32>().ok());
    numbers.lt(OLDEST_NODE).then(|| format!("{wanted} (this is {})", version.trim()))
}

/// A program of the Rust that builds the module.
fn rust_tool(name: &str) -> Result<Command> {
    let mut command = Command::new(name);
    command.current_dir(workspace::root());
    if let Some(other) = env::var_os(OTHER_RUST) {
        let path = env::var_os("PATH").unwrap_or_default();
        let folders = [other.into()].into_iter().chain(env::split_paths(&path));
        // The cargo that runs this task points the loader at its own toolchain.
        command.env("PATH", env::join_paths(folders)?).env_remove("LD_LIBRARY_PATH");
    }
    Ok(command)
}

fn npm() -> Command {
    let mut command = Command::new(NPM);
    command.current_dir(folder());
    command
}

fn finish(command: &mut Command) -> Result<()> {
    let program = command.get_program().display().to_string();
    let status = command.status().with_context(|| format!("cannot run {program}"))?;
    ensure!(status.success(), "{program} failed");
    Ok(())
}

fn copy(from: &Path, to: &Path) -> std::io::Result<()> {
    if from.is_file() {
        return fs::copy(from, to).map(drop);
    }
    fs::create_dir_all(to)?;
    fs::read_dir(from)?.try_for_each(|entry| {
        let name = entry?.file_name();
        copy(&from.join(&name), &to.join(&name))
    })
}
