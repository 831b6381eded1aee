//! Package.swift.

use super::range::Dialect;
use super::{Manifest, Standing, quoted};
use crate::text::Span;
use crate::text::paths::file_name;

pub fn package(manifest: &mut Manifest) {
    let text = manifest.text;
    if let Some((_, version)) = text.lines().next().and_then(|first| first.split_once("swift-tools-version:")) {
        manifest.add_written(Standing::Runtime, "swift", Dialect::AtLeast, version.trim());
    }
    for call in text.split(".package(").skip(1).filter_map(|rest| rest.split(')').next()) {
        let mut strings = quoted(call).skip_while(|one| !one.contains('/'));
        let Some(address) = strings.next() else { continue };
        let sign = match () {
            _ if call.contains("upToNextMinor") => "~",
            _ if call.contains("from:") => "^",
            _ if call.contains("exact") => "=",
            _ => "at ",
        };
        let (name, range) =
            (file_name(address).trim_end_matches(".git"), format!("{sign}{}", strings.next().unwrap_or_default()));
        manifest.add(Standing::Dependency, name, Dialect::Npm, &range, Span::of(call, text));
    }
}
