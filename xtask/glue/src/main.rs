//! `wasm-glue MODULE FOLDER` writes a wasm module and its JavaScript glue to a folder. It stands
//! apart from xtask so that only the playground pays for building it.

use anyhow::{Result, bail};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let [_, module, folder] = &std::env::args_os().collect::<Vec<_>>()[..] else {
        bail!("usage: wasm-glue MODULE FOLDER");
    };
    Bindgen::new()
        .input_path(module)
        .out_name("wfc")
        .web(true)?
        .typescript(true)
        .omit_default_module_path(true)
        .remove_name_section(true)
        .remove_producers_section(true)
        .generate(folder)
}
