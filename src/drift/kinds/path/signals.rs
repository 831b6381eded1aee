//! The evidence for and against a missing path being stale.

use super::lookup::TEMPLATE_MARKS;
use super::{Footing, Path, Usage, data_stem};
use crate::drift::case::{self, Case};
use crate::drift::cues;
use crate::drift::judge::{cap, veto, weight};
use crate::drift::mention::Form;
use crate::drift::pipeline::{Kind, Signals};
use crate::surface::kind::{FileKind, client_project};
use crate::text::paths::{self, extension, has_known_extension, parent};

pub const SIGNALS: Signals<Path> = &[
    (case::TO_CREATE, |c| c.mention.detail.usage == Usage::Made),
    (case::UNPROVED, |c| {
        let is_run =
            matches!(c.mention.detail.usage, Usage::Run | Usage::Package) && c.clues.footing >= Footing::OwnFolder;
        c.is_unproved() && !(is_run && c.is_for_contributors())
    }),
    (veto("other-list", "its list need not be of folders"), |c| {
        c.mention.detail.usage == Usage::Item
            && !(c.was_there() && c.neighbours.series.own > c.neighbours.series.untraced)
    }),
    (veto("ignored", "git ignores it"), |c| c.clues.is_ignored || is_ignored_where_it_was(c)),
    (veto("generated", "it lies where tools write"), |c| c.clues.is_generated && !c.is_outlived),
    (veto("shortened", "short for a real path"), |c| c.clues.is_shortened && !c.was_there()),
    (veto("import", "an import, in which TypeScript's files go by .js"), is_an_import),
    (veto("from-template", "the user makes it from a template"), |c| c.clues.has_template),
    (case::PLACEHOLDER, |c| c.is_placeholder()),
    (case::SAID_GONE, |c| c.is_said_gone()),
    (case::PLANNED, |c| c.is_planned()),
    (case::TO_CREATE, |c| c.is_to_be_made()),
    (case::OPTIONAL, |c| c.is_optional()),
    (case::ELSEWHERE, |c| c.is_elsewhere()),
    (case::DENIED, |c| c.is_denied()),
    (case::OUTLIVED, |c| c.is_outlived),
    (case::ONCE_THERE, |c| c.was_there_earlier()),
    (weight(10, "other-case", "it exists in another case"), |c| c.clues.footing == Footing::OtherCase),
    (weight(10, "own-folder", "its folder is there"), |c| c.clues.footing == Footing::OwnFolder),
    (weight(5, "first-folder", "it starts in a real folder"), |c| c.clues.footing == Footing::FirstFolder),
    (weight(5, "namesake", "a file of that name is elsewhere"), |c| {
        c.clues.footing == Footing::FirstFolder && c.nearest.is_some() && has_known_extension(&c.mention.name)
    }),
    (weight(16, "misordered", "a template is there, with its endings in the other order"), |c| {
        c.clues.is_slip && TEMPLATE_MARKS.contains(&extension(&c.mention.name))
    }),
    (weight(5, "deep-file", "a file below a folder of the repository"), is_deep_file),
    (weight(10, "own-script", "a script of this folder"), is_own_script),
    (weight(5, "go-package", "`go` is to build it"), |c| c.mention.detail.usage == Usage::Package),
    (weight(5, "bare-source", "no source file has this name"), is_bare_source),
    (weight(-6, "no-path-mark", "it has no extension or closing slash"), |c| {
        !Path::is_plain(c.mention) && !c.was_there() && c.mention.detail.usage != Usage::Package && !is_miscased(c)
    }),
    (weight(-5, "passed", "a command takes it, and may make it"), |c| {
        c.mention.detail.usage == Usage::Passed && !c.was_there()
    }),
    (weight(-10, "lone-listing", "nothing in its listing is real"), |c| {
        matches!(c.mention.detail.usage, Usage::Listed | Usage::Drawn) && c.neighbours.series.own == 0
    }),
    (cap("sketch", "its drawing is as much a sketch as a map"), is_in_sketch),
    (cap("shared-name", "every project may have a file of this name"), |c| is_shared_name(c) && !is_miscased(c)),
    (cap("run-time", "the code names it, so it may exist only where the program runs"), is_named_by_code),
    (cap("sample-data", "sample input or output, in a manual"), is_sample_data),
    (cap("other-project", "most paths around it are not this project's"), is_in_other_project),
    (cap("skills-user", "a skill may mean its user's project"), may_mean_users_project),
    (case::EXAMPLE, |c| c.is_made_up_example() && c.mention.detail.usage != Usage::Listed && !is_traced(c)),
    (cap("indefinite", "spoken of as something that there could be"), |c| {
        !c.is_outlived && cues::is_indefinite(&c.text)
    }),
    (case::EXAMPLE, |c| (c.is_about_style() && cues::EXAMPLE.is_earlier(&c.text)) || is_beside_placeholder(c)),
    (case::LATER_IN_MANUAL, |c| {
        c.is_later_in_manual() && !(relative(c).matches('/').count() > 1 && has_known_extension(relative(c)))
    }),
    (case::RECORD, |c| c.is_in_record()),
];

fn relative<'c>(case: &'c Case<Path>) -> &'c str {
    case.mention.name.trim_start_matches("./").trim_matches('/')
}

/// Build output that was once committed.
fn is_ignored_where_it_was(case: &Case<Path>) -> bool {
    case.past.removal().is_some_and(|removal| case.page.project.tree.is_ignored(removal.path))
}

fn is_an_import(case: &Case<Path>) -> bool {
    let is_spelt_so = case.mention.name.starts_with('.') || case.text.before.has(&["from", "import", "imports"]);
    case.clues.is_typescript && is_spelt_so && !case.was_there()
}

fn is_deep_file(case: &Case<Path>) -> bool {
    case.clues.footing == Footing::FirstFolder
        && has_known_extension(relative(case))
        && !relative(case).starts_with('.')
        // Subagents and commands are often copied in from the project that made them.
        && case.page.file.kind.is_instructions()
}

/// `./setup.sh`. A skill may be run in any folder.
fn is_own_script(case: &Case<Path>) -> bool {
    let name = &case.mention.name;
    name.starts_with("./")
        && !relative(case).contains('/')
        && (case.mention.detail.usage == Usage::Run || extension(name) == "sh")
        && case.page.standpoint.skill_folder.is_none()
}

fn is_bare_source(case: &Case<Path>) -> bool {
    let name = &case.mention.name;
    !name.contains('/')
        // `_test.go` is the end of a name.
        && !name.starts_with(['.', '_'])
        && has_known_extension(name)
        && !matches!(extension(name), "json" | "md" | "txt" | "yaml" | "yml" | "toml" | "js")
        && case.mention.form != Form::Fenced
        && case.page.standpoint.skill_folder.is_none()
}

fn is_sample_data(case: &Case<Path>) -> bool {
    let usage = case.mention.detail.usage;
    case.is_in_manual() && (usage == Usage::Listed || (usage == Usage::Passed && !relative(case).contains('/')))
}

fn is_in_sketch(case: &Case<Path>) -> bool {
    let tree = case.neighbours.series;
    let is_made_up = match case.is_outlived {
        // Among names that were never real, one that was is so by chance.
        true => tree.own < tree.untraced,
        false if case.clues.is_slip => tree.own < 2 * (tree.untraced + 1),
        false => (case.nearest.is_some() && !case.was_there()) || tree.own < 8 * tree.untraced,
    };
    case.mention.detail.usage == Usage::Drawn && is_made_up
}

/// Too long to be two words with a slash between them, or another project's path by chance.
fn is_miscased(case: &Case<Path>) -> bool {
    case.clues.footing == Footing::OtherCase && case.mention.name.trim_matches('/').matches('/').count() > 1
}

/// A client's folder, a dot file and an AGENTS.md are the same in every project, so the text may mean anyone's.
fn is_shared_name(case: &Case<Path>) -> bool {
    let path = relative(case);
    let is_dot_folder = path.starts_with('.') && !has_known_extension(path);
    if !path.contains('/') {
        let is_instructions = FileKind::of_path(path, case.page.project.tree).is_instructions();
        let was_here = case.past.removal().is_some_and(|removal| case.page.standpoint.is_base(parent(removal.path)));
        let is_clients = client_project(&format!("{path}/")).is_some();
        let is_convention = path == "SKILL.md"
            || case.past.removal().is_some_and(|removal| case.page.project.archive().removed_several(path, removal));
        return is_clients
            || (is_convention && !was_here)
            || (is_instructions && case.is_in_manual())
            || (path.starts_with('.') && !(was_here && case.is_outlived));
    }
    let is_clients = (client_project(path).is_some() || path.starts_with(".vscode/")) && path.split('/').count() == 2;
    let speaks_to_others = case.page.standpoint.skill_folder.is_some() || (case.is_in_manual() && is_dot_folder);
    (is_clients || is_dot_folder) && (speaks_to_others || !case.is_outlived)
}

/// A file of settings or data that the code still names is one that the program reads or writes where it runs.
fn is_named_by_code(case: &Case<Path>) -> bool {
    let (project, path) = (case.page.project, relative(case));
    let may_be_anywhere = !case.was_there() || (!path.contains('/') && (case.is_in_manual() || !case.is_outlived));
    may_be_anywhere
        && case.nearest.is_none()
        && project.options.code.is_some()
        && case.page.speaks_of_repository()
        && data_stem(path).is_some_and(|stem| !project.code().lacks(stem))
}

/// It stands beside a path that is plainly made up.
fn is_beside_placeholder(case: &Case<Path>) -> bool {
    let mut spans =
        [case.text.raw_before, case.text.raw_after].into_iter().flat_map(|part| part.split('`').skip(1).step_by(2));
    !case.was_there()
        && spans.any(|span| has_known_extension(span) && !cues::is_pattern(span) && cues::is_placeholder(span))
}

/// It has a name that nobody would make up, and a real file has it too.
fn is_traced(case: &Case<Path>) -> bool {
    case.was_there() || (case.nearest.is_some() && paths::file_name(relative(case)).contains(['-', '_']))
}

fn is_in_other_project(case: &Case<Path>) -> bool {
    let (section, page) = (case.neighbours.section, case.neighbours.page);
    let is_foreign = page.untraced >= 4 && page.untraced > 2 * page.own;
    let follows_clone = section.own < section.untraced && case.page.file.clones_elsewhere_before(case.mention.span);
    case.page.standpoint.is_of_repository && ((is_foreign && !is_traced(case)) || (follows_clone && !case.was_there()))
}

/// A skill's further pages, and its folders, are as often about the projects that it helps to make.
fn may_mean_users_project(case: &Case<Path>) -> bool {
    !case.was_there()
        && match case.page.file.kind {
            FileKind::SkillPage => !case.text.before.ends_with(&["see", "read", "load", "consult"]),
            FileKind::Skill => !case.page.standpoint.is_of_repository && case.mention.name.ends_with('/'),
            _ => false,
        }
}
