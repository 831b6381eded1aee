//! What a whole page is for, as far as that changes how its mentions are read.

use crate::text::Span;
use crate::text::names;
use crate::text::paths::{self, file_name, parent};
use crate::text::prose::{Words, line_around};

/// The first line that has the reader clone a repository into a temporary or a home folder.
pub fn first_clone_elsewhere(text: &str) -> Option<Span> {
    let lines = text.match_indices("lone ").map(|(at, _)| line_around(text, Span::new(at, at)));
    lines.into_iter().find(|line| {
        let line = line.slice(text);
        Words::new(line).has(&["clone"]) && ["/tmp", "$TMP", "mktemp"].iter().any(|place| line.contains(place))
    })
}

/// Words in the name of a page that was written for one moment, and that nobody keeps up.
const RECORD_WORDS: &[&str] = &[
    "plan", "plans", "report", "reports", "summary", "analysis", "review", "reviews", "audit", "audits", "proposal",
    "todo", "todos", "tasks", "backlog", "progress", "retrospective", "investigation", "findings", "results",
    "handoff", "handover", "journal", "decisions", "stories", "issues", "phase", "sprint", "completed", "complete",
    "fix", "fixes", "refactor", "refactoring", "specs", "notes", "log", "lessons", "redesign", "migrations", "issue",
    "steps", "posts", "news", "announcements", "changes", "upgrading",
];
/// A page that opens with one of these fields is dated.
const RECORD_FIELDS: &[&str] = &["status", "date", "created", "completed", "branch", "issue", "priority", "effort"];
const OPENING_LINES: usize = 12;

/// `v2`, `kit-3.x` and `version-1.4`.
fn is_for_one_release(folder: &str) -> bool {
    let last = folder.rsplit(['-', '_']).next().unwrap_or_default();
    folder.starts_with("versioned") || names::is_version(last)
}

/// Whether the file was put away with its folder. Its own folder, and a skill's, are named for their topic.
pub fn is_shelved(path: &str) -> bool {
    let above = parent(parent(path)).split('/').take_while(|folder| *folder != "skills");
    above.flat_map(names::lower_words).any(|word| matches!(word.as_str(), "archive" | "archived" | "deprecated"))
}

/// A backup, or a copy that is kept in an archive or for an earlier release.
pub fn is_put_away(path: &str) -> bool {
    matches!(paths::extension(path), "old" | "bak" | "backup" | "orig" | "disabled")
        || parent(path).split('/').any(|folder| folder.starts_with("versioned") || folder.starts_with("archive"))
}

/// "This document is kept for historical reference": the page says of itself that it is out of date.
fn is_disclaimer(line: &str) -> bool {
    let words = Words::new(line);
    words.has(&["this document", "this doc", "this page", "this guide", "this file"])
        && words
            .has(&["historical", "outdated", "out of date", "obsolete", "superseded", "is deprecated", "is archived"])
}

/// The line from which a page says that all the rest of it is out of date.
pub fn start_of_legacy(text: &str) -> Option<Span> {
    let lines = text.match_indices(" below").map(|(at, _)| line_around(text, Span::new(at, at)));
    lines.into_iter().find(|line| {
        let words = Words::new(line.slice(text));
        words.has(&["everything below", "all below", "sections below", "content below"])
            && words.has(&["historical", "outdated", "out of date", "obsolete", "superseded"])
    })
}

/// A manual that tells of things to come, in which a name need never have been real.
pub fn is_plan(path: &str, text: &str) -> bool {
    const NOUNS: &[&str] = &["plan", "backlog", "roadmap", "proposal", "todo", "todos", "ideas", "wishlist"];
    // A test plan is followed again and again.
    let is_named_so = |name: &str| Words::new(name).ends_with(NOUNS) && !Words::new(name).ends_with(&["test plan"]);
    let is_titled_so = |line: &str| line.starts_with("# ") && is_named_so(line);
    let says_so = |line: &str| {
        let words = Words::new(line).head(8);
        words.starts_with(&["this document", "this doc", "this page", "this file"])
            && words.has(&["plan", "proposal", "proposes"])
    };
    let has_steps =
        || text.lines().any(|line| line.starts_with("## ") && Words::new(line).ends_with(&["implementation plan"]));
    !paths::stem(path).to_ascii_lowercase().starts_with("readme")
        && (is_named_so(&paths::stem(path).replace('_', " "))
            || text.lines().take(OPENING_LINES).any(|line| is_titled_so(line) || says_so(line))
            || has_steps())
}

/// A page on how something could be built. It may also tell how it was.
pub fn is_design(path: &str) -> bool {
    const WORDS: &[&str] = &[
        "design", "designs", "rfc", "rfcs", "adr", "adrs", "proposals", "considerations", "agenda", "research", "spec",
    ];
    names::lower_words(path).iter().any(|word| WORDS.contains(&word.as_str()))
}

pub fn is_record(path: &str, text: &str) -> bool {
    let is_named_so = |part: &str| names::lower_words(part).iter().any(|word| RECORD_WORDS.contains(&word.as_str()));
    let is_field = |line: &str| {
        line.split_once(':').is_some_and(|(key, _)| key.len() < 24 && Words::new(key).ends_with(RECORD_FIELDS))
    };
    let is_readme = file_name(path).to_ascii_lowercase().starts_with("readme");
    let in_docs = parent(path).split('/').skip_while(|folder| !matches!(*folder, "docs" | "doc"));
    in_docs.into_iter().any(is_named_so)
        || is_plan(path, text)
        || text.lines().take(OPENING_LINES).any(is_disclaimer)
        || (!is_readme && parent(path).split('/').any(is_for_one_release))
        || (!is_readme && (is_named_so(file_name(path)) || text.lines().take(OPENING_LINES).any(is_field)))
}
