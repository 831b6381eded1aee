//! Searches code, in any language, for the names that the docs mention. It takes one file at a time, from the disk or
//! from git.

mod definer;
mod definition;
mod holders;
mod prefixes;
mod search;
mod settings;
mod successor;
mod uses;
mod words;

use std::borrow::Cow;

use crate::surface::kind::{is_history, is_lock_file, is_sample, is_test, is_test_code, is_vendored};
use crate::surface::runners;
use crate::text::decode::decode;
use crate::text::paths::{extension, file_name};
use crate::text::{long_contains, names};
pub use definer::Definer;
pub use definition::{definitions_in, flags_of};
pub use holders::{Holders, may_declare, types_in};
pub use prefixes::ANY as ANY_PREFIX;
pub use search::Search;
pub use settings::{ANY_VARIABLE, SettingHolders, variables_in};
pub use successor::successor;
pub use uses::Uses;
pub use words::is_variable_name;

/// Whether a version of this file is worth reading for the names that it defined.
pub fn may_define(path: &str) -> bool {
    const DEFINES_NOTHING: &[&str] = &["json", "html", "css", "scss", "xml", "snap", "plist", "pbxproj", "ipynb"];
    (!DEFINES_NOTHING.contains(&extension(path)) || runners::has_tasks(path)) && is_code(path)
}

/// Markdown that the project itself hands to a model, under a name that no client knows.
pub fn may_be_prompt(path: &str) -> bool {
    const WORDS: &[&str] =
        &["instructions", "prompt", "prompts", "skill", "skills", "agents", "descriptions", "rules", "guides", "wiki"];
    let is_named_so = names::lower_words(path).iter().any(|word| WORDS.contains(&word.as_str()));
    matches!(extension(path), "md" | "mdx") && is_named_so && !(is_history(path) || is_test(path) || is_vendored(path))
}

/// Whether a tool's name in this file may steer the program. A test that has an old one fails by itself.
pub fn may_list_tools(path: &str) -> bool {
    is_code(path) && !is_test_code(path) && !is_sample(path) && !matches!(extension(path), "snap" | "html")
}

/// Whether a name in this file shows that the project has it. Prose, logs and data may speak of anything.
pub fn is_code(path: &str) -> bool {
    const NOT_CODE: &[&str] = &[
        "md", "mdx", "mdc", "markdown", "rst", "adoc", "org", "txt", "log", "jsonl", "ndjson", "csv", "tsv", "lock",
        "sum", "map", "patch", "diff", "bak", "backup", "orig", "svg", "png", "jpg", "jpeg", "gif", "webp", "ico",
        "icns", "pdf", "zip", "gz", "jar", "woff", "woff2", "ttf", "otf", "mp3", "mp4", "wav", "wasm", "bin", "so",
        "dll", "exe", "db", "sqlite", "pyc", "po", "sarif", "cast", "webm", "mov", "avi", "mkv", "avif", "bmp", "tiff",
        "ogg", "flac", "psd", "eot", "tar", "tgz", "xz", "bz2", "7z", "parquet", "onnx", "pkl", "npy", "dylib",
        "class", "apk",
    ];
    let name = file_name(path);
    let is_instructions = name.starts_with('.') && name.ends_with("rules");
    let is_other_text = NOT_CODE.contains(&&*extension(path).to_ascii_lowercase()) && name != "CMakeLists.txt";
    let is_record = is_lock_file(path) || name.starts_with("CHANGE") || path.contains(".ax-check/");
    !(is_other_text || is_record || is_instructions || is_vendored(path) || path.contains("versioned_"))
}

fn text_of<'b>(path: &str, bytes: &'b [u8]) -> Cow<'b, str> {
    let text = simdutf8::basic::from_utf8(bytes)
        .map_or_else(|_| decode(bytes).map(|(text, _)| text).unwrap_or_default(), Cow::Borrowed);
    // A baseline or a saved report repeats the very names that are stale.
    let is_report = extension(path) == "json" && long_contains(&text, "\"AXC-") && text.contains("\"fingerprint\"");
    if is_report { Cow::default() } else { text }
}
