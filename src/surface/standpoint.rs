//! Where an instruction file stands: whose project it speaks of, and the folders that its paths may start from.

use rustc_hash::FxHashSet;

use super::commands::OTHER_PROJECT;
use super::kind::{FileKind, client_project, is_prompt, is_test_data};
use super::site::{self, Site};
use super::tree::{Presence, Tree};
use super::{Surface, SurfaceFile};
use crate::api::{Role, Severity};
use crate::syntax::Value;
use crate::text::order::distinct;
use crate::text::paths::{self, ancestors, parent};

/// A path is written from near its file or from near the root. Trying every folder between would make deep trees slow.
const NEAREST_BASES: usize = 16;
const OUTERMOST_BASES: usize = 8;

pub struct Standpoint {
    /// It speaks of this repository. A skill made for distribution speaks of its user's, and owns only its folder.
    pub is_of_repository: bool,
    /// It lies among a program's data or templates, and may speak of any project.
    pub is_template: bool,
    /// The folder of the project or package that it governs.
    pub home: String,
    pub skill_folder: Option<String>,
    /// It is one of the repository's own manuals, and its code or its history was looked at.
    pub is_manual: bool,
    /// The site that it is a page of.
    pub site: Option<Site>,
    /// The file's own folder first, then the others, each once.
    pub bases: Vec<String>,
}

/// The gravest that a finding may be in a file. Its user cannot mend a skill that was installed from elsewhere, and
/// nothing says that any client loads an example or what a generator reads or writes.
pub fn ceiling(surface: &Surface, file: &SurfaceFile) -> Severity {
    match surface.tree.skill_folder(file.path).filter(|_| client_project(file.path).is_some()) {
        Some(folder) if is_locked(folder, surface) => Severity::Info,
        Some(folder) if is_installed(folder, surface) => Severity::Warning,
        _ if file.role == Some(Role::Named) || file.says_what_is_served() => Severity::Error,
        _ if is_for_show(file.path) || is_of_unknown_tool(file) || repeats_source(surface, file) => Severity::Warning,
        _ => Severity::Error,
    }
}

/// It lies among examples or templates. Inside a skill, such a folder is the skill's own.
fn is_for_show(path: &str) -> bool {
    let mut folders = parent(path).split('/').take_while(|folder| !matches!(*folder, "skills" | "java" | "kotlin"));
    is_test_data(parent(path)) && paths::file_name(path) == "SKILL.md"
        || folders
            .any(|folder| matches!(folder, "example" | "examples" | "samples" | "demos" | "templates" | "fixtures"))
}

/// A skill in a hidden folder that is no known client's follows that tool's rules.
fn is_of_unknown_tool(file: &SurfaceFile) -> bool {
    file.kind == FileKind::Skill
        && file.path.starts_with('.')
        && !file.path.starts_with("..")
        && client_project(file.path).is_none()
}

/// A list of tools that the source defines too is made from it, for who knows what reader.
fn repeats_source(surface: &Surface, file: &SurfaceFile) -> bool {
    let is_in_source = |name: &str| !surface.served().holders(name).iter().all(|(_, tool)| tool.definition.is_none());
    let own = || surface.catalogues.iter().filter(|catalogue| catalogue.place.file == file.id);
    file.kind == FileKind::Catalogue && own().any(|list| !list.is_served && list.names().take(20).any(is_in_source))
}

fn is_locked(skill_folder: &str, surface: &Surface) -> bool {
    let locked = surface.file("skills-lock.json").and_then(|lock| lock.root()?.get("skills"));
    locked.is_some_and(|skills| skills.has(paths::file_name(skill_folder)))
}

/// A project's skills folder also holds skills from elsewhere. They are locked, say where from, or copy one that it
/// distributes.
fn is_installed(skill_folder: &str, surface: &Surface) -> bool {
    let fields = surface
        .file(&format!("{skill_folder}/SKILL.md"))
        .and_then(SurfaceFile::frontmatter)
        .map(|frontmatter| &frontmatter.fields);
    let names_origin =
        |fields: &Value| fields.first_of(&["license", "origin", "source", "author", "homepage"]).is_some();
    is_locked(skill_folder, surface)
        || fields.is_some_and(|fields| names_origin(fields) || fields.get("metadata").is_some_and(names_origin))
        || surface.tree.has_file(&format!("skills/{}/SKILL.md", paths::file_name(skill_folder)))
}

impl Standpoint {
    pub(super) fn of(file: &SurfaceFile, surface: &Surface) -> Self {
        let tree = surface.tree;
        let mut locations =
            distinct(tree.aliases(file.path).into_iter().chain(tree.real_path(file.path).map(String::from)));
        locations.insert(0, file.path.to_owned());
        let project = client_project(file.path);
        let skill_folder =
            tree.skill_folder(file.path).filter(|folder| !folder.is_empty() || !file.kind.is_instructions());
        // A template's AGENTS.md speaks of the project that will be made from it.
        let is_template = parent(file.path)
            .split('/')
            .any(|folder| matches!(folder, "template" | "templates" | "boilerplate" | "assets" | "resources"));
        let is_in_plugin = || {
            ancestors(parent(file.path))
                .take_while(|folder| folder.len() > project.map_or(0, str::len))
                .any(|folder| tree.has_folder(&format!("{folder}/.claude-plugin")))
        };
        let is_of_repository = !is_template
            && match file.kind {
                FileKind::LlmsTxt | FileKind::Doc => false,
                _ if project.is_some() => {
                    !is_in_plugin() && !skill_folder.is_some_and(|folder| is_installed(folder, surface))
                }
                FileKind::Instructions => skill_folder.is_none(),
                // Elsewhere they are a collection, for other projects.
                FileKind::CopilotInstructions => parent(file.path) == "docs",
                _ => false,
            };
        let mut seen = FxHashSet::default();
        let folders = locations.iter().flat_map(|location| ancestors(parent(location)));
        let mut bases: Vec<&str> = folders.filter(|folder| seen.insert(*folder)).collect();
        if bases.len() > NEAREST_BASES + OUTERMOST_BASES {
            bases.drain(NEAREST_BASES..bases.len() - OUTERMOST_BASES);
        }
        Self {
            is_of_repository,
            is_template,
            is_manual: file.kind == FileKind::Doc
                && !is_template
                && !is_prompt(file.path)
                && skill_folder.is_none_or(str::is_empty)
                && (surface.options.history.is_some() || surface.options.code.is_some()),
            site: site::of(surface, file),
            home: project.unwrap_or(parent(file.path)).to_owned(),
            skill_folder: skill_folder.map(str::to_owned),
            bases: bases.into_iter().map(str::to_owned).collect(),
        }
    }

    /// The folder whose paths it can speak for: a distributed skill's own, or else the root.
    pub fn own_folder(&self) -> &str {
        self.skill_folder.as_deref().filter(|_| !self.is_of_repository).unwrap_or_default()
    }

    pub fn is_base(&self, folder: &str) -> bool {
        self.bases.iter().any(|base| base == folder)
    }

    /// Whether `relative` is there, or cannot be known not to be, from any base.
    pub fn reaches(&self, tree: &Tree, relative: &str) -> bool {
        self.bases
            .iter()
            .filter_map(|base| paths::join(base, relative))
            .any(|path| tree.presence(&path) != Presence::Absent)
    }

    /// The existing folder that a series of `cd`s leads to.
    pub fn after_moves(&self, surface: &Surface, moves: &[&str]) -> Option<String> {
        let tree = surface.tree;
        // `git clone …` and `cd` into the clone come back to the root.
        let enters_clone = |at: usize| {
            let (top, inside) = moves[at].split_once('/').unwrap_or((moves[at], ""));
            let is_outside = moves[..at].last() == Some(&OTHER_PROJECT) || !tree.has_folder(top);
            (is_outside && surface.is_called(top)).then(|| Some((paths::join("", inside)?, &moves[at + 1..])))?
        };
        let (start, moves) = (0..moves.len()).rev().find_map(enters_clone).unwrap_or((self.home.clone(), moves));
        moves.iter().try_fold(
            Some(start).filter(|start| start.is_empty() || tree.has_folder(start))?,
            |folder, step| {
                // Docs often show each `cd` as if from the start.
                let starts = std::iter::once(&folder).chain(&self.bases);
                starts
                    .filter(|_| !step.starts_with('/'))
                    .filter_map(|start| paths::join(start, step))
                    .find(|target| tree.has_folder(target))
            },
        )
    }
}
