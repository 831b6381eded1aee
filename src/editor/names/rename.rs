//! Gives a name another, in its declaration and wherever it is used.

use super::Name;
use crate::drift::Project;
use crate::drift::code::is_variable_name;
use crate::drift::kinds::retired::is_quoted;
use crate::drift::kinds::symbol;
use crate::drift::pipeline::Declarer;
use crate::surface::anchors::slug;
use crate::surface::kind::FileKind;
use crate::surface::{Place, SurfaceFile};
use crate::text::occurrences::occurrences;
use crate::text::paths::{self, file_name, parent};
use crate::text::phrase::code;
use crate::text::sanitize::sanitize;
use crate::text::{Span, names};

type Edit = (Place, String);

/// The file or the folder that gives a skill, a subagent or a command its name.
pub fn namesake<'a>(project: &Project<'_, 'a>, name: &Name) -> Option<&'a str> {
    let path = project.files[name.declarations.first().filter(|_| name.declarer == Declarer::Entry)?.file].path;
    Some(if file_name(path) == "SKILL.md" { parent(path) } else { path }).filter(|own| paths::stem(own) == name.text)
}

/// Why it cannot be renamed.
pub fn refusal(project: &Project, name: &Name) -> Option<String> {
    let written = |place: &Place| place.span.slice(project.files[place.file].text);
    let is_written_out = |place: &Place| written(place).trim_start_matches('-') == name.text.trim_start_matches('-');
    let is_a_string =
        |place: &Place| is_quoted(project.files[place.file].text, place.span) || written(place).starts_with("--");
    let reason = match (name.declarer, &name.declarations[..]) {
        (_, []) => "is not declared in a way that is read",
        (Declarer::Code, _) if is_variable_name(&name.text) => return None,
        (_, [_, _, ..]) => "is declared in several places",
        (Declarer::Code, _) if symbol::definitions(project, &name.text).len() > 1 => "is declared in several places",
        (Declarer::Code, _) if names::split(&name.text).len() == 1 => {
            "is too common a word to be found by its spelling; rename it in the code, and mend what is then reported"
        }
        (Declarer::Heading, _) => return None,
        (Declarer::Entry, _) if namesake(project, name).is_some() => return None,
        (declarer, [only]) if is_written_out(only) && (declarer != Declarer::Parser || is_a_string(only)) => {
            return None;
        }
        _ => "is made from another name; rename that, and mend what is then reported",
    };
    Some(sanitize(&format!("{} {reason}.", code(&name.text))))
}

pub fn edits(project: &Project, name: &Name, new: &str) -> Result<Vec<Edit>, String> {
    refusal(project, name).map_or(Ok(()), Err)?;
    let dashes = &name.text[..name.text.len() - name.text.trim_start_matches('-').len()];
    let (old, new) = (&name.text[dashes.len()..], new.trim().trim_start_matches('-'));
    let marks = match name.declarer {
        Declarer::Code => "_",
        Declarer::Entry => "-",
        _ => "-_:.",
    };
    let is_valid =
        |c: char| c.is_ascii_alphanumeric() || marks.contains(c) || (name.declarer == Declarer::Heading && c != '\n');
    if slug(new).is_empty() || !new.chars().all(is_valid) {
        return Err(format!("The new name may have letters, digits and {} only.", code(marks)));
    }
    let (mentions, declaration) = (name.mentions(project), name.declarations[0]);
    let without_dashes = |place: Place| {
        let file = &project.files[place.file];
        file.place_of(place.span.slice(file.text).trim_start_matches('-'))
    };
    let mut edits: Vec<Edit> = match name.declarer {
        Declarer::Heading => {
            mentions.into_iter().map(|place| (place, slug(new))).chain([(declaration, new.to_owned())]).collect()
        }
        _ => {
            let others = project.files.iter().flat_map(|file| unparsed_uses(project, name, &mentions, file));
            let all = mentions.iter().copied().chain([declaration]).chain(others).map(without_dashes);
            let spelt = all.filter(|place| place.span.slice(project.files[place.file].text) == old);
            spelt.map(|place| (place, new.to_owned())).collect()
        }
    };
    if !dashes.is_empty() {
        edits.extend(parsed_values(&project.files[declaration.file], old, new));
    }
    edits.retain(|(place, _)| !project.files[place.file].is_virtual && !is_record(&project.files[place.file]));
    edits.sort_by_key(|(place, _)| project.files.order(*place));
    edits.dedup();
    Ok(edits)
}

/// The old name stays right there.
fn is_record(file: &SurfaceFile) -> bool {
    file.kind == FileKind::Doc && file.is_record()
}

/// The word, or the mark, that stands before a name.
fn lead(text: &str, span: Span) -> &str {
    let head = &text[..span.start()];
    let word_start =
        head.trim_end_matches(' ').trim_end_matches(|c: char| c.is_alphanumeric() || "-_".contains(c)).len();
    &head[word_start..]
}

/// The uses that no statement stands for: in scripts and workflows, in code, and in paths.
fn unparsed_uses(project: &Project, name: &Name, mentions: &[Place], file: &SurfaceFile) -> Vec<Place> {
    let leads: Vec<&str> = mentions.iter().map(|place| lead(project.files[place.file].text, place.span)).collect();
    let is_declaring = name.declarations[0].file == file.id;
    let is_use = |span: &Span| {
        let (own, head) = (lead(file.text, *span), &file.text[..span.start()]);
        let follows_same_word = own.len() > 2 && own.ends_with(' ') && leads.contains(&own) && !file.kind.is_markdown();
        match name.declarer {
            Declarer::Code => true,
            Declarer::Entry => {
                ["skills/", "agents/", "commands/"].iter().any(|folder| head.ends_with(folder))
                    || (file.kind.is_markdown() && name.text.contains('-') && !head.ends_with('#'))
            }
            _ => {
                follows_same_word || (is_declaring && name.declarer == Declarer::Parser && is_quoted(file.text, *span))
            }
        }
    };
    occurrences(file.text, &name.text).filter(is_use).map(|span| file.at(span)).collect()
}

/// A parser hands a flag's value on under the flag's name, as `args.dry_run` or `options.dryRun`.
fn parsed_values(file: &SurfaceFile, old: &str, new: &str) -> Vec<Edit> {
    const HOLDERS: &[&str] = &["args.", "argv.", "opts.", "opts().", "options.", "values."];
    let spelt = |flag: &str| match paths::extension(file.path) {
        "py" => flag.replace('-', "_"),
        _ => {
            let mut words = flag.split('-').filter(|word| !word.is_empty());
            let first = words.next().unwrap_or_default().to_owned();
            words.fold(first, |name, word| name + &word[..1].to_ascii_uppercase() + &word[1..])
        }
    };
    let (old, new) = (spelt(old), spelt(new));
    let is_read = |span: &Span| HOLDERS.iter().any(|holder| file.text[..span.start()].ends_with(holder));
    occurrences(file.text, &old).filter(is_read).map(|span| (file.at(span), new.clone())).collect()
}
