//! Which of a project's files a folder scan reads.

use rustc_hash::FxHashSet;

use super::kind::{self, FileKind};
use super::tree::Tree;
use crate::api::{ScanPurpose, WantedFiles};
use crate::syntax::source::languages::{self, Language};
use crate::text::{glob, paths};

const JSON_MARKERS: &[&str] = &[
    "\"inputSchema\"", "\"input_schema\"", "\"functionDeclarations\"", "\"function_declarations\"", "\"tools\"",
    "\"parameters\"", "\"mcpServers\"", "\"mcp_config\"", "\"manifest_version\"", "\"dxt_version\"", "\"remotes\"",
    "\"registryType\"", "server.schema.json", "\"serverInfo\"", "server-card", "\"hooks\"",
];

/// A module among the tools may define or list some without naming any tool API.
const TOOL_MODULE_MARKERS: &[&str] = &["escription", "ools", "NAME", "\"\"\""];

const REFERENCE_EXTENSIONS: &[&str] =
    &["go", "rs", "java", "kt", "cs", "rb", "php", "swift", "sh", "yaml", "yml", "toml", "snap"];

#[derive(Clone, Copy, PartialEq)]
enum Want {
    Always,
    Context,
    IfJsonSniffs,
    IfMarked,
    IfSourceSniffs,
    IfToolModuleSniffs,
    IfConstantsSniff,
    References,
}

fn is_tool_module(path: &str) -> bool {
    ["tools/", "Tools/", "tool/", "tools.", "Tools.", "Tool."].iter().any(|part| path.contains(part))
}

/// Instructions for those who write the tests, and not those of a small project that a test runs on.
fn guides_tests(path: &str, kind: FileKind, tree: &Tree) -> bool {
    const SUITES: &[&str] = &["test", "tests", "__tests__", "e2e", "integration-tests", "integration_tests", "evals"];
    let folder = paths::parent(path);
    let Some(suite) = paths::ancestors(folder).filter(|above| SUITES.contains(&paths::file_name(above))).last() else {
        return false;
    };
    let is_a_project =
        |inner: &str| tree.files_under(inner).any(|one| paths::parent(one) == inner && languages::is_package_file(one));
    let mut inner = paths::ancestors(folder).take_while(|above| above.len() > suite.len());
    let has_tests = || {
        tree.files_under(folder)
            .any(|one| kind::is_test_code(paths::file_name(one)) || paths::stem(one).ends_with("Test"))
    };
    kind == FileKind::Instructions
        && !kind::is_test_data(path)
        && (folder == suite || (!inner.any(is_a_project) && has_tests()))
}

fn want(path: &str, tree: &Tree, scope: &ScanPurpose, is_beside: impl Fn(&str) -> bool) -> Option<Want> {
    let kind = FileKind::of_path(path, tree);
    let name = paths::file_name(path);
    if kind.is_context() && (kind == FileKind::Gitignore || !kind::is_vendored(path)) {
        return Some(Want::Context);
    }
    if kind::is_vendored(path) || glob::any_selects(&scope.ignore, path) || kind::is_lock_file(path) {
        return None;
    }
    let is_searched = kind != FileKind::Other || REFERENCE_EXTENSIONS.contains(&paths::extension(path));
    let for_references = (scope.references && is_searched && kind != FileKind::JsonLines).then_some(Want::References);
    if (kind::is_test(path) && !guides_tests(path, kind, tree))
        || (kind == FileKind::Source && kind::is_test_code(path))
    {
        return for_references;
    }
    match kind {
        FileKind::Doc | FileKind::SkillPage
            if kind::is_history(path) && tree.skill_folder(path).is_none_or(str::is_empty) =>
        {
            None
        }
        FileKind::SkillPage if name.eq_ignore_ascii_case("changelog.md") => None,
        FileKind::Doc => {
            let is_manual = name.to_ascii_lowercase().starts_with("readme")
                || (matches!(paths::parent(path), "" | ".github") && !name.starts_with('.'))
                || path.split('/').any(|folder| matches!(folder, "docs" | "doc"))
                || (!scope.beside.is_empty() && kind::is_prompt(path));
            if scope.docs { Some(if is_manual { Want::Always } else { Want::IfMarked }) } else { for_references }
        }
        FileKind::McpConfig
            if paths::parent(path).is_empty()
                || kind::client_project(path).is_some()
                || path.starts_with(".vscode/") =>
        {
            Some(Want::Context)
        }
        FileKind::Plugin | FileKind::Marketplace => Some(Want::Context),
        FileKind::Json if path.starts_with(".ax-check/") => Some(Want::Always),
        FileKind::Json => Some(Want::IfJsonSniffs),
        FileKind::Source if scope.source && is_tool_module(path) => Some(Want::IfToolModuleSniffs),
        FileKind::Source if scope.source => Some(Want::IfSourceSniffs),
        FileKind::Source if is_beside(path) => Some(Want::IfConstantsSniff),
        FileKind::Source | FileKind::Other | FileKind::JsonLines => for_references,
        _ => Some(Want::Always),
    }
}

pub fn select(tree: &Tree, scope: &ScanPurpose) -> Vec<WantedFiles> {
    let folders: FxHashSet<_> = scope.beside.iter().map(|path| (paths::parent(path), paths::extension(path))).collect();
    let extensions: FxHashSet<&str> = folders.iter().map(|(_, extension)| *extension).collect();
    let is_beside = |path: &str| {
        let is_for_constants = ["onstants", "onsts", "ames.", "chema"].iter().any(|part| path.contains(part));
        folders.contains(&(paths::parent(path), paths::extension(path)))
            || (is_for_constants && extensions.contains(paths::extension(path)))
    };
    let wanted: Vec<(&str, Want, Option<&Language>)> = tree
        .paths()
        .filter_map(|path| Some((path, want(path, tree, scope, is_beside)?, languages::of(path))))
        .collect();
    let selection = |wants: &[Want], markers: &[&str], language: Option<&Language>| {
        let is_in_language =
            |found: Option<&Language>| language.is_none_or(|own| found.is_some_and(|found| std::ptr::eq(found, own)));
        let paths = wanted.iter().filter(|(_, want, found)| wants.contains(want) && is_in_language(*found));
        WantedFiles {
            paths: paths.map(|(path, ..)| (*path).to_owned()).collect(),
            if_contains: markers.iter().map(ToString::to_string).collect(),
            context: wants[0] == Want::Context,
            references_only: wants[0] == Want::References,
            source: language.is_some(),
        }
    };
    let mut selections = vec![
        selection(&[Want::Always], &[], None),
        selection(&[Want::Context], &[], None),
        selection(&[Want::IfJsonSniffs], JSON_MARKERS, None),
        selection(&[Want::IfMarked], &["/ax-check:"], None),
    ];
    for language in languages::ALL {
        let more_markers = [language.markers, TOOL_MODULE_MARKERS].concat();
        selections.push(selection(&[Want::IfSourceSniffs], language.markers, Some(language)));
        selections.extend(
            (!language.constants.is_empty())
                .then(|| selection(&[Want::IfConstantsSniff], language.constants, Some(language))),
        );
        selections.push(selection(&[Want::IfToolModuleSniffs], &more_markers, Some(language)));
    }
    if scope.references {
        // Source that defines no tool may still call one. A host passes each file once, for its first selection.
        selections.push(selection(
            &[Want::References, Want::IfMarked, Want::IfSourceSniffs, Want::IfToolModuleSniffs],
            &[],
            None,
        ));
    }
    selections.retain(|selection| !selection.paths.is_empty());
    selections
}
