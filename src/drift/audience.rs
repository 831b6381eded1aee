//! Whom a manual's commands are for: those who work in this repository, or its readers in projects of their own.

use super::case::Case;
use super::pipeline::Kind;
use crate::surface::commands::{OTHER_PROJECT, ShellCommand};
use crate::text::names;
use crate::text::paths::{self, file_name};

const PAGES: &[&str] = &[
    "contributing", "contribute", "contributor", "contributors", "contribution", "development", "developing",
    "hacking", "releasing", "maintaining", "maintainers",
];
const HEADINGS: &[&str] = &[
    "contributing", "development", "developing", "developers", "from source", "building", "testing", "tests",
    "releasing", "开发", "開発",
];

/// The page is kept for those who work on the project.
pub fn is_contributors_page(path: &str) -> bool {
    names::lower_words(path).iter().any(|word| PAGES.contains(&word.as_str()))
}

impl<K: Kind> Case<'_, '_, K> {
    /// What a manual runs here is run in a checkout of this project.
    pub fn is_for_contributors(&self) -> bool {
        let (file, project) = (self.page.file, self.page.project);
        let Some(block) = self.mention.block else { return false };
        let section = file.document().blocks[block].heading;
        let in_section = file
            .commands()
            .iter()
            .filter(|command| command.block <= block && file.document().blocks[command.block].heading == section);
        if let Some(is_here) = in_section.rev().find_map(|command| enters(command, |name| project.is_called(name))) {
            return is_here;
        }
        // A site tells its readers how to build and test their own projects.
        let is_titled_so = self.page.standpoint.site.is_none()
            && (self.text.heading.has(HEADINGS)
                || self.text.outer_headings.has(HEADINGS)
                || paths::stem(file.path).contains("test"))
            && !self.text.heading.has(&["your"]);
        let series = self.neighbours.series;
        is_contributors_page(file.path) || is_titled_so || (series.own >= 3 && series.own > series.untraced)
    }
}

/// Whether a command puts the reader in this project, or in another. Nothing if it leaves them where they were.
fn enters(command: &ShellCommand, is_own: impl Fn(&str) -> bool) -> Option<bool> {
    let names_own = |words: &[&str]| words.iter().any(|word| is_own(file_name(word).trim_end_matches(".git")));
    match &command.words[..] {
        ["git", "clone", rest @ ..] => Some(names_own(rest)),
        ["cd", folder] if is_own(folder) => Some(true),
        [_, "create" | "init" | "new" | "create-project", ..] => Some(false),
        ["npm" | "pnpm" | "yarn" | "bun" | "composer", "install" | "i" | "add" | "require", rest @ ..]
            if names_own(rest) =>
        {
            Some(false)
        }
        _ => (command.moves.last() == Some(&OTHER_PROJECT)).then_some(false),
    }
}
