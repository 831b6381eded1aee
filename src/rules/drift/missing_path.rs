use super::cues::{self, Stance, Topic};
use super::written_paths::{self, Usage, WrittenPath, has_known_extension};
use crate::rules::prelude::*;
use crate::surface::SurfaceFile;
use crate::surface::kind::{FileKind, client_project};
use crate::surface::standpoint::Standpoint;
use crate::surface::tree::{Presence, Tree};
use crate::text::Span;
use crate::text::paths::{self, extension, file_name, parent};
use crate::text::prose::{self, Words};
use rustc_hash::FxHashSet;

pub static RULE: Rule = Rule {
    id: "AXC-F001",
    name: "missing-path",
    severity: Severity::Warning,
    needs: Needs::Tree,
    tier: None,
    summary: "An instruction file names a path of this repository that is not there.",
    why: "An agent goes looking for the file, and may create it anew in the old place. The finding suggests \
        where it went.",
    limits: "Most paths that do not resolve are harmless, so only those that start in a real folder count, and not \
        when git ignores them or the text calls them examples, optional, gone or yet to be made. A bare file \
        name is of low confidence. A skill made for distribution speaks of its user's project, so there only \
        its own folders count.",
    sources: &[sources::STALE_REFERENCES],
    example: Example {
        before: &[("AGENTS.md", "The rates are in `src/rates.ts`.")],
        after: &[("AGENTS.md", "The rates are in `src/pricing/rates.ts`.")],
        options: r#"{"tree": {"paths": ["src/index.ts", "src/pricing/rates.ts"]}}"#,
    },
    check,
};

/// Folders that tools fill, whether or not .gitignore says so.
const GENERATED: &[&str] = &[
    "node_modules", "dist", "build", "out", "output", "target", "coverage", "tmp", "temp", "logs", "cache",
    "generated", "bin", ".git", ".venv", "venv", ".next", ".cache",
];

/// A path that is not there, with what speaks for its being stale.
struct Missing<'c, 'a> {
    written: &'c WrittenPath<'c, 'a>,
    suggestion: Option<String>,
    evidence: &'static str,
    is_sure: bool,
}

fn check(surface: &Surface, findings: &mut Findings) {
    for file in surface.linted_files().filter(|file| file.kind.guides_agents() && file.kind != FileKind::LlmsTxt) {
        let standpoint = surface.standpoint(file);
        let has_own_folders = || {
            standpoint
                .skill_folder
                .as_ref()
                .is_some_and(|folder| surface.tree.files_under(folder).any(|path| parent(path) != folder))
        };
        if (standpoint.is_of_repository || has_own_folders())
            && (standpoint.skill_folder.is_none() || may_name_a_path(surface.tree, file.text))
        {
            check_file(surface.tree, file, standpoint, findings);
        }
    }
}

/// Whether some word starts with one of the project's folders, or with `./`. Most skills have none, and need no parsing.
fn may_name_a_path(tree: &Tree, text: &str) -> bool {
    let is_path_byte = |byte: &u8| byte.is_ascii_alphanumeric() || !byte.is_ascii() || b"._-+".contains(byte);
    memchr::memchr2_iter(b'/', b'\\', text.as_bytes()).any(|slash| {
        let first =
            &text[slash - text.as_bytes()[..slash].iter().rev().take_while(|byte| is_path_byte(byte)).count()..slash];
        let follows_variable =
            text[..slash - first.len()].ends_with("}/") || text[..slash - first.len()].ends_with("DIR/");
        let starts_word = follows_variable || text[..slash - first.len()].ends_with(['`', ' ', '\n', '\t', '"', '\'']);
        starts_word && (matches!(first, "." | "..") || (!first.is_empty() && tree.named(first).next().is_some()))
    })
}

fn check_file(tree: &Tree, file: &SurfaceFile, standpoint: &Standpoint, findings: &mut Findings) {
    let written = written_paths::collect(file);
    let (found, lost): (Vec<&WrittenPath>, Vec<&WrittenPath>) =
        written.iter().partition(|path| resolves(tree, standpoint, path));
    let mut missing: Vec<Missing> = lost.iter().filter_map(|path| weigh(tree, standpoint, path)).collect();
    if missing.is_empty() {
        return;
    }
    let stance = |path: &WrittenPath| cues::stance(file, &file.document().blocks[path.block], path.outer, Topic::Path);
    // What the file excuses in one place, it may well take for granted in the next.
    let mut excused = written_paths::made_by_commands(file);
    excused.extend(
        missing
            .iter()
            .filter(|path| stance(path.written) == Stance::Excused)
            .map(|path| last_segment(path.written.text)),
    );
    let grounded_blocks: FxHashSet<usize> = found.iter().map(|path| path.block).collect();
    missing.retain(|path| {
        !excused.contains(last_segment(path.written.text))
            && (path.written.usage != Usage::Listed || grounded_blocks.contains(&path.written.block))
    });

    // A file whose paths are mostly absent describes some other project.
    let distinct = |paths: &[&WrittenPath]| {
        paths
            .iter()
            .map(|path| path.text)
            .filter(|text| {
                text.trim_end_matches('/').contains('/') && (has_known_extension(text) || text.ends_with('/'))
            })
            .collect::<FxHashSet<_>>()
            .len()
    };
    let is_foreign = standpoint.is_of_repository && {
        let untraced = distinct(&lost).saturating_sub(missing.iter().filter(|path| path.suggestion.is_some()).count());
        untraced >= 4 && untraced > 2 * distinct(&found)
    };
    for path in &mut missing {
        let is_example = stance(path.written) == Stance::Example && path.written.usage != Usage::Listed;

        let block = file.document().blocks[path.written.block].span;
        let lead = Words::outside_code(prose::sentence_around(file.text, block, path.written.outer).0);
        let is_typescript = |meant: &String| {
            meant
                .strip_suffix(".ts")
                .is_some_and(|stem| path.written.text.strip_suffix(".js").is_some_and(|written| stem == written))
        };
        let is_an_import =
            path.suggestion.as_ref().is_some_and(is_typescript) && lead.has(&["from", "import", "imports"]);
        // A skill may be run in any folder.
        let is_unanchored = !path.written.text.trim_start_matches("./").contains('/');
        path.is_sure &= match file.kind {
            _ if is_an_import => false,
            FileKind::Skill if is_unanchored => false,
            // A skill's further pages, and its folders, are as often about the projects that it helps to make.
            FileKind::SkillPage => lead.ends_with(&["see", "read", "load", "consult"]),
            FileKind::Skill => standpoint.is_of_repository || !path.written.text.ends_with('/'),
            _ => true,
        };
        path.is_sure &= (!is_foreign && !is_example)
            || (path.suggestion.is_some() && file_name(path.written.text).contains(['-', '_']));
    }
    let established: FxHashSet<&str> =
        missing.iter().filter(|path| path.is_sure).map(|path| path.written.text.trim_start_matches("./")).collect();
    for Missing { written, suggestion, evidence, is_sure } in missing {
        let differs_in_case = suggestion.as_ref().is_some_and(|path| path.eq_ignore_ascii_case(written.text));
        findings
            .add(
                file.place_of(written.text),
                format!("There is no {} in this repository.", code(written.text)),
                "Correct the path, or remove the mention.",
            )
            .subject(written.text)
            .suggest(suggestion.as_deref())
            .replace(suggestion.as_deref(), differs_in_case)
            .sure_if(is_sure || established.contains(written.text.trim_start_matches("./")))
            .evidence(vec![evidence.to_owned()]);
    }
}

fn last_segment(path: &str) -> &str {
    file_name(path.trim_end_matches('/'))
}

fn resolves(tree: &Tree, standpoint: &Standpoint, written: &WrittenPath) -> bool {
    let path = paths::normalise(written.text);
    let tail = path.trim_start_matches("../").trim_end_matches('/');
    // Docs leave out the folders that the reader can guess.
    let is_a_tail = || tree.named(file_name(tail)).take(500).any(|known| paths::ends_with(known, tail));
    // In an import, TypeScript's files go by `.js`.
    let is_an_import = || {
        path.strip_suffix(".js").is_some_and(|stem| {
            written.text.starts_with('.') && tree.named(&format!("{}.ts", file_name(stem))).next().is_some()
        })
    };
    standpoint.reaches(tree, &path) || is_a_tail() || is_an_import()
}

fn weigh<'c, 'a>(tree: &Tree, standpoint: &Standpoint, written: &'c WrittenPath<'c, 'a>) -> Option<Missing<'c, 'a>> {
    let path = paths::normalise(written.text);
    let (is_folder, is_file) = (path.ends_with('/'), has_known_extension(&path));
    let path = path.trim_end_matches('/');
    let (first, is_nested) = path.split_once('/').map_or((path, false), |(first, _)| (first, true));
    let moved_to = if written.moves.is_empty() { None } else { Some(standpoint.after_moves(tree, written.moves)?) };
    let own_folder = standpoint.skill_folder.as_deref().filter(|_| !standpoint.is_of_repository);
    let bases = || {
        moved_to.iter().chain(&standpoint.bases).filter(|base| own_folder.is_none_or(|own| paths::is_within(base, own)))
    };
    let missing = |suggestion, evidence, is_sure| Some(Missing { written, suggestion, evidence, is_sure });
    let spelt_from = |base: &str, target: &str| {
        let relative = if paths::is_within(target, base) { paths::relative(base, target) } else { target.to_owned() };
        format!(
            "{}{relative}{}",
            if written.text.starts_with("./") { "./" } else { "" },
            if is_folder { "/" } else { "" }
        )
    };

    let other_case = |base: &String| {
        let full = paths::join(base, path)?;
        tree.named(file_name(path)).find(|known| known.eq_ignore_ascii_case(&full)).map(|known| spelt_from(base, known))
    };
    if let Some(suggestion) = bases().filter(|_| is_nested).find_map(other_case) {
        return missing(Some(suggestion), "it exists in another case", true);
    }
    let is_tracked = |base: &str, segment: &str| {
        paths::join(base, &path[..Span::of(segment, path).end()]).is_some_and(|folder| tree.has_folder(&folder))
    };
    let is_generated =
        path.split('/').any(|segment| GENERATED.contains(&segment) && !bases().any(|base| is_tracked(base, segment)))
            || path.contains(".local");
    if !(is_file || is_folder)
        || is_generated
        || bases().filter_map(|base| paths::join(base, path)).any(|full| tree.is_ignored(&full))
    {
        return None;
    }
    if !is_nested {
        let is_script =
            is_file && written.text.starts_with("./") && (written.usage == Usage::Run || extension(path) == "sh");
        let is_code = is_file
            && standpoint.skill_folder.is_none()
            && !matches!(extension(path), "json" | "md" | "txt" | "yaml" | "yml" | "toml" | "js");
        return (standpoint.is_of_repository && (is_script || is_code))
            .then(|| missing(None, "no file has this name", is_script))?;
    }

    let has_folder = |base: &str, folder: &str| {
        paths::join(base, folder).is_some_and(|full| tree.presence(&full) == Presence::Present)
    };
    let base = bases()
        .find(|base| has_folder(base, parent(path)))
        .or_else(|| bases().find(|base| first != ".." && has_folder(base, first)))?;
    let full = paths::join(base, path)?;
    let moved =
        tree.relocated(&full, own_folder.unwrap_or_default()).filter(|target| is_folder == tree.has_folder(target));
    // A client's folder is the same in every project, so the text may mean anyone's.
    let is_shared_name = (client_project(path).is_some() || first == ".vscode") && path.split('/').count() <= 2;
    let (evidence, is_sure) = match (has_folder(base, parent(path)), moved) {
        (true, _) if first == ".." => ("its folder is there", false),
        (true, _) => {
            ("its folder is there", !is_shared_name && (is_file || moved.is_some() || !first.starts_with('.')))
        }
        (false, Some(_)) => ("a file of that name is elsewhere", true),
        (false, None) => {
            ("it starts in a real folder", is_file && !first.starts_with('.') && standpoint.skill_folder.is_none())
        }
    };
    missing(moved.map(|target| spelt_from(base, target)), evidence, is_sure)
}
