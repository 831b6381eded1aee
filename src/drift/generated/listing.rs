//! Lays entries out as a table, a list or sections, and keeps those that a partial scan did not see.

use std::collections::BTreeMap;

use super::Written;
use crate::drift::Project;
use crate::drift::pipeline::Page;
use crate::surface::markers::Generated;
use crate::text::{glob, markup, prose};

pub struct Entry {
    pub name: String,
    /// As a row. The first cell has the name as code.
    pub cells: Vec<String>,
    /// As a section, in place of the row.
    pub section: Option<String>,
    /// Not all of it could be read.
    pub is_partial: bool,
}

impl Entry {
    pub fn new(name: &str, rest: impl IntoIterator<Item = String>) -> Self {
        let name = markup::flat(name);
        Self { cells: [markup::code(&name)].into_iter().chain(rest).collect(), name, section: None, is_partial: false }
    }
}

pub struct Listing {
    pub header: &'static [&'static str],
    pub entries: Vec<Entry>,
    /// Why it may lack entries, and what would tell.
    pub gap: Option<String>,
    /// Whether an entry is gone for sure, whatever the gap.
    pub is_gone: fn(&Project, &str) -> bool,
}

/// Whether the setting `match` takes a name. It lists globs, and one with `!` leaves names out.
pub fn is_selected(passage: &Generated, name: &str) -> bool {
    let globs = || passage.setting("match").unwrap_or_default().split(',').map(str::trim).filter(|one| !one.is_empty());
    let mut wanted = globs().filter(|one| !one.starts_with('!')).peekable();
    (wanted.peek().is_none() || wanted.any(|one| glob::matches(one, name)))
        && !globs().filter_map(|one| one.strip_prefix('!')).any(|one| glob::matches(one, name))
}

pub fn summary(description: &str) -> String {
    markup::text(&prose::first_sentence(description))
}

/// The entries that a passage has now, each with its text. A section's own table starts none.
pub fn entries_in(present: &str) -> Vec<(String, String)> {
    let has_sections = present.trim_start().starts_with('#');
    let mut all: Vec<(String, String)> = Vec::new();
    for line in present.lines() {
        let marks: &[char] = if has_sections { &['#'] } else { &['|', '-', '*'] };
        let after = line.starts_with(marks).then(|| line.trim_start_matches(marks).trim_start_matches([' ', '[']));
        match (after.and_then(|after| after.strip_prefix('`')?.split_once('`')), all.last_mut()) {
            (Some((name, _)), _) => all.push((name.replace("\\|", "|"), line.to_owned())),
            (None, Some((_, text))) if has_sections || line.starts_with(' ') => *text += &format!("\n{line}"),
            _ => {}
        }
    }
    all
}

fn item(cells: &[String]) -> String {
    let rest: Vec<&str> = cells[1..].iter().map(String::as_str).filter(|cell| !cell.is_empty()).collect();
    format!("- {}{}{}", cells[0], if rest.is_empty() { "" } else { ": " }, rest.join("; "))
}

/// An entry that was written in another layout, in this one.
fn recast(name: &str, text: &str, mark: char, heading: &str) -> String {
    match mark {
        _ if text.starts_with(mark) => text.trim_end().to_owned(),
        '#' => format!("{heading} {}", markup::code(name)),
        '|' => format!("| {} |", markup::code(name).replace('|', "\\|")),
        _ => item(&[markup::code(name)]),
    }
}

impl Listing {
    /// What should take the place of `present`, in the order of the names.
    pub fn over(self, page: Page, passage: &Generated, present: &str) -> Written {
        let mark = match passage.setting("as") {
            Some("sections") => '#',
            Some("list") => '-',
            _ => '|',
        };
        let heading = heading_marks(page, passage);
        let laid_out = |entry: &Entry| match (mark, &entry.section) {
            ('#', Some(section)) => format!("{heading} {}\n\n{section}", entry.cells[0]).trim_end().to_owned(),
            ('|', _) => format!(
                "| {} |",
                entry.cells.iter().map(|cell| cell.replace('|', "\\|")).collect::<Vec<_>>().join(" | ")
            ),
            _ => item(&entry.cells),
        };
        let mut former: BTreeMap<String, String> = entries_in(present).into_iter().collect();
        let (mut texts, mut written, mut kept) = (BTreeMap::new(), Written::default(), Vec::new());
        for entry in self.entries.iter().filter(|entry| is_selected(passage, &entry.name)) {
            if texts.contains_key(&entry.name) {
                continue;
            }
            let (fresh, old) = (laid_out(entry), former.remove(&entry.name));
            written.added.extend(old.is_none().then(|| entry.name.clone()));
            let old = old.filter(|old| entry.is_partial && old.starts_with(mark) && says_more(old, &fresh));
            texts.insert(entry.name.clone(), old.map_or(fresh, |old| old.trim_end().to_owned()));
        }
        for (name, text) in former {
            if self.gap.is_some() && is_selected(passage, &name) && !(self.is_gone)(page.project, &name) {
                texts.insert(name.clone(), recast(&name, &text, mark, &heading));
                kept.push(name);
            } else {
                written.removed.push(name);
            }
        }
        let texts: Vec<String> = texts.into_values().collect();
        written.text = match mark {
            '|' if !texts.is_empty() => self.table(&texts),
            '#' => texts.join("\n\n"),
            _ => texts.join("\n"),
        };
        Written { unconfirmed: self.gap.filter(|_| !kept.is_empty()).map(|gap| (kept, gap)), ..written }
    }

    /// Without the last columns, if they are empty.
    fn table(&self, rows: &[String]) -> String {
        let rows: Vec<Vec<String>> = rows.iter().map(|row| markup::cells(row)).collect();
        let used =
            rows.iter().filter_map(|row| row.iter().rposition(|cell| !cell.is_empty())).max().unwrap_or_default();
        let header = self.header.iter().take(used + 1).map(ToString::to_string).collect();
        markup::table(&[header].into_iter().chain(rows).collect::<Vec<_>>())
    }
}

fn says_more(old: &str, fresh: &str) -> bool {
    let letters = |text: &str| text.chars().filter(|c| c.is_alphanumeric()).count();
    letters(old) > letters(fresh)
}

/// One level below the heading that the passage stands under.
fn heading_marks(Page { file, .. }: Page, passage: &Generated) -> String {
    let above = file
        .document()
        .blocks
        .iter()
        .rev()
        .filter(|block| block.span < passage.opening && !file.is_generated_at(block.span));
    let level = above.filter_map(|block| block.heading_level()).next().unwrap_or(1);
    "#".repeat(usize::from(level + 1).min(6))
}
