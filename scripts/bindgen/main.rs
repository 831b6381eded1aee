//! The one step of wasm-bindgen that the build needs. Its own command line takes three times as long to compile.

use std::error::Error;

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [input, folder, flags @ ..] = &arguments[..] else {
        return Err("usage: bindgen WASM FOLDER [--keep-names]".into());
    };
    Bindgen::new()
        .input_path(input)
        .no_modules(true)?
        .typescript(false)
        .remove_producers_section(true)
        .remove_name_section(flags != ["--keep-names"])
        .generate(folder)?;
    Ok(())
}
