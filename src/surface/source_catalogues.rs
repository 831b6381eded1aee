//! Which of the tools found in source belong to one server.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use super::SurfaceFile;
use super::catalogue::{Catalogue, Shape};
use super::kind::FileKind;
use super::tool::Tool;
use super::tree::Tree;
use crate::text::Span;
use crate::text::paths::{self, ancestors, parent};

const PACKAGE_FILES: [&str; 4] = ["package.json", "pyproject.toml", "setup.py", "deno.json"];

/// The folder or file that holds the server to which a file's tools belong.
fn home<'a>(file: &SurfaceFile<'a>, server_folders: &FxHashSet<&str>, tree: &Tree) -> &'a str {
    if file.scan().is_some_and(|scan| scan.servers > 0 && !scan.definitions.is_empty()) {
        return file.path;
    }
    let is_package = |folder: &str| {
        PACKAGE_FILES.iter().any(|name| paths::join(folder, name).is_some_and(|path| tree.has_file(&path)))
    };
    // Each of a project's examples stands alone.
    let is_example = |path: &str| {
        matches!(paths::file_name(parent(path)), "examples" | "example" | "samples" | "demos" | "snippets")
    };
    ancestors(file.path)
        .find(|above| server_folders.contains(above) || is_example(above) || (*above != file.path && is_package(above)))
        .unwrap_or("")
}

pub fn collect<'a>(files: &[SurfaceFile<'a>], tree: &Tree) -> Vec<Catalogue<'a>> {
    let scanned = || files.iter().filter_map(|file| Some((file, file.scan()?)));
    let server_files: Vec<&SurfaceFile> =
        scanned().filter(|(_, scan)| scan.servers > 0).map(|(file, _)| file).collect();
    let server_folders: FxHashSet<&str> = server_files.iter().map(|file| parent(file.path)).collect();
    let mut servers_in: BTreeMap<&str, usize> = BTreeMap::new();
    server_files.iter().for_each(|file| *servers_in.entry(parent(file.path)).or_default() += 1);

    // A package may ship its source beside what was built from it.
    let is_built = |file: &SurfaceFile| {
        parent(file.path).split('/').any(|folder| matches!(folder, "dist" | "build" | "bin" | "out"))
    };
    let written = scanned().filter(|(file, _)| !is_built(file)).flat_map(|(_, scan)| &scan.definitions);
    let written: FxHashSet<&str> = written.filter_map(|definition| definition.tool.str_of("name")).collect();

    let mut catalogues: BTreeMap<(&str, Option<Span>), Catalogue<'a>> = BTreeMap::new();
    for (file, scan) in scanned() {
        let mut home = home(file, &server_folders, tree);
        // A folder's only server also has the tools that its other modules define.
        if home == file.path && scan.servers == 1 && servers_in.get(parent(home)) == Some(&1) {
            home = parent(home);
        }
        let name = if home.is_empty() { paths::stem(file.path) } else { home };
        for definition in &scan.definitions {
            let tool = Tool { definition: Some(definition), ..Tool::new(file.id, &definition.tool) };
            if written.contains(tool.name()) && is_built(file) {
                continue;
            }
            let owner = (scan.servers > 1).then_some(definition.owner.1);
            catalogues
                .entry((home, owner))
                .or_insert_with(|| Catalogue::new(name, tool.place(), Shape::Source))
                .tools
                .push(tool);
        }
        for gap in &scan.gaps {
            let place = file.at(gap.span);
            catalogues
                .entry((home, None))
                .or_insert_with(|| Catalogue::new(name, place, Shape::Source))
                .gaps
                .push((place, gap.reason));
        }
    }
    catalogues.into_values().collect()
}

/// Makes the source files that were asked for catalogues of their own, with a gap for each file that was not read.
pub fn restrict<'a>(
    catalogues: &mut Vec<Catalogue<'a>>,
    files: &[SurfaceFile<'a>],
    is_member: &dyn Fn(&SurfaceFile) -> bool,
) {
    let mut chosen = Vec::new();
    for catalogue in catalogues.iter_mut().filter(|catalogue| catalogue.shape == Shape::Source) {
        let mut part = Catalogue::new(catalogue.name, catalogue.place, Shape::Source);
        part.tools = catalogue.tools.extract_if(.., |tool| is_member(&files[tool.file])).collect();
        part.gaps = catalogue.gaps.extract_if(.., |(place, _)| is_member(&files[place.file])).collect();
        for half in [&mut part, catalogue] {
            half.place =
                half.tools.first().map(Tool::place).or(half.gaps.first().map(|gap| gap.0)).unwrap_or(half.place);
        }
        chosen.push(part);
    }
    catalogues.append(&mut chosen);
    catalogues.retain(|catalogue| {
        catalogue.shape != Shape::Source || !catalogue.tools.is_empty() || !catalogue.gaps.is_empty()
    });

    let members = || files.iter().filter(|file| is_member(file) && file.kind == FileKind::Source && !file.is_context());
    let unread = members()
        .filter(|file| !file.parsed.is_readable)
        .map(|file| (file.at(Span::default()), "a file could not be parsed"));
    match (catalogues.iter_mut().find(|catalogue| is_member(&files[catalogue.place.file])), members().next()) {
        (Some(first), _) => first.gaps.extend(unread),
        (None, Some(file)) if members().any(|file| file.parsed.skipped.is_none()) => {
            let mut empty = Catalogue::new(paths::stem(file.path), file.at(Span::default()), Shape::Source);
            empty.gaps.push((empty.place, "no tool definition was recognised"));
            catalogues.push(empty);
        }
        (None, _) => {}
    }
}
