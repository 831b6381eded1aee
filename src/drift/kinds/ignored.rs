//! Paths that are said to be ignored by git.

use super::path::{self, Written};
use crate::drift::answer::Answer;
use crate::drift::case;
use crate::drift::judge::{veto, weight};
use crate::drift::mention::Mention;
use crate::drift::pipeline::{Kind, Page, Signals};
use crate::drift::values;
use crate::text::paths::file_name;
use crate::text::prose::{Words, line_around};
use crate::text::{Span, long_contains};

const IGNORED: &[&str] = &["gitignored", "git ignored", "ignored by git", "in gitignore"];

pub struct Ignored;

impl Kind for Ignored {
    const NAME: &'static str = "ignored";
    const IS_IN_SLIM: bool = false;
    const IS_COUNTED: bool = false;
    type Detail<'a> = Written;
    type Clues<'a> = ();

    const SIGNALS: Signals<Self> = &[
        (values::OF_ANOTHER_TIME, |c| c.is_of_another_time()),
        (veto("in-part", "only a part of it is said to be, or it is said not to be"), |c| {
            c.text.line.has(&[
                "not", "except", "partly", "partially", "mostly", "some", "only", "if", "should", "must", "your",
                "contents",
            ])
        }),
        (case::EXAMPLE, |c| c.is_example()),
        (weight(10, "tracked", "it is in the project, and no pattern covers it"), |_| true),
    ];

    fn statements(page: Page) -> Vec<Mention<Written>> {
        let text = page.file.text;
        if !page.speaks_of_repository() || !long_contains(text, "gnore") {
            return Vec::new();
        }
        let is_said_ignored = |mention: &&Mention<Written>| {
            let rest = Span::new(mention.span.end(), line_around(text, mention.span).end())
                .slice(text)
                .trim_start_matches('`');
            let words = Words::outside_code(&rest.replace("`.gitignore`", "gitignore"));
            // In a list or a drawn tree, a few words of description may come first, but no other name.
            let aside = rest
                .split_once('(')
                .filter(|(about, _)| about.len() < 50 && !about.contains(['`', '/', ',', ';', '.']));
            words.skipping(&["is", "are", "directory", "folder", "file"]).starts_with(IGNORED)
                || aside.is_some_and(|(about, aside)| {
                    Words::new(aside).starts_with(IGNORED) && (mention.detail.is_drawn() || about.trim().is_empty())
                })
        };
        path::mentions(page.file).iter().filter(is_said_ignored).cloned().collect()
    }

    fn compare(page: Page, mention: &Mention<Written>) -> Answer<()> {
        let tree = page.project.tree;
        let is_kept = |path: &str| {
            // A folder is kept in git by a file or two of these kinds.
            let mut inside = tree
                .files_under(path)
                .filter(|file| !file.contains("/.") && !file.ends_with(".md") && !file.contains("example"));
            (tree.has_file(path) || inside.next().is_some()) && !tree.is_ignored(path)
        };
        let places: Vec<String> = path::Sought::of(page, mention).iter().flat_map(path::Sought::in_full).collect();
        let has_own_patterns = |path: &str| tree.files_under(path).any(|file| file.ends_with(".gitignore"));
        match places.iter().find(|path| tree.has_file(path) || tree.has_folder(path)) {
            Some(path) if is_kept(path) && !has_own_patterns(path) && !is_partly_ignored(page, path) => {
                Answer::absent(None::<&str>, ())
            }
            _ => Answer::Agrees,
        }
    }
}

/// Some pattern starts in the folder, as `data/*.db` does.
fn is_partly_ignored(Page { project, .. }: Page, path: &str) -> bool {
    let patterns =
        project.files.iter().filter(|file| file.path.ends_with(".gitignore")).flat_map(|file| file.text.lines());
    patterns.filter(|line| !line.starts_with('#')).any(|line| line.contains(&format!("{}/", file_name(path))))
}
