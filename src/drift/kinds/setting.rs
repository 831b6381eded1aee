//! The variables, flags, files and scripts that a manifest, an MCP config or a permission names, and a change took away.

use super::script;
use crate::api::NameKind;
use crate::drift::answer::Answer;
use crate::drift::case;
use crate::drift::code::is_variable_name;
use crate::drift::history::{Archive, Past};
use crate::drift::judge::{cap, weight};
use crate::drift::mention::{Form, Mention};
use crate::drift::pipeline::{Kind, Page, Signals, Weighed};
use crate::drift::questions::{Asker, Topic};
use crate::surface::kind::FileKind;
use crate::surface::manifests::{ConfiguredServer, servers_of};
use crate::surface::standing::{folder_of_config, runs_own_code};
use crate::surface::{SurfaceFile, runners};
use crate::syntax::Value;
use crate::text::Span;
use crate::text::paths::{self, file_name, has_known_extension};

pub struct Setting;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Named {
    Variable,
    Flag,
    Path,
    Script,
}

impl Kind for Setting {
    const NAME: &'static str = "setting";
    const IS_IN_SLIM: bool = false;
    const ASKS_FOR: &'static [&'static str] = &["AXC-F001", "AXC-F003", "AXC-F013"];
    const IS_IN: fn(FileKind) -> bool = is_settings;
    type Detail<'a> = Named;
    type Clues<'a> = ();

    const SIGNALS: Signals<Self> = &[
        (weight(10, "in-change", "the change took it away"), |_| true),
        (case::IN_SAMPLE, |c| c.mention.detail != Named::Path && c.was_in_sample()),
        (case::DERIVED, |c| c.may_be_derived()),
        (cap("other-program", "it is given to a program that may not be this project's"), |c| {
            matches!(c.mention.detail, Named::Variable | Named::Flag) && is_for_another(c.page, c.mention.span)
        }),
    ];

    fn statements(Page { project, file, .. }: Page) -> Vec<Mention<Named>> {
        let mut found = Vec::new();
        let mut add = |span: Span| {
            let words = words_of(span.slice(file.text));
            let scripts = script::run_by(&words).into_iter().map(|name| (name, Named::Script));
            let named = words.iter().filter_map(|word| named_by(word)).chain(scripts);
            found.extend(named.map(|(name, what)| Mention::new(file.place_of(name), name, Form::Listed, what)));
        };
        if let Some(root) = file.root().filter(|_| project.changes().is_some()) {
            root.walk(&mut |value: &Value| {
                value.members_of("env").iter().for_each(|member| add(member.key_span));
                value.as_str().into_iter().for_each(|_| add(value.span));
            });
        }
        found
    }

    fn compare(page: Page, mention: &Mention<Named>) -> Answer<()> {
        let (project, name) = (page.project, &*mention.name);
        let defines = |file: &SurfaceFile| {
            runners::ALL.iter().filter_map(|runner| file.tasks(runner)).any(|tasks| tasks.covers(name))
        };
        let is_defined = || project.task_files().any(defines);
        let is_absent = match mention.detail {
            Named::Variable | Named::Flag => project.code().lacks(name),
            Named::Script => !is_defined(),
            Named::Path => full_path(page, mention).is_some_and(|path| !project.tree.is_ignored(&path)),
        };
        let is_taken = Self::past(page, project.archive(), mention).removal().is_some_and(|one| one.is_in_change);
        if is_absent && is_taken {
            Answer::absent(None::<&str>, ())
        } else {
            Answer::Unknown("the change did not take it away")
        }
    }

    fn ask(_: Page, Weighed { mention, .. }: &Weighed<Self>, asker: &mut Asker) {
        let (topic, subject) = match mention.detail {
            Named::Variable | Named::Flag => (Topic::Name, &*mention.name),
            Named::Script => (Topic::Task, &*mention.name),
            Named::Path => (Topic::Path, file_name(&mention.name)),
        };
        // The rest of history is not asked about settings.
        asker.about(topic, subject).is_new = false;
    }

    fn past<'a>(page: Page<'_, 'a>, archive: &Archive<'a>, mention: &Mention<Named>) -> Past<'a> {
        let kind = match mention.detail {
            Named::Variable => NameKind::Variable,
            Named::Flag => NameKind::Flag,
            Named::Script => NameKind::Script,
            Named::Path => {
                let full = full_path(page, mention).unwrap_or_default();
                return archive.of_path(file_name(&full), |former| former == full);
            }
        };
        archive.of_name(&mention.name, |former| former.kind == kind)
    }
}

pub fn is_settings(kind: FileKind) -> bool {
    kind.is_manifest() || kind == FileKind::Settings
}

/// Of an argument, a command, or a permission such as `Bash(make lint:*)`.
fn words_of(text: &str) -> Vec<&str> {
    let inside = text.strip_suffix(')').and_then(|rule| rule.split_once('(')).filter(|(tool, _)| !tool.contains(' '));
    let text = inside.map_or(text, |(_, pattern)| pattern.trim_end_matches('*').trim_end_matches(':'));
    text.split([' ', '='])
        .map(|word| word.trim_matches(['"', '\'', '\\', '`']))
        .filter(|word| !word.is_empty())
        .collect()
}

fn named_by(word: &str) -> Option<(&str, Named)> {
    // `${CLAUDE_PROJECT_DIR}/a.sh` starts where the config belongs.
    let relative = word.strip_prefix('$').map_or(word, |rooted| rooted.split_once('/').map_or("", |(_, rest)| rest));
    match word {
        _ if is_variable_name(word) => Some((word, Named::Variable)),
        _ if word.len() > 2 && word.starts_with("--") => Some((word, Named::Flag)),
        _ => (has_known_extension(relative) && !relative.starts_with('/') && !relative.contains(':'))
            .then_some((relative, Named::Path)),
    }
}

fn full_path(page: Page, mention: &Mention<Named>) -> Option<String> {
    paths::join(folder_of_config(page.file.path), &mention.name)
}

/// Whether it stands in a config's entry for some other server.
fn is_for_another(Page { project, file, .. }: Page, span: Span) -> bool {
    let entries = file.root().filter(|_| file.kind == FileKind::McpConfig).map_or(&[][..], servers_of);
    match entries.iter().find(|entry| entry.value.span.contains(span)) {
        Some(entry) => {
            let server = ConfiguredServer { file, entry };
            let mut own = project.catalogues.iter().filter(|catalogue| catalogue.used_in.is_none());
            !runs_own_code(&server, project.packages(), project.tree) && !own.any(|one| server.starts(one))
        }
        None => false,
    }
}
